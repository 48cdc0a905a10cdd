//! Records copies, and follows which of the bytes that reach the host it then reads.

use std::ops::Range;

use crate::host::Tag;
use crate::memory::{Allocation, Arrival, Memory};
use crate::world::Stop;
use crate::{IndexSet, Place, Transfer, TransferKind};

/// The transfers so far. Their sets count bytes until the end, by when each buffer's element
/// type is as well known as it will be.
#[derive(Debug, Default)]
pub(crate) struct Transfers {
    /// Each with the bytes of its source that had been written.
    entries: Vec<(Transfer, IndexSet)>,
}

impl Transfers {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Transfer> {
        self.entries.iter().map(|(transfer, _)| transfer)
    }

    /// A transfer to the host, and the place that the byte this far into it came from.
    pub(crate) fn source(&self, transfer: usize, offset: usize) -> (&Transfer, Place) {
        let transfer = &self.entries[transfer].0;
        let from = transfer.from.expect("what arrived came from somewhere");
        (transfer, Place { offset: from.offset + offset as i64, ..from })
    }

    /// Adds a transfer, given which bytes of its source were `defined`. Returns its size in the
    /// record.
    pub(crate) fn push(&mut self, transfer: Transfer, defined: IndexSet) -> u64 {
        let size = 2 * size_of::<Transfer>() + size_of_val(defined.runs());
        self.entries.push((transfer, defined));
        size as u64
    }

    /// Notes that the last transfer brought these bytes. Returns the steps that this took.
    pub(crate) fn deliver(
        &mut self,
        to: &mut Allocation,
        range: Range<usize>,
    ) -> Result<u64, Stop> {
        let transfer = self.entries.len() - 1;
        let rest = Tag::stale(self.source(transfer, 0).1);
        to.receive(Arrival { transfer, range }, rest, &mut |it, seen| self.settle(it, seen))
    }

    /// Closes the account of an allocation that is going away.
    pub(crate) fn close(&mut self, allocation: &mut Allocation) {
        allocation.deliveries.close(&mut |arrival, seen| self.settle(arrival, seen));
    }

    /// Notes what the host read of an arrival that is no longer followed.
    fn settle(&mut self, arrival: &Arrival, seen: IndexSet) {
        let transfer = &mut self.entries[arrival.transfer].0;
        let shift = transfer.from.map_or(0, |from| from.offset) - arrival.range.start as i64;
        for run in seen.runs() {
            transfer.looked_at.insert(run.start + shift..run.end + shift);
        }
    }

    pub(crate) fn finish(mut self, memory: &mut Memory) -> Vec<Transfer> {
        memory.all_mut().for_each(|allocation| self.close(allocation));
        let elements = |place: Option<Place>, bytes: IndexSet| match place {
            Some(place) => memory.buffers[place.buffer.0 as usize].elements_among(bytes),
            None => IndexSet::default(),
        };
        let in_elements = self.entries.into_iter().filter_map(|(transfer, defined)| {
            let is_view = transfer.kind == TransferKind::HostView;
            let looked_at = elements(transfer.from, transfer.looked_at);
            let read =
                if is_view { looked_at.clone() } else { elements(transfer.from, transfer.read) };
            (!is_view || !read.is_empty()).then(|| Transfer {
                undefined: read.difference(&elements(transfer.from, defined)),
                written: elements(transfer.to, transfer.written),
                read,
                looked_at,
                ..transfer
            })
        });
        in_elements.collect()
    }
}
