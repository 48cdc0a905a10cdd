//! Values that differ from lane to lane in the same way in every block.
//!
//! `blockIdx.x * 256 + threadIdx.x` and `(ty + k) * n + tx` are each one number plus a *pattern*:
//! an offset for each lane, which is worked out once in a launch. Arithmetic on such values, a
//! branch on them and the check of an address then cost the same however many lanes there are.

use std::ops::Range;

use super::memo::{Key, Memo};

/// No offset is further from zero, so that a few of them add up without overflow.
const FURTHEST: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PatternId(u16);

impl PatternId {
    /// The pattern of a value that is the same in every lane.
    pub(crate) const FLAT: Self = Self(0);

    pub(crate) fn key(self) -> i64 {
        self.0.into()
    }
}

/// A lane's value is the base plus its offset in the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Patterned {
    pub base: u64,
    pub pattern: PatternId,
}

impl Patterned {
    #[inline]
    pub(super) fn flat(base: u64) -> Self {
        Self { base, pattern: PatternId::FLAT }
    }

    /// The value, if it is the same in every lane.
    #[inline]
    pub(super) fn uniform(self) -> Option<u64> {
        (self.pattern == PatternId::FLAT).then_some(self.base)
    }
}

#[derive(Debug)]
struct Pattern {
    offsets: Box<[i64]>,
    bounds: [i64; 2],
    /// Whether no offset is less than the one before it.
    ascends: bool,
}

#[derive(Debug)]
pub(super) struct Patterns {
    list: Vec<Pattern>,
    memo: Memo,
    /// What came of each of the memo's questions.
    derived: Vec<Option<PatternId>>,
}

impl Patterns {
    pub(super) fn new(width: usize) -> Self {
        let flat = Pattern { offsets: vec![0; width].into(), bounds: [0; 2], ascends: true };
        Self { list: vec![flat], memo: Memo::default(), derived: Vec::new() }
    }

    /// Adds a pattern, given an offset for each lane.
    pub(super) fn add(&mut self, offsets: Box<[i64]>) -> PatternId {
        let bounds = offsets.iter().fold([0; 2], |[low, high], &it| [it.min(low), it.max(high)]);
        if bounds == [0; 2] {
            return PatternId::FLAT;
        }
        self.list.push(Pattern { ascends: offsets.is_sorted(), bounds, offsets });
        PatternId(self.list.len() as u16 - 1)
    }

    #[inline]
    pub(super) fn offsets(&self, id: PatternId) -> &[i64] {
        &self.list[usize::from(id.0)].offsets
    }

    #[inline]
    pub(super) fn at(&self, value: Patterned, lane: usize) -> u64 {
        value.base.wrapping_add_signed(self.offsets(value.pattern)[lane])
    }

    /// Signed bounds on a value in some lanes, unless it wraps around between them.
    #[inline]
    pub(super) fn bounds(&self, value: Patterned, lanes: &Range<usize>) -> Option<[i64; 2]> {
        let Pattern { offsets, bounds, ascends } = &self.list[usize::from(value.pattern.0)];
        let [low, high] =
            if *ascends { [offsets[lanes.start], offsets[lanes.end - 1]] } else { *bounds };
        let least = value.base.wrapping_add_signed(low) as i64;
        Some([least, least.checked_add(high - low)?])
    }

    /// The pattern of a sum of two multiples, for the instruction at `pc`.
    #[inline]
    pub(super) fn sum(&mut self, pc: usize, terms: [(PatternId, i64); 2]) -> Option<PatternId> {
        match terms {
            [(only, 1), (PatternId::FLAT, _)] | [(PatternId::FLAT, _), (only, 1)] => Some(only),
            [(a, m), (b, n)] => self.derive(pc, [a.key(), m, b.key(), n], &|this, lane| {
                let (a, b) = (this.offsets(a)[lane], this.offsets(b)[lane]);
                a.checked_mul(m)?.checked_add(b.checked_mul(n)?)
            }),
        }
    }

    /// A value divided by a positive number, and rounded down.
    pub(super) fn quotient(&mut self, pc: usize, value: Patterned, by: i64) -> Option<Patterned> {
        let (whole, rest) =
            ((value.base as i64).div_euclid(by), (value.base as i64).rem_euclid(by));
        let pattern = self.derive(pc, [-1, value.pattern.key(), rest, by], &|this, lane| {
            Some(this.offsets(value.pattern)[lane].checked_add(rest)?.div_euclid(by))
        })?;
        Some(Patterned { base: whole as u64, pattern })
    }

    #[inline]
    fn derive(
        &mut self,
        pc: usize,
        key: Key,
        offset: &dyn Fn(&Self, usize) -> Option<i64>,
    ) -> Option<PatternId> {
        let number = self.memo.number(pc, key)?;
        if number == self.derived.len() {
            self.derive_anew(offset);
        }
        self.derived[number]
    }

    #[cold]
    fn derive_anew(&mut self, offset: &dyn Fn(&Self, usize) -> Option<i64>) {
        let near = |lane| offset(self, lane).filter(|offset| offset.unsigned_abs() <= FURTHEST);
        let offsets: Option<_> = (0..self.offsets(PatternId::FLAT).len()).map(near).collect();
        let id = offsets.map(|offsets| self.add(offsets));
        self.derived.push(id);
    }
}
