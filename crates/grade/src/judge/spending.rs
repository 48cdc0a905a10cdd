//! What an answer cost, beside a budget, and the line to blame.

use std::collections::BTreeMap;

use whichthread_diagnose::words;
use whichthread_geometry::SourceLine;
use whichthread_geometry::costs::{Counts, LaunchCosts, LineCosts};
use whichthread_lang::Span;

use super::requests::{self, REQUEST_BYTES, Requests};
use super::{Judge, Objection};
use crate::{Budget, Fault, Measure};

/// A line with this share of a count is said to make all of it.
const NEARLY_ALL: f64 = 0.995;
/// A line with this share of the worst line's count is named beside it.
const NEARLY_AS_MANY: f64 = 0.99;

/// What each line adds to a count.
type Shares<'a> = BTreeMap<&'a SourceLine, f64>;

/// Two decimals at most, or two figures of a small number. It rounds up, so that a count over its
/// budget never reads as the budget.
pub(crate) fn spell_count(count: f64) -> String {
    let scale = if count < 0.1 { 1e4 } else { 1e2 };
    ((count * scale - 1e-9).ceil() / scale + 0.0).to_string()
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
        let count = match budget.measure {
            Measure::Accesses | Measure::Barriers => self.shares(budget).values().sum(),
            Measure::Sectors | Measure::Passes => {
                requests::average(self.requests(budget.measure), self.needed_requests())
            }
            measure => {
                self.for_each_element(measure, &self.costs().map(|launch| launch.counts).sum())
            }
        };
        (count, (count > budget.most).then(|| self.overspent(budget, count)))
    }

    fn requests(&self, measure: Measure) -> Vec<Requests> {
        let lines = self.costs().flat_map(|launch| &launch.lines);
        lines.flat_map(|line| Requests::of(line, measure)).collect()
    }

    /// As many as read each input and write each output once.
    fn needed_requests(&self) -> f64 {
        let requests = |array| {
            let visits = u8::from(self.spec.is_read(array)) + u8::from(self.spec.is_output(array));
            let bytes =
                self.case.length(array) as f64 * self.spec.scalar(array).size().max(4) as f64;
            f64::from(visits) * bytes / REQUEST_BYTES
        };
        (0..self.spec.arrays.len()).map(requests).sum::<f64>().max(1.0)
    }

    /// An average's lines are judged by how far they push it over the budget. Launches wait for
    /// each other, so their busiest threads and their barriers add up.
    fn shares(&self, &Budget { measure, most, .. }: &Budget) -> Shares<'_> {
        let mut shares = Shares::new();
        for launch in self.costs() {
            if measure == Measure::Accesses {
                for (line, accesses) in launch.busiest_thread.iter().flat_map(|it| &it.lines) {
                    *shares.entry(line).or_default() += *accesses as f64;
                }
                continue;
            }
            for line @ LineCosts { at, counts, .. } in &launch.lines {
                *shares.entry(at).or_default() += match measure {
                    Measure::Barriers => ratio(counts.barriers, launch.grid.volume() as f64),
                    Measure::Sectors | Measure::Passes => {
                        let excess = |it: Requests| (it.cost - most * it.count).max(0.0);
                        Requests::of(line, measure).map(excess).sum()
                    }
                    _ => self.for_each_element(measure, counts),
                };
            }
        }
        shares.retain(|_, share| *share > 0.0);
        shares
    }

    fn for_each_element(&self, measure: Measure, counts: &Counts) -> f64 {
        let inputs = || (0..self.spec.arrays.len()).filter(|&array| self.spec.is_read(array));
        let elements = |array| self.case.length(array) as f64;
        let longest = inputs().map(elements).fold(0.0, f64::max);
        match measure {
            // By bytes, so that a `float4` is four loads.
            Measure::Loads => {
                let bytes = |array| elements(array) * self.spec.scalar(array).size() as f64;
                ratio(counts.global_load_bytes, inputs().map(bytes).sum())
            }
            Measure::Atomics => ratio(counts.global_atomics, longest),
            Measure::Collisions => ratio(counts.atomic_collisions, longest),
            _ => unreachable!("it is not counted for each element"),
        }
    }

    fn overspent(&self, budget: &Budget, count: f64) -> Objection {
        let (measure, most, shares) = (budget.measure, budget.most, self.shares(budget));
        let worst = shares.iter().rev().max_by(|a, b| a.1.total_cmp(b.1));
        let is_alone = worst.is_some_and(|(_, &share)| share >= NEARLY_ALL * count);
        let worst = worst.map(|(&line, _)| line);
        let place = worst.map_or("a library call".to_owned(), |line| self.name_line(line));

        let (all, mostly) = (spell_count(count), self.mostly(&shares));
        let atomics = if all == "1" { "atomic" } else { "atomics" };
        let is_one_launch = self.costs().count() == 1;
        let costly = |verb: &str, unit: &str| {
            let lines = self.costs().flat_map(|launch| &launch.lines);
            let there = lines.filter(|it| Some(&it.at) == worst);
            let costs: Vec<_> =
                there.flat_map(|it| Requests::of(it, measure)).map(|it| it.each()).collect();
            let highest = costs.iter().copied().fold(0.0, f64::max);
            let part = if costs.iter().all(|&it| it == highest) { "" } else { "an access on " };
            let of_all = spell_count(requests::average(self.requests(measure), f64::INFINITY));
            let which = if of_all == all { "" } else { " over the costliest requests" };
            let highest = spell_count(highest);
            format!("{part}{place} {verb} {highest} {unit}, which makes the average {all}{which}")
        };
        let spent = match measure {
            Measure::Loads if is_alone => format!("{place} loads each element {all} times"),
            Measure::Loads => format!("each element is loaded {all} times on average, {mostly}"),
            Measure::Atomics => {
                format!("it makes {all} global {atomics} for each element, {mostly}")
            }
            Measure::Collisions => format!(
                "it makes {all} {atomics} for each element wait for another lane at the same \
                 address, {mostly}"
            ),
            Measure::Sectors => costly("touches", "sectors for each request"),
            Measure::Passes => costly("takes", "passes for each shared request"),
            Measure::Accesses if is_one_launch => {
                format!("one thread touches memory {all} times, {mostly}")
            }
            Measure::Accesses => format!(
                "the busiest threads of its launches touch memory {all} times in a row, {mostly}"
            ),
            Measure::Barriers if is_one_launch => {
                format!("a block waits at a barrier {all} times, {mostly}")
            }
            Measure::Barriers => format!(
                "the blocks of its launches wait at a barrier {all} times in a row, {mostly}"
            ),
        };
        Objection::new(Fault::OverBudget, format!("{spent}, and the budget is {most}"))
            .at(worst.and_then(|line| self.access_on(line)))
    }

    /// `most often at line 9`, or `equally often at line 7 and line 8`.
    fn mostly(&self, shares: &Shares) -> String {
        let highest = shares.values().copied().fold(0.0, f64::max);
        let worst = shares.iter().filter(|&(_, &share)| share >= NEARLY_AS_MANY * highest);
        let places: Vec<_> = worst.map(|(line, _)| self.name_line(line)).collect();
        let how = match shares.len() {
            1 => "all",
            lines if places.len() < lines => "most often",
            _ if shares.values().all(|&share| share == highest) => "equally often",
            _ => "about equally often",
        };
        format!("{how} at {}", words::list(&places))
    }

    fn name_line(&self, line: &SourceLine) -> String {
        let sources = &self.program.sources;
        let file = sources.user_files().find(|&file| sources.name(file) == line.file);
        file.map_or("a library call".to_owned(), |file| sources.name_line(file, line.line))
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
            Self::Collisions => {
                "Atomics on one word take turns, in shared memory too. In a tree, each round's \
                 threads work on different words."
            }
            Self::Accesses | Self::Barriers => {
                "Share the work out: in a tree, each round halves what is left to combine."
            }
        }
    }
}
