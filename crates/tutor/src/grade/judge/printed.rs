//! Compares what the kernels printed with the lines asked for, in any order.

use std::collections::HashMap;

use whichthread_sim::Record;

use super::{Diagnosis, Run};
use crate::grade::Fault;
use crate::grade::case::Case;
use crate::words;

/// Each line with its position: among those asked for, or among those printed.
#[derive(Default)]
pub(super) struct Printout {
    pub missing: Vec<(usize, String)>,
    pub extra: Vec<(usize, String)>,
    /// Whether every extra line is a right one, printed again.
    only_repeats: bool,
}

/// Spacing and empty lines do not count.
fn tidy_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
}

impl Printout {
    pub(super) fn new(case: &Case, record: &Record) -> Self {
        let snapshots = record.launches.iter().flat_map(|launch| &launch.snapshot);
        let printed: String = snapshots.map(|snapshot| snapshot.stdout.as_str()).collect();
        if printed == case.lines {
            return Self::default();
        }
        let mut owed = HashMap::<String, Vec<usize>>::new();
        for (position, line) in tidy_lines(&case.lines).enumerate() {
            owed.entry(line).or_default().push(position);
        }
        let mut printout = Self { only_repeats: true, ..Self::default() };
        for (position, line) in tidy_lines(&printed).enumerate() {
            let paid = owed.get_mut(&line).map(Vec::pop);
            printout.only_repeats &= paid.is_some();
            if paid.flatten().is_none() {
                printout.extra.push((position, line));
            }
        }
        for (line, positions) in owed {
            printout.missing.extend(positions.into_iter().map(|position| (position, line.clone())));
        }
        printout.missing.sort_unstable();
        printout
    }

    pub(super) fn is_right(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }
}

impl Run<'_> {
    pub(super) fn host_printing(&self) -> Option<Diagnosis> {
        let (_, missing) = self.printout.as_ref()?.missing.first()?;
        let cause = format!("the host prints {}, and a thread has to", words::code(missing));
        tidy_lines(&self.record.stdout)
            .any(|line| line == *missing)
            .then(|| Diagnosis::new(Fault::HostPrinting, cause))
    }

    pub(super) fn wrong_lines(&self) -> Option<Diagnosis> {
        let Printout { missing, extra, only_repeats } = self.printout.as_ref()?;
        let quote = |lines: &[(usize, String)]| lines.first().map(|(_, line)| words::code(line));
        let count = |lines: &[(usize, String)]| words::count(lines.len() as u64, "line");
        let threads = self.main_launch().map_or(0, |launch| launch.thread_count());
        let is_spare = threads == u128::from(self.size().elements()) + extra.len() as u128;
        Some(match (quote(missing), quote(extra)) {
            (None, None) => return None,
            (Some(first), None) => {
                let missed = format!("the output lacks {}, starting with {first}", count(missing));
                self.short_launch(&missed).unwrap_or(Diagnosis::new(Fault::MissingLines, missed))
            }
            (None, Some(first)) if is_spare => Diagnosis::new(
                Fault::MissingGuard,
                format!(
                    "no guard stops the spare threads, which print {} such as {first}",
                    count(extra)
                ),
            ),
            (None, Some(first)) => Diagnosis::new(
                Fault::ExtraLines,
                format!("the output has {} too many, starting with {first}", count(extra)),
            ),
            (Some(lacking), Some(again)) if *only_repeats && self.case.launch.is_none() => {
                Diagnosis::new(
                    Fault::BlockIgnored,
                    format!("{again} is printed more than once, and {lacking} never"),
                )
            }
            (Some(lacking), Some(instead)) => Diagnosis::new(
                Fault::WrongLines,
                format!("{instead} is printed, and {lacking} is not"),
            ),
        })
    }
}
