//! A quick proof that an access races with nothing, from one bit for each granule.
//!
//! An access is safe if no access of a conflicting kind has touched its bytes, or if each thread
//! goes back to bytes that it alone has touched, as in `a[i] += x`. The screen knows nothing of
//! barriers, so an access that it turns away may be sound all the same.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::paged::Paged;
use super::spread::{Spread, Touch};
use crate::{AccessKind, IndexSet};

/// How many of a block's latest accesses its threads may go back to.
const MOST_CLAIMS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Screen {
    /// The base-two logarithm of a granule's size.
    shift: u32,
    /// One for each [`AccessKind`].
    touched: [Bits; 3],
    /// Accesses whose every granule only one thread has touched, each with its base.
    claims: VecDeque<(usize, Arc<Spread>)>,
    /// The first thread of the block that made them.
    claimant: u32,
    /// Whether two threads may have touched one granule.
    pub crowded: bool,
}

impl Screen {
    pub(super) fn new(shift: u32) -> Self {
        Self { shift, ..Self::default() }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.touched.iter().map(|bits| bits.words.bytes()).sum()
    }

    pub(super) fn shift(&self) -> u32 {
        self.shift
    }

    /// Notes an access by the block that starts at `first_thread`, and says whether it is safe.
    pub(super) fn admits(
        &mut self,
        touch: Touch,
        base: usize,
        spread: &Arc<Spread>,
        first_thread: u32,
    ) -> bool {
        let repeats = self.mark(touch, spread.runs_from(base));
        if std::mem::replace(&mut self.claimant, first_thread) != first_thread {
            self.claims.clear();
        }
        let shift = self.shift;
        let granules = || spread.runs_from(base).map(|run| run.start >> shift..run.end >> shift);
        if self.claims.iter().rev().any(|claim| claim.0 == base && claim.1 == *spread) {
            return true;
        }
        let conflicts = self.touched.iter().enumerate().any(|(kind, theirs)| {
            kind != touch.kind as usize && theirs.any && granules().any(|run| theirs.overlaps(run))
        });
        if repeats || conflicts {
            self.claims.retain(|(at, it)| at + it.extent <= base || base + spread.extent <= *at);
        } else if !spread.overlaps {
            if self.claims.len() == MOST_CLAIMS {
                self.claims.pop_front();
            }
            self.claims.push_back((base, spread.clone()));
            return true;
        }
        self.crowded = true;
        !conflicts && touch.kind != AccessKind::Write
    }

    /// Notes the bytes of an access, and says whether any had had that kind of access before.
    #[inline]
    pub(super) fn mark(&mut self, touch: Touch, runs: impl Iterator<Item = Range<usize>>) -> bool {
        if touch.align.trailing_zeros() < self.shift {
            self.refine(touch.align.trailing_zeros());
        }
        let (shift, bits, mut repeats) =
            (self.shift, &mut self.touched[touch.kind as usize], false);
        for run in runs {
            repeats |= bits.insert(run.start >> shift..run.end >> shift);
        }
        repeats
    }

    #[cold]
    fn refine(&mut self, shift: u32) {
        let parts = 1 << (self.shift - shift);
        for bits in &mut self.touched {
            for run in std::mem::take(bits).positions().refined(parts).runs() {
                bits.insert(run.start as usize..run.end as usize);
            }
        }
        self.shift = shift;
    }

    /// The bytes that had each kind of access.
    pub(super) fn touched(&self) -> [IndexSet; 3] {
        self.touched.each_ref().map(|bits| bits.positions().refined(1 << self.shift))
    }

    pub(super) fn clear(&mut self) {
        self.touched.iter_mut().for_each(Bits::clear);
        self.claims.clear();
    }
}

#[derive(Clone, Debug, Default)]
struct Bits {
    words: Paged<u64, 32>,
    any: bool,
}

impl Bits {
    /// Sets some bits, and returns whether any was set already.
    #[inline(always)]
    fn insert(&mut self, range: Range<usize>) -> bool {
        let mut before = 0;
        for_each_word(range, |word, mask| {
            let word = self.words.entry(word);
            before |= *word & mask;
            *word |= mask;
        });
        self.any = true;
        before != 0
    }

    #[inline]
    fn overlaps(&self, range: Range<usize>) -> bool {
        let mut common = 0;
        for_each_word(range, |word, mask| common |= self.words.get(word).unwrap_or(&0) & mask);
        common != 0
    }

    fn positions(&self) -> IndexSet {
        let mut set = IndexSet::default();
        for (first, page) in self.words.pages() {
            for (word, mut bits) in (first as i64..).zip(page.iter().copied()) {
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let end = start + (bits >> start).trailing_ones();
                    set.insert(64 * word + i64::from(start)..64 * word + i64::from(end));
                    bits &= u64::MAX.unbounded_shl(end);
                }
            }
        }
        set
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.any) {
            self.words.clear();
        }
    }
}

/// Visits the words that hold a range of bits, which is not empty, each with its part as a mask.
#[inline(always)]
fn for_each_word(range: Range<usize>, mut visit: impl FnMut(usize, u64)) {
    let (last, mut mask) = (range.end - 1, u64::MAX << (range.start % 64));
    for word in range.start / 64..last / 64 {
        visit(word, std::mem::replace(&mut mask, u64::MAX));
    }
    visit(last / 64, mask & u64::MAX >> (63 - last % 64));
}
