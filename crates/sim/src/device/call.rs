//! Calls to device functions that were not inlined, and returns from them and from the kernel.

use super::block::RunningLaunch;
use super::schedule::Group;
use super::steps;
use crate::code::{Call, Instr, Reg, Routine};
use crate::faults::Occurrence;
use crate::library::error;
use crate::world::Stop;
use crate::{FaultKind, Limit};

impl RunningLaunch<'_, '_> {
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

    pub(super) fn call(&mut self, mut group: Group, instr: &Instr) -> Result<(), Stop> {
        if group.at.calls.len() >= self.world.options.limits.recursion as usize {
            return Err(Limit::Recursion.into());
        }
        let code = self.code;
        let call = &code.calls[instr.c as usize];
        let (routine, level) =
            (&code.routines[call.routine], self.level(&group.at.calls, call.routine));
        if level == 0 {
            for (&param, &arg) in routine.params.iter().zip(&call.args) {
                self.registers.copy(param, arg, &group.lanes);
            }
        } else if self.overflows_stack(&group, call.routine)? {
            self.bury(&mut group);
            return Ok(());
        } else {
            self.enter_again(&group.lanes, call, level)?;
        }
        let steps = call.args.len() * (4 + group.lanes.len() / 2) + 4 * group.at.calls.len();
        group.at.calls.push(std::mem::replace(&mut group.at.pc, routine.entry));
        self.schedule.ready.push(group);
        self.world.meter.charge(steps::GROUP + steps as u64)
    }

    /// Passes the arguments to a routine that has `level` calls in progress already.
    fn enter_again(&mut self, lanes: &[u16], call: &Call, level: usize) -> Result<(), Stop> {
        let (code, routine) = (self.code, &self.code.routines[call.routine]);
        self.save(lanes, routine)?;
        let mut args = Vec::new();
        for &lane in lanes {
            // The arguments may be among the registers that they are about to replace.
            args.extend(call.args.iter().map(|&arg| self.registers.get(arg, lane)));
            for (&param, bits) in routine.params.iter().zip(args.drain(..)) {
                self.registers.set(param, lane, bits);
            }
        }
        for n in routine.slots.clone() {
            let pointer = self.slots.pointer(&mut self.world.memory, n, level)?;
            self.registers.set_uniform(code.slots[n].reg, lanes, pointer);
        }
        Ok(())
    }

    fn save(&mut self, lanes: &[u16], routine: &Routine) -> Result<(), Stop> {
        let values = (lanes.len() * routine.registers.len()) as u64;
        self.world.meter.keep(8 * values)?;
        for &lane in lanes {
            let registers =
                routine.registers.clone().map(|reg| self.registers.get(reg as u32, lane));
            self.saved[usize::from(lane)].extend(registers);
        }
        self.world.meter.charge(10 * values)
    }

    pub(super) fn leave(&mut self, mut group: Group, instr: &Instr) -> Result<(), Stop> {
        let Some(pc) = group.at.calls.pop() else {
            self.exits.note(group.lanes, instr.c == 1);
            return Ok(());
        };
        let (code, call) = (self.code, &self.code.instrs[pc as usize]);
        let routine = code.calls[call.c as usize].routine;
        match self.level(&group.at.calls, routine) {
            0 => self.registers.copy(call.d, instr.a, &group.lanes),
            _ => self.restore(&group.lanes, &code.routines[routine], [call.d, instr.a]),
        }
        let steps = group.lanes.len() as u64 / 2;
        group.at.pc = pc + 1;
        self.schedule.ready.push(group);
        self.world.meter.charge(steps::GROUP + steps)
    }

    /// Undoes [`Self::save`], but for the result, which moves between two registers.
    fn restore(&mut self, lanes: &[u16], routine: &Routine, [to, from]: [Reg; 2]) {
        let restored = routine.registers.clone();
        for &lane in lanes {
            let (result, saved) =
                (self.registers.get(from, lane), &mut self.saved[usize::from(lane)]);
            for (reg, bits) in restored.clone().zip(saved.drain(saved.len() - restored.len()..)) {
                self.registers.set(reg as Reg, lane, bits);
            }
            self.registers.set(to, lane, result);
        }
        self.world.meter.release(8 * (lanes.len() * restored.len()) as u64);
    }
}
