//! Atomic operations. The lanes of one instruction take their turns in order.

use whichthread_lang::ir::{Atomic, Scalar};

use super::access::Access;
use super::block::RunningLaunch;
use crate::code::{Instr, Operand, Shape, add_real};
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
        let (registers, value) = (self.registers, args[args.len() - 1]);
        let (shape, size) = (value.shape, value.shape.scalar().size() as usize);
        let exchanges = matches!(atomic, Atomic::Cas | Atomic::Exch);

        self.usages.traits.order_dependent |= exchanges || result_used;
        self.usages.traits.float_atomics |= atomic == Atomic::Add && shape.scalar().is_float();
        self.world.meter.charge(8 * lanes.len() as u64)?;

        let (base, data) = (args[0].reg, Some(instr.d));
        let access =
            Access { site: instr.site, base, index: None, size: size as u64, align: size, data };
        let mut wide = false;
        self.access(lanes, access, &mut |contents, hits, mut unchanged| {
            for hit in hits {
                let old = shape.extend(contents.load(hit.offset, size));
                let [first, last] =
                    [args[1].reg, value.reg].map(|reg| registers.get(reg, hit.lane));
                let new = apply(atomic, shape, old, first, last);
                if let Some(unchanged) = &mut unchanged {
                    unchanged[usize::from(hit.lane)] = new == old;
                }
                contents.store(hit.offset, size, new);
                registers.set(instr.d, hit.lane, old);
                wide |= !shape.fits_32_bits(old) || !shape.fits_32_bits(new);
            }
        })?;
        self.usages.traits.wide_integers |= wide;
        Ok(())
    }
}

/// What an atomic stores. `expected` matters only to a compare-and-swap.
pub(super) fn apply(atomic: Atomic, shape: Shape, old: u64, expected: u64, value: u64) -> u64 {
    let less = if shape.scalar().is_signed() { (old as i64) < value as i64 } else { old < value };
    match (atomic, shape.scalar()) {
        (Atomic::Add, scalar @ (Scalar::F32 | Scalar::F64)) => add_real(scalar, old, value),
        (Atomic::Add, _) => old.wrapping_add(value),
        (Atomic::Sub, _) => old.wrapping_sub(value),
        (Atomic::And, _) => old & value,
        (Atomic::Or, _) => old | value,
        (Atomic::Xor, _) => old ^ value,
        (Atomic::Min, _) if less => old,
        (Atomic::Max, _) if !less => old,
        (Atomic::Inc, _) if less => old + 1,
        (Atomic::Inc, _) => 0,
        (Atomic::Dec, _) if old != 0 && (less || old == value) => old - 1,
        (Atomic::Cas, _) if old != expected => old,
        (Atomic::Min | Atomic::Max | Atomic::Dec | Atomic::Cas | Atomic::Exch, _) => value,
    }
}
