//! The CUDA runtime's allocation, synchronisation and errors, as CUDA 13 on an H200 has them.

use super::{Answer, Arg};
use crate::memory::{Id, Source, locate};
use crate::world::World;
use crate::{Buffer, FaultKind, IndexSet, Space};

/// The values of `cudaError_t` that the simulator gives.
pub(crate) mod error {
    pub(crate) const SUCCESS: i32 = 0;
    pub(crate) const INVALID_VALUE: i32 = 1;
    pub(crate) const INVALID_DIRECTION: i32 = 21;
    pub(crate) const ILLEGAL_ADDRESS: i32 = 700;
    pub(crate) const ASSERT: i32 = 710;
    pub(crate) const MISALIGNED_ADDRESS: i32 = 716;
    pub(crate) const LAUNCH_FAILURE: i32 = 719;
}

#[derive(Debug, Default)]
pub(crate) struct Runtime {
    /// What `cudaGetLastError` will give. It clears even an error that other calls keep giving.
    pub last: i32,
    /// What a kernel died of. Nothing runs or is copied afterwards.
    pub dead: Option<i32>,
    /// Whether the host has synchronised since, and so learnt of it.
    noticed: bool,
    /// The allocations that hold results which the host has not waited for.
    in_flight: Vec<Id>,
}

impl Runtime {
    /// Ends a call with this error code.
    pub(crate) fn answer(&mut self, code: i32) -> Answer {
        if code != error::SUCCESS {
            self.last = code;
        }
        Ok(code as u64)
    }

    /// What every call now fails with, if anything.
    pub(crate) fn sticky(&self) -> i32 {
        self.dead.filter(|_| self.noticed).unwrap_or(error::SUCCESS)
    }
}

impl World<'_> {
    /// Waits for the device, and returns the sticky error.
    pub(crate) fn synchronize(&mut self) -> i32 {
        self.console.deliver();
        self.runtime.in_flight.drain(..).for_each(|id| self.memory[id].set_in_flight(None));
        self.runtime.noticed = self.runtime.dead.is_some();
        self.runtime.sticky()
    }

    /// Notes that a launch wrote elements which the host could touch before it synchronises.
    pub(crate) fn leave_in_flight(&mut self, id: Id, launch: usize, written: IndexSet) {
        let written = match self.memory[id].in_flight.take() {
            Some((_, earlier)) => earlier.union(&written),
            None => {
                self.runtime.in_flight.push(id);
                written
            }
        };
        self.memory[id].set_in_flight(Some((launch, written)));
    }
}

pub(super) fn synchronize(world: &mut World, _: &[Arg]) -> Answer {
    let code = world.synchronize();
    world.runtime.answer(code)
}

pub(super) fn allocate(world: &mut World, args: &[Arg], space: Space) -> Answer {
    let (out, size, code) = (args[0].bits, args[1].bits, world.runtime.sticky());
    if out == 0 {
        // `cudaMalloc((void**)p, …)`, with the `&` forgotten.
        world.host_fault(
            FaultKind::InvalidPointer(crate::PointerFault::Null),
            locate(0, 0).0,
            0,
            0,
        )?;
        return world.runtime.answer(error::INVALID_VALUE);
    }
    let mut pointer = 0;
    if size > 0 && code == error::SUCCESS {
        let id = world.allocate(size, space)?;
        world.memory.buffer(id);
        world.meter.keep(2 * size_of::<Buffer>() as u64)?;
        pointer = id.pointer();
    }
    world.host_write(out, &pointer.to_le_bytes())?;
    world.runtime.answer(code)
}

pub(super) fn free(world: &mut World, args: &[Arg], spaces: &[Space]) -> Answer {
    let mut code = world.synchronize();
    if code == error::SUCCESS
        && let Err(fault) = world.free(args[0].bits, spaces)
    {
        let (id, offset) = locate(args[0].bits, 0);
        world.host_fault(FaultKind::InvalidPointer(fault), id, offset, 0)?;
        code = error::INVALID_VALUE;
    }
    world.runtime.answer(code)
}

pub(super) fn is_symbol(world: &mut World, args: &[Arg]) -> Answer {
    let (id, offset) = locate(args[0].bits, 0);
    let on_device = |space| matches!(space, Space::Global | Space::Constant | Space::Managed);
    let is_variable =
        world.memory.get(id).is_some_and(|it| it.source == Source::Variable && on_device(it.space));
    Ok((is_variable && offset == 0).into())
}

pub(super) fn describe_device(world: &mut World, _: &[Arg]) -> Answer {
    world.simulated_device = true;
    Ok(0)
}
