//! An address as an array's columns, rows and slices.

use whichthread_lang::ir::Axis;

use super::form::Term;
use super::{Access, Bound, Sum, Symbol};
use crate::Pitch;

/// One coordinate of an address.
#[derive(Clone, Copy, Debug)]
pub struct Dimension<'r, 'a> {
    /// The bytes that one step of it moves.
    pub step: i64,
    /// `None` for a loop's counter, a quotient or a remainder.
    pub(crate) axis: Option<Axis>,
    /// How many values the launch gives it.
    pub(crate) launched: Option<i64>,
    /// Its guard, and how many values that allows.
    pub guard: Option<(&'r Bound<'a>, i64)>,
}

impl Dimension<'_, '_> {
    /// How many values it takes.
    pub fn extent(&self) -> Option<i64> {
        self.launched.into_iter().chain(self.allowed()).min()
    }

    pub(crate) fn allowed(&self) -> Option<i64> {
        self.guard.map(|(_, allowed)| allowed)
    }
}

impl<'a> Access<'a> {
    /// The coordinates of the address, finest first. A window that slides along one is left out.
    /// There are none unless it is a sum that grows with each.
    pub fn dimensions(&self) -> Vec<Dimension<'_, 'a>> {
        let mut free = self.offset.sum().map(Sum::varying).unwrap_or_default();
        let mut bounds: Vec<_> = self.bounds().collect();
        bounds.sort_by_key(|bound| (std::cmp::Reverse(bound.value.terms.len()), bound.limit));
        let mut found: Vec<_> = bounds.into_iter().filter_map(|it| claim(&mut free, it)).collect();
        while let Some(&Term { symbol, factor: step, count: mut launched }) = free.first() {
            // `blockIdx * blockDim + threadIdx` is one coordinate.
            let continues = |term: &Term| {
                matches!(symbol, Symbol::Thread(axis) if term.symbol == Symbol::Block(axis))
                    && launched.and_then(|count| count.checked_mul(step)) == Some(term.factor)
            };
            if let Some(at) = free.iter().position(continues) {
                launched = launched.zip(free.remove(at).count).map(|(a, b)| a * b);
            }
            free.remove(0);
            found.push(Dimension { step, axis: symbol.axis(), launched, guard: None });
        }
        found.sort_by_key(|it| (it.step, it.axis.is_none()));
        found.dedup_by(|later, earlier| later.axis.is_none() && later.step == earlier.step);
        if found.iter().all(|it| it.step > 0) { found } else { Vec::new() }
    }

    /// Where the guards describe the whole of an array of this size, but the index steps from one
    /// row or slice to the next by something other than its length.
    pub(crate) fn wrong_pitch(&self, bytes: u64) -> Option<Pitch> {
        let dimensions = self.dimensions();
        let meant = |it: &Dimension| it.allowed().or(it.launched);
        (1..dimensions.len()).find_map(|at| {
            let (row, step) = (&dimensions[at - 1], dimensions[at].step);
            let width = row.step.checked_mul(meant(row)?)?;
            let whole =
                dimensions[at..].iter().try_fold(width, |n, it| n.checked_mul(meant(it)?))?;
            (row.step < step && step != width && whole as u64 == bytes)
                .then_some(Pitch { step, width })
        })
    }
}

/// The dimension that a bound guards, if all its terms are still `free` and in one proportion.
fn claim<'r, 'a>(free: &mut Vec<Term>, bound: &'r Bound<'a>) -> Option<Dimension<'r, 'a>> {
    let (value, terms) = (&bound.value, bound.value.varying());
    let factor = |term: &Term| Some(free.iter().find(|it| it.symbol == term.symbol)?.factor);
    let (first, stride) = (terms.first()?, value.stride());
    let step = factor(first)?;
    let in_proportion = |term: &Term| {
        factor(term).map(|it| it.checked_mul(first.factor)) == Some(term.factor.checked_mul(step))
    };
    terms.iter().all(in_proportion).then_some(())?;
    free.retain(|term| value.factor(term.symbol).is_none());
    let values_to = |last: i64| last.saturating_sub(value.constant.max(0)) / stride + 1;
    Some(Dimension {
        step,
        axis: terms.iter().find_map(|term| term.symbol.axis()),
        launched: value.highest().map(|highest| values_to(highest.min(i64::MAX - 1))),
        guard: Some((bound, values_to(bound.limit.saturating_sub(1)))),
    })
}
