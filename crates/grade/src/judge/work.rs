//! Whether many threads did the work, reading the inputs and leaving them as they were.

use whichthread_diagnose::words;
use whichthread_sim::{AccessKind, BufferUse, LaunchOutcome, Space};

use super::host::target;
use super::{FEW, Judge, Objection};
use crate::Fault;

impl Judge<'_> {
    pub(super) fn input_unread(&self) -> Option<Objection> {
        let has_wrong_values = self.outputs.iter().any(|output| !output.miscalculated().is_empty());
        // A fault in a tile tells more: those who left it unset may be those who would have read.
        let mut faulted = self.record.faults.iter().filter_map(|fault| fault.buffer);
        let in_a_tile = faulted.any(|it| self.record.buffer(it).is_shared());
        let name = self.name(self.unread_input().filter(|_| has_wrong_values && !in_a_tile)?);
        Some(Objection::new(Fault::InputUnread, format!("no thread ever reads `{name}`")))
    }

    pub(super) fn modified_input(&self) -> Option<Objection> {
        (0..self.spec.arrays.len()).find_map(|array| {
            let (buffer, name) = (self.buffer(array), &self.spec.arrays[array].name);
            let blame =
                |cause: String, span| Some(Objection::new(Fault::ModifiedInput, cause).at(span));
            if let Some(span) =
                self.record.buffer(buffer).freed.filter(|_| self.case.length(array) > 0)
            {
                return blame(
                    format!(
                        "{} frees `{name}`, which belongs to the caller of `solve`",
                        words::code(self.program.text(span))
                    ),
                    span,
                );
            }
            let copy = self.record.transfers.iter().find(|copy| target(copy) == Some(buffer));
            let span = self
                .first_store(buffer)
                .or(copy.map(|copy| copy.span))
                .filter(|_| !self.spec.is_output(array))?;
            blame(format!("`{name}` is an input, and the answer writes to it"), span)
        })
    }

    /// The threads of a launch that touched memory or printed.
    fn busy_threads(&self, launch: usize) -> u64 {
        (self.geometry(launch).thread_count() as u64)
            .saturating_sub(self.record.launches[launch].idle_threads)
    }

    /// Whether the work is in effect serial, be it by a loop or by one launch for each element.
    pub(crate) fn one_thread(&self) -> Option<Objection> {
        let (launches, elements) = (&self.record.launches, self.elements());
        let main = self.main().filter(|_| elements >= FEW)?;
        let launch = self.geometry(main);
        let ran = (0..launches.len()).filter(|&at| launches[at].outcome == LaunchOutcome::Finished);
        let busy = ran.map(|at| self.busy_threads(at)).max()?;
        let in_series: u64 = launches.iter().map(|launch| launch.most_writes).sum();
        let has_a_line_each = self.printout.is_some()
            && self.case.launch.is_some()
            && launch.thread_count() == elements.into();

        let cause = if busy == 1 && launches.len() as u64 >= FEW {
            format!("each of the {} launches has only one thread at work", launches.len())
        } else if busy == 1 {
            format!("one thread of `{launch}` does all the work")
        } else if self.needed_stores() >= FEW && 3 * in_series > 2 * self.needed_stores() {
            format!(
                "one thread does nearly all the work, making {in_series} writes one after another"
            )
        } else if has_a_line_each && busy < elements {
            format!("only {busy} threads of `{launch}` print, and they print for the rest")
        } else {
            return None;
        };
        Some(Objection::new(Fault::OneThread, cause).at(launches[main].span))
    }

    /// One for each result, or fewer if the answer got by with fewer, as it can with `float4`.
    /// A sum may be built up in its element, with a store for each term.
    fn needed_stores(&self) -> u64 {
        let is_global = |used: &&BufferUse| {
            let buffer = self.record.buffer(used.buffer);
            !buffer.is_shared() && buffer.space != Space::Local
        };
        let sites = self
            .record
            .launches
            .iter()
            .flat_map(|launch| &launch.uses)
            .filter(is_global)
            .flat_map(|used| &used.sites);
        let stores: u64 =
            sites.filter(|site| site.kind != AccessKind::Read).map(|site| site.count).sum();
        let results = self.outputs.iter().map(|output| output.got.len() as u64).sum();
        if self.spec.reduces && results >= FEW { stores } else { stores.min(results) }
    }
}
