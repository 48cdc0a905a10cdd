//! The CUDA runtime's allocation of memory.

use super::{Answer, Arg, error};
use crate::memory::{Id, Source, locate};
use crate::options::SURVEYED_BYTES;
use crate::streams::Footprint;
use crate::world::{Stop, World};
use crate::{AccessKind, Buffer, CallFault, FaultKind, OperationKind, PointerFault, Space};

/// No GPU has this many bytes. A smaller request that does not fit meets the simulator's own limit.
const BEYOND_ANY_GPU: u64 = 1 << 39;
/// What it takes to enter a buffer in the record.
const RECORDING_STEPS: u64 = 1000;

pub(super) fn allocate(world: &mut World, args: &[Arg], space: Space) -> Answer {
    allocate_in(world, args, space, None)
}

pub(super) fn allocate_async(world: &mut World, args: &[Arg]) -> Answer {
    world.with_stream(args[2].bits, |world, stream| {
        allocate_in(world, args, Space::Global, Some(stream))
    })
}

fn allocate_in(world: &mut World, args: &[Arg], space: Space, stream: Option<u32>) -> Answer {
    let (out, bytes) = (args[0].bits, args[1].bits);
    if out == 0 {
        // `cudaMalloc((void**)p, …)`, with the `&` forgotten.
        return bad_pointer(world, PointerFault::Null, out);
    }
    let mut pointer = 0;
    if (1..BEYOND_ANY_GPU).contains(&bytes) && world.runtime.sticky() == error::SUCCESS {
        let id = world
            .allocate(if world.options.skips(bytes) { SURVEYED_BYTES } else { bytes }, space)?;
        world.memory.buffer(id);
        world.meter.keep(2 * size_of::<Buffer>() as u64)?;
        world.meter.charge(RECORDING_STEPS)?;
        if let Some(stream) = stream {
            claim(world, OperationKind::Allocation, stream, id)?;
        }
        pointer = id.pointer();
    }
    world.host_write(out, &pointer.to_le_bytes())?;
    if bytes < BEYOND_ANY_GPU {
        world.runtime.done()
    } else {
        world.fail(CallFault::OutOfMemory { bytes })
    }
}

/// Queues an operation that needs a whole allocation to itself.
fn claim(world: &mut World, kind: OperationKind, stream: u32, id: Id) -> Result<(), Stop> {
    let queued = world.enqueue(kind, stream, 0);
    let all = 0..world.memory[id].size as i64;
    world.leave_in_flight(&queued, id, Footprint::of(AccessKind::Write, all.into()))
}

pub(super) fn free(world: &mut World, args: &[Arg], spaces: &[Space]) -> Answer {
    if args[0].bits != 0 {
        world.synchronize()?;
    }
    free_at_once(world, args[0].bits, spaces)
}

pub(super) fn free_async(world: &mut World, args: &[Arg]) -> Answer {
    world.with_stream(args[1].bits, |world, stream| {
        let id = locate(args[0].bits, 0).0;
        if world.memory.live(id).is_ok_and(|it| it.space == Space::Global) {
            claim(world, OperationKind::Free, stream, id)?;
        }
        free_at_once(world, args[0].bits, &[Space::Global, Space::Managed])
    })
}

fn free_at_once(world: &mut World, pointer: u64, spaces: &[Space]) -> Answer {
    if world.runtime.sticky() != error::SUCCESS {
        return world.runtime.done();
    }
    match world.free(pointer, spaces) {
        Ok(()) => world.runtime.done(),
        Err(PointerFault::Reset) => world.fail(CallFault::AlreadyReset),
        Err(fault) => bad_pointer(world, fault, pointer),
    }
}

fn bad_pointer(world: &mut World, fault: PointerFault, pointer: u64) -> Answer {
    let (id, offset) = locate(pointer, 0);
    world.host_fault(FaultKind::InvalidPointer(fault), id, offset, 0)?;
    world.runtime.answer(error::INVALID_VALUE)
}

/// Pins the whole allocation, even if only a part was named.
pub(super) fn register(world: &mut World, args: &[Arg]) -> Answer {
    let (id, offset) = locate(args[0].bits, 0);
    match world.memory.live(id) {
        Err(fault) => bad_pointer(world, fault, args[0].bits),
        Ok(it) if it.registered && offset == 0 => {
            world.fail(CallFault::Argument(error::ALREADY_REGISTERED))
        }
        Ok(it)
            if it.registered
                || it.space == Space::Host
                    && matches!(it.source, Source::Heap | Source::Variable) =>
        {
            (world.memory[id].space, world.memory[id].registered) = (Space::Pinned, true);
            world.runtime.done()
        }
        Ok(_) => world.fail(CallFault::Argument(error::INVALID_VALUE)),
    }
}

pub(super) fn unregister(world: &mut World, args: &[Arg]) -> Answer {
    let (id, offset) = locate(args[0].bits, 0);
    world.synchronize()?;
    if offset == 0 {
        if !world.memory.live(id).is_ok_and(|it| it.registered) {
            return world.fail(CallFault::Argument(error::NOT_REGISTERED));
        }
        (world.memory[id].space, world.memory[id].registered) = (Space::Host, false);
    }
    world.runtime.done()
}

pub(super) fn memory_type(world: &mut World, args: &[Arg]) -> Answer {
    Ok(match world.memory.live(locate(args[0].bits, 0).0).map(|it| it.space) {
        Ok(Space::Pinned) => 1,
        Ok(Space::Global | Space::Constant) => 2,
        Ok(Space::Managed) => 3,
        _ => 0,
    })
}
