//! Proves that the blocks in a corner of a grid all run the same instructions.
//!
//! They do if every branch either depends on nothing that differs between blocks, or goes one way
//! for every thread of the corner, as a guard does away from the array's edge.

use whichthread_geometry::Dim3;
use whichthread_lang::ir::Special;

use super::Request;
use crate::code::{Code, Condition, Extended, Instr, Op};
use crate::memory::{Memory, locate};

/// Instructions to look at before giving up.
const FUEL: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    Unproved,
    /// Some thread may go outside an array, with no guard in its way.
    Overruns,
}

/// What is known of a register, over all threads of the corner.
#[derive(Clone, Copy, PartialEq)]
struct Known {
    bounds: Option<[i64; 2]>,
    /// Whether it may differ between the same threads of two blocks. All that is loaded may.
    differs: bool,
}

const LOADED: Known = Known { bounds: None, differs: true };

impl Known {
    fn exactly(bits: u64) -> Self {
        Self { bounds: Some([bits as i64; 2]), differs: false }
    }

    fn within(bounds: Option<[i64; 2]>, differs: bool) -> Self {
        Self { bounds, differs: differs && bounds.is_none_or(|[low, high]| low != high) }
    }

    /// Takes in what another path brings. Returns whether that changed anything.
    fn join(&mut self, other: Self) -> bool {
        let bounds = self.bounds.filter(|_| self.bounds == other.bounds);
        let joined = Self { bounds, differs: self.differs || other.differs };
        std::mem::replace(self, joined) != joined
    }
}

impl Likeness {
    /// `corner` is how many blocks, from the first, along each axis.
    pub(super) fn of(code: &Code, request: &Request, corner: Dim3, memory: &Memory) -> Self {
        // For each place that is jumped to, what is known there so far.
        let mut arrivals: Vec<Option<Vec<Known>>> = vec![None; code.instrs.len()];
        let (mut pc, mut known) =
            (code.routines[0].entry as usize, at_start(code, request, corner));
        let mut pending = Vec::new();
        for _ in 0..FUEL {
            let instr = &code.instrs[pc];
            let (a, b) = (known[instr.a as usize], known[instr.b as usize]);
            let mut goes_on = true;
            match instr.op {
                Op::Call => return Self::Unproved,
                Op::Return => goes_on = false,
                op if op.is_jump() => {
                    let is_taken = if op == Op::Jump { Some(true) } else { outcome(op, a, b) };
                    if is_taken.is_none() && (a.differs || b.differs) {
                        return Self::Unproved;
                    }
                    if is_taken != Some(false) && arrive(&mut arrivals[instr.c as usize], &known) {
                        pending.push(instr.c as usize);
                    }
                    goes_on = is_taken != Some(true);
                }
                op if op.access_size() > 0 && overruns(instr, a, b, memory) => {
                    return Self::Overruns;
                }
                op if op.is_store() => {}
                op if op.is_load() => known[instr.d as usize] = LOADED,
                Op::Unless | Op::Extended => {
                    if let Extended::Intrinsic { .. } = code.extended[instr.c as usize] {
                        known[instr.d as usize] = LOADED;
                    }
                }
                Op::FmaF32 | Op::FmaF64 => {
                    let differs = a.differs || b.differs || known[instr.c as usize].differs;
                    known[instr.d as usize] = Known::within(None, differs);
                }
                _ => {
                    known[instr.d as usize] =
                        Known::within(bounds(instr, a, b), a.differs || b.differs)
                }
            }
            pc += 1;
            if !goes_on {
                let Some(next) = pending.pop() else { return Self::Same };
                (pc, known) = (next, arrivals[next].clone().expect("it was jumped to"));
            }
        }
        Self::Unproved
    }
}

fn at_start(code: &Code, request: &Request, corner: Dim3) -> Vec<Known> {
    let mut known: Vec<_> = code.registers.iter().copied().map(Known::exactly).collect();
    for (&param, &bits) in code.routines[0].params.iter().zip(&request.args) {
        known[param as usize] = Known::exactly(bits);
    }
    for slot in &code.slots {
        known[slot.reg as usize].bounds = None;
    }
    for &(special, axis, reg) in &code.specials {
        let along = |shape: Dim3| i64::from(<[u32; 3]>::from(shape)[axis as usize]);
        known[reg as usize] = match special {
            Special::BlockDim => Known::exactly(along(request.block) as u64),
            Special::GridDim => Known::exactly(along(request.grid) as u64),
            Special::ThreadIdx => Known::within(Some([0, along(request.block) - 1]), false),
            Special::BlockIdx => Known::within(Some([0, along(corner) - 1]), true),
        };
    }
    known
}

/// Returns whether the place has to be looked at again.
fn arrive(there: &mut Option<Vec<Known>>, known: &[Known]) -> bool {
    match there {
        Some(there) => {
            there.iter_mut().zip(known).fold(false, |any, (it, &new)| it.join(new) | any)
        }
        None => there.replace(known.to_vec()).is_none(),
    }
}

/// The outcome of a comparison, if it is the same for all.
fn outcome(op: Op, a: Known, b: Known) -> Option<bool> {
    let (condition, a, b) = (Condition::of(op), a.bounds?, b.bounds?);
    condition.holds_between([a, b]).filter(|_| condition.is_signed() || a[0] >= 0 && b[0] >= 0)
}

fn overruns(access: &Instr, base: Known, index: Known, memory: &Memory) -> bool {
    let ends = base.bounds.zip(index.bounds).into_iter().flat_map(|(a, b)| a.into_iter().zip(b));
    ends.into_iter().any(|(base, index)| {
        let (id, offset) = locate(base as u64, access.scaled(index as u64));
        !memory.live(id).is_ok_and(|it| it.holds(offset, access.op.access_size() as u64))
    })
}

/// The least and the greatest result of an operation on integers, unless it may wrap.
fn bounds(instr: &Instr, a: Known, b: Known) -> Option<[i64; 2]> {
    use Op::*;
    if matches!(instr.op, Eq | Ne | LtS | LeS | LtU | LeU) {
        return outcome(instr.op, a, b).map(|holds| [holds.into(); 2]);
    }
    let (a, b, c) = (a.bounds?, b.bounds?, instr.c);
    let is_natural = a[0] >= 0 && b[0] >= 0;
    let apply = |a: i64, b: i64| match instr.op {
        Move | WrapS | WrapU => Some(a),
        AddI32 | AddU32 | AddI64 | AddU64 => a.checked_add(b),
        SubI32 | SubU32 | SubI64 | SubU64 => a.checked_sub(b),
        MulI32 | MulU32 | MulI64 | MulU64 => a.checked_mul(b),
        Offset => a.checked_add(b.checked_mul((c as i32).into())?),
        DivS | DivU if is_natural => a.checked_div(b),
        ShrS | ShrU if is_natural && b < c.into() => Some(a >> b),
        ShlS | ShlU if is_natural && b < 31 => a.checked_mul(1 << b),
        _ => None,
    };
    if matches!(instr.op, RemS | RemU) && is_natural && b[0] > 0 {
        return Some([0, a[1].min(b[1] - 1)]);
    }
    let corners = [apply(a[0], b[0])?, apply(a[0], b[1])?, apply(a[1], b[0])?, apply(a[1], b[1])?];
    let [low, high] = [*corners.iter().min()?, *corners.iter().max()?];
    let (bits, is_signed) = match instr.op {
        AddI32 | SubI32 | MulI32 => (32, true),
        AddU32 | SubU32 | MulU32 => (32, false),
        WrapS | ShlS => (c, true),
        WrapU | ShlU => (c, false),
        _ => (64, true),
    };
    let fits = |value: i64| match is_signed {
        true => matches!(value >> (bits - 1), 0 | -1),
        false => value >= 0 && value >> (bits - 1) <= 1,
    };
    (fits(low) && fits(high)).then_some([low, high])
}
