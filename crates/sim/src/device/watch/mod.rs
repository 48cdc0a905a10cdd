//! Watches a launch that is run again from its [`crate::Checkpoint`].
//!
//! The interpreter shows the watcher each instruction before it runs, and that is all: the watcher
//! changes nothing, and works out from the registers and the memory what is about to happen.

mod accesses;
mod lineage;
mod meetings;
mod movement;
mod recorder;

use std::collections::BTreeMap;
use std::ops::Range;

use recorder::Recorder;

use super::block::RunningLaunch;
use super::schedule::Group;
use crate::code::Instr;
use crate::memory::Id;
use crate::world::Stop;
use crate::{BlockTouches, BlockTrace, BufferId};

/// Each allocation's buffer in the first run's record, with the size of its elements.
pub(super) type Names = BTreeMap<Id, (BufferId, u64)>;

pub(crate) struct Watcher {
    names: Names,
    /// The blocks to run, ascending.
    pub(super) blocks: Vec<Range<u64>>,
    task: Task,
}

enum Task {
    Record { recorders: BTreeMap<u64, Recorder>, bytes_left: usize },
    Search { buffer: BufferId, index: i64, found: Vec<BlockTouches> },
}

/// An instruction that is about to run.
#[derive(Clone, Copy)]
struct Scene<'s, 'r, 'p> {
    launch: &'s RunningLaunch<'r, 'p>,
    names: &'s Names,
    group: &'s Group,
    instr: &'s Instr,
}

impl Watcher {
    pub(super) fn recording(
        names: Names,
        blocks: Vec<Range<u64>>,
        recorded: &[u64],
        bytes_left: usize,
    ) -> Self {
        let recorders = recorded.iter().map(|&block| (block, Recorder::default())).collect();
        Self { names, blocks, task: Task::Record { recorders, bytes_left } }
    }

    pub(super) fn searching(
        names: Names,
        blocks: Range<u64>,
        buffer: BufferId,
        index: i64,
    ) -> Self {
        Self {
            names,
            blocks: vec![blocks],
            task: Task::Search { buffer, index, found: Vec::new() },
        }
    }

    /// Whether the kernel's code must have its probes.
    pub(super) fn wants_probes(&self) -> bool {
        matches!(self.task, Task::Record { .. })
    }

    pub(super) fn into_traces(self, has_ended: bool) -> Vec<BlockTrace> {
        let Task::Record { recorders, .. } = self.task else { return Vec::new() };
        recorders.into_iter().map(|(block, it)| it.into_trace(block, has_ended)).collect()
    }

    pub(super) fn into_touches(self) -> Vec<BlockTouches> {
        let Task::Search { found, .. } = self.task else { return Vec::new() };
        found
    }

    fn see(&mut self, launch: &RunningLaunch, group: &Group, instr: &Instr) -> Result<(), Stop> {
        let scene = Scene { launch, names: &self.names, group, instr };
        let block = u64::from(launch.order.thread(0)) / launch.width() as u64;
        match &mut self.task {
            Task::Record { recorders, bytes_left } => {
                let Some(recorder) = recorders.get_mut(&block) else { return Ok(()) };
                let allowed = recorder.bytes() + *bytes_left;
                recorder.see(scene, *bytes_left).ok_or(Stop::Watched)?;
                *bytes_left = allowed.checked_sub(recorder.bytes()).ok_or(Stop::Watched)?;
            }
            Task::Search { buffer, index, found } => search(scene, block, *buffer, *index, found),
        }
        Ok(())
    }
}

fn search(scene: Scene, block: u64, buffer: BufferId, index: i64, found: &mut Vec<BlockTouches>) {
    for (lanes, movement) in scene.movements() {
        for access in movement.accesses() {
            let kind = scene.site(access).kind as usize;
            for &lane in lanes {
                let aim = scene.aim(access, lane);
                let Some((_, size)) = aim.buffer.filter(|&(it, _)| it == buffer) else { continue };
                let last_byte = aim.offset.saturating_add_unsigned(access.size - 1);
                let [first, last] = [aim.offset, last_byte].map(|at| at.div_euclid(size as i64));
                if !(first..=last).contains(&index) {
                    continue;
                }
                if found.last().is_none_or(|last| last.block != block) {
                    found.push(BlockTouches { block, counts: [0; 3], threads: [None; 3] });
                }
                let touches = found.last_mut().expect("one has just been added");
                touches.counts[kind] += 1;
                touches.threads[kind].get_or_insert(scene.launch.order.thread(lane).into());
            }
        }
    }
}

impl RunningLaunch<'_, '_> {
    /// Shows the watcher the instruction that a group is about to run.
    #[inline(never)]
    pub(super) fn watch(&mut self, group: &Group, instr: &Instr) -> Result<(), Stop> {
        let Some(mut watcher) = self.world.watcher.take() else { return Ok(()) };
        let result = watcher.see(self, group, instr);
        self.world.watcher = Some(watcher);
        result
    }
}
