//! The CUDA runtime's errors, limits and reset, as CUDA 13 on an H200 has them.

use std::collections::BTreeMap;

use whichthread_lang::ir::{self, GlobalId};

use super::streams::Handles;
use super::{Answer, Arg};
use crate::faults::Occurrence;
use crate::memory::{Id, Source, global_id, locate};
use crate::world::World;
use crate::{CallFault, FaultKind, PointerFault, Space};

/// The values of `cudaError_t` that the simulator gives.
pub(crate) mod error {
    pub(crate) const SUCCESS: i32 = 0;
    pub(crate) const INVALID_VALUE: i32 = 1;
    pub(crate) const OUT_OF_MEMORY: i32 = 2;
    pub(crate) const INVALID_PITCH: i32 = 12;
    pub(crate) const INVALID_SYMBOL: i32 = 13;
    pub(crate) const INVALID_DIRECTION: i32 = 21;
    pub(crate) const DEVICE_UNAVAILABLE: i32 = 46;
    pub(crate) const INVALID_DEVICE: i32 = 101;
    pub(crate) const INVALID_HANDLE: i32 = 400;
    pub(crate) const NOT_READY: i32 = 600;
    pub(crate) const ILLEGAL_ADDRESS: i32 = 700;
    pub(crate) const ASSERT: i32 = 710;
    pub(crate) const ALREADY_REGISTERED: i32 = 712;
    pub(crate) const NOT_REGISTERED: i32 = 713;
    pub(crate) const MISALIGNED_ADDRESS: i32 = 716;
    pub(crate) const LAUNCH_FAILURE: i32 = 719;
}

const DEFAULT_STACK: u64 = 1024;
/// The most shared memory that a kernel can ask for.
const MOST_SHARED: u64 = 227 << 10;

#[derive(Debug, Default)]
pub(crate) struct Runtime {
    /// What `cudaGetLastError` will give. It clears even an error that other calls keep giving.
    pub last: i32,
    /// What a kernel died of. Nothing runs or is copied afterwards.
    pub dead: Option<i32>,
    /// Whether the host has synchronised since, and so learnt of it.
    noticed: bool,
    pub(super) handles: Handles,
    stack_bytes: Option<u64>,
    /// The dynamic shared memory that a kernel has been allowed, by the kernel's address.
    pub shared_allowances: BTreeMap<u64, u64>,
    /// The device's variables as they started, in a program that may reset them.
    initial_variables: Vec<(Id, Vec<u8>)>,
}

/// What the host has set that changes how a kernel runs.
#[derive(Clone, Debug)]
pub(crate) struct KernelSettings {
    stack_bytes: Option<u64>,
    shared_allowances: BTreeMap<u64, u64>,
}

impl Runtime {
    pub(crate) fn kernel_settings(&self) -> KernelSettings {
        KernelSettings {
            stack_bytes: self.stack_bytes,
            shared_allowances: self.shared_allowances.clone(),
        }
    }

    pub(crate) fn set_kernel_settings(&mut self, settings: KernelSettings) {
        (self.stack_bytes, self.shared_allowances) =
            (settings.stack_bytes, settings.shared_allowances);
    }

    /// Ends a call with this error code.
    pub(crate) fn answer(&mut self, code: i32) -> Answer {
        if code != error::SUCCESS && code != error::NOT_READY {
            self.last = code;
        }
        Ok(code as u64)
    }

    /// Ends a call that had no fault of its own.
    pub(crate) fn done(&mut self) -> Answer {
        self.answer(self.sticky())
    }

    /// What every call now fails with, if anything.
    pub(crate) fn sticky(&self) -> i32 {
        self.dead.filter(|_| self.noticed).unwrap_or(error::SUCCESS)
    }

    pub(crate) fn notice(&mut self) {
        self.noticed = self.dead.is_some();
    }

    pub(crate) fn stack_bytes(&self) -> u64 {
        self.stack_bytes.unwrap_or(DEFAULT_STACK)
    }
}

impl World<'_> {
    /// Ends a call that failed. Once a kernel has died, that is the reason for every failure.
    pub(crate) fn fail(&mut self, fault: CallFault) -> Answer {
        if self.runtime.sticky() != error::SUCCESS {
            return self.runtime.done();
        }
        self.report(Occurrence::new(FaultKind::FailedCall(fault), self.here.span))?;
        self.runtime.answer(match fault {
            CallFault::OutOfMemory { .. } => error::OUT_OF_MEMORY,
            CallFault::NotASymbol => error::INVALID_SYMBOL,
            CallFault::Pitch => error::INVALID_PITCH,
            CallFault::Direction => error::INVALID_DIRECTION,
            CallFault::NoSuchDevice => error::INVALID_DEVICE,
            CallFault::DeadHandle | CallFault::Untimed => error::INVALID_HANDLE,
            CallFault::NotReady => error::NOT_READY,
            CallFault::AlreadyReset => error::INVALID_VALUE,
            CallFault::Argument(code) => code,
        })
    }

    /// Remembers the device's variables, for a reset to put back.
    pub(crate) fn keep_initial_variables(&mut self) {
        let on_device = |&global: &GlobalId| {
            matches!(self.program[global].space, ir::Space::Device | ir::Space::Constant)
        };
        let globals = (0..self.program.globals.len() as u32).map(GlobalId).filter(on_device);
        let ids = globals.map(|global| global_id(self.program, global));
        self.runtime.initial_variables =
            ids.map(|id| (id, self.memory[id].contents.bytes.clone())).collect();
    }
}

/// Ends a call that is written in the library's own headers.
pub(super) fn answer(world: &mut World, args: &[Arg]) -> Answer {
    let fault = match args[0].bits as i32 {
        error::SUCCESS => return world.runtime.done(),
        error::INVALID_SYMBOL => CallFault::NotASymbol,
        error::INVALID_PITCH => CallFault::Pitch,
        error::INVALID_DIRECTION => CallFault::Direction,
        error::INVALID_DEVICE => CallFault::NoSuchDevice,
        code => CallFault::Argument(code),
    };
    world.fail(fault)
}

pub(super) fn synchronize(world: &mut World, _: &[Arg]) -> Answer {
    world.synchronize()?;
    world.runtime.done()
}

pub(super) fn reset(world: &mut World, _: &[Arg]) -> Answer {
    world.synchronize()?;
    for id in world.memory.ids() {
        let Ok(allocation) = world.memory.live(id) else { continue };
        if allocation.registered {
            (world.memory[id].space, world.memory[id].registered) = (Space::Host, false);
        } else if allocation.source == Source::Heap && allocation.space != Space::Host {
            world.release(id);
            world.memory[id].freed = Some(PointerFault::Reset);
        }
    }
    let runtime = &mut world.runtime;
    for (id, bytes) in &runtime.initial_variables {
        world.memory[*id].contents.write(0, bytes);
        world.meter.charge_bytes(bytes.len() as u64)?;
    }
    runtime.handles.reset();
    runtime.shared_allowances.clear();
    // A process never gets back a device on which a kernel has died.
    (runtime.stack_bytes, runtime.dead) = (None, runtime.dead.and(Some(error::DEVICE_UNAVAILABLE)));
    world.meter.charge(4 * world.memory.ids().len() as u64).map(|()| 0)
}

pub(super) fn symbol_address(world: &mut World, args: &[Arg]) -> Answer {
    let (id, offset) = locate(args[0].bits, 0);
    let on_device = |space| matches!(space, Space::Global | Space::Constant | Space::Managed);
    let variable = world.memory.get(id).and_then(|allocation| match allocation.source {
        Source::StandIn(variable) => Some(variable),
        Source::Variable => on_device(allocation.space).then_some(id),
        Source::Heap | Source::Literal => None,
    });
    Ok(variable.filter(|_| offset == 0).map_or(0, Id::pointer))
}

pub(super) fn set_stack_size(world: &mut World, args: &[Arg]) -> Answer {
    world.runtime.stack_bytes = Some(args[0].bits);
    synchronize(world, &[])
}

pub(super) fn allow_shared(world: &mut World, args: &[Arg]) -> Answer {
    if args[1].bits > MOST_SHARED {
        return world.fail(CallFault::Argument(error::INVALID_VALUE));
    }
    world.runtime.shared_allowances.insert(args[0].bits, args[1].bits);
    world.runtime.done()
}

pub(super) fn describe_device(world: &mut World, _: &[Arg]) -> Answer {
    world.simulated_device = true;
    Ok(0)
}
