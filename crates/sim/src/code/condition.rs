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
    pub(crate) fn of(op: Op) -> Self {
        use Op::{JumpEq, JumpLeS, JumpLtS, JumpLtU, JumpNe};
        Self {
            sign: if matches!(op, JumpLtS | JumpLeS) { 1 << 63 } else { 0 },
            less: op != JumpEq,
            equal: !matches!(op, JumpNe | JumpLtS | JumpLtU),
            greater: op == JumpNe,
        }
    }

    #[inline(always)]
    pub(crate) fn holds(self, a: u64, b: u64) -> bool {
        let (a, b) = (a ^ self.sign, b ^ self.sign);
        (a < b) & self.less | (a == b) & self.equal | (a > b) & self.greater
    }
}
