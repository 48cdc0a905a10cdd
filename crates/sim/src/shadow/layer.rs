//! One kind of access to one buffer, remembered for each granule.
//!
//! Two witnesses are enough to tell whether *any* earlier access is unordered with a new one:
//!
//! - The first is from the first block that came. For every later block, it alone is a race.
//! - While that block runs, the witnesses are two different threads from its latest interval
//!   between barriers, so that any thread differs from one of them.
//! - Only `__syncwarp` can order both and not a third, and then all three share a warp. Such
//!   thirds go in a side table.
//!
//! Locks and flags can order any two and not a third. In a kernel that has them, the second witness
//! is the latest access, so a race with one in between may go unseen.

use std::collections::HashMap;

use super::order::{Order, Stamp};
use super::paged::Paged;
use crate::IndexSet;

pub(super) const PAGE: usize = 512;
pub(super) const MARK_BYTES: u64 = size_of::<Mark>() as u64;
pub(super) const EXTRA_BYTES: u64 = size_of::<Extra>() as u64;

/// All that most granules need: one thread, and no barrier before it.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    thread: u32,
    site: u16,
    count: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Extra {
    /// The first witness's clock.
    clock: u32,
    /// Accesses beyond what `Mark::count` can hold.
    more: u32,
    second_thread: u32,
    second_clock: u32,
    second_site: u16,
    has_second: bool,
}

impl Extra {
    #[inline]
    fn second(&self) -> Option<Stamp> {
        let (thread, clock, site) = (self.second_thread, self.second_clock, self.second_site);
        self.has_second.then_some(Stamp { thread, clock, site })
    }

    #[inline]
    fn set_second(&mut self, access: Stamp) {
        (self.second_thread, self.second_clock) = (access.thread, access.clock);
        (self.second_site, self.has_second) = (access.site, true);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    marks: Paged<Mark, PAGE>,
    extras: Paged<Extra, PAGE>,
    thirds: HashMap<usize, Vec<Stamp>>,
}

impl Layer {
    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        const FULL_WARP: usize = 32 * size_of::<Stamp>();
        self.marks.bytes() + self.extras.bytes() + (self.thirds.len() * FULL_WARP) as u64
    }

    #[inline(always)]
    pub(super) fn note(&mut self, granule: usize, access: Stamp, order: &Order) {
        let mark = self.marks.entry(granule);
        if mark.count == 0 && access.clock == 0 {
            *mark = Mark { thread: access.thread, site: access.site, count: 1 };
        } else if mark.thread == access.thread && access.clock == 0 && mark.count < u16::MAX {
            (mark.site, mark.count) = (access.site, mark.count + 1);
        } else {
            self.note_with_extra(granule, access, order);
        }
    }

    #[inline(always)]
    fn note_with_extra(&mut self, granule: usize, access: Stamp, order: &Order) {
        let (mark, extra) = (self.marks.entry(granule), self.extras.entry(granule));
        let first = Stamp { thread: mark.thread, clock: extra.clock, site: mark.site };
        let same_thread = mark.count == 0 || first.thread == access.thread;
        match mark.count.checked_add(1) {
            Some(count) => mark.count = count,
            None => extra.more = extra.more.saturating_add(1),
        }
        if same_thread || order.behind_barrier(first) {
            (mark.thread, mark.site, extra.clock) = (access.thread, access.site, access.clock);
            if !same_thread {
                extra.set_second(first);
            }
        } else if let Some(second) = extra.second()
            && second.thread != access.thread
            && !order.behind_barrier(second)
        {
            if order.has_only_barriers() {
                return;
            }
            if order.in_this_block(first) && order.may_sync(first, second) {
                extra.set_second(access);
                self.keep_third(granule, second);
            } else if order.follows_signals() {
                extra.set_second(access);
            }
        } else {
            extra.set_second(access);
        }
    }

    #[cold]
    fn keep_third(&mut self, granule: usize, access: Stamp) {
        let thirds = self.thirds.entry(granule).or_default();
        thirds.retain(|kept| kept.thread != access.thread);
        thirds.push(access);
    }

    /// An earlier access that nothing orders before this one.
    #[inline(always)]
    pub(super) fn rival(&self, granule: usize, access: Stamp, order: &Order) -> Option<Stamp> {
        let (first, second) = self.witnesses(granule)?;
        let unordered = |earlier: &Stamp| !order.precedes(*earlier, access);
        if unordered(&first) {
            return Some(first);
        }
        second.filter(unordered).or_else(|| {
            second.filter(|_| !self.thirds.is_empty())?;
            self.thirds.get(&granule)?.iter().copied().find(unordered)
        })
    }

    #[inline(always)]
    pub(super) fn witnesses(&self, granule: usize) -> Option<(Stamp, Option<Stamp>)> {
        let mark = self.marks.get(granule).filter(|mark| mark.count > 0)?;
        let extra = self.extras.get(granule);
        let clock = extra.map_or(0, |extra| extra.clock);
        Some((Stamp { thread: mark.thread, clock, site: mark.site }, extra.and_then(Extra::second)))
    }

    pub(super) fn count(&self, granule: usize) -> u64 {
        self.marks.get(granule).map_or(0, |mark| u64::from(mark.count))
            + self.extras.get(granule).map_or(0, |extra| u64::from(extra.more))
    }

    pub(super) fn touched(&self) -> IndexSet {
        positions(&self.marks, |mark| mark.count > 0)
    }

    pub(super) fn touched_by_several(&self) -> IndexSet {
        positions(&self.extras, |extra| extra.has_second)
    }

    /// Drops the thirds, for which each first witness now stands.
    pub(super) fn end_block(&mut self) {
        self.thirds.clear();
    }

    /// Splits each granule into several.
    pub(super) fn split(&mut self, parts: usize) {
        self.marks = self.marks.stretched(parts);
        self.extras = self.extras.stretched(parts);
        for (granule, thirds) in std::mem::take(&mut self.thirds) {
            for part in 0..parts {
                self.thirds.insert(granule * parts + part, thirds.clone());
            }
        }
    }
}

fn positions<T: Copy + Default>(items: &Paged<T, PAGE>, wanted: impl Fn(&T) -> bool) -> IndexSet {
    let mut set = IndexSet::default();
    for (mut at, page) in items.pages() {
        for run in page.chunk_by(|a, b| wanted(a) == wanted(b)) {
            if wanted(&run[0]) {
                set.insert(at as i64..(at + run.len()) as i64);
            }
            at += run.len();
        }
    }
    set
}
