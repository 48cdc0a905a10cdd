//! The host's interpreter: one thread, one value to a register.

mod access;
mod entry;
mod exceptions;
mod results;

pub(crate) use entry::run;
use exceptions::Handler;
use results::Results;
pub(crate) use results::{Tag, Writers};
use whichthread_lang::ir::Intrinsic;

use crate::code::{Code, Extended, Instr, Lanes, Op, compute};
use crate::device::{Kernels, Request};
use crate::faults::Occurrence;
use crate::library::{self, Arg};
use crate::memory::{Slots, locate};
use crate::world::{Stop, World};
use crate::{ArithmeticFault, Crash, FaultKind, Limit, Space};

/// What one instruction costs.
const STEPS: u64 = 2;

struct Host<'c, 'p> {
    world: &'c mut World<'p>,
    code: &'c Code<'p>,
    kernels: Kernels<'p>,
    slots: Slots<'c>,
    /// Where each call in progress was made.
    frames: Vec<usize>,
    handlers: Vec<Handler>,
    /// For each routine, how many of its calls are in progress.
    active: Vec<usize>,
    /// The registers of the routines that have been entered again.
    saved: Vec<u64>,
    /// A call's arguments, on their way to its parameters.
    passing: Vec<Arg>,
    results: Results,
}

/// Applies an instruction once.
struct Once<'a> {
    registers: &'a mut [u64],
    instr: &'a Instr,
    fault: Option<ArithmeticFault>,
}

impl Lanes for Once<'_> {
    const DEVICE: bool = false;

    #[inline(always)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        self.map_checked(|a, b| (f(a, b), None));
    }

    #[inline(always)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> (u64, Option<ArithmeticFault>)) {
        let Instr { d, a, b, .. } = *self.instr;
        (self.registers[d as usize], self.fault) =
            f(self.registers[a as usize], self.registers[b as usize]);
    }

    #[inline(always)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        let c = self.registers[self.instr.c as usize];
        self.map(|a, b| f(a, b, c));
    }
}

impl<'c, 'p> Host<'c, 'p> {
    fn new(world: &'c mut World<'p>, code: &'c Code<'p>) -> Self {
        world.reads_time = crate::costs::reads_time(code);
        let slots = Slots::new(&code.slots, 1, Space::Host);
        let (kernels, frames, saved, passing) = Default::default();
        Self {
            world,
            code,
            kernels,
            slots,
            frames,
            handlers: Vec::new(),
            active: vec![0; code.routines.len()],
            saved,
            passing,
            results: Results::new(code),
        }
    }

    /// The registers as they start, each slot's address among them.
    fn registers(&mut self) -> Result<Vec<u64>, Stop> {
        let mut registers = self.code.registers.clone();
        for (n, slot) in self.code.slots.iter().enumerate() {
            if !slot.label.span.is_library() {
                self.world.here.span = slot.label.span;
            }
            registers[slot.reg as usize] = self.slots.pointer(&mut self.world.memory, n, 0)?;
        }
        Ok(registers)
    }

    /// Runs one of the entry points to its end.
    fn run(&mut self, registers: &mut [u64], routine: usize, args: &[u64]) -> Result<u64, Stop> {
        self.active[routine] += 1;
        let routine = &self.code.routines[routine];
        for (&param, &arg) in routine.params.iter().zip(args) {
            registers[param as usize] = arg;
        }
        let mut pc = routine.entry as usize;
        let mut result = self.interpret(registers, &mut pc);
        while result == Err(Stop::Unwinding) {
            pc = self.unwind(registers);
            result = self.interpret(registers, &mut pc);
        }
        self.world.observations.comparisons.extend(self.results.take_comparisons());
        // A launch that stopped has said where, more exactly.
        if result.is_err() && !self.world.stopped_in_launch() {
            self.locate(pc);
        }
        result
    }

    fn interpret(&mut self, registers: &mut [u64], stopped_at: &mut usize) -> Result<u64, Stop> {
        let (instrs, builtins) = (&self.code.instrs[..], &self.code.builtins[..]);
        // Steps are charged at each jump, for the straight run of instructions before it.
        let (mut pc, mut run_start) = (*stopped_at, *stopped_at);
        let stop = loop {
            let instr = &instrs[pc];
            let (a, b) = (registers[instr.a as usize], registers[instr.b as usize]);
            let jump_if = |taken: bool| Ok(taken.then_some(instr.c as usize));
            let next = match instr.op {
                Op::Jump => jump_if(true),
                Op::JumpEq => jump_if(a == b),
                Op::JumpNe => jump_if(a != b),
                Op::JumpLtS => jump_if((a as i64) < b as i64),
                Op::JumpLeS => jump_if(a as i64 <= b as i64),
                Op::JumpLtU => jump_if(a < b),
                Op::JumpLeU => jump_if(a <= b),
                Op::LoadI8 => self.load::<1>(registers, pc, instr, |bits| bits as i8 as u64),
                Op::LoadU8 => self.load::<1>(registers, pc, instr, |bits| bits),
                Op::LoadI16 => self.load::<2>(registers, pc, instr, |bits| bits as i16 as u64),
                Op::LoadU16 => self.load::<2>(registers, pc, instr, |bits| bits),
                Op::LoadI32 => self.load::<4>(registers, pc, instr, |bits| bits as i32 as u64),
                Op::LoadU32 => self.load::<4>(registers, pc, instr, |bits| bits),
                Op::Load64 => self.load::<8>(registers, pc, instr, |bits| bits),
                Op::Store8 => self.store::<1>(registers, pc, instr),
                Op::Store16 => self.store::<2>(registers, pc, instr),
                Op::Store32 => self.store::<4>(registers, pc, instr),
                Op::Store64 => self.store::<8>(registers, pc, instr),
                Op::Call => self.call(registers, pc, instr).map(Some),
                Op::Return => match self.frames.pop() {
                    Some(call) => Ok(Some(self.resume(registers, call, a))),
                    None => return Ok(a),
                },
                Op::Unless if a != 0 => Ok(None),
                Op::Unless | Op::Extended => self.extended(registers, pc, instr).map(|()| None),
                Op::Builtin => {
                    let builtin = builtins[instr.c as usize];
                    registers[instr.d as usize] = builtin.apply(a, b, false);
                    self.world.meter.charge(builtin.steps()).map(|()| None)
                }
                _ => {
                    let mut once = Once { registers, instr, fault: None };
                    compute(instr, builtins, &mut once);
                    once.fault.map_or(Ok(None), |fault| self.arithmetic(pc, fault).map(|()| None))
                }
            };
            if self.results.watches.reports(pc)
                && let Ok(next) = next
                && let Err(stop) = self.follow(pc, [a, b], registers, next)
            {
                break stop;
            }
            match next {
                Ok(None) => pc += 1,
                Ok(Some(target)) => {
                    if let Err(stop) = self.world.meter.charge((pc + 1 - run_start) as u64 * STEPS)
                    {
                        break stop;
                    }
                    if self.world.meter.wants_a_look() {
                        self.world.meter.foresee(self.code.endless_loop(target, registers));
                    }
                    (pc, run_start) = (target, target);
                }
                Err(stop) => break stop,
            }
        };
        *stopped_at = pc;
        Err(stop)
    }

    /// Says where execution is: at this instruction, or at the user's call that led to it.
    fn locate(&mut self, pc: usize) {
        let mut callers = std::iter::once(&pc).chain(self.frames.iter().rev());
        if let Some(&pc) = callers.find(|&&pc| !self.code.origins[pc].span.is_library()) {
            self.world.here = self.code.origins[pc];
        }
    }

    #[cold]
    fn arithmetic(&mut self, pc: usize, fault: ArithmeticFault) -> Result<(), Stop> {
        self.locate(pc);
        self.world.report(Occurrence::new(FaultKind::Arithmetic(fault), self.world.here.span))?;
        match fault {
            ArithmeticFault::DivisionByZero => Err(Stop::Crash(Crash::Arithmetic)),
            _ => Ok(()),
        }
    }

    /// Enters a routine, and returns where it starts.
    #[inline(never)]
    fn call(&mut self, registers: &mut [u64], pc: usize, instr: &Instr) -> Result<usize, Stop> {
        if self.frames.len() >= self.world.options.limits.recursion as usize {
            return Err(Limit::Recursion.into());
        }
        let call = &self.code.calls[instr.c as usize];
        let (routine, level) = (&self.code.routines[call.routine], self.active[call.routine]);
        let mark = self.saved.len();
        if level > 0 {
            self.saved.extend_from_slice(&registers[routine.registers.clone()]);
            self.world.meter.keep(8 * routine.registers.len() as u64)?;
        }
        // The arguments may be among the registers that they are about to replace.
        let args_at = self.saved.len();
        self.saved.extend(call.args.iter().map(|&arg| registers[arg as usize]));
        for (&param, arg) in routine.params.iter().zip(self.saved.drain(args_at..)) {
            registers[param as usize] = arg;
        }
        for n in routine.slots.clone().filter(|_| level > 0) {
            let pointer = self.slots.pointer(&mut self.world.memory, n, level)?;
            registers[self.code.slots[n].reg as usize] = pointer;
        }
        self.active[call.routine] += 1;
        self.frames.push(pc);
        self.world.meter.charge(12 + (args_at - mark) as u64 / 2)?;
        Ok(routine.entry as usize)
    }

    /// Hands a result to the call at `pc`, and returns where to go on.
    #[inline(never)]
    fn resume(&mut self, registers: &mut [u64], pc: usize, result: u64) -> usize {
        self.leave_routine(registers, pc);
        registers[self.code.instrs[pc].d as usize] = result;
        pc + 1
    }

    /// Ends the call at `pc`, and gives any earlier call of its routine its registers back.
    fn leave_routine(&mut self, registers: &mut [u64], pc: usize) {
        let routine = self.code.calls[self.code.instrs[pc].c as usize].routine;
        self.active[routine] -= 1;
        if self.active[routine] > 0 {
            let range = self.code.routines[routine].registers.clone();
            let from = self.saved.len() - range.len();
            self.world.meter.release(8 * range.len() as u64);
            registers[range].copy_from_slice(&self.saved[from..]);
            self.saved.truncate(from);
        }
    }

    #[inline(never)]
    fn extended(&mut self, registers: &mut [u64], pc: usize, instr: &Instr) -> Result<(), Stop> {
        self.locate(pc);
        let (a, b) = (registers[instr.a as usize], registers[instr.b as usize]);
        let world = &mut *self.world;
        world.meter.charge(20)?;
        match &self.code.extended[instr.c as usize] {
            Extended::Intrinsic {
                which: which @ (Intrinsic::EnterTry | Intrinsic::LeaveTry | Intrinsic::Unwind),
                args,
                ..
            } => {
                self.exception(
                    *which,
                    pc,
                    args.iter().any(|arg| registers[arg.reg as usize] != 0),
                )?;
                registers[instr.d as usize] = 0;
            }
            Extended::Intrinsic { which, args, .. } => {
                self.passing.clear();
                self.passing.extend(
                    args.iter()
                        .map(|arg| Arg { bits: registers[arg.reg as usize], shape: arg.shape }),
                );
                registers[instr.d as usize] = library::call(world, *which, &self.passing)?;
            }
            Extended::Launch { kernel, shared_bytes, stream, args } => {
                let request = Request {
                    kernel: *kernel,
                    grid: world.read_dim3(a)?,
                    block: world.read_dim3(b)?,
                    shared_bytes: registers[*shared_bytes as usize],
                    stream: registers[*stream as usize],
                    args: args.iter().map(|&arg| registers[arg as usize]).collect(),
                };
                self.kernels.launch(world, request)?;
            }
            Extended::Copy { size, .. } => world.host_copy(a, b, *size)?,
            Extended::Reset { defined } => {
                let slot = &mut world.memory[locate(a, 0).0];
                let all = 0..slot.contents.bytes.len();
                slot.contents.fill(all.clone(), 0, *defined);
                slot.deliveries.write(all.clone());
                world.meter.charge(all.len() as u64 / 16)?;
            }
            Extended::Unset { name, declared } => {
                let (name, declared) = ((*name).to_owned(), *declared);
                let kind = FaultKind::UninitializedVariable { name, declared };
                world.report(Occurrence::new(kind, world.here.span))?;
            }
            Extended::Name { name, element, firm } => world.memory.name(a, name, *element, *firm),
            Extended::Wrapped => world.observations.note_wrap(world.here.span, None, b),
            Extended::Observe { .. } | Extended::CheckRange { .. } => {}
        }
        Ok(())
    }
}
