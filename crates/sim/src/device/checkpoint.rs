//! A launch frozen at its start, so that any of its blocks can be run again and watched.
//!
//! The simulator is deterministic, so a block that starts from the same memory does the same again.
//! The blocks before it are run first, unless it cannot have seen what they did.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use whichthread_lang::ir::{Intrinsic, Program};

use super::watch::{Names, Watcher};
use super::{Kernels, Request};
use crate::absent_lanes::AbsentLanes;
use crate::code::Code;
use crate::library::KernelSettings;
use crate::memory::{Contents, Memory, locate};
use crate::world::World;
use crate::{
    BlockTouches, BlockTrace, BufferId, Checkpoints, IndexSet, Launch, LaunchOutcome, Limits,
    Options, Place, Space,
};

/// A launch's memory before and after it, and all else that is needed to repeat it.
#[derive(Debug)]
pub struct Checkpoint {
    /// How many blocks started. Fewer than the grid has, if the launch died or was stopped.
    pub blocks_begun: u64,
    /// What the launch cost, in the unit of [`Limits::steps`].
    pub steps: u64,
    /// Whether no block can have seen what another did.
    pub has_independent_blocks: bool,
    request: Request,
    settings: KernelSettings,
    limits: Limits,
    /// A record is shared between threads, which memory cannot be.
    before: Mutex<Memory>,
    after: BTreeMap<BufferId, BufferBytes>,
    names: Names,
    /// Whether a block may wait for a later one.
    signals: bool,
}

/// What a buffer held at one moment.
#[derive(Clone, Debug)]
pub struct BufferBytes {
    bytes: Vec<u8>,
    written: IndexSet,
}

impl BufferBytes {
    fn of(contents: &Contents) -> Self {
        Self { bytes: contents.bytes.clone(), written: contents.defined(0..contents.bytes.len()) }
    }

    /// These bytes, unless they are outside it or the first of them was never written.
    pub fn get(&self, range: Range<usize>) -> Option<&[u8]> {
        self.bytes.get(range.clone()).filter(|_| self.written.contains(range.start as i64))
    }
}

impl Checkpoint {
    /// Begins one for the launch that is about to start, if the options ask for it.
    pub(super) fn begin(world: &mut World, request: &Request) -> Option<Self> {
        match world.options.checkpoints {
            Checkpoints::Of(launch) if launch == world.launches.len() => {}
            Checkpoints::Within(budget) if world.checkpoint_bytes < budget => {
                // The launch may write all that it can reach, which is then kept twice.
                world.checkpoint_bytes += 2 * world.memory.device_bytes();
                if world.checkpoint_bytes > budget {
                    return None;
                }
            }
            _ => return None,
        }
        Some(Self {
            blocks_begun: 0,
            steps: world.meter.steps(),
            has_independent_blocks: false,
            request: Request { stream: 0, ..request.clone() },
            settings: world.runtime.kernel_settings(),
            limits: world.options.limits,
            before: Mutex::new(world.memory.device_copy()),
            after: BTreeMap::new(),
            names: Names::new(),
            signals: false,
        })
    }

    /// Completes it once the launch has ended, in whatever way.
    pub(super) fn complete(mut self, world: &World, code: &Code, launch: &Launch) -> Arc<Self> {
        let memory = &world.memory;
        for (id, buffer) in memory.buffer_ids().filter(|&(id, _)| memory[id].space != Space::Local)
        {
            self.names.insert(id, (buffer, memory[id].label.element().size));
            let is_changed = launch
                .use_of(buffer)
                .is_some_and(|used| !(used.written.is_empty() && used.updated.is_empty()));
            if is_changed && !memory[id].is_shared() {
                self.after.insert(buffer, BufferBytes::of(&memory[id].contents));
            }
        }
        self.blocks_begun = match launch.outcome {
            LaunchOutcome::Finished => launch.grid.volume() as u64,
            _ => world.meter.progress.blocks.map_or(0, |(last, _)| last + 1),
        };
        if launch.outcome != LaunchOutcome::Unfinished {
            // Watched code takes more steps, and this launch is known to end.
            self.limits.steps = u64::MAX / 4;
        }
        self.steps = world.meter.steps() - self.steps;
        self.signals = code.signals;
        self.has_independent_blocks = has_independent_blocks(memory, code, launch);
        Arc::new(self)
    }

    /// What a buffer held when the launch began. A shared array has no such contents.
    pub fn before(&self, buffer: BufferId) -> Option<Cow<'_, BufferBytes>> {
        let (&id, _) = self.names.iter().find(|(_, (it, _))| *it == buffer)?;
        let memory = self.memory();
        let allocation = memory.live(id).ok().filter(|it| !it.is_shared())?;
        Some(Cow::Owned(BufferBytes::of(&allocation.contents)))
    }

    /// What it held when the launch ended.
    pub fn after(&self, buffer: BufferId) -> Option<Cow<'_, BufferBytes>> {
        self.after.get(&buffer).map(Cow::Borrowed).or_else(|| self.before(buffer))
    }

    /// Where a pointer in a trace points, if that is into a buffer.
    pub fn place(&self, pointer: u64) -> Option<Place> {
        let (id, offset) = locate(pointer, 0);
        Some(Place { buffer: self.names.get(&id)?.0, offset })
    }

    /// Records those of these blocks that ran, in launch order, until that has taken `budget` bytes.
    /// `program` is the one that made the launch.
    pub fn trace(&self, program: &Program, blocks: &[u64], budget: usize) -> Vec<BlockTrace> {
        let mut blocks: Vec<_> =
            blocks.iter().copied().filter(|&it| it < self.blocks_begun).collect();
        blocks.sort_unstable();
        blocks.dedup();
        let Some(&last) = blocks.last() else { return Vec::new() };
        let runs = match (self.has_independent_blocks, self.signals) {
            (true, _) => blocks.iter().map(|&block| block..block + 1).collect(),
            (false, false) => std::iter::once(0..last + 1).collect(),
            (false, true) => std::iter::once(0..self.blocks_begun).collect(),
        };
        let watcher = Watcher::recording(self.names.clone(), runs, &blocks, budget);
        let (watcher, has_ended) = self.rerun(program, watcher);
        watcher.into_traces(has_ended)
    }

    /// Runs the whole launch again to see which blocks touch an element, in the order that they do.
    /// The element may be out of bounds.
    pub fn find(&self, program: &Program, buffer: BufferId, index: i64) -> Vec<BlockTouches> {
        let watcher = Watcher::searching(self.names.clone(), 0..self.blocks_begun, buffer, index);
        self.rerun(program, watcher).0.into_touches()
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.before.lock().expect("it is only ever read")
    }

    /// Also says whether every block that was to run got to its end.
    fn rerun(&self, program: &Program, watcher: Watcher) -> (Watcher, bool) {
        let options = Options { limits: self.limits, detail_bytes: 0, ..Options::default() };
        let (mut absent_lanes, mut progress) = (AbsentLanes::default(), |_| {});
        let mut world = World::new(program, &options, &mut absent_lanes, &mut progress);
        world.memory = self.memory().device_copy();
        world.runtime.set_kernel_settings(self.settings.clone());
        world.watcher = Some(Box::new(watcher));
        let has_ended = Kernels::default().launch(&mut world, self.request.clone()).is_ok();
        (*world.watcher.expect("the watcher is always put back"), has_ended)
    }
}

/// A block that plainly reads what another wrote, with no signal between them, is in a race. So in
/// a launch with no fault only atomics, signals, the clock and the heap pass anything on.
fn has_independent_blocks(memory: &Memory, code: &Code, launch: &Launch) -> bool {
    let shares_state = code.signals
        || code.intrinsics().any(|(_, it, _)| matches!(it, Intrinsic::Clock | Intrinsic::Malloc));
    let mut global =
        launch.uses.iter().filter(|it| !memory.buffers[it.buffer.0 as usize].is_shared());
    !shares_state
        && global.all(|used| {
            used.updated.is_empty()
                && (!launch.faulted || used.read.intersection(&used.written).is_empty())
        })
}
