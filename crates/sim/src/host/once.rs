//! Arithmetic on one value.

use crate::ArithmeticFault;
use crate::code::{Builtin, Instr, Lanes, Op, Reg, compute};

/// An operation's operands, and then its result.
pub(super) struct Once {
    operands: [u64; 3],
    pub bits: u64,
    pub fault: Option<ArithmeticFault>,
}

impl Once {
    #[inline(always)]
    pub(super) fn of(operands: [u64; 3]) -> Self {
        Self { operands, bits: 0, fault: None }
    }

    /// Applies an operation, with its [`Instr::c`].
    #[inline(never)]
    pub(super) fn apply((op, c): (Op, u32), operands: [u64; 3], builtins: &[Builtin]) -> Self {
        let mut once = Self::of(operands);
        compute(&Instr { op, site: 0, d: 0, a: 0, b: 0, c }, builtins, &mut once);
        once
    }

    /// The result, unless there was a fault.
    pub(super) fn sound(self) -> Option<u64> {
        self.fault.is_none().then_some(self.bits)
    }
}

impl Lanes for Once {
    const DEVICE: bool = false;

    #[inline(always)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        self.bits = f(self.operands[0], self.operands[1]);
    }

    #[inline(always)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> (u64, Option<ArithmeticFault>)) {
        (self.bits, self.fault) = f(self.operands[0], self.operands[1]);
    }

    #[inline(always)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        let [a, b, c] = self.operands;
        self.bits = f(a, b, c);
    }
}

impl Instr {
    /// The register of its third operand, or of its first if it has no third.
    pub(super) fn third(&self) -> Reg {
        if matches!(self.op, Op::FmaF32 | Op::FmaF64) { self.c } else { self.a }
    }
}
