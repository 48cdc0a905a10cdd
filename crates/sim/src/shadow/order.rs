//! Which accesses of a launch are ordered before which.
//!
//! Two accesses are ordered by being one thread's, by their block's barrier, or by a chain of
//! `__syncwarp`s. Blocks run one after another, and nothing orders two blocks.

use crate::device::{WARP, members};

/// An access, as the race check remembers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub thread: u32,
    /// How many synchronisations its block had made.
    pub clock: u32,
    pub site: u16,
}

/// The synchronisations that the running block has made.
#[derive(Debug, Default)]
pub(crate) struct Order {
    first_thread: u32,
    clock: u32,
    /// The clock just after the last barrier.
    barrier: u32,
    /// `known[a][b]`: lane `b` of `a`'s warp is ordered before thread `a` below this clock.
    /// Empty for a kernel with no `__syncwarp`.
    known: Vec<[u32; WARP]>,
}

impl Order {
    pub(crate) fn new(block_threads: usize, syncs_warps: bool) -> Self {
        let tracked = if syncs_warps { block_threads } else { 0 };
        Self { known: vec![[0; WARP]; tracked], ..Self::default() }
    }

    pub(crate) fn begin_block(&mut self, first_thread: u32) {
        (self.first_thread, self.clock, self.barrier) = (first_thread, 0, 0);
        self.known.fill([0; WARP]);
    }

    /// Whether the clock can count no further.
    pub(crate) fn exhausted(&self) -> bool {
        self.clock == u32::MAX
    }

    pub(crate) fn sync_block(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.barrier = self.clock;
    }

    /// Orders the given lanes of a warp with each other, and with all that each was ordered with.
    pub(crate) fn sync_warp(&mut self, warp: usize, lanes: u32) {
        self.clock = self.clock.saturating_add(1);
        let known = &mut self.known[warp * WARP..];
        let mut joined = [self.clock; WARP];
        for absent in members(!lanes) {
            joined[absent] = members(lanes).map(|lane| known[lane][absent]).max().unwrap_or(0);
        }
        members(lanes).for_each(|lane| known[lane] = joined);
    }

    #[inline]
    pub(crate) fn thread(&self, lane: u16) -> u32 {
        self.first_thread + u32::from(lane)
    }

    #[inline]
    pub(crate) fn stamp(&self, lane: u16, site: u16) -> Stamp {
        Stamp { thread: self.thread(lane), clock: self.clock, site }
    }

    #[inline]
    pub(crate) fn in_this_block(&self, access: Stamp) -> bool {
        access.thread >= self.first_thread
    }

    /// Whether this block has passed a barrier since it made the access.
    #[inline]
    pub(super) fn behind_barrier(&self, access: Stamp) -> bool {
        self.in_this_block(access) && access.clock < self.barrier
    }

    /// Whether a `__syncwarp` could ever order these two accesses of this block.
    #[inline]
    pub(super) fn may_sync(&self, a: Stamp, b: Stamp) -> bool {
        !self.known.is_empty() && self.lane(a) / WARP == self.lane(b) / WARP
    }

    #[inline]
    pub(super) fn precedes(&self, earlier: Stamp, now: Stamp) -> bool {
        earlier.thread == now.thread
            || self.behind_barrier(earlier)
            || self.in_this_block(earlier)
                && self.may_sync(earlier, now)
                && earlier.clock < self.known[self.lane(now)][self.lane(earlier) % WARP]
    }

    #[inline]
    fn lane(&self, access: Stamp) -> usize {
        (access.thread - self.first_thread) as usize
    }
}
