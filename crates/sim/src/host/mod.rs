//! The host's interpreter: one thread, one value to a register.

mod access;
mod entry;
mod exceptions;
mod loops;
mod once;
mod results;
mod sprint;

pub(crate) use entry::run;
use exceptions::Handler;
use loops::Loops;
use once::Once;
use results::Results;
pub(crate) use results::{Tag, Writers};
use whichthread_lang::ir::Intrinsic;

use crate::code::{Code, Condition, Extended, Instr, Op};
use crate::device::{Kernels, Request};
use crate::faults::Occurrence;
use crate::library::{self, Arg};
use crate::memory::{Slots, locate};
use crate::world::{Stop, World};
use crate::{ArithmeticFault, Crash, FaultKind, Limit, Space};

/// What an instruction costs in a sprint, outside one, and on top of that if it is watched.
const STEPS: u64 = 3;
const SLOW_STEPS: u64 = 12;
const WATCHED_STEPS: u64 = 25;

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
    loops: Loops,
    /// For each instruction, the address that it last used in a sprint.
    last_addresses: Vec<u64>,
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
            loops: Loops::new(code),
            last_addresses: vec![0; code.instrs.len()],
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

    fn interpret(&mut self, registers: &mut [u64], pc: &mut usize) -> Result<u64, Stop> {
        loop {
            let steps;
            (*pc, steps) = self.sprint(registers, *pc);
            self.world.meter.charge(steps + SLOW_STEPS)?;
            let instr = &self.code.instrs[*pc];
            if instr.op == Op::Return && self.frames.is_empty() {
                return Ok(registers[instr.a as usize]);
            }
            let next = self.step(registers, *pc, instr)?;
            if next <= *pc && instr.op.is_jump() {
                if self.world.meter.wants_a_look() {
                    self.world.meter.report_loop(self.code.origins[*pc].span);
                    self.world.meter.foresee(self.code.endless_loop(next, registers));
                }
                if !self.loops.waits(next) {
                    self.run_in_lanes(next, registers)?;
                }
            }
            *pc = next;
        }
    }

    /// Runs any instruction, and returns which comes next.
    fn step(&mut self, registers: &mut [u64], pc: usize, instr: &Instr) -> Result<usize, Stop> {
        let (a, b) = (registers[instr.a as usize], registers[instr.b as usize]);
        let mut next = pc + 1;
        match instr.op {
            op if op.is_jump() => {
                if op == Op::Jump || Condition::of(op).holds(a, b) {
                    next = instr.c as usize;
                }
            }
            op if op.is_store() => self.store(pc, instr, [a, b], registers[instr.d as usize])?,
            op if op.is_load() => registers[instr.d as usize] = self.load(pc, instr, [a, b])?,
            Op::Call => next = self.call(registers, pc, instr)?,
            Op::Return => next = self.resume(registers, a),
            Op::Unless if a != 0 => {}
            Op::Unless | Op::Extended => self.extended(registers, pc, instr)?,
            op => {
                let c = registers[instr.third() as usize];
                let once = Once::apply((op, instr.c), [a, b, c], &self.code.builtins);
                registers[instr.d as usize] = once.bits;
                if op == Op::Builtin {
                    self.world.meter.charge(self.code.builtins[instr.c as usize].steps())?;
                }
                once.fault.map_or(Ok(()), |fault| self.arithmetic(pc, fault))?;
            }
        }
        if self.results.watches.reports(pc) {
            self.follow(pc, [a, b], registers, next)?;
            self.world.meter.charge(WATCHED_STEPS)?;
        }
        Ok(next)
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

    /// Hands a result to the latest call, and returns where to go on.
    fn resume(&mut self, registers: &mut [u64], result: u64) -> usize {
        let pc = self.frames.pop().expect("an entry point's return ends the run");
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
