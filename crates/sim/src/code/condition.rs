//! A jump's comparison, in a form that needs no branch for each lane.

use super::Op;

#[derive(Clone, Copy)]
pub(crate) struct Condition {
    /// Flipping this bit makes signed numbers compare as unsigned ones.
    sign: u64,
    less: bool,
    equal: bool,
    greater: bool,
}

impl Condition {
    /// That of a jump, or of an instruction that compares integers.
    #[inline]
    pub(crate) fn of(op: Op) -> Self {
        use Op::{Eq, JumpEq, JumpLeS, JumpLtS, JumpLtU, JumpNe, LeS, LtS, LtU, Ne};
        Self {
            sign: if matches!(op, JumpLtS | JumpLeS | LtS | LeS) { 1 << 63 } else { 0 },
            less: !matches!(op, JumpEq | Eq),
            equal: !matches!(op, JumpNe | JumpLtS | JumpLtU | Ne | LtS | LtU),
            greater: matches!(op, JumpNe | Ne),
        }
    }

    /// Whether it may take its operands as signed, which a test for equality may too.
    #[inline]
    pub(crate) fn is_signed(self) -> bool {
        self.sign != 0 || self.less == self.greater
    }

    /// Whether it holds, if that is the same for all operands within these bounds.
    #[inline]
    pub(crate) fn holds_between(self, [a, b]: [[i64; 2]; 2]) -> Option<bool> {
        let (less, equal, greater) = (a[0] < b[1], a[0] <= b[1] && b[0] <= a[1], a[1] > b[0]);
        let may_hold = less & self.less | equal & self.equal | greater & self.greater;
        let may_fail = less & !self.less | equal & !self.equal | greater & !self.greater;
        (may_hold != may_fail).then_some(may_hold)
    }

    #[inline(always)]
    pub(crate) fn holds(self, a: u64, b: u64) -> bool {
        let (a, b) = (a ^ self.sign, b ^ self.sign);
        (a < b) & self.less | (a == b) & self.equal | (a > b) & self.greater
    }
}
