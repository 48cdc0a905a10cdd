//! What an answer cost, beside a budget, and the line to blame.

use std::collections::BTreeMap;

use whichthread_geometry::costs::{Counts, LaunchCosts};
use whichthread_geometry::{SourceLine, WARP_SIZE};
use whichthread_lang::Span;

use super::{Judge, Objection};
use crate::{Budget, Fault, Measure};

/// What a warp of `float`s asks for.
const REQUEST_BYTES: f64 = 128.0;
/// A line with this share of a count is said to make all of it.
const NEARLY_ALL: f64 = 0.995;

/// Two decimals at most, or two figures of a small number. It rounds up, so that a count over its
/// budget never reads as the budget.
pub(crate) fn spell_count(count: f64) -> String {
    let scale = if count < 0.1 { 1e4 } else { 1e2 };
    ((count * scale - 1e-9).ceil() / scale + 0.0).to_string()
}

/// A part of a warp is that share of a request, and wide values make several. Otherwise tiny
/// blocks would pass for coalesced, and `float4` would not.
fn full_requests(counts: &Counts) -> f64 {
    let lanes = (counts.global_loads + counts.global_stores) as f64 / f64::from(WARP_SIZE);
    lanes.max((counts.global_load_bytes + counts.global_store_bytes) as f64 / REQUEST_BYTES)
}

fn ratio(count: u64, per: f64) -> f64 {
    if per == 0.0 { 0.0 } else { count as f64 / per }
}

impl Judge<'_> {
    fn costs(&self) -> impl Iterator<Item = &LaunchCosts> {
        self.record.launches.iter().filter_map(|launch| launch.costs.as_deref())
    }

    /// The count, and the objection if that is over the budget.
    pub(crate) fn spending(&self, budget: &Budget) -> (f64, Option<Objection>) {
        let total: Counts = self.costs().map(|launch| launch.counts).sum();
        let count = match budget.measure {
            // Launches wait for each other, so their busiest threads add up.
            Measure::Accesses => self.busiest().values().sum(),
            measure => self.measure(measure, &total),
        };
        (count, (count > budget.most).then(|| self.overspent(budget, count, &total)))
    }

    /// For each line, the accesses of the busiest threads that did most of their work there.
    fn busiest(&self) -> BTreeMap<&SourceLine, f64> {
        let mut lines = BTreeMap::new();
        for thread in self.costs().filter_map(|launch| launch.busiest_thread.as_ref()) {
            *lines.entry(&thread.line).or_default() += thread.accesses as f64;
        }
        lines
    }

    fn measure(&self, measure: Measure, counts: &Counts) -> f64 {
        let inputs = || (0..self.spec.arrays.len()).filter(|&array| self.spec.is_read(array));
        let elements = |array| self.case.length(array) as f64;
        match measure {
            // By bytes, so that a `float4` is four loads.
            Measure::Loads => {
                let bytes = |array| elements(array) * self.spec.scalar(array).size() as f64;
                ratio(counts.global_load_bytes, inputs().map(bytes).sum())
            }
            Measure::Atomics => {
                ratio(counts.global_atomics, inputs().map(elements).fold(0.0, f64::max))
            }
            Measure::Sectors => ratio(counts.global_sectors(), full_requests(counts)),
            Measure::Passes => {
                ratio(counts.shared_wavefronts, counts.shared_fewest_wavefronts as f64)
            }
            Measure::Accesses => unreachable!("it is counted by thread, and not by line"),
        }
    }

    fn overspent(&self, budget: &Budget, count: f64, total: &Counts) -> Objection {
        let mut lines = BTreeMap::<_, Counts>::new();
        for line in self.costs().flat_map(|launch| &launch.lines) {
            *lines.entry(&line.at).or_default() += line.counts;
        }
        let (measure, most) = (budget.measure, budget.most);
        let excess = |counts: &Counts| match measure {
            Measure::Sectors => counts.global_sectors() as f64 - most * full_requests(counts),
            Measure::Passes => {
                counts.shared_wavefronts as f64 - most * counts.shared_fewest_wavefronts as f64
            }
            _ => self.measure(measure, counts),
        };
        let blame = match measure {
            Measure::Accesses => self.busiest(),
            _ => lines.iter().map(|(&line, counts)| (line, excess(counts))).collect(),
        };
        let worst = blame.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(line, _)| line);
        let span = worst.and_then(|line| self.access_on(line));
        let place = span.map_or("a library call".to_owned(), |it| self.program.sources.place(it));
        let there = || self.measure(measure, worst.and_then(|it| lines.get(it)).unwrap_or(total));

        let all = spell_count(count);
        let spent = match measure {
            Measure::Loads if there() >= NEARLY_ALL * count => {
                format!("{place} loads each element {all} times")
            }
            Measure::Loads => format!("each element is loaded {all} times, most often at {place}"),
            Measure::Atomics => {
                let atomics = if all == "1" { "atomic" } else { "atomics" };
                format!("it makes {all} global {atomics} for each element, most of all at {place}")
            }
            Measure::Sectors => format!(
                "{place} touches {} sectors for each request, which makes the average {all}",
                spell_count(there())
            ),
            Measure::Passes => format!(
                "{place} takes {} passes for each shared request, which makes the average {all}",
                spell_count(there())
            ),
            Measure::Accesses if self.costs().count() > 1 => format!(
                "the busiest threads of its launches touch memory {all} times in a row, most often \
                 at {place}"
            ),
            Measure::Accesses => {
                format!("one thread touches memory {all} times, most often at {place}")
            }
        };
        Objection::new(Fault::OverBudget, format!("{spent}, and the budget is {most}")).at(span)
    }

    fn access_on(&self, line: &SourceLine) -> Option<Span> {
        let sources = &self.program.sources;
        let uses = self.record.launches.iter().flat_map(|launch| &launch.uses);
        let mut spans = uses.flat_map(|used| &used.sites).map(|site| site.span);
        spans.find(|&span| sources.name(span.file) == line.file && sources.line(span) == line.line)
    }
}

impl Measure {
    /// What to think about. It names no edit.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Loads => {
                "When several threads of a block need a value, one of them can load it for all."
            }
            Self::Atomics => "A block can combine its own values first, and send only the result.",
            Self::Sectors => {
                "A warp is served fastest when its 32 threads ask for neighbouring elements."
            }
            Self::Passes => "Lanes that ask one bank for different words have to take turns.",
            Self::Accesses => {
                "Share the work out: in a tree, each round halves what is left to combine."
            }
        }
    }
}
