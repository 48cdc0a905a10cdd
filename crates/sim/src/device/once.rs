//! The arithmetic that is done once for a run of lanes, as its operands and its result are all
//! [`Patterned`]. Whatever could fault or wrap around in some lane is left to be done in each.

use std::ops::Range;

use whichthread_lang::ir::Intrinsic;

use super::pattern::{PatternId, Patterned, Patterns};
use super::registers::Registers;
use crate::code::{Builtin, Checked, Condition, Instr, Lanes, Op, compute};

/// The result of the instruction at `pc`, if it is patterned and no lane faults.
#[inline]
pub(super) fn patterned_result(
    registers: &mut Registers,
    builtins: &[Builtin],
    (pc, instr): (u32, &Instr),
    lanes: &Range<usize>,
) -> Option<Patterned> {
    let a = registers.patterned_over(instr.a, lanes)?;
    let b = registers.patterned_over(instr.b, lanes)?;
    let c = match instr.op.is_fused() {
        true => registers.patterned_over(instr.c, lanes)?.uniform()?,
        false => 0,
    };
    let patterns = &mut registers.patterns;
    let once = |operands| Some(compute_once(instr, builtins, operands)).filter(|it| it.1.is_none());
    if let Some((a, b)) = a.uniform().zip(b.uniform()) {
        return once([a, b, c]).map(|(bits, _)| Patterned::flat(bits));
    }
    let (first, _) = once([patterns.at(a, lanes.start), patterns.at(b, lanes.start), c])?;
    if lanes.len() == 1 {
        return Some(Patterned::flat(first));
    }
    Operation { patterns, pc: pc as usize, lanes, a, b, first }.result(instr, builtins)
}

/// An instruction with an operand that varies.
struct Operation<'a> {
    patterns: &'a mut Patterns,
    pc: usize,
    lanes: &'a Range<usize>,
    a: Patterned,
    b: Patterned,
    /// The result in the first lane.
    first: u64,
}

impl Operation<'_> {
    #[inline]
    fn result(&mut self, instr: &Instr, builtins: &[Builtin]) -> Option<Patterned> {
        use Op::*;
        let (a, b, bits) = (self.a, self.b, instr.c);
        let range = match instr.op {
            AddI32 | SubI32 | MulI32 => signed(32),
            AddU32 | SubU32 | MulU32 => unsigned(32),
            WrapS | ShlS if bits < 64 => signed(bits),
            WrapU | ShlU if bits < 64 => unsigned(bits),
            _ => signed(64),
        };
        let power_of_two = |exponent: u64| (exponent < 62).then(|| 1_i64 << exponent);
        let factors = match instr.op {
            Move | WrapS | WrapU => [1, 0],
            AddI32 | AddU32 | AddI64 | AddU64 => [1, 1],
            SubI32 | SubU32 | SubI64 | SubU64 => [1, -1],
            MulI32 | MulU32 | MulI64 | MulU64 => match b.uniform() {
                Some(factor) => [factor as i64, 0],
                None => [0, a.uniform()? as i64],
            },
            ShlS | ShlU => [power_of_two(b.uniform()?)?, 0],
            Offset => [1, instr.scaled(1) as i64],
            DivS | DivU => return self.quotient(b.uniform()? as i64),
            ShrS | ShrU => return self.quotient(power_of_two(b.uniform()?)?),
            RemS | RemU => return self.remainder(b.uniform()? as i64),
            And => {
                let modulus = b.uniform()?.checked_add(1).filter(|it| it.is_power_of_two())?;
                return self.remainder(modulus as i64);
            }
            Eq | Ne | LtS | LeS | LtU | LeU => {
                return self.agreed(instr.op).map(|holds| Patterned::flat(holds.into()));
            }
            Builtin => return self.extreme(builtins[instr.c as usize]),
            _ => return None,
        };
        self.linear([(a.pattern, factors[0]), (b.pattern, factors[1])], range)
    }

    /// A sum of multiples. It is right in every lane if it is in one, and stays within `range`.
    #[inline]
    fn linear(&mut self, terms: [(PatternId, i64); 2], range: [i64; 2]) -> Option<Patterned> {
        let terms = terms.map(|term| if term.0 == PatternId::FLAT { (term.0, 0) } else { term });
        let pattern = self.patterns.sum(self.pc, terms)?;
        let base = self.first.wrapping_sub(self.patterns.offsets(pattern)[self.lanes.start] as u64);
        let [least, most] = self.patterns.bounds(Patterned { base, pattern }, self.lanes)?;
        (range[0] <= least && most <= range[1]).then_some(Patterned { base, pattern })
    }

    fn quotient(&mut self, by: i64) -> Option<Patterned> {
        let [least, most] = self.patterns.bounds(self.a, self.lanes)?;
        if least < 0 || by <= 0 || most > i64::MAX / 2 {
            None
        } else if least / by == most / by {
            Some(Patterned::flat((least / by) as u64))
        } else {
            self.patterns.quotient(self.pc, self.a, by)
        }
    }

    fn remainder(&mut self, by: i64) -> Option<Patterned> {
        let quotient = self.quotient(by)?;
        self.linear([(self.a.pattern, 1), (quotient.pattern, -by)], signed(64))
    }

    fn agreed(&self, comparison: Op) -> Option<bool> {
        agreed(self.patterns, Condition::of(comparison), [self.a, self.b], self.lanes)
    }

    /// A `min` or a `max` that picks the same side in every lane, as most clamps do.
    fn extreme(&self, builtin: Builtin) -> Option<Patterned> {
        let Builtin::Integer(which @ (Intrinsic::Min | Intrinsic::Max), scalar) = builtin else {
            return None;
        };
        let [less, at_most] =
            if scalar.is_signed() { [Op::LtS, Op::LeS] } else { [Op::LtU, Op::LeU] };
        let a_is_least = self.agreed(less).or_else(|| self.agreed(at_most))?;
        Some(if a_is_least == (which == Intrinsic::Min) { self.a } else { self.b })
    }
}

fn signed(bits: u32) -> [i64; 2] {
    [i64::MIN >> (64 - bits), i64::MAX >> (64 - bits)]
}

fn unsigned(bits: u32) -> [i64; 2] {
    [0, i64::MAX >> (63 - bits)]
}

/// The outcome of a comparison, if it is certainly the same in all these lanes.
#[inline]
pub(super) fn agreed(
    patterns: &Patterns,
    condition: Condition,
    [a, b]: [Patterned; 2],
    lanes: &Range<usize>,
) -> Option<bool> {
    if let Some((a, b)) = a.uniform().zip(b.uniform()) {
        return Some(condition.holds(a, b));
    }
    let bounds = ordered_bounds(patterns, condition, [a, b], lanes)?;
    if a.pattern == b.pattern {
        return Some(condition.holds(patterns.at(a, lanes.start), patterns.at(b, lanes.start)));
    }
    condition.holds_between(bounds)
}

/// Bounds on a comparison's operands, if it orders them as it would signed numbers.
#[inline]
pub(super) fn ordered_bounds(
    patterns: &Patterns,
    condition: Condition,
    [a, b]: [Patterned; 2],
    lanes: &Range<usize>,
) -> Option<[[i64; 2]; 2]> {
    let (a, b) = (patterns.bounds(a, lanes)?, patterns.bounds(b, lanes)?);
    (condition.is_signed() || a[0] >= 0 && b[0] >= 0).then_some([a, b])
}

/// One lane's result, and its fault.
#[inline(never)]
pub(super) fn compute_once(instr: &Instr, builtins: &[Builtin], operands: [u64; 3]) -> Checked {
    let mut lane = OneLane { operands, result: (0, None) };
    compute(instr, builtins, &mut lane);
    lane.result
}

struct OneLane {
    operands: [u64; 3],
    result: Checked,
}

impl Lanes for OneLane {
    const DEVICE: bool = true;

    #[inline(always)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        self.result.0 = f(self.operands[0], self.operands[1]);
    }

    #[inline(always)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> Checked) {
        self.result = f(self.operands[0], self.operands[1]);
    }

    #[inline(always)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        self.result.0 = f(self.operands[0], self.operands[1], self.operands[2]);
    }
}
