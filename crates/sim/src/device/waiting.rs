//! Blocks that spin until another block signals to them.
//!
//! Such a block is set aside, with all that it holds, and later blocks run. It comes back when
//! they have finished or are waiting too.

use super::activity::Activity;
use super::barrier::Exits;
use super::block::RunningLaunch;
use super::registers::Register;
use super::schedule::Schedule;
use super::usage::SharedState;
use crate::memory::{Contents, Id};
use crate::shadow::BlockOrder;
use crate::world::Stop;

/// An H200's multiprocessors, and the blocks and the threads that each holds at once.
const MULTIPROCESSORS: usize = 132;
const MOST_BLOCKS: usize = 32;
const MOST_THREADS: usize = 2048;

/// What a block has done since its looping lanes last took a turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub polled: bool,
    pub changed_memory: bool,
}

pub(super) struct WaitingBlock {
    number: u64,
    registers: Vec<Register>,
    locals: Vec<(Id, Contents)>,
    shared: SharedState,
    order: BlockOrder,
    schedule: Schedule,
    exits: Exits,
    activity: Activity,
    saved: Vec<Vec<u64>>,
    bytes: u64,
}

impl RunningLaunch<'_, '_> {
    /// Whether the block's last turn did nothing but look for a signal.
    pub(super) fn only_waited(&mut self) -> bool {
        let Turn { polled, changed_memory } = std::mem::take(&mut self.turn);
        polled && !changed_memory && !self.schedule.yielded.is_empty()
    }

    /// How many blocks a large GPU would have under way. One that waits for any beyond hangs.
    pub(super) fn most_resident(&self) -> usize {
        MULTIPROCESSORS * MOST_BLOCKS.min(MOST_THREADS / self.width())
    }

    pub(super) fn set_aside(&mut self, number: u64) -> Result<(), Stop> {
        // The log would mix this block's shared memory with the next one's.
        self.exchange = None;
        let (memory, width) = (&self.world.memory, self.width());
        let (registers, shared) = (self.registers.all.clone(), self.usages.shared_state(memory));
        let locals: Vec<_> = self.slots.ids().map(|id| (id, memory[id].contents.clone())).collect();
        let local_bytes: usize = locals.iter().map(|(_, contents)| contents.bytes.len()).sum();
        let bytes = (8 * width * registers.len() + local_bytes) as u64 + shared.bytes();
        self.waiting.push_back(WaitingBlock {
            number,
            registers,
            locals,
            shared,
            order: self.order.of_block(),
            schedule: std::mem::take(&mut self.schedule),
            exits: std::mem::take(&mut self.exits),
            activity: std::mem::replace(&mut self.activity, Activity::new(width)),
            saved: std::mem::replace(&mut self.saved, vec![Vec::new(); width]),
            bytes,
        });
        self.world.meter.keep(bytes)?;
        self.world.meter.charge_bytes(bytes)
    }

    /// Gives the waiting blocks their turns until at most `most` are left.
    pub(super) fn run_waiting(&mut self, most: usize) -> Result<(), Stop> {
        while self.waiting.len() > most
            && !self.out_of_time()
            && let Some(block) = self.waiting.pop_front()
        {
            self.registers.all = block.registers;
            for (id, contents) in block.locals {
                self.world.memory[id].contents = contents;
            }
            self.usages.restore_shared(&mut self.world.memory, block.shared);
            self.order.resume_block(block.order);
            (self.schedule, self.exits) = (block.schedule, block.exits);
            (self.activity, self.saved) = (block.activity, block.saved);
            self.block = self.launch.grid.unflatten(block.number);
            self.world.meter.release(block.bytes);
            self.run_block(block.number)?;
        }
        Ok(())
    }
}
