//! The order that threads make for themselves with locks, flags and counters.
//!
//! A word that threads signal through is a *channel*. Changing it *releases* all that the thread did
//! before, and whoever then reads it has *heard* every release so far. A release counts only for the
//! accesses that a fence has followed.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Stamp;
use crate::device::WARP;
use crate::memory::Id;

/// An allocation, an offset in it and, for shared memory, the block's first thread.
pub(crate) type Word = (Id, usize, Option<u32>);

/// For each channel, how many of its releases.
#[derive(Clone, Debug, Default)]
struct Heard(Rc<BTreeMap<usize, u32>>);

impl Heard {
    /// Returns the entries gone over.
    fn join(&mut self, other: &Self) -> usize {
        if self.0.is_empty() {
            self.clone_from(other);
        }
        if other.0.is_empty() || Rc::ptr_eq(&self.0, &other.0) {
            return 0;
        }
        let ours = Rc::make_mut(&mut self.0);
        for (&channel, &count) in other.0.iter() {
            let known = ours.entry(channel).or_default();
            *known = count.max(*known);
        }
        ours.len()
    }

    fn count(&self, channel: usize) -> u32 {
        self.0.get(&channel).copied().unwrap_or(0)
    }
}

/// What a block had heard at its last barrier, and each of its lanes since.
#[derive(Clone, Debug, Default)]
pub(super) struct Hearing {
    block: Heard,
    lanes: Vec<Heard>,
}

#[derive(Debug, Default)]
struct Channel {
    releases: u32,
    /// What its senders had heard, joined only once someone listens.
    passed_on: Vec<Heard>,
    /// Whether a plain store has unlocked it or, after a fence, set it.
    signalled_by_store: bool,
}

/// Whose accesses a release covers. A block goes by its first thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sender {
    Thread(u32),
    Block(u32),
}

#[derive(Clone, Copy, Debug)]
struct Release {
    /// Its position among the channel's.
    number: u32,
    /// It covers the sender's accesses below this clock.
    covers: u32,
    clock: u32,
}

#[derive(Debug)]
pub(super) struct Fence {
    pub clock: u32,
    /// The clock just after the barrier before it.
    pub barrier: u32,
    /// Whether it holds for other blocks too.
    pub device_wide: bool,
    pub lanes: Vec<u16>,
}

/// How well signals order one access before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Signalled {
    No,
    Unfenced,
    Yes,
}

#[derive(Debug, Default)]
pub(super) struct Signals {
    syncs_warps: bool,
    words: HashMap<Word, usize>,
    channels: Vec<Channel>,
    releases: HashMap<(usize, Sender), Vec<Release>>,
    /// By each block's first thread.
    fences: HashMap<u32, Vec<Fence>>,
    pub hearing: Hearing,
    /// The work and the memory that the meter has not been told of.
    pub steps: Cell<u64>,
    pub bytes: u64,
}

impl Signals {
    pub(super) fn new(block_threads: usize, syncs_warps: bool) -> Self {
        Self {
            syncs_warps,
            hearing: Hearing {
                block: Heard::default(),
                lanes: vec![Heard::default(); block_threads],
            },
            ..Self::default()
        }
    }

    fn charge(&self, entries: usize) {
        self.steps.set(self.steps.get() + 60 * entries as u64);
    }

    pub(super) fn begin_block(&mut self) {
        self.hearing.block = Heard::default();
        self.hearing.lanes.fill(Heard::default());
    }

    pub(super) fn sync_block(&mut self) {
        let joined = self.joined(0..self.hearing.lanes.len());
        let entries = self.hearing.block.join(&joined);
        self.hearing.lanes.fill(Heard::default());
        self.charge(entries + self.hearing.lanes.len() / 8);
    }

    pub(super) fn sync_lanes(&mut self, lanes: impl Iterator<Item = usize> + Clone) {
        let joined = self.joined(lanes.clone());
        lanes.for_each(|lane| self.hearing.lanes[lane].clone_from(&joined));
    }

    fn joined(&self, lanes: impl Iterator<Item = usize>) -> Heard {
        let mut joined = Heard::default();
        lanes.for_each(|lane| self.charge(joined.join(&self.hearing.lanes[lane])));
        joined
    }

    pub(super) fn fence(&mut self, block: u32, fence: Fence) {
        self.bytes += (size_of::<Fence>() + size_of_val(&fence.lanes[..])) as u64;
        self.fences.entry(block).or_default().push(fence);
    }

    pub(super) fn has_fenced(&self, block: u32) -> bool {
        self.fences.contains_key(&block)
    }

    pub(super) fn acquire(&mut self, lane: u16, word: Word) {
        let (Some(&number), heard) =
            (self.words.get(&word), &mut self.hearing.lanes[usize::from(lane)])
        else {
            return;
        };
        let (channel, mut entries) = (&mut self.channels[number], 2);
        if heard.count(number) < channel.releases {
            let mut all = Heard::default();
            entries += channel.passed_on.drain(..).map(|it| all.join(&it)).sum::<usize>();
            if all.count(number) < channel.releases {
                Rc::make_mut(&mut all.0).insert(number, channel.releases);
                entries += all.0.len();
            }
            entries += heard.join(&all);
            channel.passed_on.push(all);
        }
        self.charge(entries);
    }

    /// Releases, for each sender, its accesses below some clock.
    pub(super) fn release(
        &mut self,
        lane: u16,
        word: Word,
        clock: u32,
        senders: impl Iterator<Item = (Sender, u32)>,
        as_signalling_store: bool,
    ) {
        let number = *self.words.entry(word).or_insert_with(|| {
            self.channels.push(Channel::default());
            self.bytes += 4 * size_of::<Channel>() as u64;
            self.channels.len() - 1
        });
        let channel = &mut self.channels[number];
        channel.signalled_by_store |= as_signalling_store;
        let heard = [&self.hearing.block, &self.hearing.lanes[usize::from(lane)]];
        channel.passed_on.extend(heard.into_iter().filter(|it| !it.0.is_empty()).cloned());
        for (sender, covers) in senders.filter(|&(_, covers)| covers > 0) {
            let earlier = self.releases.entry((number, sender)).or_default();
            let covers = earlier.last().map_or(covers, |last| last.covers.max(covers));
            self.bytes += if earlier.is_empty() { 128 } else { 2 * size_of::<Release>() as u64 };
            earlier.push(Release { number: channel.releases, covers, clock });
        }
        channel.releases = channel.releases.saturating_add(1);
        self.charge(10);
    }

    /// Whether a lane has read a word since someone signalled through it, as a lock's holder has.
    pub(super) fn has_heard(&self, lane: u16, word: Word) -> bool {
        self.words.get(&word).is_some_and(|&channel| self.heard_count(lane, channel) > 0)
    }

    pub(super) fn is_signalled_by_store(&self, word: Word) -> bool {
        self.words.get(&word).is_some_and(|&channel| self.channels[channel].signalled_by_store)
    }

    fn heard_count(&self, lane: u16, channel: usize) -> u32 {
        self.hearing.block.count(channel).max(self.hearing.lanes[usize::from(lane)].count(channel))
    }

    /// Whether an access comes before a lane of the running block by way of one word.
    pub(super) fn orders_through(&self, word: Word, earlier: Stamp, lane: u16) -> bool {
        self.words.get(&word).is_some_and(|&channel| {
            self.covering(earlier, channel, self.heard_count(lane, channel)).is_some()
        })
    }

    /// Whether an access comes before a lane of the running block by way of any word.
    pub(super) fn orders(&self, earlier: Stamp, lane: u16, same_block: bool) -> Signalled {
        let mut best = Signalled::No;
        let heard = self.hearing.lanes[usize::from(lane)]
            .0
            .iter()
            .rev()
            .chain(self.hearing.block.0.iter().rev());
        for clock in heard.filter_map(|(&channel, &count)| self.covering(earlier, channel, count)) {
            if self.is_fenced(earlier, clock, same_block) {
                return Signalled::Yes;
            }
            best = Signalled::Unfenced;
        }
        best
    }

    /// The clock of the last release, among a channel's first `count`, that covers an access.
    fn covering(&self, access: Stamp, channel: usize, count: u32) -> Option<u32> {
        self.charge(2);
        let senders = [Sender::Thread(access.thread), Sender::Block(self.block_of(access))];
        let last = |sender| {
            let releases = self.releases.get(&(channel, sender))?;
            let last = releases[..releases.partition_point(|it| it.number < count)].last()?;
            (access.clock < last.covers).then_some(last.clock)
        };
        senders.into_iter().filter_map(last).max()
    }

    /// Whether, by the clock `until`, a fence followed an access: its own thread's, or that of one
    /// which had synchronised with it.
    fn is_fenced(&self, access: Stamp, until: u32, same_block: bool) -> bool {
        let block = self.block_of(access);
        let (fences, lane) = (
            self.fences.get(&block).map_or(&[][..], Vec::as_slice),
            (access.thread - block) as u16,
        );
        let in_its_warp = |other: &u16| usize::from(*other) / WARP == usize::from(lane) / WARP;
        let later = &fences[fences.partition_point(|fence| fence.clock <= access.clock)..];
        later.iter().take_while(|fence| fence.clock <= until).any(|fence| {
            self.charge(1);
            let follows = access.clock < fence.barrier
                || fence.lanes.binary_search(&lane).is_ok()
                || self.syncs_warps && fence.lanes.iter().any(in_its_warp);
            follows && (same_block || fence.device_wide)
        })
    }

    fn block_of(&self, access: Stamp) -> u32 {
        access.thread - access.thread % self.hearing.lanes.len() as u32
    }
}
