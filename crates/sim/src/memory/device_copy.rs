//! A copy of the memory that a kernel can reach.

use super::{Allocation, Id, Memory, Source};
use crate::{BufferId, Space};

/// The most that a kernel's arguments may take.
const ARGUMENT_BYTES: u64 = 32 << 10;

impl Allocation {
    /// A struct that is passed to a kernel starts out as one of the host's variables.
    fn matters_to_device(&self) -> bool {
        let may_be_argument = self.source == Source::Variable && self.size <= ARGUMENT_BYTES;
        self.space != Space::Host || self.source == Source::Literal || may_be_argument
    }
}

impl Memory {
    /// The size of a [`Self::device_copy`].
    pub(crate) fn device_bytes(&self) -> u64 {
        let kept = self.allocations.iter().filter(|it| it.matters_to_device());
        let contents: usize = kept.map(|it| it.contents.bytes.len()).sum();
        (contents + size_of_val(&self.allocations[..]) + size_of_val(&self.buffers[..])) as u64
    }

    /// Every allocation keeps its number, but those of the host's are emptied.
    pub(crate) fn device_copy(&self) -> Self {
        let copy = |it: &Allocation| {
            let (contents, size) = if it.matters_to_device() {
                (it.contents.clone(), it.size)
            } else {
                Default::default()
            };
            Allocation {
                contents,
                size,
                label: it.label.clone(),
                deliveries: Default::default(),
                ..*it
            }
        };
        Self {
            allocations: self.allocations.iter().map(copy).collect(),
            freed: self.freed.clone(),
            buffers: self.buffers.clone(),
            ..*self
        }
    }

    /// The allocations that the record mentions.
    pub(crate) fn buffer_ids(&self) -> impl Iterator<Item = (Id, BufferId)> {
        self.ids().filter_map(|id| Some((id, self[id].buffer?)))
    }
}
