//! Arithmetic instructions: once for all lanes where their operands allow, or else in a loop
//! that vectorises.

use super::block::RunningLaunch;
use super::lane_set::gapless;
use super::once::patterned_result;
use super::steps;
use crate::code::{Checked, Instr, Lanes, Op, compute, quickly_fused};
use crate::faults::Occurrence;
use crate::world::Stop;
use crate::{ArithmeticFault, FaultKind};

/// Rows that are kept between instructions to save allocating them.
pub(super) struct SpareRows {
    pub result: Box<[u64]>,
    /// The operands of lanes that have gaps, side by side.
    gathered: [Vec<u64>; 3],
}

impl SpareRows {
    pub(super) fn new(width: usize) -> Self {
        Self { result: vec![0; width].into(), gathered: Default::default() }
    }
}

impl RunningLaunch<'_, '_> {
    #[inline]
    pub(super) fn arithmetic(&mut self, lanes: &[u16], pc: u32, instr: &Instr) -> Result<(), Stop> {
        if let Some(run) = gapless(lanes)
            && let Some(value) =
                patterned_result(&mut self.registers, &self.code.builtins, (pc, instr), &run)
        {
            self.registers.set_run(instr.d, run, value);
            return self.world.meter.charge(steps::INSTRUCTION);
        }
        self.compute_each(lanes, instr)
    }

    #[inline(never)]
    fn compute_each(&mut self, lanes: &[u16], instr: &Instr) -> Result<(), Stop> {
        let (builtins, run) = (&self.code.builtins, gapless(lanes));
        self.world.meter.charge(steps::arithmetic(instr, builtins, lanes.len(), run.is_some()))?;
        let (registers, SpareRows { result, gathered }) = (&mut self.registers, &mut self.spare);
        let operands = &[instr.a, instr.b, instr.c][..if instr.op.is_fused() { 3 } else { 2 }];
        operands.iter().for_each(|&reg| registers.spell_out(reg));
        let mut inputs = [&[][..]; 3];
        for ((input, gathered), &reg) in inputs.iter_mut().zip(gathered).zip(operands) {
            let row = registers.row(reg);
            *input = match &run {
                Some(run) => &row[run.clone()],
                None => {
                    gathered.clear();
                    gathered.extend(lanes.iter().map(|&lane| row[usize::from(lane)]));
                    gathered
                }
            };
        }
        let mut across = Across { results: &mut result[..lanes.len()], inputs, faults: Vec::new() };
        if !(instr.op == Op::FmaF32 && across.fuse_quickly()) {
            compute(instr, builtins, &mut across);
            if instr.op == Op::FmaF32 {
                self.world.meter.add(steps::CAREFUL_FUSE_LANE * lanes.len() as u64);
            }
        }
        let faults = across.faults;
        if !faults.is_empty() {
            self.report_arithmetic(lanes, &faults)?;
        }
        self.commit(lanes, instr);
        Ok(())
    }

    /// Moves the results, which are side by side in the spare row, to the instruction's register.
    pub(super) fn commit(&mut self, lanes: &[u16], instr: &Instr) {
        let result = &mut self.spare.result;
        let Some(run) = gapless(lanes) else {
            let row = self.registers.row_mut(instr.d);
            return lanes.iter().zip(&*result).for_each(|(&lane, &it)| row[usize::from(lane)] = it);
        };
        let row = self.registers.overwrite(instr.d, &run);
        if run.len() == row.len() {
            std::mem::swap(row, result);
        } else {
            row[run].copy_from_slice(&result[..lanes.len()]);
        }
    }

    #[cold]
    fn report_arithmetic(
        &mut self,
        lanes: &[u16],
        faults: &[(u16, ArithmeticFault)],
    ) -> Result<(), Stop> {
        self.world.meter.charge(steps::FAULT_LANE * lanes.len() as u64)?;
        let lane = |&(at, _): &(u16, _)| lanes[usize::from(at)];
        for alike in faults.chunk_by(|a, b| a.1 == b.1) {
            let occurrence =
                Occurrence::new(FaultKind::Arithmetic(alike[0].1), self.world.here.span);
            self.report_lanes(alike, lane, lane(&alike[0]), occurrence)?;
        }
        Ok(())
    }
}

/// Applies an instruction to lanes that lie side by side.
struct Across<'a> {
    results: &'a mut [u64],
    inputs: [&'a [u64]; 3],
    /// Each with its position among the lanes.
    faults: Vec<(u16, ArithmeticFault)>,
}

impl Across<'_> {
    /// A `float` multiply-add. Returns false if some lane needs more care.
    #[inline(never)]
    fn fuse_quickly(&mut self) -> bool {
        let ([a, b, c], mut doubt) = (self.inputs, 0);
        for (((result, &a), &b), &c) in self.results.iter_mut().zip(a).zip(b).zip(c) {
            let (bits, doubtful) = quickly_fused(a, b, c);
            (*result, doubt) = (bits, doubt | doubtful);
        }
        doubt >= 0
    }

    #[cold]
    fn list_faults(&mut self, f: &dyn Fn(u64, u64) -> Checked) {
        let [a, b, _] = self.inputs;
        let each = (0..).zip(a.iter().zip(b));
        self.faults.reserve(a.len());
        self.faults.extend(each.filter_map(|(at, (&a, &b))| Some((at, f(a, b).1?))));
    }
}

impl Lanes for Across<'_> {
    const DEVICE: bool = true;

    #[inline(always)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        self.map_checked(|a, b| (f(a, b), None));
    }

    #[inline(never)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> Checked) {
        let ([a, b, _], mut faulted) = (self.inputs, false);
        for ((result, &a), &b) in self.results.iter_mut().zip(a).zip(b) {
            let (bits, fault) = f(a, b);
            (*result, faulted) = (bits, faulted | fault.is_some());
        }
        if faulted {
            self.list_faults(&f);
        }
    }

    #[inline(never)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        let [a, b, c] = self.inputs;
        for (((result, &a), &b), &c) in self.results.iter_mut().zip(a).zip(b).zip(c) {
            *result = f(a, b, c);
        }
    }
}
