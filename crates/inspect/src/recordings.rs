//! Gets checkpoints and the traces of blocks, and keeps the latest, since a reader stays with one.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use whichthread_geometry::inspection::{Element, RecordedBlock, When};
use whichthread_sim::{BlockTouches, BlockTrace, BufferId, Checkpoint, Checkpoints, Options};

use crate::Inspector;
use crate::array::Survey;

/// What is recorded at once, and what is kept: enough for a block of 1024 threads that each
/// multiply a row and a column of 1024.
const TRACE_BYTES: usize = 160 << 20;
const MOST_TRACES: usize = 1024;

#[derive(Default)]
pub(crate) struct Recordings {
    /// That of a launch which the run itself kept none for.
    checkpoint: LastMade<usize, Option<Arc<Checkpoint>>>,
    /// Each with its launch, the oldest first.
    traces: RefCell<VecDeque<(usize, Rc<BlockTrace>)>>,
    /// With its launch and its block.
    pub rounds: LastMade<(usize, u64), RecordedBlock>,
    /// With its launch and its element.
    search: LastMade<(usize, Element), Vec<BlockTouches>>,
    /// Of an array before a launch and of one after it, each with its launch and its buffer.
    surveys: [LastMade<(usize, u32), Survey>; 2],
}

/// The last thing made of one kind, with what it was made for.
pub(crate) struct LastMade<Key, Made>(RefCell<Option<(Key, Rc<Made>)>>);

impl<Key, Made> Default for LastMade<Key, Made> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<Key: PartialEq, Made> LastMade<Key, Made> {
    pub(crate) fn get(&self, key: Key, make: impl FnOnce() -> Made) -> Rc<Made> {
        let kept = self.0.take().filter(|(known, _)| *known == key);
        let made = kept.map_or_else(|| Rc::new(make()), |(_, made)| made);
        self.0.replace(Some((key, made.clone())));
        made
    }
}

impl Recordings {
    pub(crate) fn survey(&self, when: When) -> &LastMade<(usize, u32), Survey> {
        &self.surveys[when as usize]
    }
}

impl Inspector {
    pub(crate) fn checkpoint(&self, launch: usize) -> Option<Arc<Checkpoint>> {
        if let Some(kept) = &self.analysis.record.launches.get(launch)?.checkpoint {
            return Some(kept.clone());
        }
        let run_up_to_it = || {
            let options = Options { checkpoints: Checkpoints::Of(launch), ..self.again.clone() };
            let mut record = whichthread_sim::run(&self.analysis.program, &options).ok()?;
            record.launches.get_mut(launch)?.checkpoint.take()
        };
        Option::clone(&self.recordings.checkpoint.get(launch, run_up_to_it))
    }

    /// The blocks that touch an element, which takes running the whole launch again.
    pub(crate) fn search(&self, launch: usize, element: Element) -> Option<Rc<Vec<BlockTouches>>> {
        let checkpoint = self.checkpoint(launch)?;
        let find =
            || checkpoint.find(&self.analysis.program, BufferId(element.buffer), element.index);
        Some(self.recordings.search.get((launch, element), find))
    }

    /// Those of these blocks that ran, in launch order.
    pub(crate) fn traces(&self, launch: usize, blocks: &[u64]) -> Vec<Rc<BlockTrace>> {
        let Some(checkpoint) = self.checkpoint(launch) else { return Vec::new() };
        let kept = &mut *self.recordings.traces.borrow_mut();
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
