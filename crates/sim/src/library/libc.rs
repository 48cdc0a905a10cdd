//! C's library, as glibc has it.

use super::stdio::{EOF, STDOUT};
use super::{Answer, Arg, Arguments, Rand, Stream, format};
use crate::faults::Occurrence;
use crate::memory::{Id, Label, Source, locate};
use crate::world::{Stop, World};
use crate::{Crash, FaultKind, PointerFault, Space};

/// The status that stands for `abort`.
const ABORTED: u64 = 134;

pub(super) fn srand(world: &mut World, args: &[Arg]) -> Answer {
    world.rand = Rand::new(args[0].bits as u32);
    world.meter.charge(1000).map(|()| 0)
}

pub(super) fn malloc(world: &mut World, args: &[Arg]) -> Answer {
    world.allocate(args[0].bits, Space::Host).map(Id::pointer)
}

pub(super) fn realloc(world: &mut World, args: &[Arg]) -> Answer {
    let old = world.memory.live(locate(args[0].bits, 0).0);
    let kept = old.map_or(0, |old| old.contents.bytes.len() as u64).min(args[1].bits);
    let moved = malloc(world, &args[1..])?;
    if kept > 0 {
        world.host_copy(moved, args[0].bits, kept)?;
    }
    free(world, args).map(|_| moved)
}

pub(super) fn parse_real(world: &mut World, args: &[Arg]) -> Answer {
    let text = world.host_string(args[0].bits, args[1].bits as usize)?;
    Ok(String::from_utf8_lossy(&text).parse().map_or(0, f64::to_bits))
}

pub(super) fn free(world: &mut World, args: &[Arg]) -> Answer {
    let (id, offset) = locate(args[0].bits, 0);
    match world.free(args[0].bits, &[Space::Host]) {
        Ok(()) => Ok(0),
        Err(fault) => {
            world.host_fault(FaultKind::InvalidPointer(fault), id, offset, 0)?;
            let mapped = world.memory.get(id).is_some_and(|allocation| allocation.on_host());
            Err(Stop::Crash(if mapped { Crash::Abort } else { Crash::Segfault }))
        }
    }
}

impl World<'_> {
    /// Allocates for the call being executed.
    pub(crate) fn allocate(&mut self, size: u64, space: Space) -> Result<Id, Stop> {
        let id =
            self.memory.allocate(size, 1, space, Source::Heap, Label::unnamed(self.here.span))?;
        self.meter.set_allocated(self.memory.used());
        self.meter.fit()?;
        self.meter.charge(150 + size / 256)?;
        Ok(id)
    }

    /// Frees for the call being executed, which is the right one for these spaces.
    pub(crate) fn free(&mut self, pointer: u64, spaces: &[Space]) -> Result<(), PointerFault> {
        let (id, offset) = locate(pointer, 0);
        match self.memory.live(id) {
            _ if pointer == 0 => Ok(()),
            Err(PointerFault::Freed) => Err(PointerFault::DoubleFree),
            Err(fault) => Err(fault),
            Ok(it)
                if offset != 0
                    || it.source != Source::Heap
                    || !spaces.contains(if it.registered { &Space::Host } else { &it.space }) =>
            {
                Err(PointerFault::WrongFree)
            }
            Ok(_) => {
                self.release(id);
                Ok(())
            }
        }
    }

    pub(super) fn release(&mut self, id: Id) {
        // Only the pages that were touched had to be found, and the system takes large ones back.
        let touched = self.memory[id].contents.touched_len() as u64;
        self.meter.add(if touched > 1 << 20 { touched / 2 } else { touched / 16 });
        self.transfers.close(&mut self.memory[id]);
        self.streams.forget(id);
        self.memory.free(id, Some(self.here.span));
        self.meter.set_allocated(self.memory.used());
    }
}

pub(super) fn memcpy(world: &mut World, args: &[Arg]) -> Answer {
    if args[2].bits > 0 {
        world.host_copy(args[0].bits, args[1].bits, args[2].bits)?;
    }
    Ok(args[0].bits)
}

pub(super) fn memset(world: &mut World, args: &[Arg]) -> Answer {
    if args[2].bits > 0 {
        world.host_fill(args[0].bits, args[1].bits as u8, args[2].bits)?;
    }
    Ok(args[0].bits)
}

/// `args` is the format and what follows it.
fn formatted(world: &mut World, args: &[Arg]) -> Result<Vec<u8>, Stop> {
    let (template, most) =
        (world.host_string(args[0].bits, usize::MAX)?, world.options.limits.output);
    let mut strings = |pointer, most| world.host_string(pointer, most);
    let text = format(&template, &mut Arguments::on_host(&args[1..]), &mut strings, most)?;
    world.meter.charge(super::print_steps(&text, args))?;
    Ok(text)
}

fn print(world: &mut World, stream: u64, args: &[Arg]) -> Answer {
    let text = formatted(world, args)?;
    Ok(if world.write_stream(stream, &text)? { text.len() as u64 } else { EOF })
}

pub(super) fn printf(world: &mut World, args: &[Arg]) -> Answer {
    print(world, STDOUT, args)
}

pub(super) fn fprintf(world: &mut World, args: &[Arg]) -> Answer {
    let stream = world.check_stream(args[0])?;
    print(world, stream, &args[1..])
}

pub(super) fn print_to(world: &mut World, buffer: Arg, capacity: u64, args: &[Arg]) -> Answer {
    let mut text = formatted(world, args)?;
    let len = text.len() as u64;
    if capacity > 0 {
        text.truncate(len.min(capacity - 1) as usize);
        text.push(0);
        world.host_write(buffer.bits, &text)?;
    }
    Ok(len)
}

pub(super) fn assert_fail(world: &mut World, args: &[Arg]) -> Answer {
    let mut strings = |pointer, most| world.host_string(pointer, most);
    let message = super::assertion(args, "", "'", &mut strings)?;
    world.console.print(Stream::Err, &message)?;
    world.report(Occurrence::new(FaultKind::Assertion, world.here.span))?;
    Err(Stop::Crash(Crash::Abort))
}

pub(super) fn unsupported(world: &mut World, args: &[Arg]) -> Answer {
    let what = world.host_string(args[0].bits, usize::MAX)?;
    Err(world.refuse(String::from_utf8_lossy(&what).into_owned()))
}

pub(super) fn exit(_: &mut World, args: &[Arg]) -> Answer {
    Err(if args[0].bits == ABORTED {
        Stop::Crash(Crash::Abort)
    } else {
        Stop::Exit(args[0].bits as i32)
    })
}

pub(super) fn clock(world: &mut World, _: &[Arg]) -> Answer {
    world.simulated_time = true;
    Ok(world.meter.clock())
}

pub(super) fn sleep(world: &mut World, args: &[Arg]) -> Answer {
    world.meter.set_clock(world.meter.clock().wrapping_add(args[0].bits));
    Ok(0)
}
