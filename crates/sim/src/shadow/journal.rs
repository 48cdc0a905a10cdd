//! The accesses that passed the screen, in order, in case their threads are wanted after all.
//!
//! A few accesses that repeat at even strides are kept once, so the journal of a plain kernel is
//! about as long as its text, or one loop for each block.

use std::ops::Range;
use std::sync::Arc;

use super::order::Moment;
use super::spread::{Hit, Spread, Touch};

/// The most accesses that one pass of a loop may have.
const LONGEST_PASS: usize = 32;
/// What an entry and its share of a loop take, and a lane in a spread of the journal's own.
const ENTRY_BYTES: u64 = 96;
const LANE_BYTES: u64 = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    entries: Vec<Entry>,
    /// Ascending. An entry that is in none was made once.
    loops: Vec<Loop>,
    /// How many lanes' accesses it stands for.
    pub accesses: u64,
    pub bytes: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    touch: Touch,
    spread: Arc<Spread>,
    first: Position,
    /// In a loop, how far each pass moves it.
    stride: Position,
}

#[derive(Clone, Debug)]
struct Loop {
    body: Range<usize>,
    /// The passes completed, and the entry that the one under way has come to.
    passes: u32,
    next: usize,
}

/// Where and when an access was made. Its arithmetic wraps, so a stride may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Position {
    base: usize,
    moment: Moment,
}

impl Position {
    fn moved(self, stride: Self, times: i32) -> Self {
        let part =
            |n: usize| self.moment[n].wrapping_add(stride.moment[n].wrapping_mul(times as _));
        let base = self.base.wrapping_add(stride.base.wrapping_mul(times as _));
        Self { base, moment: std::array::from_fn(part) }
    }
}

impl Journal {
    /// The spread of some hits whose lowest offset is `base`: a recent one, if that is the same.
    pub(super) fn spread_of(&mut self, touch: Touch, base: usize, hits: &[Hit]) -> Arc<Spread> {
        let is_same = |entry: &&Entry| {
            (entry.touch.site, entry.touch.size) == (touch.site, touch.size)
                && entry.spread.hits.len() == hits.len()
                && entry.spread.hits_from(base).zip(hits).all(|(old, new)| old == *new)
        };
        if let Some(entry) = self.entries.iter().rev().take(LONGEST_PASS).find(is_same) {
            return entry.spread.clone();
        }
        self.bytes += ENTRY_BYTES + LANE_BYTES * hits.len() as u64;
        let hits = hits.iter().map(|hit| Hit { offset: hit.offset - base, ..*hit }).collect();
        Arc::new(Spread::new(hits, touch.size))
    }

    pub(super) fn push(&mut self, touch: Touch, base: usize, spread: &Arc<Spread>, moment: Moment) {
        self.accesses += spread.hits.len() as u64;
        let (position, end) = (Position { base, moment }, self.entries.len());
        let repeats = |it: &Entry| it.touch == touch && Arc::ptr_eq(&it.spread, spread);
        let looped = self.loops.last().map_or(0, |last| last.body.end);
        let mut recent = looped.max(end.saturating_sub(LONGEST_PASS))..end;
        if let Some(start) = recent.rfind(|&at| repeats(&self.entries[at])) {
            self.loops.push(Loop { body: start..end, passes: 1, next: start });
        }
        if let Some(open) = self.loops.last_mut().filter(|last| last.body.end == end)
            && let Ok(passes) = i32::try_from(open.passes)
            && let entry = &mut self.entries[open.next]
            && repeats(entry)
        {
            if passes == 1 {
                entry.stride = position.moved(entry.first, -1);
            }
            if entry.first.moved(entry.stride, passes) == position {
                open.next += 1;
                if open.next == end {
                    (open.passes, open.next) = (open.passes + 1, open.body.start);
                }
                return;
            }
        }
        let (spread, stride) = (spread.clone(), Position::default());
        self.entries.push(Entry { touch, spread, first: position, stride });
        self.bytes += ENTRY_BYTES;
    }

    /// Goes through the accesses again, each with its base.
    pub(super) fn replay(&self, visit: &mut dyn FnMut(Touch, usize, &Spread, Moment)) {
        let mut play = |entries: Range<usize>, pass: u32| {
            for entry in &self.entries[entries] {
                let Position { base, moment } = entry.first.moved(entry.stride, pass as i32);
                visit(entry.touch, base, &entry.spread, moment);
            }
        };
        let mut done = 0;
        for Loop { body, passes, next } in &self.loops {
            play(done..body.start, 0);
            (0..*passes).for_each(|pass| play(body.clone(), pass));
            play(body.start..*next, *passes);
            done = body.end;
        }
        play(done..self.entries.len(), 0);
    }

    /// Whether any access was made after its block had synchronised.
    pub(super) fn follows_a_barrier(&self) -> bool {
        let has_clock = |it: Position| !matches!(it.moment, [_, 0, _]);
        self.entries.iter().any(|entry| has_clock(entry.first) || has_clock(entry.stride))
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.loops.clear();
        (self.accesses, self.bytes) = (0, 0);
    }
}
