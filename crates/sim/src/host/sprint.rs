//! The interpreter's inner loop: the commonest instructions, where nothing is wrong or watched.

use super::access::{load_sound, store_sound};
use super::{Host, Once, STEPS};
use crate::code::{Instr, Op, compute};
use crate::memory::{Memory, locate};
use crate::meter::CACHED_BYTES;

/// An access this far from the last of its instruction, in an array too large for a cache, is taken to
/// wait for memory.
const FAR: u64 = 256 << 10;
const WAIT_STEPS: u64 = 150;

/// The steps that a sound access waits.
#[inline(always)]
fn wait(memory: &Memory, instr: &Instr, [a, b]: [u64; 2], last: &mut u64) -> u64 {
    let pointer = a.wrapping_add(instr.scaled(b));
    let distance = std::mem::replace(last, pointer).abs_diff(pointer);
    let size = || memory[locate(a, 0).0].size;
    if distance > FAR && size() > CACHED_BYTES && distance < size() { WAIT_STEPS } else { 0 }
}

impl Host<'_, '_> {
    /// Runs from `pc` up to an instruction that it leaves to [`Self::step`]. Returns where that
    /// is, and the steps taken. It calls nothing, so that its variables stay in the processor's
    /// registers.
    #[inline(never)]
    pub(super) fn sprint(&mut self, registers: &mut [u64], mut pc: usize) -> (usize, u64) {
        let (instrs, memory) = (&self.code.instrs[..], &mut self.world.memory);
        let watches = &self.results.watches.all()[..instrs.len()];
        let last_addresses = &mut self.last_addresses[..instrs.len()];
        let (allowed, mut steps) = (self.world.meter.steps_until_check(), 0);
        loop {
            let (instr, watch) = (&instrs[pc], &watches[pc]);
            if watch.reports {
                return (pc, steps);
            }
            let (a, b) = (registers[instr.a as usize], registers[instr.b as usize]);
            macro_rules! jump_if {
                ($taken:expr) => {{
                    let target = instr.c as usize;
                    if $taken {
                        if target <= pc && (steps >= allowed || !self.loops.waits(target)) {
                            return (pc, steps);
                        }
                        (pc, steps) = (target, steps + STEPS);
                        continue;
                    }
                    Some(())
                }};
            }
            macro_rules! load {
                ($size:literal, $ty:ty) => {
                    load_sound::<$size>(memory, instr, [a, b])
                        .filter(|&(_, is_result)| watch.follows || !is_result)
                        .map(|(bits, _)| registers[instr.d as usize] = bits as $ty as u64)
                        .map(|()| steps += wait(memory, instr, [a, b], &mut last_addresses[pc]))
                };
            }
            macro_rules! store {
                ($size:literal) => {
                    store_sound::<$size>(memory, instr, [a, b], registers[instr.d as usize])
                        .map(|()| steps += wait(memory, instr, [a, b], &mut last_addresses[pc]))
                };
            }
            // With its operation known, `compute` shrinks to one arm, and there is one jump table.
            macro_rules! dispatch {
                ($($op:ident)*; $($rest:tt)*) => {
                    match instr.op {
                        $(Op::$op => {
                            let mut once = Once::of([a, b, 0]);
                            compute(&Instr { op: Op::$op, ..*instr }, &[], &mut once);
                            once.fault.is_none().then(|| registers[instr.d as usize] = once.bits)
                        })*
                        $($rest)*
                    }
                };
            }
            let ran = dispatch! {
                Move AddI32 AddU32 AddI64 AddU64 SubI32 SubU32 SubI64 SubU64 MulI32 MulU32 MulI64
                MulU64 DivS DivU RemS RemU ShlS ShlU ShrS ShrU And Or Xor Eq Ne LtS LeS LtU LeU
                AddF32 SubF32 MulF32 DivF32 EqF32 LtF32 LeF32 AddF64 SubF64 MulF64 DivF64 EqF64
                LtF64 LeF64 WrapS WrapU SToF32 SToF64 F32ToF64 F64ToF32 Offset;
                Op::Jump => jump_if!(true),
                Op::JumpEq => jump_if!(a == b),
                Op::JumpNe => jump_if!(a != b),
                Op::JumpLtS => jump_if!((a as i64) < b as i64),
                Op::JumpLeS => jump_if!(a as i64 <= b as i64),
                Op::JumpLtU => jump_if!(a < b),
                Op::JumpLeU => jump_if!(a <= b),
                Op::LoadI8 => load!(1, i8),
                Op::LoadU8 => load!(1, u8),
                Op::LoadI32 => load!(4, i32),
                Op::LoadU32 => load!(4, u32),
                Op::Load64 => load!(8, u64),
                Op::Store8 => store!(1),
                Op::Store32 => store!(4),
                Op::Store64 => store!(8),
                Op::Unless => (a != 0).then_some(()),
                _ => None,
            };
            if ran.is_none() {
                return (pc, steps);
            }
            (pc, steps) = (pc + 1, steps + STEPS);
        }
    }
}
