//! Values that grow by the same amount in each pass, such as counters, indices and addresses.

use std::ops::RangeInclusive;

use crate::code::Op;

const INT: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const UNSIGNED: RangeInclusive<i64> = 0..=u32::MAX as i64;

/// In lane `n` its bits are `first + n * step`, wrapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub first: u64,
    pub step: u64,
}

impl Line {
    pub(super) fn fixed(first: u64) -> Self {
        Self { first, step: 0 }
    }

    #[inline]
    pub(super) fn at(self, lane: usize) -> u64 {
        self.first.wrapping_add(self.step.wrapping_mul(lane as u64))
    }

    /// Whether it stays in a range, and does not wrap, over so many lanes.
    fn stays_in(self, range: &RangeInclusive<i64>, lanes: usize) -> bool {
        let (first, rise) = (self.first as i64, (self.step as i64).checked_mul(lanes as i64 - 1));
        let last = rise.and_then(|rise| first.checked_add(rise));
        range.contains(&first) && last.is_some_and(|last| range.contains(&last))
    }

    fn plus(self, other: Self, times: u64) -> Self {
        Self {
            first: self.first.wrapping_add(other.first.wrapping_mul(times)),
            step: self.step.wrapping_add(other.step.wrapping_mul(times)),
        }
    }

    /// What an operation makes of two lines, if that is a line and nothing overflows.
    pub(super) fn after(op: Op, c: u32, a: Self, b: Self, lanes: usize) -> Option<Self> {
        use Op::*;
        let line = match op {
            Move | WrapS | WrapU => a,
            MulI32 | MulU32 | MulI64 | MulU64 if b.step == 0 => Self::fixed(0).plus(a, b.first),
            MulI32 | MulU32 | MulI64 | MulU64 if a.step == 0 => Self::fixed(0).plus(b, a.first),
            _ => a.plus(b, added_times(op, c)?),
        };
        let fits = match op {
            AddI32 | SubI32 | MulI32 => line.stays_in(&INT, lanes),
            AddU32 | SubU32 | MulU32 => line.stays_in(&UNSIGNED, lanes),
            AddI64 | SubI64 | MulI64 => a.stays_in(&INT, lanes) && b.stays_in(&INT, lanes),
            WrapS if c < 64 => line.stays_in(&(-1 << (c - 1)..=(1 << (c - 1)) - 1), lanes),
            WrapU if c < 64 => line.stays_in(&(0..=(1 << c) - 1), lanes),
            _ => true,
        };
        fits.then_some(line)
    }

    /// For a comparison of two lines, in how many lanes from the first they stay in the same order.
    pub(super) fn lanes_in_order(op: Op, a: Self, b: Self, lanes: usize) -> Option<usize> {
        use Op::*;
        let range = match op {
            Eq | Ne | LtS | LeS | JumpEq | JumpNe | JumpLtS | JumpLeS => i64::MIN..=i64::MAX,
            LtU | LeU | JumpLtU | JumpLeU => 0..=i64::MAX,
            _ => return None,
        };
        if a.step == 0 && b.step == 0 {
            return Some(lanes);
        }
        if !a.stays_in(&range, lanes) || !b.stays_in(&range, lanes) {
            return None;
        }
        let gap = (b.first as i64).checked_sub(a.first as i64)?;
        let closing = (a.step as i64).checked_sub(b.step as i64)?;
        Some(match gap {
            _ if closing == 0 => lanes,
            0 => 1,
            _ if (gap > 0) != (closing > 0) => lanes,
            _ => gap.unsigned_abs().div_ceil(closing.unsigned_abs()).min(lanes as u64) as usize,
        })
    }
}

/// For an operation that adds a multiple of `b` to `a`, that multiple.
pub(super) fn added_times(op: Op, c: u32) -> Option<u64> {
    match op {
        Op::AddI32 | Op::AddU32 | Op::AddI64 | Op::AddU64 => Some(1),
        Op::SubI32 | Op::SubU32 | Op::SubI64 | Op::SubU64 => Some(u64::MAX),
        Op::Offset => Some(c as i32 as u64),
        _ => None,
    }
}
