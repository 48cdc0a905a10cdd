//! Who did the work: many threads, reading the inputs, and not the host or a copy.

use whichthread_sim::{AccessKind, BufferId, Outcome, Place, Space, Transfer, TransferKind};

use super::{Diagnosis, Run};
use crate::grade::Fault;

/// Below this many elements, one thread for all of them is no sign of anything.
const FEW: u64 = 8;

fn buffer_of(place: Option<Place>) -> Option<BufferId> {
    place.map(|place| place.buffer)
}

impl Run<'_> {
    fn inputs(&self) -> impl Iterator<Item = BufferId> {
        (0..self.spec.arrays.len())
            .filter(|&array| self.spec.is_read(array))
            .map(|array| self.buffer(array))
    }

    fn copies(&self) -> impl Iterator<Item = &Transfer> {
        self.record
            .transfers
            .iter()
            .filter(|transfer| transfer.from.is_some() && !transfer.written.is_empty())
    }

    /// Whether a kernel read this buffer, or a copy of it.
    fn reaches_a_kernel(&self, buffer: BufferId) -> bool {
        let mut holders = vec![buffer];
        for copy in self.copies() {
            if buffer_of(copy.from).is_some_and(|from| holders.contains(&from)) {
                holders.extend(buffer_of(copy.to).filter(|to| !holders.contains(to)));
            }
        }
        let mut sites = holders
            .into_iter()
            .flat_map(|holder| self.uses(holder))
            .flat_map(|(_, used)| &used.sites);
        sites.any(|site| site.kind != AccessKind::Write)
    }

    /// The copies that carry no kernel's results.
    fn bare_copies(&self) -> Vec<&Transfer> {
        let (mut holders, mut bare) = (Vec::new(), Vec::new());
        for copy in self.copies() {
            let Some(from) = buffer_of(copy.from) else { continue };
            let earlier = self.uses(from).filter(|(launch, _)| *launch < copy.launches_before);
            let is_made = earlier
                .into_iter()
                .any(|(_, used)| !(used.written.is_empty() && used.updated.is_empty()));
            if is_made || holders.contains(&from) {
                holders.extend(buffer_of(copy.to).filter(|to| !holders.contains(to)));
            } else {
                bare.push(copy);
            }
        }
        bare
    }

    pub(super) fn host_work(&self) -> Option<Diagnosis> {
        let blame = |copy: &Transfer, cause: String| {
            Some(Diagnosis::new(Fault::HostWork, cause).at(copy.span))
        };
        let looked = |it: &Transfer| it.kind == TransferKind::HostView || !it.looked_at.is_empty();
        // The host may finish a reduction, by adding up what the blocks found.
        for output in self
            .outputs
            .iter()
            .filter(|output| !(output.rule.formula.has_sum() && output.got.len() == 1))
        {
            let (name, length) = (self.name(output.buffer), output.got.len() as u64);
            let fills = |copy: &Transfer| buffer_of(copy.to) == Some(output.buffer);
            let mut after_looking =
                self.record.transfers.iter().skip_while(|transfer| !looked(transfer));
            let carries_results =
                |copy: &Transfer| fills(copy) || length >= FEW && copy.written.len() >= length;
            if let Some(copy) =
                after_looking.find(|it| it.kind == TransferKind::ToDevice && carries_results(it))
            {
                return blame(
                    copy,
                    format!("the host works out `{name}` and copies it to the device"),
                );
            }
            let ran =
                |launch: usize| !matches!(self.record.launches[launch].outcome, Outcome::Skipped);
            let is_last = |copy: &Transfer| {
                !self.uses(output.buffer).any(|(at, _)| at >= copy.launches_before && ran(at))
            };
            if let Some(copy) =
                self.bare_copies().into_iter().find(|copy| fills(copy) && is_last(copy))
            {
                return blame(
                    copy,
                    format!("`{name}` is filled by a copy, and no kernel does the work"),
                );
            }
        }
        let bypassed = self.inputs().find(|&input| !self.reaches_a_kernel(input))?;
        let copy = self.copies().find(|copy| buffer_of(copy.from) == Some(bypassed))?;
        let is_all_done = self.results_are_right() && self.size().elements() >= FEW;
        blame(copy, format!("`{}` is only copied, and no kernel reads it", self.name(bypassed)))
            .filter(|_| is_all_done)
    }

    pub(super) fn input_unread(&self) -> Option<Diagnosis> {
        let has_wrong_values = self.outputs.iter().any(|output| !output.miscalculated().is_empty());
        let unread = self
            .inputs()
            .find(|&input| !self.reaches_a_kernel(input))
            .filter(|_| has_wrong_values)?;
        Some(Diagnosis::new(
            Fault::InputUnread,
            format!("no thread ever reads `{}`", self.name(unread)),
        ))
    }

    pub(super) fn modified_input(&self) -> Option<Diagnosis> {
        (0..self.spec.arrays.len()).find_map(|array| {
            let (buffer, name) = (self.buffer(array), &self.spec.arrays[array].name);
            let blame =
                |cause: String, span| Some(Diagnosis::new(Fault::ModifiedInput, cause).at(span));
            if let Some(span) =
                self.record.buffer(buffer).freed.filter(|_| self.case.length(array) > 0)
            {
                return blame(format!("`solve` frees `{name}`, which belongs to its caller"), span);
            }
            let sites = self.uses(buffer).flat_map(|(_, used)| &used.sites);
            let writes = sites.filter(|site| site.kind != AccessKind::Read).map(|site| site.span);
            let copies = self
                .record
                .transfers
                .iter()
                .filter(|it| buffer_of(it.to) == Some(buffer) && !it.written.is_empty());
            let span = writes
                .chain(copies.map(|copy| copy.span))
                .next()
                .filter(|_| !self.spec.is_output(array))?;
            blame(format!("`{name}` is an input, and the answer writes to it"), span)
        })
    }

    /// Whether the work is in effect serial, be it by a loop or by one launch for each element.
    pub(in crate::grade) fn one_thread(&self) -> Option<Diagnosis> {
        let (launches, main, elements) =
            (&self.record.launches, self.main()?, self.size().elements());
        let ran = || (0..launches.len()).filter(|&at| launches[at].outcome == Outcome::Finished);
        let busy = |at: usize| {
            (self.geometry(at).thread_count() as u64).saturating_sub(launches[at].idle_threads)
        };
        let most_busy = ran().map(busy).max()?;

        let results: u64 = self.outputs.iter().map(|output| output.got.len() as u64).sum();
        let is_global = |buffer| {
            !matches!(
                self.record.buffer(buffer).space,
                Space::Shared | Space::DynamicShared | Space::Local
            )
        };
        let sites = launches
            .iter()
            .flat_map(|launch| &launch.uses)
            .filter(|used| is_global(used.buffer))
            .flat_map(|used| &used.sites);
        let stores: u64 =
            sites.filter(|site| site.kind != AccessKind::Read).map(|site| site.count).sum();
        let in_series: u64 = launches.iter().map(|launch| launch.most_writes).sum();

        let cause = if elements < FEW {
            return None;
        } else if most_busy == 1 && launches.len() as u64 >= FEW {
            format!("each of the {} launches has only one thread at work", launches.len())
        } else if most_busy == 1 {
            format!("one thread of `{}` does all the work", self.geometry(main))
        } else if results.min(stores) >= FEW && 3 * in_series > 2 * results.min(stores) {
            format!(
                "one thread does nearly all the work, making {in_series} writes one after another"
            )
        } else if self.printout.is_some()
            && self.case.launch.is_some()
            && most_busy < elements.min(self.geometry(main).thread_count() as u64)
        {
            format!(
                "only {most_busy} threads of `{}` print, and they print for the rest",
                self.geometry(main)
            )
        } else {
            return None;
        };
        Some(Diagnosis::new(Fault::OneThread, cause).at(launches[main].span))
    }
}
