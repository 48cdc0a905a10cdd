//! Whether the host or a copy did a kernel's work.
//!
//! Copies are fine in themselves: an answer may copy its input and then work in place, or work in
//! a scratch array and copy that out, or look at a result.

use std::collections::BTreeSet;

use whichthread_sim::{
    AccessKind, BufferId, BufferUse, Entry, Image, Input, Launch, Options, Record, Space, Transfer,
    TransferKind,
};

use super::values::Output;
use super::{FEW, Judge, Objection};
use crate::Fault;
use crate::exercise::LARGE;

fn source(copy: &Transfer) -> Option<BufferId> {
    copy.from.map(|place| place.buffer)
}

pub(super) fn target(copy: &Transfer) -> Option<BufferId> {
    copy.to.filter(|_| !copy.written.is_empty()).map(|place| place.buffer)
}

fn stores(used: &BufferUse) -> bool {
    !(used.written.is_empty() && used.updated.is_empty())
}

fn image(launch: &Launch, buffer: BufferId) -> Option<&Image> {
    launch.snapshot.as_ref()?.images.iter().find(|image| image.buffer == buffer)
}

fn blame(copy: &Transfer, cause: String) -> Objection {
    Objection::new(Fault::HostWork, cause).at(copy.span)
}

impl Judge<'_> {
    pub(super) fn host_work(&self) -> Option<Objection> {
        // The host may finish a reduction, by adding up the little that the blocks leave.
        let finishes = self.spec.reduces && self.sees_little();
        let mut outputs = self.outputs.iter().filter(|output| !(finishes && output.got.len() == 1));
        outputs
            .find_map(|output| self.round_trip(output).or_else(|| self.bare_copy(output)))
            .or_else(|| self.bypassed_input())
            .or_else(|| self.worked_on_in_managed_memory())
            .or_else(|| self.passed_as_arguments())
            .or_else(|| self.rewritten_between_launches())
    }

    /// Whether so many values are too few to be the work itself. Budgets ask for a technique, and
    /// so leave the host less.
    fn is_little(&self, values: u64) -> bool {
        let (share, of) = if self.has_budgets { (1, 10) } else { (2, 3) };
        self.elements() <= LARGE || of * values < share * self.elements()
    }

    fn sees_little(&self) -> bool {
        self.is_little(self.record.transfers.iter().map(|it| it.looked_at.len()).sum())
    }

    /// The host reads much, and the values are right though nothing on the device carries an
    /// input to them.
    fn passed_as_arguments(&self) -> Option<Objection> {
        if self.sees_little() || !self.results_are_right() {
            return None;
        }
        let inputs = (0..self.spec.arrays.len())
            .filter(|&array| self.spec.is_read(array) && !self.spec.is_output(array));
        let mut reached: BTreeSet<_> = inputs.map(|array| self.buffer(array)).collect();
        if reached.is_empty() {
            return None;
        }
        for at in 0..=self.record.launches.len() {
            for copy in self.copies().filter(|copy| copy.launches_before == at) {
                if reached.contains(&source(copy)?) {
                    reached.extend(target(copy));
                }
            }
            let uses = self.record.launches.get(at).map_or(&[][..], |launch| &launch.uses);
            if uses.iter().any(|used| reached.contains(&used.buffer)) {
                reached.extend(uses.iter().filter(|used| stores(used)).map(|used| used.buffer));
            }
        }
        let output = self.outputs.iter().find(|output| !reached.contains(&output.buffer))?;
        let name = self.name(output.buffer);
        let cause = format!("the host works out `{name}`, and a kernel only stores it");
        Some(Objection::new(Fault::HostWork, cause).at(self.first_store(output.buffer)))
    }

    /// The host reads much of some managed memory, and a later launch finds much of it changed.
    fn rewritten_between_launches(&self) -> Option<Objection> {
        let view = self.record.transfers.iter().find(|it| {
            it.kind == TransferKind::HostView
                && it.launches_before < self.record.launches.len()
                && !self.is_little(it.looked_at.len())
        })?;
        let (buffer, record) = (source(view)?, self.with_snapshots()?);
        let (earlier, later) = record.launches.split_at_checked(view.launches_before)?;
        let (left, found) =
            (image(earlier.last()?, buffer)?, later.iter().find_map(|it| image(it, buffer))?);
        let is_refilled = self.record.transfers.iter().any(|copy| {
            copy.launches_before >= view.launches_before && target(copy) == Some(buffer)
        });
        let size = self.record.buffer(buffer).element.size as usize;
        let left = left.after.as_ref().unwrap_or(&left.before).chunks(size);
        let changed = left.zip(found.before.chunks(size)).filter(|(was, is)| was != is).count();
        let cause = format!("the host works on `{}` between two launches", self.name(buffer));
        (!is_refilled && !self.is_little(changed as u64)).then(|| blame(view, cause))
    }

    fn with_snapshots(&self) -> Option<Record> {
        let options =
            Options { snapshot_bytes: self.options.limits.memory, ..self.options.clone() };
        whichthread_sim::run(self.program, &options).ok()
    }

    fn copies(&self) -> impl Iterator<Item = &Transfer> {
        self.record.transfers.iter().filter(|it| source(it).is_some() && target(it).is_some())
    }

    /// The host reads data from the device, and then sends results to it.
    fn round_trip(&self, output: &Output) -> Option<Objection> {
        let length = output.got.len() as u64;
        let looked = |it: &Transfer| it.kind == TransferKind::HostView || !it.looked_at.is_empty();
        let later = self.record.transfers.iter().skip_while(|transfer| !looked(transfer));
        let copy =
            later.filter(|transfer| transfer.kind == TransferKind::ToDevice).find(|copy| {
                target(copy) == Some(output.buffer) || length >= FEW && copy.written.len() >= length
            })?;
        let name = self.name(output.buffer);
        Some(blame(copy, format!("the host works out `{name}` and copies it to the device")))
    }

    /// The last thing done to the output is a copy that carries no kernel's results.
    fn bare_copy(&self, output: &Output) -> Option<Objection> {
        let mut hold_results = Vec::new();
        for copy in self.copies() {
            let (from, to) = (source(copy)?, target(copy)?);
            if hold_results.contains(&from)
                || self.uses(from).any(|(at, used)| at < copy.launches_before && stores(used))
            {
                hold_results.push(to);
            } else if to == output.buffer && self.uses(to).all(|(at, _)| at < copy.launches_before)
            {
                let name = self.name(to);
                return Some(blame(
                    copy,
                    format!("`{name}` is filled by a copy, and no kernel does the work"),
                ));
            }
        }
        None
    }

    /// An input that the results depend on, and that no kernel read, nor any copy of it.
    pub(super) fn unread_input(&self) -> Option<BufferId> {
        let needed = (0..self.spec.arrays.len()).filter(|&array| self.spec.is_read(array));
        needed.map(|array| self.buffer(array)).find(|&input| {
            let mut holders = vec![input];
            for copy in self.copies() {
                if source(copy).is_some_and(|from| holders.contains(&from)) {
                    holders.extend(target(copy).filter(|to| !holders.contains(to)));
                }
            }
            let uses = holders.into_iter().flat_map(|holder| self.uses(holder));
            uses.flat_map(|(_, used)| &used.sites).all(|site| site.kind == AccessKind::Write)
        })
    }

    fn bypassed_input(&self) -> Option<Objection> {
        let input =
            self.unread_input().filter(|_| self.results_are_right() && self.elements() >= FEW)?;
        let copy = self.copies().find(|copy| source(copy) == Some(input))?;
        Some(blame(copy, format!("`{}` is only copied, and no kernel reads it", self.name(input))))
    }

    /// The record does not follow the host in memory that it shares with the device. So this runs
    /// again, to see whether an input that was copied there reached the next launch unchanged.
    fn worked_on_in_managed_memory(&self) -> Option<Objection> {
        let is_shared = |to| matches!(self.record.buffer(to).space, Space::Managed | Space::Pinned);
        let Entry::Function { inputs, .. } = &self.options.entry else { return None };
        let (copy, given) = self
            .copies()
            .filter(|copy| copy.launches_before == 0 && target(copy).is_some_and(is_shared))
            .find_map(|copy| {
                let array = (0..self.spec.arrays.len())
                    .find(|&array| source(copy) == Some(self.buffer(array)))?;
                match &inputs[self.spec.arrays[array].parameter] {
                    Input::Buffer { bytes, .. } => Some((copy, bytes)),
                    Input::Number(_) => None,
                }
            })?;
        let (record, (from, to)) = (self.with_snapshots()?, copy.from.zip(copy.to)?);
        let image = image(record.launches.first()?, to.buffer)?;
        let copied = |offset: i64| offset as usize..offset as usize + copy.bytes as usize;
        let cause = format!(
            "the host works on its copy of `{}` before any kernel does",
            self.name(from.buffer)
        );
        (given.get(copied(from.offset))? != image.before.get(copied(to.offset))?)
            .then(|| blame(copy, cause))
    }
}
