//! A tile reversed by four warps, in an order that the reader chooses.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::shared_memory::{Progress, Reversal};
use whichthread_shaders::shared_memory::{REVERSE_NO_BARRIER, REVERSE_TILE};

use super::board::{Array, Board, Exhibit, PlacedTable, Pointed, Showing, Spot, tint};
use super::confirm::{Claim, Proof};
use crate::{
    figure::use_figure,
    parts::{ButtonRow, Choices, Summary, Toggle},
    setting::{Alternatives, Linked},
};

const TILE: Array = Array(1);
const OUT: Array = Array(2);
const LANES: usize = WARP_SIZE as usize;
/// Each warp has a store and a read to make.
const TURNS: usize = 2;
const BARRIER: Alternatives<bool> = &[("off", "left out", false), ("on", "put in", true)];
const ORDERS: [(&str, &str); 3] =
    [("Start again", ""), ("One after another", "00112233"), ("In step", "01230123")];

/// The warps that have been given a turn, as digits.
#[derive(Clone, Copy)]
struct Order(RwSignal<String>);

impl Order {
    fn warps(self) -> Vec<usize> {
        self.0.read().bytes().map(|digit| usize::from(digit - b'0')).collect()
    }

    fn give_turn(self, warp: usize) {
        let longer = format!("{}{warp}", self.0.get());
        if self.allows(&longer) {
            self.0.set(longer);
        }
    }
}

impl Linked for Order {
    fn key(&self) -> &'static str {
        "order"
    }

    fn spell(&self) -> Option<String> {
        Some(self.0.get())
    }

    fn allows(&self, text: &str) -> bool {
        let turns = |digit| text.bytes().filter(|&other| other == digit).count();
        let warps = b'0'..b'0' + Reversal::WARPS as u8;
        text.bytes().all(|digit| warps.contains(&digit) && turns(digit) <= TURNS)
    }

    fn restore(&self, text: Option<&str>) {
        self.0.set(text.unwrap_or_default().to_owned());
    }
}

#[component]
pub(super) fn BarrierFigure() -> impl IntoView {
    let figure = use_figure();
    let barrier = figure.choice("barrier", BARRIER);
    let order = figure.keep(Order(RwSignal::new(String::new())));
    let block = move || Reversal::after(&order.warps(), barrier.get());
    let showing = Showing::new(OUT.at(5), move || Reversing {
        block: block(),
        barrier: barrier.get(),
        input: digits(Reversal::THREADS, 2),
    });

    let preset = move |(caption, digits): (_, &'static str)| {
        let pressed = move || !digits.is_empty() && order.0.get() == digits;
        view! { <Toggle caption pressed on_press=move || order.restore(Some(digits)) /> }
    };
    let turn = move |warp: usize| {
        let next = move || match block().warps[warp] {
            Progress::Unstarted => "store ▸",
            Progress::Stored => "read ▸",
            Progress::Waiting => "waiting",
            Progress::Read => "done",
            Progress::ReadUnset => "too soon",
        };
        view! {
            <button type="button" class=tint(warp) data-key=warp.to_string() on:click=move |_| order.give_turn(warp)>
                <b>{format!("warp {warp}")}</b> " " {next}
            </button>
        }
    };
    view! {
        <div class="controls">
            <Choices of=barrier label="barrier" />
            <ButtonRow class="control presets" label="order">{ORDERS.into_iter().map(preset).collect_view()}</ButtonRow>
        </div>
        <div class="turns">{(0..Reversal::WARPS).map(turn).collect_view()}</div>
        <Board showing class="reversal" />
    }
}

struct Reversing {
    block: Reversal,
    barrier: bool,
    input: Vec<u32>,
}

impl Exhibit for Reversing {
    fn tables(&self) -> Vec<PlacedTable> {
        let Self { block, input, .. } = self;
        let slot = |t: usize| {
            let (text, class) = match block.is_set(t) {
                true => (input[t].to_string(), tint(t / LANES)),
                false => ("·".to_owned(), "blank".to_owned()),
            };
            TILE.cell(t, format!("tile[{t}]"), text, &class)
        };
        let output = |t: usize| {
            let (text, class) = match block.progress_of(t) {
                Progress::Read => (input[Reversal::opposite(t)].to_string(), tint(t / LANES)),
                Progress::ReadUnset => ("?".to_owned(), "racing".to_owned()),
                _ => ("·".to_owned(), "blank".to_owned()),
            };
            OUT.cell(t, format!("out[{t}]"), text, &class)
        };
        vec![
            PlacedTable::new(
                "",
                "store: tile[t] = in[t]".to_owned(),
                LANES,
                Reversal::THREADS,
                &slot,
            ),
            PlacedTable::new(
                "",
                "read: out[t] = tile[127 − t]".to_owned(),
                LANES,
                Reversal::THREADS,
                &output,
            ),
        ]
    }

    fn explain(&self, Spot { array, place }: Spot) -> Pointed {
        let opposite = Reversal::opposite(place);
        let (t, slot, other) =
            if array == OUT { (place, opposite, TILE) } else { (opposite, place, OUT) };
        let (reader, writer) = (t / LANES, slot / LANES);
        let words =
            format!("Thread {t}, of warp {reader}, reads tile[{slot}]. Warp {writer} stores that.");
        let remark = match self.block.progress_of(t) {
            Progress::Read => format!("Warp {writer} went first, so out[{t}] is right."),
            Progress::ReadUnset => format!("Warp {reader} went first, so it read an unset slot."),
            Progress::Waiting => {
                format!("Warp {reader} waits at the barrier until all have stored.")
            }
            _ if self.block.is_set(slot) => "The slot is ready.".to_owned(),
            _ => "The slot is still unset.".to_owned(),
        };
        Pointed::saying(words).remarking(remark).lighting(other, [opposite])
    }

    fn summary(&self) -> Summary {
        let all = Reversal::THREADS;
        let [right, wrong] =
            [Progress::Read, Progress::ReadUnset].map(|it| self.block.threads_at(it));
        let (headline, detail) = match (wrong, self.barrier) {
            (1.., _) => (format!("{wrong} of {all} outputs are wrong."), "CUDA reports no error."),
            _ if right < all => {
                (format!("{right} of {all} outputs so far."), "Give a warp its turn.")
            }
            (_, true) => (format!("All {all} are right."), "No order can spoil them."),
            (_, false) => (format!("All {all} are right."), "But nothing promised this order."),
        };
        Summary { faulty: wrong > 0, headline, detail: detail.to_owned() }
    }

    fn claim(&self) -> Claim {
        let kernel = if self.barrier { REVERSE_TILE } else { REVERSE_NO_BARRIER };
        let problem = Problem::reverse(kernel, &self.input, Reversal::THREADS as u32);
        let drawn = (0..Reversal::THREADS).map(|t| self.input[Reversal::opposite(t)]).collect();
        let proof = if self.barrier { Proof::Dispatch } else { Proof::Race };
        Claim { proof, ..Claim::of_integers(problem, drawn) }
    }
}
