//! Runs one group of lanes until it splits, waits or ends.

use whichthread_lang::ir::Scalar;

use super::block::RunningLaunch;
use super::branch::Jumped;
use super::lane_set::gapless;
use super::schedule::Group;
use super::steps;
use crate::FaultKind;
use crate::code::{Extended, Instr, Op, Origin, Reg, Shape, float32};
use crate::faults::Occurrence;
use crate::world::Stop;

/// What a group does after an instruction.
pub(super) enum Next {
    Advance,
    /// It waits here for its warp, or for its block.
    AwaitWarp,
    AwaitBlock,
}

impl RunningLaunch<'_, '_> {
    pub(super) fn run_group(&mut self, mut group: Group) -> Result<(), Stop> {
        self.world.meter.charge(steps::GROUP + group.at.calls.len() as u64)?;
        let horizon = self.schedule.ready.horizon(&group.at);
        loop {
            let pc = group.at.pc;
            let instr = &self.code.instrs[pc as usize];
            self.world.here = Origin { span: self.span_at(pc), ..self.code.origins[pc as usize] };
            if !self.code.reached[pc as usize].replace(true) {
                self.world.reached.push(self.world.here.span);
            }
            if let Some(counter) = self.counter.as_mut().filter(|it| it.counts_block()) {
                counter.instruction(pc, &group.lanes, &self.registers, &self.world.memory);
            }
            if self.world.watcher.is_some() {
                self.watch(&group, instr)?;
            }
            let next = match instr.op {
                Op::Call => return self.call(group, instr),
                Op::Return => return self.leave(group, instr),
                op if op.is_jump() => match self.branch(&mut group, instr)? {
                    Jumped::Together if group.at.pc < horizon => continue,
                    Jumped::Together | Jumped::Apart => break self.schedule.ready.push(group),
                    Jumped::TooOften => break self.schedule.yielded.push(group),
                },
                _ => self.execute(&group.lanes, pc, instr)?,
            };
            if !self.killed.is_empty() {
                self.bury(&mut group);
                group.at.pc += 1;
                break self.schedule.ready.push(group);
            }
            match next {
                Next::Advance if pc + 1 < horizon => group.at.pc += 1,
                Next::Advance => {
                    group.at.pc += 1;
                    break self.schedule.ready.push(group);
                }
                Next::AwaitWarp => {
                    self.schedule.at_warp.push(group);
                    self.release_warps(false)?;
                    break;
                }
                Next::AwaitBlock => break self.schedule.at_barrier.push(group),
            }
        }
        Ok(())
    }

    /// Carries out an instruction that does not jump.
    #[inline]
    fn execute(&mut self, lanes: &[u16], pc: u32, instr: &Instr) -> Result<Next, Stop> {
        match instr.op {
            Op::LoadI8 => self.load::<1>(lanes, instr, |bits| bits as i8 as u64),
            Op::LoadU8 => self.load::<1>(lanes, instr, |bits| bits),
            Op::LoadI16 => self.load::<2>(lanes, instr, |bits| bits as i16 as u64),
            Op::LoadU16 => self.load::<2>(lanes, instr, |bits| bits),
            Op::LoadI32 => self.load::<4>(lanes, instr, |bits| bits as i32 as u64),
            Op::LoadU32 => self.load::<4>(lanes, instr, |bits| bits),
            Op::Load64 => self.load::<8>(lanes, instr, |bits| bits),
            Op::Store8 => self.store::<1>(lanes, instr),
            Op::Store16 => self.store::<2>(lanes, instr),
            Op::Store32 => self.store::<4>(lanes, instr),
            Op::Store64 => self.store::<8>(lanes, instr),
            Op::Unless | Op::Extended => return self.extended(lanes, instr),
            _ => self.arithmetic(lanes, pc, instr),
        }?;
        Ok(Next::Advance)
    }

    fn extended(&mut self, lanes: &[u16], instr: &Instr) -> Result<Next, Stop> {
        let extended = &self.code.extended[instr.c as usize];
        // Watching is free, so that a watched run meets the limit where the first one did.
        if !matches!(extended, Extended::Observe { .. } | Extended::CheckRange { .. }) {
            self.world.meter.charge(steps::INSTRUCTION)?;
        }
        match extended {
            Extended::Intrinsic { which, args, result_used } => {
                return self.intrinsic(lanes, instr, *which, args, *result_used);
            }
            Extended::Copy { size, align } => {
                self.copy(lanes, instr.site, [instr.a, instr.b], *size, *align)?;
            }
            Extended::Reset { defined } => self.reset(lanes, instr.a, *defined)?,
            Extended::Unset { name, declared } => {
                let unset = self.lanes_with_zero(lanes, instr.a)?;
                if let Some(&first) = unset.first() {
                    let (name, declared) = ((*name).to_owned(), *declared);
                    let kind = FaultKind::UninitializedVariable { name, declared };
                    let occurrence = Occurrence::new(kind, self.world.here.span);
                    self.report_lanes(&unset, |&lane| lane, first, occurrence)?;
                }
            }
            Extended::CheckRange { shape } => self.check_range(lanes, instr.a, *shape),
            Extended::Launch { .. } => return Err(Stop::Unsupported("a launch from device code")),
            Extended::Wrapped => self.note_wraps(lanes, instr)?,
            Extended::Name { .. } | Extended::Observe { .. } => {}
        }
        Ok(Next::Advance)
    }

    fn lanes_with_zero(&mut self, lanes: &[u16], reg: Reg) -> Result<Vec<u16>, Stop> {
        if self.registers.uniform(reg, lanes).is_some_and(|bits| bits != 0) {
            return Ok(Vec::new());
        }
        self.world.meter.charge(lanes.len() as u64)?;
        Ok(lanes.iter().copied().filter(|&lane| self.registers.get(reg, lane) == 0).collect())
    }

    fn note_wraps(&mut self, lanes: &[u16], instr: &Instr) -> Result<(), Stop> {
        let is_uniform = self.registers.uniform(instr.b, lanes).is_some();
        let wrapped =
            self.lanes_with_zero(if is_uniform { &lanes[..1] } else { lanes }, instr.a)?;
        for &lane in &wrapped {
            let actor = Some((self.number, self.order.thread(lane).into()));
            let value = self.registers.get(instr.b, lane);
            self.world.observations.note_wrap(self.world.here.span, actor, value);
        }
        self.world.meter.charge(steps::WRAP_LANE * wrapped.len() as u64)
    }

    /// Notes a value that WGSL could not hold.
    fn check_range(&mut self, lanes: &[u16], reg: Reg, shape: Shape) {
        let (registers, traits) = (&self.registers, &mut self.usages.traits);
        let mut values = lanes.iter().map(|&lane| registers.get(reg, lane));
        if shape == Shape::Number(Scalar::F32) {
            traits.special_floats |= values.map(float32).any(|it| it != 0.0 && !it.is_normal());
        } else if !traits.wide_integers {
            let bounds = gapless(lanes).and_then(|run| {
                registers.patterns.bounds(registers.patterned_over(reg, &run)?, &run)
            });
            let all_fit =
                bounds.is_some_and(|it| it.iter().all(|&end| shape.fits_32_bits(end as u64)));
            traits.wide_integers = !all_fit && !values.all(|bits| shape.fits_32_bits(bits));
        }
    }

    /// Takes the killed lanes out of their group.
    pub(super) fn bury(&mut self, group: &mut Group) {
        self.killed.sort_unstable();
        let dead = group.split_off(|lane| self.killed.binary_search(&lane).is_ok());
        self.exits.note(dead.lanes, false);
        self.killed.clear();
    }
}
