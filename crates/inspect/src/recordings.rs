//! Gets checkpoints and the traces of blocks, and keeps the latest, since a reader stays with one.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use whichthread_geometry::inspection::RecordedBlock;
use whichthread_sim::{BlockTrace, Checkpoint, Checkpoints, Options};

use crate::Inspector;

/// What is recorded at once, and what is kept: enough for a block of 1024 threads that each
/// multiply a row and a column of 1024.
const TRACE_BYTES: usize = 160 << 20;
const MOST_TRACES: usize = 1024;

#[derive(Default)]
pub(crate) struct Recordings {
    /// That of a launch which the run itself kept none for.
    checkpoint: Option<(usize, Arc<Checkpoint>)>,
    /// Each with its launch, the oldest first.
    traces: VecDeque<(usize, Rc<BlockTrace>)>,
    /// With its launch and its block.
    pub rounds: Option<(usize, u64, Rc<RecordedBlock>)>,
}

impl Inspector {
    pub(crate) fn checkpoint(&self, launch: usize) -> Option<Arc<Checkpoint>> {
        if let Some(kept) = &self.analysis.record.launches.get(launch)?.checkpoint {
            return Some(kept.clone());
        }
        let latest = &mut self.recordings.borrow_mut().checkpoint;
        if latest.as_ref().is_none_or(|(number, _)| *number != launch) {
            *latest = None;
            let options = Options { checkpoints: Checkpoints::Of(launch), ..self.again.clone() };
            let mut record = whichthread_sim::run(&self.analysis.program, &options).ok()?;
            *latest = Some((launch, record.launches.get_mut(launch)?.checkpoint.take()?));
        }
        latest.as_ref().map(|(_, checkpoint)| checkpoint.clone())
    }

    /// Those of these blocks that ran, in launch order.
    pub(crate) fn traces(&self, launch: usize, blocks: &[u64]) -> Vec<Rc<BlockTrace>> {
        let Some(checkpoint) = self.checkpoint(launch) else { return Vec::new() };
        let kept = &mut self.recordings.borrow_mut().traces;
        let known = kept
            .iter()
            .filter(|(number, trace)| *number == launch && blocks.contains(&trace.block));
        let mut traces: Vec<_> = known.map(|(_, trace)| trace.clone()).collect();
        let is_missing = |block: &u64| traces.iter().all(|trace| trace.block != *block);
        let missing: Vec<_> = blocks.iter().copied().filter(is_missing).collect();
        for trace in checkpoint.trace(&self.analysis.program, &missing, TRACE_BYTES) {
            let trace = Rc::new(trace);
            // One that shared the budget with others might have got further alone.
            if trace.is_complete || missing.len() == 1 {
                kept.push_back((launch, trace.clone()));
            }
            traces.push(trace);
        }
        let mut bytes: usize = kept.iter().map(|(_, trace)| trace.bytes).sum();
        while kept.len() > 1 && (bytes > TRACE_BYTES || kept.len() > MOST_TRACES) {
            bytes -= kept.pop_front().map_or(0, |(_, trace)| trace.bytes);
        }
        traces.sort_by_key(|trace| trace.block);
        traces
    }
}
