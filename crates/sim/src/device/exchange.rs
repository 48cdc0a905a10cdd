//! Logs the first block's use of shared memory, to show whose values reach a result.

use super::block::RunningLaunch;
use crate::code::Site;
use crate::memory::Id;
use crate::shadow::Hit;
use crate::{AccessKind, Exchange, SharedAccess, Space};

/// Launches of one kernel to log.
const MOST_LAUNCHES: usize = 4;
/// A block that makes more accesses than this is doing more than a reduction.
const MOST_ACCESSES: usize = 1 << 15;

pub(super) struct ExchangeLog {
    exchange: Exchange,
    /// How many barriers the block has passed.
    pub interval: u32,
}

impl RunningLaunch<'_, '_> {
    pub(super) fn begin_exchange(&mut self) {
        let is_ours = |it: &&Exchange| self.world.launches[it.launch].kernel == self.launch.kernel;
        if self.world.observations.exchanges.iter().filter(is_ours).count() < MOST_LAUNCHES {
            let loaded = vec![false; self.width()];
            let exchange = Exchange { launch: self.number, loaded, ..Exchange::default() };
            self.exchange = Some(ExchangeLog { exchange, interval: 0 });
        }
    }

    /// Logs some hits, whose offsets count from `base`.
    pub(super) fn log_exchange(&mut self, site: Site, id: Id, (base, hits): (usize, &[Hit])) {
        let Some(ExchangeLog { exchange, interval }) = &mut self.exchange else { return };
        let (memory, stores) = (&mut self.world.memory, site.kind != AccessKind::Read);
        if !memory[id].is_shared() {
            if !stores && matches!(memory[id].space, Space::Global | Space::Managed | Space::Pinned)
            {
                match hits.len() == exchange.loaded.len() {
                    true => exchange.loaded.fill(true),
                    false => {
                        hits.iter().for_each(|it| exchange.loaded[usize::from(it.lane)] = true)
                    }
                }
            }
        } else if exchange.accesses.len() + hits.len() <= MOST_ACCESSES {
            let (buffer, interval, span) = (memory.buffer(id), *interval, site.span);
            let size = memory[id].label.element().size as usize;
            exchange.accesses.extend(hits.iter().map(|hit| {
                let slot = (buffer, ((base + hit.offset) / size) as u32);
                SharedAccess { interval, thread: hit.lane, stores, span, slot }
            }));
        } else {
            exchange.accesses = Vec::new();
            self.end_exchange();
        }
    }

    /// An empty log is kept too, as it counts towards [`MOST_LAUNCHES`].
    pub(super) fn end_exchange(&mut self) {
        self.world.observations.exchanges.extend(self.exchange.take().map(|log| log.exchange));
    }
}
