//! The tags of what host memory holds.

use super::tag::{Kind, Tag};
use crate::TransferKind;
use crate::memory::{Holding, Id};
use crate::world::{Stop, World};

/// A copy up to this long is followed word by word; a longer one takes its first word's tag.
const SHORT_COPY: usize = 256;

/// For each buffer, the launches that wrote to it, among those seen so far.
#[derive(Default)]
pub(crate) struct Writers {
    of_buffer: Vec<Vec<u32>>,
    launches_seen: usize,
}

impl World<'_> {
    #[inline]
    pub(super) fn tag_at(&mut self, id: Id, offset: usize, size: usize) -> Tag {
        let (transfer, place) =
            match self.memory.get(id).and_then(|it| it.deliveries.holding(offset)) {
                Some(Holding::Arrival { transfer, offset }) => {
                    self.transfers.source(transfer, offset)
                }
                Some(Holding::Derived(tag)) => return tag,
                None => return Tag::default(),
            };
        let Writers { of_buffer, launches_seen } = &mut self.writers;
        while let Some(launch) = self.launches.get(*launches_seen) {
            of_buffer.resize(self.memory.buffers.len(), Vec::new());
            let changed =
                launch.uses.iter().filter(|it| !it.written.is_empty() || !it.updated.is_empty());
            changed.for_each(|used| of_buffer[used.buffer.0 as usize].push(*launches_seen as u32));
            *launches_seen += 1;
        }
        let writers = of_buffer.get(place.buffer.0 as usize).map_or(&[][..], Vec::as_slice);
        let before =
            writers.partition_point(|&number| (number as usize) < transfer.launches_before);
        let launch = writers[..before].last().copied();
        // Managed memory that no kernel has written still holds what the host put there.
        let is_own = launch.is_none() && transfer.kind == TransferKind::HostView;
        let kind = if is_own { Kind::Own } else { Kind::Element };
        Tag { kind, place, size: size as u8, launch, ..Tag::default() }
    }

    /// Follows results through a copy on the host.
    pub(crate) fn carry_results(
        &mut self,
        to: (Id, usize),
        from: (Id, usize),
        len: usize,
    ) -> Result<(), Stop> {
        if !self.memory[from.0].deliveries.is_empty() {
            let step = if len <= SHORT_COPY { 4 } else { len };
            for at in (0..len).step_by(step) {
                let tag = self.tag_at(from.0, from.1 + at, 4);
                if !tag.is_own() {
                    self.memory[to.0].keep_derived(to.1 + at, step.min(len - at), tag)?;
                }
            }
        }
        Ok(())
    }
}
