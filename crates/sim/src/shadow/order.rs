//! Which accesses of a launch are ordered before which.
//!
//! Two accesses are ordered by being one thread's, by their block's barrier, by a chain of
//! `__syncwarp`s, or by [`Signals`]. Only signals order two blocks.

use super::signals::{Fence, Hearing, Sender, Signalled, Signals, Word};
use crate::device::{WARP, members};
use crate::memory::Id;

/// An access, as the race check remembers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub thread: u32,
    /// How many synchronisations its block had made.
    pub clock: u32,
    pub site: u16,
}

/// A block's first thread, its clock, and the clock just after its last barrier.
pub(super) type Moment = [u32; 3];

/// What bears on the order of a launch's accesses, and is the same for all its blocks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Synchronisation {
    pub block_threads: u32,
    pub syncs_warps: bool,
    /// Whether its threads may order each other with locks, flags or counters.
    pub signals: bool,
}

/// The synchronisations that the running block has made.
#[derive(Debug, Default)]
pub(crate) struct Order {
    means: Synchronisation,
    first_thread: u32,
    clock: u32,
    /// The clock just after the last barrier.
    barrier: u32,
    /// `known[a][b]`: lane `b` of `a`'s warp is ordered before thread `a` below this clock.
    /// Empty for a kernel with no `__syncwarp`.
    known: Vec<[u32; WARP]>,
    /// `None` for a kernel with no lock, flag or ticket.
    signals: Option<Box<Signals>>,
}

/// The part of an [`Order`] that is one block's own.
pub(crate) struct BlockOrder {
    first_thread: u32,
    clock: u32,
    barrier: u32,
    known: Vec<[u32; WARP]>,
    hearing: Option<Hearing>,
}

impl Order {
    pub(crate) fn new(means: Synchronisation) -> Self {
        let threads = means.block_threads as usize;
        let signals = means.signals.then(|| Box::new(Signals::new(threads, means.syncs_warps)));
        let known = vec![[0; WARP]; if means.syncs_warps { threads } else { 0 }];
        Self { means, known, signals, ..Self::default() }
    }

    /// Enough of an earlier order to note an access again, though not to judge one.
    pub(super) fn at(means: Synchronisation, [first_thread, clock, barrier]: Moment) -> Self {
        Self { means, first_thread, clock, barrier, ..Self::default() }
    }

    pub(super) fn moment(&self) -> Moment {
        [self.first_thread, self.clock, self.barrier]
    }

    pub(crate) fn begin_block(&mut self, first_thread: u32) {
        (self.first_thread, self.clock, self.barrier) = (first_thread, 0, 0);
        self.known.fill([0; WARP]);
        self.signals.iter_mut().for_each(|signals| signals.begin_block());
    }

    pub(crate) fn of_block(&self) -> BlockOrder {
        let &Self { first_thread, clock, barrier, .. } = self;
        let hearing = self.signals.as_ref().map(|signals| signals.hearing.clone());
        BlockOrder { first_thread, clock, barrier, known: self.known.clone(), hearing }
    }

    pub(crate) fn resume_block(&mut self, block: BlockOrder) {
        (self.first_thread, self.clock) = (block.first_thread, block.clock);
        (self.barrier, self.known) = (block.barrier, block.known);
        if let Some((signals, hearing)) = self.signals.as_mut().zip(block.hearing) {
            signals.hearing = hearing;
        }
    }

    /// Whether the clock can count no further.
    pub(crate) fn exhausted(&self) -> bool {
        self.clock == u32::MAX
    }

    pub(crate) fn sync_block(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.barrier = self.clock;
        self.signals.iter_mut().for_each(|signals| signals.sync_block());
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
        if let Some(signals) = &mut self.signals {
            signals.sync_lanes(members(lanes).map(|lane| warp * WARP + lane));
        }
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
        access.thread.wrapping_sub(self.first_thread) < self.means.block_threads
    }

    /// Whether the kernel has no `__syncwarp` and no signals, as most have not.
    #[inline]
    pub(super) fn has_only_barriers(&self) -> bool {
        !self.means.syncs_warps && !self.means.signals
    }

    /// Whether this block has passed a barrier since it made the access.
    #[inline]
    pub(super) fn behind_barrier(&self, access: Stamp) -> bool {
        access.clock < self.barrier && self.in_this_block(access)
    }

    /// Whether a `__syncwarp` could ever order these two accesses of this block.
    #[inline]
    pub(super) fn may_sync(&self, a: Stamp, b: Stamp) -> bool {
        self.means.syncs_warps && self.lane(a) / WARP == self.lane(b) / WARP
    }

    #[inline]
    pub(super) fn precedes(&self, earlier: Stamp, now: Stamp) -> bool {
        earlier.thread == now.thread
            || self.behind_barrier(earlier)
            || self.precedes_without_barrier(earlier, now)
    }

    #[inline(never)]
    fn precedes_without_barrier(&self, earlier: Stamp, now: Stamp) -> bool {
        self.in_this_block(earlier)
            && self.may_sync(earlier, now)
            && earlier.clock < self.known[self.lane(now)][self.lane(earlier) % WARP]
            || self.signalled(earlier, self.lane(now) as u16) == Signalled::Yes
    }

    #[inline]
    fn lane(&self, access: Stamp) -> usize {
        (access.thread - self.first_thread) as usize
    }
}

/// Locks, flags and counters. Each of these does nothing in a kernel that has none.
impl Order {
    #[inline]
    pub(crate) fn follows_signals(&self) -> bool {
        self.signals.is_some()
    }

    pub(crate) fn word(&self, id: Id, offset: usize, shared: bool) -> Word {
        (id, offset, shared.then_some(self.first_thread))
    }

    pub(crate) fn fence(&mut self, lanes: &[u16], device_wide: bool) {
        let Some(signals) = &mut self.signals else { return };
        self.clock = self.clock.saturating_add(1);
        let fence =
            Fence { clock: self.clock, barrier: self.barrier, device_wide, lanes: lanes.to_vec() };
        signals.fence(self.first_thread, fence);
    }

    /// Whether any thread of this block has executed a fence.
    pub(crate) fn has_fenced(&self) -> bool {
        self.signals.as_ref().is_some_and(|signals| signals.has_fenced(self.first_thread))
    }

    pub(crate) fn acquire(&mut self, lane: u16, word: Word) {
        self.signals.iter_mut().for_each(|signals| signals.acquire(lane, word));
    }

    /// Offers all that is ordered before a lane, its latest access included, to whoever reads a word.
    pub(crate) fn release(&mut self, lane: u16, word: Word, by_store: bool) {
        let (thread, signalling) =
            (self.thread(lane), by_store && self.may_signal_by_store(lane, word));
        let Some(signals) = &mut self.signals else { return };
        self.clock = self.clock.saturating_add(1);
        let warp = (thread - u32::from(lane) % WARP as u32..)
            .zip(self.known.get(usize::from(lane)).into_iter().flatten());
        let senders = (warp.filter(|&(_, &known)| known > self.barrier))
            .map(|(other, &known)| (Sender::Thread(other), known))
            .chain([
                (Sender::Thread(thread), self.clock),
                (Sender::Block(self.first_thread), self.barrier),
            ]);
        signals.release(lane, word, self.clock, senders, signalling);
    }

    /// Whether a lane's plain store to a word would unlock it, or set it as a flag.
    pub(crate) fn may_signal_by_store(&self, lane: u16, word: Word) -> bool {
        self.has_fenced() || self.signals.as_ref().is_some_and(|it| it.has_heard(lane, word))
    }

    pub(crate) fn is_signalled_by_store(&self, word: Word) -> bool {
        self.signals.as_ref().is_some_and(|signals| signals.is_signalled_by_store(word))
    }

    pub(crate) fn signalled(&self, earlier: Stamp, lane: u16) -> Signalled {
        let same_block = self.in_this_block(earlier);
        self.signals.as_ref().map_or(Signalled::No, |it| it.orders(earlier, lane, same_block))
    }

    pub(crate) fn signalled_through(&self, word: Word, earlier: Stamp, lane: u16) -> bool {
        self.signals.as_ref().is_some_and(|signals| signals.orders_through(word, earlier, lane))
    }

    /// The steps and the bytes that signals have taken since this was last asked.
    pub(crate) fn take_cost(&mut self) -> (u64, u64) {
        self.signals.as_mut().map_or((0, 0), |it| (it.steps.take(), std::mem::take(&mut it.bytes)))
    }
}
