//! Runs one group of lanes until it splits, waits or ends.

use whichthread_lang::ir::Scalar;

use super::block::RunningLaunch;
use super::registers::Across;
use super::schedule::Group;
use crate::code::{
    Call, Condition, Extended, Instr, Op, Origin, PATIENCE, Routine, Shape, compute, float32,
};
use crate::faults::Occurrence;
use crate::library::error;
use crate::world::Stop;
use crate::{FaultKind, Limit};

/// What an instruction costs before any lane's share.
const DISPATCH: u64 = 10;

/// What a group does after an instruction.
pub(super) enum Next {
    Advance,
    /// It waits here for its warp, or for its block.
    AwaitWarp,
    AwaitBlock,
}

impl RunningLaunch<'_, '_> {
    pub(super) fn run_group(&mut self, mut group: Group) -> Result<(), Stop> {
        self.world
            .meter
            .charge(4 * DISPATCH + (group.lanes.len() + group.at.calls.len()) as u64)?;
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
                op if op.is_jump() => match self.branch(group, instr)? {
                    Some(going_on) if going_on.at.pc < horizon => {
                        group = going_on;
                        continue;
                    }
                    Some(caught_up) => break self.schedule.ready.push(caught_up),
                    None => break,
                },
                _ => self.execute(&group.lanes, instr)?,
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
    fn execute(&mut self, lanes: &[u16], instr: &Instr) -> Result<Next, Stop> {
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
            _ => self.arithmetic(lanes, instr),
        }?;
        Ok(Next::Advance)
    }

    fn arithmetic(&mut self, lanes: &[u16], instr: &Instr) -> Result<(), Stop> {
        let (builtins, mut faults) = (&self.code.builtins, Vec::new());
        let each = match instr.op {
            Op::Builtin => builtins[instr.c as usize].steps(),
            Op::DivS | Op::DivU | Op::RemS | Op::RemU | Op::FmaF32 | Op::FmaF64 => 3,
            _ => 1,
        };
        self.world.meter.charge(DISPATCH + each * lanes.len() as u64)?;
        compute(
            instr,
            builtins,
            &mut Across { registers: self.registers, instr, lanes, faults: &mut faults },
        );
        faults.into_iter().try_for_each(|(lane, fault)| {
            self.report(lane, Occurrence::new(FaultKind::Arithmetic(fault), self.world.here.span))
        })
    }

    fn extended(&mut self, lanes: &[u16], instr: &Instr) -> Result<Next, Stop> {
        let (registers, extended) = (self.registers, &self.code.extended[instr.c as usize]);
        // Watching is free, so that a watched run meets the limit where the first one did.
        if !matches!(extended, Extended::Observe { .. } | Extended::CheckRange { .. }) {
            self.world.meter.charge(DISPATCH + lanes.len() as u64)?;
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
                for &lane in lanes.iter().filter(|&&lane| registers.get(instr.a, lane) == 0) {
                    let (name, declared) = ((*name).to_owned(), *declared);
                    let kind = FaultKind::UninitializedVariable { name, declared };
                    self.report(lane, Occurrence::new(kind, self.world.here.span))?;
                }
            }
            Extended::CheckRange { shape: Shape::Number(Scalar::F32) } => {
                let mut values = lanes.iter().map(|&lane| float32(registers.get(instr.a, lane)));
                self.usages.traits.special_floats |= values.any(|it| it != 0.0 && !it.is_normal());
            }
            Extended::CheckRange { shape } => {
                let fits = |&lane: &u16| shape.fits_32_bits(registers.get(instr.a, lane));
                self.usages.traits.wide_integers |= !lanes.iter().all(fits);
            }
            Extended::Launch { .. } => return Err(Stop::Unsupported("a launch from device code")),
            Extended::Wrapped => {
                for &lane in lanes.iter().filter(|&&lane| registers.get(instr.a, lane) == 0) {
                    let actor = Some((self.number, self.order.thread(lane).into()));
                    let value = registers.get(instr.b, lane);
                    self.world.observations.note_wrap(self.world.here.span, actor, value);
                }
            }
            Extended::Name { .. } | Extended::Observe { .. } => {}
        }
        Ok(Next::Advance)
    }

    /// Returns the group if it is still whole and may run on. Otherwise its parts are queued.
    fn branch(&mut self, mut group: Group, instr: &Instr) -> Result<Option<Group>, Stop> {
        self.world.meter.charge(DISPATCH + group.lanes.len() as u64)?;
        let (a, b) = (self.registers.row(instr.a), self.registers.row(instr.b));
        let (condition, pc) = (Condition::of(instr.op), group.at.pc);
        let taken =
            |lane: u16| condition.holds(a[usize::from(lane)].get(), b[usize::from(lane)].get());
        let takers = match instr.op {
            Op::Jump => group.lanes.len(),
            _ => group.lanes.iter().filter(|&&lane| taken(lane)).count(),
        };
        group.at.pc = pc + 1;
        if takers == 0 {
            return Ok(Some(group));
        }
        let whole = takers == group.lanes.len();
        if !whole {
            self.world.meter.charge(10 * DISPATCH + 3 * group.lanes.len() as u64)?;
            self.schedule.ready.push(group.split_off(|lane| !taken(lane)));
        }
        group.at.pc = instr.c;
        if instr.c <= pc {
            self.spins += instr.d;
            if self.world.meter.wants_a_look() {
                let registers = self.registers.of_lane(group.lanes[0]);
                self.world.meter.foresee(self.code.endless_loop(instr.c as usize, &registers));
            }
        }
        // Lanes that were left behind would go on alone, which is not how a GPU runs a plain loop.
        let keeps_others_waiting = instr.d == 1 && !self.schedule.ready.is_empty();
        if self.spins >= PATIENCE * if keeps_others_waiting { 16 } else { 1 } {
            self.spins = 0;
            self.schedule.yielded.push(group);
        } else if whole {
            return Ok(Some(group));
        } else {
            self.schedule.ready.push(group);
        }
        Ok(None)
    }

    /// Those of these calls that are to a routine.
    fn calls_to(&self, calls: &[u32], routine: usize) -> impl Iterator<Item = &Call> {
        let call = |&pc: &u32| &self.code.calls[self.code.instrs[pc as usize].c as usize];
        calls.iter().map(call).filter(move |call| call.routine == routine)
    }

    fn level(&self, calls: &[u32], routine: usize) -> usize {
        self.calls_to(calls, routine).count()
    }

    /// Kills a group whose recursion has used up its stack.
    fn overflows_stack(&mut self, group: &Group, routine: usize) -> Result<bool, Stop> {
        let bytes = self.world.runtime.stack_bytes();
        // The first call to a routine is no part of its recursion.
        let frames = self.calls_to(&group.at.calls, routine).skip(1).map(|call| call.frame_bytes);
        if frames.sum::<u64>() <= bytes {
            return Ok(false);
        }
        let kind = FaultKind::StackOverflow { depth: group.at.calls.len() as u64, bytes };
        for &lane in &group.lanes {
            self.kill(lane, error::ILLEGAL_ADDRESS);
            self.report(lane, Occurrence::new(kind.clone(), self.world.here.span))?;
        }
        Ok(true)
    }

    fn call(&mut self, mut group: Group, instr: &Instr) -> Result<(), Stop> {
        if group.at.calls.len() >= self.world.options.limits.recursion as usize {
            return Err(Limit::Recursion.into());
        }
        let (code, registers) = (self.code, self.registers);
        let call = &code.calls[instr.c as usize];
        let (routine, level) =
            (&code.routines[call.routine], self.level(&group.at.calls, call.routine));
        if level > 0 {
            if self.overflows_stack(&group, call.routine)? {
                self.bury(&mut group);
                return Ok(());
            }
            self.save(&group.lanes, routine)?;
        }
        let mut args = Vec::new();
        for &lane in &group.lanes {
            // The arguments may be among the registers that they are about to replace.
            args.extend(call.args.iter().map(|&arg| registers.get(arg, lane)));
            routine
                .params
                .iter()
                .zip(args.drain(..))
                .for_each(|(&to, arg)| registers.set(to, lane, arg));
        }
        for n in routine.slots.clone().filter(|_| level > 0) {
            let pointer = self.slots.pointer(&mut self.world.memory, n, level)?;
            group.lanes.iter().for_each(|&lane| registers.set(code.slots[n].reg, lane, pointer));
        }
        let steps = (4 + 2 * call.args.len()) * group.lanes.len() + 4 * group.at.calls.len();
        group.at.calls.push(std::mem::replace(&mut group.at.pc, routine.entry));
        self.schedule.ready.push(group);
        self.world.meter.charge(steps as u64)
    }

    fn save(&mut self, lanes: &[u16], routine: &Routine) -> Result<(), Stop> {
        let values = (lanes.len() * routine.registers.len()) as u64;
        self.world.meter.keep(8 * values)?;
        for &lane in lanes {
            let registers =
                routine.registers.clone().map(|reg| self.registers.get(reg as u32, lane));
            self.saved[usize::from(lane)].extend(registers);
        }
        self.world.meter.charge(4 * values)
    }

    fn leave(&mut self, mut group: Group, instr: &Instr) -> Result<(), Stop> {
        let Some(pc) = group.at.calls.pop() else {
            self.exits.note(&group.lanes, instr.c == 1);
            return Ok(());
        };
        let (call, registers) = (&self.code.instrs[pc as usize], self.registers);
        let routine = self.code.calls[call.c as usize].routine;
        let restored = match self.level(&group.at.calls, routine) {
            0 => 0..0,
            _ => self.code.routines[routine].registers.clone(),
        };
        for &lane in &group.lanes {
            let (result, saved) =
                (registers.get(instr.a, lane), &mut self.saved[usize::from(lane)]);
            for (reg, bits) in restored.clone().zip(saved.drain(saved.len() - restored.len()..)) {
                registers.set(reg as u32, lane, bits);
            }
            registers.set(call.d, lane, result);
        }
        self.world.meter.release(8 * (group.lanes.len() * restored.len()) as u64);
        let steps = 4 * group.lanes.len() as u64;
        group.at.pc = pc + 1;
        self.schedule.ready.push(group);
        self.world.meter.charge(steps)
    }

    /// Takes the killed lanes out of their group.
    fn bury(&mut self, group: &mut Group) {
        self.killed.sort_unstable();
        let dead = group.split_off(|lane| self.killed.binary_search(&lane).is_ok());
        self.exits.note(&dead.lanes, false);
        self.killed.clear();
    }
}
