//! Atomic operations. The lanes of one instruction take their turns in order.

use whichthread_lang::ir::{Atomic, Scalar};

use super::access::Access;
use super::block::RunningLaunch;
use super::steps;
use crate::code::{Instr, Operand, Shape, add_real};
use crate::memory::Contents;
use crate::world::Stop;

impl RunningLaunch<'_, '_> {
    pub(super) fn atomic(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
        atomic: Atomic,
        args: &[Operand],
        result_used: bool,
    ) -> Result<(), Stop> {
        let value = args[args.len() - 1];
        let (shape, size) = (value.shape, value.shape.scalar().size() as usize);
        let word = Word { size, is_signed: shape.scalar().is_signed() };
        let exchanges = matches!(atomic, Atomic::Cas | Atomic::Exch);

        self.usages.traits.order_dependent |= exchanges || result_used;
        self.usages.traits.float_atomics |= atomic == Atomic::Add && shape.scalar().is_float();
        self.world.meter.charge(steps::ATOMIC_LANE * lanes.len() as u64)?;

        let (base, data) = (args[0].reg, Some(instr.d));
        let access =
            Access { site: instr.site, base, index: None, size: size as u64, align: size, data };
        let operands = [args[1].reg, value.reg];
        operands.into_iter().for_each(|reg| self.registers.spell_out(reg));
        let (mut wide, mut olds) = (false, Vec::new());
        let last_first = self.world.options.last_first;
        self.access(lanes, access, &mut |contents, registers, hits, mut unchanged| {
            let reversed: Option<Vec<_>> = last_first.then(|| hits.iter().rev().copied().collect());
            let hits = reversed.as_deref().unwrap_or(hits);
            let [first, last] = operands.map(|reg| registers.row(reg));
            olds.clear();
            olds.extend(hits.iter().map(|hit| {
                let (lane, old) = (usize::from(hit.lane), word.load(contents, hit.offset));
                let new = apply(atomic, shape, old, first[lane], last[lane]);
                if let Some(unchanged) = &mut unchanged {
                    unchanged[lane] = new == old;
                }
                word.store(contents, hit.offset, new);
                wide |= !shape.fits_32_bits(old) || !shape.fits_32_bits(new);
                old
            }));
            let results = registers.row_mut(instr.d);
            hits.iter().zip(&olds).for_each(|(hit, &old)| results[usize::from(hit.lane)] = old);
        })?;
        self.usages.traits.wide_integers |= wide;
        Ok(())
    }
}

/// What an atomic works on. Naming each size lets its bytes move as one number.
#[derive(Clone, Copy)]
struct Word {
    size: usize,
    is_signed: bool,
}

impl Word {
    #[inline(always)]
    fn load(self, contents: &Contents, offset: usize) -> u64 {
        match (self.size, self.is_signed) {
            (4, true) => contents.load(offset, 4) as i32 as u64,
            (4, false) => contents.load(offset, 4),
            (8, _) => contents.load(offset, 8),
            (size, _) => contents.load(offset, size),
        }
    }

    #[inline(always)]
    fn store(self, contents: &mut Contents, offset: usize, bits: u64) {
        match self.size {
            4 => contents.store(offset, 4, bits),
            8 => contents.store(offset, 8, bits),
            size => contents.store(offset, size, bits),
        }
    }
}

/// What an atomic stores. `expected` matters only to a compare-and-swap.
#[inline]
pub(super) fn apply(atomic: Atomic, shape: Shape, old: u64, expected: u64, value: u64) -> u64 {
    let less =
        || if shape.scalar().is_signed() { (old as i64) < value as i64 } else { old < value };
    match (atomic, shape.scalar()) {
        (Atomic::Add, scalar @ (Scalar::F32 | Scalar::F64)) => add_real(scalar, old, value),
        (Atomic::Add, _) => old.wrapping_add(value),
        (Atomic::Sub, _) => old.wrapping_sub(value),
        (Atomic::And, _) => old & value,
        (Atomic::Or, _) => old | value,
        (Atomic::Xor, _) => old ^ value,
        (Atomic::Min, _) if less() => old,
        (Atomic::Max, _) if !less() => old,
        (Atomic::Inc, _) if less() => old + 1,
        (Atomic::Inc, _) => 0,
        (Atomic::Dec, _) if old != 0 && (less() || old == value) => old - 1,
        (Atomic::Cas, _) if old != expected => old,
        (Atomic::Min | Atomic::Max | Atomic::Dec | Atomic::Cas | Atomic::Exch, _) => value,
    }
}
