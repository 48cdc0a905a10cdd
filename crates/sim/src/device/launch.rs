//! A launch from start to end: its arguments, CUDA's verdict on it, and its record.

use std::rc::Rc;

use whichthread_geometry::Dim3;
use whichthread_lang::ir::{Field, FunctionId, Type, TypeId, Types};

use super::block::RunningLaunch;
use super::usage::Usages;
use super::{Checkpoint, snapshot, steps};
use crate::code::{Code, Shape, holds_pointer};
use crate::costs::{Counter, LAUNCH_NANOSECONDS};
use crate::library::error;
use crate::lower::{Mode, lower};
use crate::memory::{Id, element_of, locate};
use crate::streams::Footprint;
use crate::world::{Stop, World};
use crate::{
    Argument, BufferUse, CallFault, Checkpoints, Launch, LaunchOutcome, Limit, OperationKind,
    Refusal,
};

/// The shared memory that a block may have without asking for more.
const SHARED_LIMIT: u64 = 48 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub kernel: FunctionId,
    pub grid: Dim3,
    pub block: Dim3,
    pub shared_bytes: u64,
    /// The `cudaStream_t`.
    pub stream: u64,
    /// As the host's registers hold them.
    pub args: Vec<u64>,
}

/// The kernels that have been lowered so far.
#[derive(Default)]
pub(crate) struct Kernels<'p> {
    lowered: Vec<(FunctionId, Mode, Rc<Code<'p>>)>,
}

impl<'p> Kernels<'p> {
    fn code(&mut self, world: &World<'p>, kernel: FunctionId) -> Rc<Code<'p>> {
        let observe = world.watcher.as_ref().is_some_and(|watcher| watcher.wants_probes());
        let mode = Mode { device: true, observe, check_range: world.snapshot_bytes > 0 };
        let known = self.lowered.iter().position(|it| (it.0, it.1) == (kernel, mode));
        let at = known.unwrap_or_else(|| {
            self.lowered.push((kernel, mode, Rc::new(lower(world.program, &[kernel], mode))));
            self.lowered.len() - 1
        });
        self.lowered[at].2.clone()
    }

    pub(crate) fn launch(
        &mut self,
        world: &mut World<'p>,
        mut request: Request,
    ) -> Result<(), Stop> {
        let (number, here, started) = (world.launches.len(), world.here, world.meter.clock());
        if number >= world.options.limits.launches as usize {
            return Err(Limit::Launches.into());
        }
        world.meter.progress.launches = number + 1;
        let checkpoint = Checkpoint::begin(world, &request);
        let code = self.code(world, request.kernel);
        if code.sites.len() >= u16::MAX.into() {
            return Err(Stop::Unsupported(
                "a kernel with more than 65,000 memory accesses in its text",
            ));
        }
        let mut launch = blank_record(world, &request);
        let mut usages = Usages::new(world, &code, &request);
        let mut copies = Vec::new();
        let elapsed = pass_arguments(world, &mut request, &mut launch, &mut usages, &mut copies)
            .and_then(|()| start(world, &code, &request, &mut launch, &mut usages));
        copies.into_iter().for_each(|id| world.memory.free(id, None));

        let (uses, touched): (_, Vec<_>) = usages.finish(world).into_iter().unzip();
        launch.uses = uses;
        launch.checkpoint = checkpoint.map(|it| it.complete(world, &code, &launch));
        world.meter.progress.blocks = None;
        world.launches.push(launch);
        let elapsed = elapsed?;
        world.here = here;
        world.end_launch_for_absent_lanes(number, &touched)?;
        hand_to_host(world, number, &touched)?;
        let ended = started + LAUNCH_NANOSECONDS + elapsed;
        world.meter.set_clock(ended);
        let ran = matches!(
            world.launches[number].outcome,
            LaunchOutcome::Finished | LaunchOutcome::Aborted(_)
        );
        if let Some(stream) = world.stream(request.stream).filter(|_| ran) {
            let queued = world.enqueue(OperationKind::Launch(number), stream, elapsed);
            for (id, footprint) in touched {
                world.leave_in_flight(&queued, id, footprint)?;
            }
        }
        // The simulator's own bookkeeping takes no simulated time.
        world.meter.set_clock(ended);
        if world.options.checkpoints == Checkpoints::Of(number) {
            Err(Stop::Watched)
        } else {
            Ok(())
        }
    }
}

fn blank_record(world: &World, request: &Request) -> Launch {
    Launch {
        kernel: request.kernel,
        name: world.program[request.kernel].name.clone(),
        span: world.here.span,
        grid: request.grid,
        block: request.block,
        shared_bytes: request.shared_bytes,
        arguments: Vec::new(),
        outcome: LaunchOutcome::Unfinished,
        uses: Vec::new(),
        idle_threads: 0,
        idle_blocks: 0,
        writing_threads: 0,
        most_writes: 0,
        returned_before: None,

        faulted: false,
        snapshot: None,
        costs: None,
        checkpoint: None,
    }
}

/// Records the arguments. Each struct is copied to where the device can read it, and `copies`
/// gets that allocation.
fn pass_arguments(
    world: &mut World,
    request: &mut Request,
    launch: &mut Launch,
    usages: &mut Usages,
    copies: &mut Vec<Id>,
) -> Result<(), Stop> {
    let types = &world.program.types;
    let params = world.program[request.kernel].params();
    for (n, (param, arg)) in params.iter().zip(&mut request.args).enumerate() {
        let (shape, size) = (Shape::of(types, param.ty), types.size(param.ty) as usize);
        let bytes = match shape {
            Shape::Aggregate => {
                let (id, offset) = locate(*arg, 0);
                let bytes = world.memory[id].contents.bytes[offset as usize..][..size].to_vec();
                let copy = world.memory.literal(&bytes)?;
                copies.push(copy);
                *arg = copy.pointer();
                bytes
            }
            _ => arg.to_le_bytes()[..size].to_vec(),
        };
        world.meter.charge_bytes(size as u64)?;
        for (offset, target) in pointers_in(types, param.ty) {
            let pointer = u64::from_le_bytes(std::array::from_fn(|n| bytes[offset as usize + n]));
            world.memory.name(pointer, &param.name, element_of(types, target), false);
            usages
                .draft
                .pointers
                .extend(world.memory.place(pointer).map(|place| (n, offset, place)));
            usages.pass(world, locate(pointer, 0).0, n)?;
        }
        launch.arguments.push(describe(world, param.name.clone(), param.ty, &bytes));
        usages.draft.arguments.push(bytes);
    }
    Ok(())
}

/// The value of type `ty` with which `bytes` start.
fn describe(world: &mut World, name: String, ty: TypeId, bytes: &[u8]) -> Argument {
    let types = &world.program.types;
    let shape = Shape::of(types, ty);
    let mut word = [0; 8];
    let size = word.len().min(bytes.len()).min(types.size(ty) as usize);
    if shape.scalar().is_signed() && !shape.scalar().is_float() && bytes[size - 1] >= 0x80 {
        word = [0xff; 8];
    }
    word[..size].copy_from_slice(&bytes[..size]);
    let member = |field: &Field| {
        describe(world, format!("{name}.{}", field.name), field.ty, &bytes[field.offset as usize..])
    };
    let members = types.fields(ty).iter().map(member).collect();
    Argument { name, value: world.memory.value(u64::from_le_bytes(word), shape), members }
}

/// The offset of each pointer in a value, with the type that it points to.
fn pointers_in(types: &Types, ty: TypeId) -> Vec<(u64, TypeId)> {
    let within =
        |ty, start: u64| pointers_in(types, ty).into_iter().map(move |(at, to)| (start + at, to));
    match &types[ty] {
        Type::Pointer(target) => vec![(0, *target)],
        Type::Array { element, length } if holds_pointer(types, ty) => {
            (0..*length).flat_map(|n| within(*element, n * types.size(*element))).collect()
        }
        _ => types.fields(ty).iter().flat_map(|field| within(field.ty, field.offset)).collect(),
    }
}

fn refusal(world: &World, request: &Request, static_shared: u64) -> Option<Refusal> {
    let (grid, block, kernel) = (request.grid, request.block, &world.program[request.kernel]);
    if let Err(rejection) = (whichthread_geometry::Launch { grid, block }).validate() {
        return Some(Refusal::Shape(rejection));
    }
    if let Some(most) = kernel.max_threads.filter(|&most| block.volume() > most.into()) {
        return Some(Refusal::LaunchBounds { most });
    }
    let allowance = world.runtime.shared_allowances.get(&kernel.address);
    let most = allowance.map_or(SHARED_LIMIT, |dynamic| static_shared.min(SHARED_LIMIT) + dynamic);
    let bytes = static_shared.saturating_add(request.shared_bytes);
    (bytes > most).then_some(Refusal::SharedMemory { bytes, most })
}

/// Runs a launch if CUDA would, and returns the simulated time that its threads took.
fn start<'p>(
    world: &mut World<'p>,
    code: &Code<'p>,
    request: &Request,
    launch: &mut Launch,
    usages: &mut Usages,
) -> Result<u64, Stop> {
    world.meter.charge(steps::LAUNCH)?;
    let static_shared = usages.lay_out_shared(world, code);
    if let Some(refusal) = refusal(world, request, static_shared) {
        launch.outcome = LaunchOutcome::Rejected(refusal);
        return world.runtime.answer(error::INVALID_VALUE).map(|_| 0);
    }
    if world.stream(request.stream).is_none() {
        launch.outcome = LaunchOutcome::Skipped;
        return world.fail(CallFault::DeadHandle).map(|_| 0);
    }
    if world.runtime.dead.is_some() {
        launch.outcome = LaunchOutcome::Skipped;
        return world.runtime.done().map(|_| 0);
    }
    usages.prepare_globals(world, code, request.shared_bytes);
    let printed = world.console.undelivered().len();
    let values = code.registers.len() as u64 * request.block.volume() as u64;
    world.meter.keep(8 * values)?;
    world.meter.charge(10 * code.registers.len() as u64 + values / 4)?;

    let counter = (world.options.costs || world.reads_time)
        .then(|| Counter::new(code, launch.shape(), usages.shared_layout(), world.options.costs));
    let mut run = RunningLaunch::new(world, code, launch, usages);
    run.counter = counter;
    let result = run.run_grid(request);
    let (fatal_error, counter) = (run.fatal_error, run.counter.take());
    let elapsed = run.waited + counter.as_ref().map_or(0, Counter::nanoseconds);
    run.slots.release(&mut run.world.memory);
    run.world.meter.release(8 * values + run.signal_bytes);
    run.launch.costs = counter.and_then(|counter| counter.finish(run.world, request.kernel));
    result?;

    world.runtime.dead = fatal_error;
    launch.outcome = fatal_error.map_or(LaunchOutcome::Finished, LaunchOutcome::Aborted);
    if fatal_error.is_none() {
        launch.snapshot = snapshot::complete(world, usages, printed);
    }
    Ok(elapsed)
}

/// Counts the launch's record against the limit, and follows the buffers that the host can reach.
fn hand_to_host(world: &mut World, number: usize, touched: &[(Id, Footprint)]) -> Result<(), Stop> {
    let Launch { arguments, uses, .. } = &world.launches[number];
    let parts = size_of_val(&arguments[..]) + size_of_val(&uses[..]);
    world.meter.keep(2 * (size_of::<Launch>() + parts) as u64)?;
    for (n, &(id, _)) in touched.iter().enumerate() {
        let BufferUse { defined_before, read, written, updated, several_writers, .. } =
            &world.launches[number].uses[n];
        let sets = [defined_before, read, written, updated, several_writers];
        let bytes = sets.iter().map(|set| size_of_val(set.runs()) as u64).sum();
        world.meter.keep(bytes)?;
        if world.memory[id].on_host() {
            world.open_view(id)?;
        }
    }
    Ok(())
}
