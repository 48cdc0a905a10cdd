//! A block's registers.
//!
//! A register is a row with a value for every lane, but for one run of its lanes it may hold a
//! [`Patterned`] value instead. That is spelled out in the row only when something needs it there.

use std::ops::Range;

use super::lane_set::gapless;
use super::pattern::{Patterned, Patterns};
use crate::code::Reg;

#[derive(Clone, Debug)]
pub(super) struct Register {
    /// Empty until it is first needed.
    row: Box<[u64]>,
    /// The lanes that hold `value`.
    lanes: Range<usize>,
    value: Patterned,
    /// Whether the row is right for those lanes too.
    spelled_out: bool,
}

#[derive(Debug)]
pub(crate) struct Registers {
    pub(super) all: Vec<Register>,
    pub(super) patterns: Patterns,
    width: usize,
    /// Whether to keep nothing patterned: see [`crate::Options::lane_by_lane`].
    lane_by_lane: bool,
}

impl Registers {
    pub(super) fn new(values: &[u64], width: usize, lane_by_lane: bool) -> Self {
        let register = |&bits| {
            let value = Patterned::flat(bits);
            Register { row: Box::default(), lanes: 0..width, value, spelled_out: false }
        };
        let all = values.iter().map(register).collect();
        Self { all, patterns: Patterns::new(width), width, lane_by_lane }
    }

    #[inline]
    pub(crate) fn get(&self, reg: Reg, lane: u16) -> u64 {
        let (register, lane) = (&self.all[reg as usize], usize::from(lane));
        match register.lanes.contains(&lane) {
            true => self.patterns.at(register.value, lane),
            false => register.row[lane],
        }
    }

    pub(super) fn of_lane(&self, lane: u16) -> Vec<u64> {
        (0..self.all.len() as Reg).map(|reg| self.get(reg, lane)).collect()
    }

    /// What a register holds in some lanes, which may have gaps, if that is patterned.
    #[inline]
    pub(crate) fn patterned(&self, reg: Reg, lanes: &[u16]) -> Option<Patterned> {
        self.patterned_over(reg, &(usize::from(*lanes.first()?)..usize::from(*lanes.last()?) + 1))
    }

    #[inline]
    pub(super) fn patterned_over(&self, reg: Reg, lanes: &Range<usize>) -> Option<Patterned> {
        let register = &self.all[reg as usize];
        let covers = register.lanes.start <= lanes.start && lanes.end <= register.lanes.end;
        (covers && !self.lane_by_lane).then_some(register.value)
    }

    #[inline]
    pub(crate) fn uniform(&self, reg: Reg, lanes: &[u16]) -> Option<u64> {
        self.patterned(reg, lanes)?.uniform()
    }

    #[inline]
    pub(super) fn set(&mut self, reg: Reg, lane: u16, bits: u64) {
        self.row_mut(reg)[usize::from(lane)] = bits;
    }

    /// Gives every lane a value.
    pub(super) fn fill(&mut self, reg: Reg, value: Patterned) {
        self.set_run(reg, 0..self.width, value);
    }

    pub(super) fn set_uniform(&mut self, reg: Reg, lanes: &[u16], bits: u64) {
        match gapless(lanes) {
            Some(run) => self.set_run(reg, run, Patterned::flat(bits)),
            None => {
                let row = self.row_mut(reg);
                lanes.iter().for_each(|&lane| row[usize::from(lane)] = bits);
            }
        }
    }

    #[inline]
    pub(super) fn set_run(&mut self, reg: Reg, lanes: Range<usize>, value: Patterned) {
        self.keep_outside(reg, &lanes);
        let register = &mut self.all[reg as usize];
        (register.lanes, register.value, register.spelled_out) = (lanes, value, false);
    }

    pub(super) fn copy(&mut self, to: Reg, from: Reg, lanes: &[u16]) {
        match gapless(lanes).zip(self.patterned(from, lanes)) {
            Some((run, value)) => self.set_run(to, run, value),
            None => {
                self.spell_out(from);
                self.row_mut(to);
                let pair = self.all.get_disjoint_mut([to as usize, from as usize]);
                let Ok([to, from]) = pair else { return };
                lanes.iter().for_each(|&it| to.row[usize::from(it)] = from.row[usize::from(it)]);
            }
        }
    }

    /// Makes [`Self::row`] right for every lane.
    #[inline]
    pub(super) fn spell_out(&mut self, reg: Reg) {
        self.keep_outside(reg, &(0..0));
        self.all[reg as usize].spelled_out = true;
    }

    /// A register that has been spelled out.
    #[inline]
    pub(super) fn row(&self, reg: Reg) -> &[u64] {
        debug_assert!(self.all[reg as usize].spelled_out);
        &self.all[reg as usize].row
    }

    #[inline]
    pub(super) fn row_mut(&mut self, reg: Reg) -> &mut [u64] {
        self.overwrite(reg, &(0..0))
    }

    /// The row of a register, in which the caller will write all of `lanes`.
    #[inline]
    pub(super) fn overwrite(&mut self, reg: Reg, lanes: &Range<usize>) -> &mut Box<[u64]> {
        self.keep_outside(reg, lanes);
        let register = &mut self.all[reg as usize];
        (register.lanes, register.spelled_out) = (0..0, true);
        if register.row.is_empty() {
            register.row = vec![0; self.width].into();
        }
        &mut register.row
    }

    /// Makes the row right for every lane but these.
    #[inline]
    fn keep_outside(&mut self, reg: Reg, lanes: &Range<usize>) {
        let Register { lanes: held, spelled_out, .. } = &self.all[reg as usize];
        if !spelled_out && (held.start < lanes.start || lanes.end < held.end) {
            self.write_outside(reg, lanes);
        }
    }

    #[inline(never)]
    fn write_outside(&mut self, reg: Reg, lanes: &Range<usize>) {
        let Register { row, lanes: held, value, .. } = &mut self.all[reg as usize];
        if row.is_empty() {
            *row = vec![0; self.width].into();
        }
        let (base, offsets) = (value.base, self.patterns.offsets(value.pattern));
        let [start, end] = [lanes.start, lanes.end].map(|lane| lane.clamp(held.start, held.end));
        for part in [held.start..start, end..held.end] {
            for (bits, &offset) in row[part.clone()].iter_mut().zip(&offsets[part]) {
                *bits = base.wrapping_add_signed(offset);
            }
        }
    }
}
