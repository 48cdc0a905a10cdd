//! The three indexings of a reduction side by side: which warps work, and what that costs.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_figures::{Banks, ValueCell};
use whichthread_geometry::hardware::Request;
use whichthread_geometry::shared_memory::{Indexing, Reduction, Traffic};
use whichthread_geometry::{WARP_SIZE, costs};
use whichthread_shaders::Kernel;
use whichthread_shaders::shared_memory::{REDUCE_INTERLEAVED, REDUCE_MODULO, REDUCE_SEQUENTIAL};

use super::board::{Array, Board, Exhibit, PlacedTable, Pointed, Showing, Spot};
use super::confirm::{Claim, Proof};
use super::transpose::floats;
use crate::{
    figure::use_figure,
    parts::{Bar, Choices, Slider, Summary},
    setting::Alternatives,
    words::{count, thousands},
};

const THREADS: Alternatives<usize> = &[("256", "256", 256), ("128", "128", 128), ("64", "64", 64)];

/// What the prose calls an indexing, and its kernel.
pub(super) const fn describe(indexing: Indexing) -> (&'static str, Kernel) {
    match indexing {
        Indexing::Modulo => ("t % (2 * d)", REDUCE_MODULO),
        Indexing::Interleaved => ("2 * d * t", REDUCE_INTERLEAVED),
        Indexing::Sequential => ("t < d", REDUCE_SEQUENTIAL),
    }
}

#[component]
pub(super) fn IndexingsFigure() -> impl IntoView {
    let figure = use_figure();
    let threads = figure.choice("threads", THREADS);
    let n = figure.number("n", 2048, 1..=4096);
    let compared = move || Compared { n: n.get_usize(), threads: threads.get() };
    // A warp with a bank conflict, in blocks of any of the sizes.
    let showing = Showing::new(Array(1).at(8), compared);
    let request = move || compared().request(showing.at.get().into());
    let array = costs::Array { row: None, ..floats("s", 1) };
    let detail = view! { <div class="pointed-request spoiler"><Banks request array /></div> };
    let totals = move |array| {
        let traffic = move || compared().reduction(array).traffic(n.get_usize());
        let most = move || compared().reduction(Array(0)).traffic(n.get_usize()).passes as f64;
        let bar = move |kind, label, total: fn(Traffic) -> usize| {
            let amount = move || thousands(total(traffic()) as u64);
            view! { <Bar kind label share=move || total(traffic()) as f64 / most() amount /> }
        };
        view! {
            <div class="tally spoiler">
                {bar("ceiling", "requests", |traffic| traffic.requests)}
                {bar("", "passes", |traffic| traffic.passes)}
            </div>
        }
    };
    view! {
        <div class="controls">
            <Choices of=threads label="threads per block" />
            <Slider setting=n label="n" max=n.most />
        </div>
        <Board showing class="indexings" detail=detail.into_any()>
            {Compared::arrays().map(totals).collect_view()}
        </Board>
    }
}

/// Each indexing is an array, with a place for each round and warp.
struct Compared {
    n: usize,
    threads: usize,
}

impl Compared {
    fn reduction(&self, array: Array) -> Reduction {
        Reduction { indexing: Indexing::ALL[array.0], threads: self.threads }
    }

    fn round_and_warp(&self, place: usize) -> (usize, usize) {
        let warps = self.reduction(Array(0)).warps();
        (place / warps, place % warps)
    }

    fn request(&self, Spot { array, place }: Spot) -> Request {
        let (reduction, (round, warp)) = (self.reduction(array), self.round_and_warp(place));
        reduction.distances().get(round).map(|&d| reduction.request(warp, d)).unwrap_or_default()
    }

    fn arrays() -> impl Iterator<Item = Array> {
        (0..Indexing::ALL.len()).map(Array)
    }
}

impl Exhibit for Compared {
    fn tables(&self) -> Vec<PlacedTable> {
        let table = |array: Array| {
            let reduction = self.reduction(array);
            let cell = |place| {
                let ((round, warp), request) =
                    (self.round_and_warp(place), self.request(Spot { array, place }));
                let (lanes, passes) = (request.lanes.len(), request.wavefronts());
                let (text, class) = match lanes {
                    0 => ("·".to_owned(), "blank"),
                    _ if passes > 1 => (lanes.to_string(), "tint-1"),
                    _ if lanes < WARP_SIZE as usize => (lanes.to_string(), "tint-5"),
                    _ => (lanes.to_string(), "tint-0"),
                };
                let note = if passes > 1 { format!("×{passes}") } else { String::new() };
                ValueCell {
                    note,
                    ..array.cell(place, format!("round {}, warp {warp}", round + 1), text, class)
                }
            };
            let (warps, rounds) = (reduction.warps(), reduction.distances().len());
            PlacedTable::new(
                "",
                describe(reduction.indexing).0.to_owned(),
                warps,
                warps * rounds,
                &cell,
            )
        };
        Self::arrays().map(table).collect()
    }

    fn explain(&self, at: Spot) -> Pointed {
        let (reduction, (round, warp)) = (self.reduction(at.array), self.round_and_warp(at.place));
        let (request, d) = (self.request(at), reduction.distances()[round]);
        let (lanes, passes) = (request.lanes.len(), request.wavefronts());
        let deed = match lanes {
            0 => "has nothing to do, and costs no passes".to_owned(),
            _ => format!("adds in {lanes} of its {WARP_SIZE} lanes"),
        };
        let remark = match passes {
            0 => "It goes straight to the barrier.".to_owned(),
            1 => "No two of them meet in a bank, so a request takes 1 pass.".to_owned(),
            _ => format!("They are {} words apart, so a request takes {passes} passes.", 2 * d),
        };
        let words = format!("In round {}, d is {d}. Warp {warp} {deed}.", round + 1);
        let others = Self::arrays().filter(|&array| array != at.array);
        others.fold(Pointed::saying(words).remarking(remark), |it, array| {
            it.lighting(array, [at.place])
        })
    }

    fn summary(&self) -> Summary {
        let blocks = self.n.div_ceil(self.threads);
        let spare = (blocks * self.threads - self.n) as u64;
        let headline =
            format!("{} for {}.", count(blocks as u64, "block"), count(self.n as u64, "float"));
        let detail = match spare {
            0 => "Counted by a model.".to_owned(),
            _ => format!(
                "The last has {}, whose zeros cost as much to add. Counted by a model.",
                count(spare, "spare thread")
            ),
        };
        Summary { faulty: false, headline, detail }
    }

    fn claim(&self) -> Claim {
        let input = digits(self.n, 6);
        let launches = Self::arrays().flat_map(|array| {
            let reduction = self.reduction(array);
            let sums: Vec<_> =
                input.chunks(self.threads).map(|own| reduction.ladder(own).last()[0]).collect();
            let problem =
                Problem::reduce(describe(reduction.indexing).1, &input, self.threads as u32);
            Claim::of_floats(problem, &sums).launches
        });
        Claim { launches: launches.collect(), proof: Proof::Dispatch }
    }
}
