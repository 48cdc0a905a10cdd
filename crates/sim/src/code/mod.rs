//! The compact form that the host and the device both run: three-address instructions over
//! numbered registers.
//!
//! - A register holds 64 bits: an integer extended by its own sign, a float's bits, or a pointer.
//!   A struct or an array lives in memory, and its value is its address.
//! - Constants are registers that nothing writes.
//! - Each function has registers of its own, so a call saves none unless it is recursive.
//! - Code is laid out in source order. Lanes that have parted therefore meet again if those
//!   furthest behind always run first.

mod compute;
mod condition;
mod convert;
mod endless;
mod math;
mod signals;
mod stack;
mod writes;

use std::cell::Cell;
use std::ops::Range;

pub(crate) use compute::{Checked, Lanes, add_real, compute, quickly_fused};
pub(crate) use condition::Condition;
pub(crate) use convert::{Shape, convert, float32, float64};
pub(crate) use math::Builtin;
use whichthread_lang::Span;
pub(crate) use whichthread_lang::ir::tree::holds_pointer;
use whichthread_lang::ir::{Axis, FunctionId, GlobalId, Intrinsic, Special, TypeId};

use crate::memory::Label;
use crate::{AccessKind, Element, Probe};

pub(crate) type Reg = u32;

/// Looping lanes give the others a turn once their jumps back have used up this much.
pub(crate) const PATIENCE: u32 = 4096;

/// A host program, or one kernel, with all that it calls.
#[derive(Debug, Default)]
pub(crate) struct Code<'p> {
    pub instrs: Vec<Instr>,
    /// One for each instruction.
    pub origins: Vec<Origin<'p>>,
    /// For each instruction of a kernel, whether a thread has run it.
    pub reached: Vec<Cell<bool>>,
    /// For each instruction, whether it belongs to a function of the library, inlined or not.
    pub in_library: Vec<bool>,
    /// What each register starts as.
    pub registers: Vec<u64>,
    /// The entry points come first.
    pub routines: Vec<Routine>,
    pub calls: Vec<Call>,
    pub extended: Vec<Extended<'p>>,
    pub builtins: Vec<Builtin>,
    pub slots: Vec<Slot>,
    /// The device's accesses.
    pub sites: Vec<Site>,
    /// The registers that hold `threadIdx.x` and its kin.
    pub specials: Vec<(Special, Axis, Reg)>,
    /// The globals named, in order of first use.
    pub globals: Vec<GlobalId>,
    pub syncs_warps: bool,
    /// The instructions that read a word again and again until someone else changes it, in order.
    pub polls: Vec<usize>,
    /// Whether its threads may order each other with locks, flags or counters.
    pub signals: bool,
    /// For a kernel, the unchanging registers that all its writes go through, if they are known.
    pub written_pointers: Option<Vec<Reg>>,
}

impl Code<'_> {
    /// Each intrinsic's position, and whether its result is used.
    pub(crate) fn intrinsics(&self) -> impl Iterator<Item = (usize, Intrinsic, bool)> {
        self.instrs.iter().enumerate().filter_map(|(pc, instr)| match self.extension(instr)? {
            Extended::Intrinsic { which, result_used, .. } => Some((pc, *which, *result_used)),
            _ => None,
        })
    }

    pub(crate) fn extension(&self, instr: &Instr) -> Option<&Extended<'_>> {
        matches!(instr.op, Op::Unless | Op::Extended).then(|| &self.extended[instr.c as usize])
    }

    /// The intrinsic at which some lanes are waiting, with its arguments.
    pub(crate) fn intrinsic_at(&self, pc: u32) -> (&Instr, Intrinsic, &[Operand]) {
        let instr = &self.instrs[pc as usize];
        match &self.extended[instr.c as usize] {
            Extended::Intrinsic { which, args, .. } => (instr, *which, args),
            _ => unreachable!("lanes wait only at intrinsics"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instr {
    pub op: Op,
    /// For an access on the device, a position in [`Code::sites`].
    pub site: u16,
    /// The register written; for a store, the one stored.
    pub d: Reg,
    pub a: Reg,
    pub b: Reg,
    /// A number whose meaning depends on the operation.
    pub c: u32,
}

/// Unless stated, `d = a op b`. `S` is any signed integer and `U` any unsigned one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Op {
    Move,
    AddI32, AddU32, AddI64, AddU64,
    SubI32, SubU32, SubI64, SubU64,
    MulI32, MulU32, MulI64, MulU64,
    // Here `c` is the width in bits.
    DivS, DivU, RemS, RemU, ShlS, ShlU, ShrS, ShrU,
    And, Or, Xor,
    Eq, Ne, LtS, LeS, LtU, LeU,
    AddF32, SubF32, MulF32, DivF32, EqF32, LtF32, LeF32,
    AddF64, SubF64, MulF64, DivF64, EqF64, LtF64, LeF64,
    // `a * b + c`, where `c` is a register.
    FmaF32, FmaF64,
    // Keep the low `c` bits of `a`, and extend them.
    WrapS, WrapU,
    SToF32, SToF64, F32ToF64, F64ToF32,
    /// `a + b * c`, where `c` is signed.
    Offset,
    /// [`Code::builtins`]`[c]` of `a` and `b`.
    Builtin,

    // These touch the address that `Offset` would give.
    LoadI8, LoadU8, LoadI16, LoadU16, LoadI32, LoadU32, Load64,
    Store8, Store16, Store32, Store64,

    // These go to instruction `c`. Going back, `d` is the `PATIENCE` that a pass uses up.
    Jump, JumpEq, JumpNe, JumpLtS, JumpLeS, JumpLtU, JumpLeU,
    /// [`Code::calls`]`[c]`, with the result in `d`.
    Call,
    /// Yields `a`. `c` is 1 for a `return` that comes before its function's end.
    Return,
    /// If `a` is zero, does as `Extended` does.
    Unless,
    /// [`Code::extended`]`[c]`.
    Extended,
}

impl Op {
    pub(crate) fn is_load(self) -> bool {
        self.access_size() > 0 && !self.is_store()
    }

    pub(crate) fn is_store(self) -> bool {
        matches!(self, Op::Store8 | Op::Store16 | Op::Store32 | Op::Store64)
    }

    /// The bytes that it loads or stores; 0 if it does neither.
    pub(crate) fn access_size(self) -> usize {
        match self {
            Op::LoadI8 | Op::LoadU8 | Op::Store8 => 1,
            Op::LoadI16 | Op::LoadU16 | Op::Store16 => 2,
            Op::LoadI32 | Op::LoadU32 | Op::Store32 => 4,
            Op::Load64 | Op::Store64 => 8,
            _ => 0,
        }
    }

    /// Whether it is a multiply-add, whose `c` is a register.
    pub(crate) fn is_fused(self) -> bool {
        matches!(self, Op::FmaF32 | Op::FmaF64)
    }

    pub(crate) fn is_jump(self) -> bool {
        use Op::{Jump, JumpEq, JumpLeS, JumpLeU, JumpLtS, JumpLtU, JumpNe};
        matches!(self, Jump | JumpEq | JumpNe | JumpLtS | JumpLeS | JumpLtU | JumpLeU)
    }
}

/// The part of the user's source that an instruction stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin<'p> {
    /// [`Span::GENERATED`] in library code that was not inlined.
    pub span: Span,
    /// The variable that the expression starts from: a name for memory that has no other.
    pub subject: &'p str,
}

impl Origin<'_> {
    pub(crate) const LIBRARY: Self = Self { span: Span::GENERATED, subject: "" };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Routine {
    pub entry: u32,
    pub params: Vec<Reg>,
    pub registers: Range<usize>,
    /// Positions in [`Code::slots`].
    pub slots: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub routine: usize,
    pub args: Vec<Reg>,
    /// The least stack that its caller would hold on a GPU until it returns.
    pub frame_bytes: u64,
}

/// A local variable or a temporary that lives in memory.
#[derive(Debug)]
pub(crate) struct Slot {
    /// The register that holds its address.
    pub reg: Reg,
    pub size: u64,
    pub label: Label,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub span: Span,
    pub kind: AccessKind,
    pub shape: Shape,
    /// An `atomicCAS`, whose loop may rightly begin with a plain read.
    pub compares: bool,
    /// It is one of [`Code::polls`].
    pub polls: bool,
    /// The thread acts on what was there: a poll, or an atomic whose result decides a branch.
    pub acquires: bool,
    /// A store of a truth value, or of one that is the same for every thread.
    pub constant: bool,
    /// What it moves is a pointer, or holds one.
    pub moves_pointer: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub reg: Reg,
    pub shape: Shape,
}

/// An operation with too much to say for an [`Instr`], whose registers it may use too.
#[derive(Debug)]
pub(crate) enum Extended<'p> {
    /// The result goes in `d`. On the device, a write is at `site` and a read at the next site.
    Intrinsic { which: Intrinsic, args: Vec<Operand>, result_used: bool },
    /// The grid is at `a` and the block at `b`.
    Launch { kernel: FunctionId, shared_bytes: Reg, stream: Reg, args: Vec<Reg> },
    /// Copies to `a` from `b`, with sites as for an intrinsic.
    Copy { size: u64, align: u64 },
    /// Fills the slot at `a` with zeros, which count as a value or not.
    Reset { defined: bool },
    /// Reports that a variable was read before it was set.
    Unset { name: &'p str, declared: Span },
    /// Tells the allocation that `a` points to what the source calls it. A firm name replaces
    /// an earlier one.
    Name { name: String, element: Option<(Element, Option<u64>)>, firm: bool },
    /// Notes that `b`, an unsigned number about to be tested or clamped, is 2^31 or more.
    Wrapped,
    /// Shows `a` to the trace.
    Observe { ty: TypeId, probe: Probe },
    /// Notes whether `a`, a 64-bit integer, would fit in 32 bits, or as a `float` is normal or 0.
    CheckRange { shape: Shape },
}
