//! The library that device code calls.

use whichthread_lang::ir::Intrinsic;

use super::block::RunningLaunch;
use super::interpret::Next;
use crate::code::{Instr, Operand};
use crate::faults::Occurrence;
use crate::library::{self, Arg, Arguments, Stream, error};
use crate::memory::{Memory, locate};
use crate::world::Stop;
use crate::{Buffer, FaultKind, Space};

/// Simulated nanoseconds that pass whenever a kernel reads the clock, so that a delay loop ends.
const TICK: u64 = 1000;

impl RunningLaunch<'_, '_> {
    pub(super) fn intrinsic(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
        which: Intrinsic,
        args: &[Operand],
        result_used: bool,
    ) -> Result<Next, Stop> {
        match which {
            Intrinsic::SyncThreads | Intrinsic::SyncThreadsCount => return Ok(Next::AwaitBlock),
            Intrinsic::SyncWarp | Intrinsic::Ballot | Intrinsic::Shuffle(_) => {
                if !self.meet_at_once(lanes, instr, which, args)? {
                    return Ok(Next::AwaitWarp);
                }
            }
            Intrinsic::Atomic(atomic) => self.atomic(lanes, instr, atomic, args, result_used)?,
            Intrinsic::ActiveMask => self.active_mask(lanes, instr.d),
            Intrinsic::ThreadFence => self.order.fence(lanes, true),
            Intrinsic::BlockFence => self.order.fence(lanes, false),
            Intrinsic::Clock => {
                (self.world.simulated_time, self.usages.traits.order_dependent) = (true, true);
                self.waited += TICK;
                self.registers.set_uniform(instr.d, lanes, self.waited);
            }
            _ => {
                for &lane in lanes {
                    let result = self.call_for_lane(lane, instr, which, args)?;
                    self.registers.set(instr.d, lane, result);
                }
            }
        }
        Ok(Next::Advance)
    }

    fn call_for_lane(
        &mut self,
        lane: u16,
        instr: &Instr,
        which: Intrinsic,
        operands: &[Operand],
    ) -> Result<u64, Stop> {
        let arg = |operand: &Operand| Arg {
            bits: self.registers.get(operand.reg, lane),
            shape: operand.shape,
        };
        let args: Vec<Arg> = operands.iter().map(arg).collect();
        self.world.meter.charge(100)?;
        match which {
            Intrinsic::Printf => self.printf(lane, &args),
            Intrinsic::AssertFail => self.assert_fail(lane, &args).map(|()| 0),
            Intrinsic::Trap => {
                self.kill(lane, error::LAUNCH_FAILURE);
                self.report(lane, Occurrence::new(FaultKind::Trap, self.world.here.span))
                    .map(|()| 0)
            }
            Intrinsic::Malloc => {
                self.usages.traits.stored_pointers = true;
                self.world.meter.keep(2 * size_of::<Buffer>() as u64)?;
                Ok(self.world.allocate(args[0].bits, Space::Global)?.pointer())
            }
            Intrinsic::Free => match self.world.free(args[0].bits, &[Space::Global]) {
                Ok(()) => Ok(0),
                Err(fault) => {
                    let occurrence =
                        Occurrence::new(FaultKind::InvalidPointer(fault), self.world.here.span);
                    self.report(lane, occurrence).map(|()| 0)
                }
            },
            Intrinsic::Memcpy | Intrinsic::Memset => {
                self.move_bytes(lane, instr.site, which, operands, &args).map(|()| args[0].bits)
            }
            _ => Err(Stop::Unsupported("a host function in device code")),
        }
    }

    /// `memcpy` and `memset`, which go a word at a time where they can.
    fn move_bytes(
        &mut self,
        lane: u16,
        site: u16,
        which: Intrinsic,
        operands: &[Operand],
        args: &[Arg],
    ) -> Result<(), Stop> {
        let (to, second, size) = (args[0].bits, args[1].bits, args[2].bits);
        let align = |bits: u64| 1 << (bits | size | 4).trailing_zeros();
        match which {
            _ if size == 0 => Ok(()),
            Intrinsic::Memset => {
                self.fill(lane, site, operands[0].reg, second as u8, size, align(to))
            }
            _ => self.copy(
                &[lane],
                site,
                [operands[0].reg, operands[1].reg],
                size,
                align(to | second),
            ),
        }
    }

    fn printf(&mut self, lane: u16, args: &[Arg]) -> Result<u64, Stop> {
        self.activity.note_busy(&[lane]);
        self.usages.draft.note_printf(self.world.program, args);
        let mut arguments = Arguments::on_device(&args[1..]);
        // On a GPU, a dying kernel takes all its threads with it.
        if self.fatal_error.is_none() {
            let world = &mut *self.world;
            let mut strings = |pointer, most| Ok(string(&world.memory, lane, pointer, most));
            let template = strings(args[0].bits, usize::MAX)?;
            let text = library::format(
                &template,
                &mut arguments,
                &mut strings,
                world.options.limits.output,
            )?;
            world.meter.charge(library::print_steps(&text, args))?;
            world.console.print(Stream::Device, &text)?;
        }
        Ok(arguments.taken())
    }

    fn assert_fail(&mut self, lane: u16, args: &[Arg]) -> Result<(), Stop> {
        // A GPU has only so many threads under way when the first one fails.
        if self.exits.asserted || self.fatal_error.is_none() {
            let (b, t) = (self.block, self.launch.block.unflatten(lane.into()));
            let who =
                format!("block: [{},{},{}], thread: [{},{},{}] ", b.x, b.y, b.z, t.x, t.y, t.z);
            let mut strings = |pointer, most| Ok(string(&self.world.memory, lane, pointer, most));
            let message = library::assertion(args, &who, "`", &mut strings)?;
            self.world.console.print(Stream::Err, &message)?;
            self.exits.asserted = true;
        }
        self.kill(lane, error::ASSERT);
        self.report(lane, Occurrence::new(FaultKind::Assertion, self.world.here.span))
    }
}

/// The C string that a lane's pointer points to, or nothing if the pointer is bad.
fn string(memory: &Memory, lane: u16, pointer: u64, most: usize) -> Vec<u8> {
    let (id, offset) = locate(pointer, 0);
    let allocation = memory.live(id).ok().filter(|allocation| allocation.holds(offset, 0));
    allocation.map_or_else(Vec::new, |allocation| {
        let start = usize::from(lane) * allocation.stride;
        allocation.contents.string(start + offset as usize..start + allocation.size as usize, most)
    })
}
