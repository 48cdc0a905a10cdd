//! A block's registers, and arithmetic across their lanes.

use std::cell::Cell;

use crate::ArithmeticFault;
use crate::code::{Instr, Lanes, Reg};

/// Each register is a row with a value for every lane. Cells let an instruction write a row that
/// it also reads.
#[derive(Clone, Copy)]
pub(crate) struct Registers<'r> {
    cells: &'r [Cell<u64>],
    width: usize,
}

impl<'r> Registers<'r> {
    pub(super) fn new(storage: &'r mut [u64], width: usize) -> Self {
        Self { cells: Cell::from_mut(storage).as_slice_of_cells(), width }
    }

    #[inline]
    pub(super) fn row(self, reg: Reg) -> &'r [Cell<u64>] {
        &self.cells[reg as usize * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn get(self, reg: Reg, lane: u16) -> u64 {
        self.cells[reg as usize * self.width + usize::from(lane)].get()
    }

    #[inline]
    pub(super) fn set(self, reg: Reg, lane: u16, bits: u64) {
        self.cells[reg as usize * self.width + usize::from(lane)].set(bits);
    }

    pub(super) fn of_lane(self, lane: u16) -> Vec<u64> {
        self.cells.iter().skip(lane.into()).step_by(self.width).map(Cell::get).collect()
    }

    pub(super) fn to_vec(self) -> Vec<u64> {
        self.cells.iter().map(Cell::get).collect()
    }

    pub(super) fn restore(self, values: &[u64]) {
        self.cells.iter().zip(values).for_each(|(cell, &bits)| cell.set(bits));
    }

    pub(super) fn fill(self, reg: Reg, bits: u64) {
        self.row(reg).iter().for_each(|cell| cell.set(bits));
    }
}

/// Applies an instruction to some lanes.
pub(super) struct Across<'a> {
    pub registers: Registers<'a>,
    pub instr: &'a Instr,
    /// Ascending, and not empty.
    pub lanes: &'a [u16],
    pub faults: &'a mut Vec<(u16, ArithmeticFault)>,
}

impl Across<'_> {
    /// `d = f(lane, a, b)`. Lanes with no gap between them make a loop that vectorises.
    #[inline(always)]
    fn each(
        registers: Registers,
        instr: &Instr,
        lanes: &[u16],
        mut f: impl FnMut(usize, u64, u64) -> u64,
    ) {
        let (d, a, b) = (registers.row(instr.d), registers.row(instr.a), registers.row(instr.b));
        let span = usize::from(lanes[0])..usize::from(lanes[lanes.len() - 1]) + 1;
        if span.len() == lanes.len() {
            let rows = d[span.clone()].iter().zip(&a[span.clone()]).zip(&b[span.clone()]);
            for (lane, ((d, a), b)) in span.zip(rows) {
                d.set(f(lane, a.get(), b.get()));
            }
        } else {
            for lane in lanes.iter().map(|&lane| usize::from(lane)) {
                d[lane].set(f(lane, a[lane].get(), b[lane].get()));
            }
        }
    }
}

impl Lanes for Across<'_> {
    const DEVICE: bool = true;

    #[inline(never)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        Self::each(self.registers, self.instr, self.lanes, |_, a, b| f(a, b));
    }

    #[inline(never)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> (u64, Option<ArithmeticFault>)) {
        Self::each(self.registers, self.instr, self.lanes, |lane, a, b| {
            let (result, fault) = f(a, b);
            if let Some(fault) = fault {
                note(self.faults, lane, fault);
            }
            result
        });
    }

    #[inline(never)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        let c = self.registers.row(self.instr.c);
        Self::each(self.registers, self.instr, self.lanes, |lane, a, b| f(a, b, c[lane].get()));
    }
}

#[cold]
fn note(faults: &mut Vec<(u16, ArithmeticFault)>, lane: usize, fault: ArithmeticFault) {
    faults.push((lane as u16, fault));
}
