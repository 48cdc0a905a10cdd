//! A histogram, counted straight into global memory or in each block first.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_figures::ValueCell;
use whichthread_geometry::shared_memory::Histogram;
use whichthread_shaders::shared_memory::{HISTOGRAM_PLAIN, HISTOGRAM_SHARED};

use super::board::{Array, Board, Exhibit, PlacedTable, Pointed, Showing, Spot, added, tint};
use super::confirm::Claim;
use crate::{
    figure::use_figure,
    parts::{Choices, Summary},
    setting::Alternatives,
    words::count,
};

const IN: Array = Array(1);
/// Every block's counters, end to end.
const OWN: Array = Array(2);
const TOTALS: Array = Array(3);
const BINS: usize = Histogram::BINS;
const THREADS: usize = 32;
const KERNELS: Alternatives<bool> =
    &[("blocks", "for each block", true), ("plain", "plain", false)];

#[component]
pub(super) fn HistogramFigure() -> impl IntoView {
    let by_block = use_figure().choice("kernel", KERNELS);
    let showing = Showing::new(TOTALS.at(4), move || {
        let histogram = Histogram { n: 3 * THREADS, threads: THREADS, by_block: by_block.get() };
        // `digits` has no zeros, which would leave a bin empty.
        let input = (0..).zip(digits(histogram.n, 3)).map(|(i, digit)| (i + digit) % 10).collect();
        Counting { histogram, input }
    });
    view! {
        <div class="controls"><Choices of=by_block label="kernel" /></div>
        <Board showing class="histogram" />
    }
}

struct Counting {
    histogram: Histogram,
    input: Vec<u32>,
}

impl Counting {
    fn holding(&self, bin: usize) -> impl Iterator<Item = usize> {
        (0..self.histogram.n).filter(move |&i| self.input[i] as usize == bin)
    }
}

impl Exhibit for Counting {
    fn tables(&self) -> Vec<PlacedTable> {
        let Self { histogram, input } = self;
        let of_digit = |bin: usize, cell| ValueCell { note: format!("[{bin}]"), ..cell };
        let mut tables = Vec::new();
        for block in 0..histogram.blocks() {
            let digit = |t| {
                let i = block * THREADS + t;
                IN.cell(i, format!("in[{i}]"), input[i].to_string(), &tint(block))
            };
            let own = |bin| {
                let text = histogram.own_count(input, block, bin).to_string();
                of_digit(
                    bin,
                    OWN.cell(block * BINS + bin, format!("own[{bin}]"), text, &tint(block)),
                )
            };
            tables.push(PlacedTable::new(
                "digits",
                format!("block {block}'s digits"),
                16,
                THREADS,
                &digit,
            ));
            if histogram.by_block {
                let label = format!("block {block}'s counters (shared memory)");
                tables.push(PlacedTable::new("own", label, BINS, BINS, &own));
            }
        }
        let total = |bin| {
            let text = histogram.count(input, bin).to_string();
            of_digit(bin, TOTALS.cell(bin, format!("bins[{bin}]"), text, ""))
        };
        tables.push(PlacedTable::new(
            "totals",
            "bins (global memory)".to_owned(),
            BINS,
            BINS,
            &total,
        ));
        tables
    }

    fn explain(&self, Spot { array, place }: Spot) -> Pointed {
        let Self { histogram, input } = self;
        let blocks = 0..histogram.blocks();
        match array {
            IN => {
                let (block, t, bin) = (place / THREADS, place % THREADS, input[place] as usize);
                let counter = if histogram.by_block { "its block's own" } else { "bins" };
                Pointed::saying(format!("Block {block}, thread {t} adds 1 to {counter}[{bin}]."))
                    .lighting(OWN, [block * BINS + bin])
                    .lighting(TOTALS, [bin])
            }
            OWN => {
                let (block, bin) = (place / BINS, place % BINS);
                let threads = count(histogram.own_count(input, block, bin).into(), "thread");
                Pointed::saying(format!("{threads} of block {block} added to own[{bin}]."))
                    .remarking(format!(
                        "Then thread {bin} adds that to bins[{bin}], with one atomic."
                    ))
                    .lighting(IN, self.holding(bin).filter(|i| i / THREADS == block))
                    .lighting(TOTALS, [bin])
            }
            _ => {
                let total = histogram.count(input, place);
                let atomics = if histogram.by_block { blocks.len() as u64 } else { total.into() };
                let words = format!("bins[{place}] takes {}.", count(atomics, "global atomic"));
                let pointed = Pointed::saying(words).lighting(IN, self.holding(place));
                if !histogram.by_block {
                    return pointed;
                }
                let own = blocks
                    .clone()
                    .map(|block| histogram.own_count(input, block, place).to_string());
                let working = [format!("the blocks' own[{place}]"), added(own)];
                pointed
                    .working(format!("bins[{place}]"), working, total)
                    .lighting(OWN, blocks.map(|block| block * BINS + place))
            }
        }
    }

    fn summary(&self) -> Summary {
        let Self { histogram, .. } = self;
        let headline =
            format!("{} global atomics for {} digits.", histogram.global_atomics(), histogram.n);
        Summary { faulty: false, headline, detail: "Counted by a model.".to_owned() }
    }

    fn claim(&self) -> Claim {
        let Self { histogram, input } = self;
        let kernel = if histogram.by_block { HISTOGRAM_SHARED } else { HISTOGRAM_PLAIN };
        let drawn = (0..BINS).map(|bin| histogram.count(input, bin)).collect();
        Claim::of_integers(Problem::histogram(kernel, input, THREADS as u32), drawn)
    }
}
