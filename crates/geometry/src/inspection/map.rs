//! What a launch did to the elements of one buffer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Cell, Launch, MapView, Mark};

/// What one launch did to one buffer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BufferMap {
    pub launch: Launch,
    pub elements: u64,
    /// What was done to it, in a sentence or two, with code between backticks.
    pub summary: String,
    /// For each mark in use, its runs of indices, ascending.
    pub marks: Vec<(Mark, Vec<Range<i64>>)>,
    /// The touched elements, ascending.
    pub stretches: Vec<Stretch>,
    /// Every element and every thread, where they are few enough to draw one by one.
    pub whole: Option<MapView>,
}

/// Neighbouring elements that were touched equally often, by evenly spaced threads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub indices: Range<u64>,
    pub reads: u32,
    /// Atomic updates count too.
    pub writes: u32,
    /// A writer of the first element, or failing that a reader.
    pub thread: u64,
    /// What to add to `thread` for each later element.
    pub step: i64,
}

impl Stretch {
    fn thread_of(&self, index: u64) -> u64 {
        let steps = (index - self.indices.start) as i64;
        self.thread.wrapping_add_signed(self.step.wrapping_mul(steps))
    }
}

impl BufferMap {
    /// The most threads to draw one by one: the largest block.
    pub const MOST_THREADS: u32 = Launch::MAX_THREADS_PER_BLOCK;

    /// Notes that `thread`, among others, touched the element after those noted so far.
    pub fn note(&mut self, index: u64, reads: u32, writes: u32, thread: u64) {
        let alike = |last: &&mut Stretch| {
            (last.indices.end, last.reads, last.writes) == (index, reads, writes)
        };
        if let Some(last) = self.stretches.last_mut().filter(alike) {
            if last.indices.start + 1 == index {
                last.step = thread.wrapping_sub(last.thread) as i64;
            }
            if last.thread_of(index) == thread {
                last.indices.end += 1;
                return;
            }
        }
        self.stretches.push(Stretch { indices: index..index + 1, reads, writes, thread, step: 0 });
    }

    pub fn marks_at(&self, index: i64) -> Vec<Mark> {
        let holds = |runs: &[Range<i64>]| {
            let at = runs.partition_point(|run| run.end <= index);
            runs.get(at).is_some_and(|run| run.start <= index)
        };
        self.marks.iter().filter(|(_, runs)| holds(runs)).map(|(mark, _)| *mark).collect()
    }

    /// An element with its counts and marks, and one of the threads that touched it.
    pub fn cell(&self, index: u64) -> Cell {
        let mut cell = Cell { index, marks: self.marks_at(index as i64), ..Cell::default() };
        let at = self.stretches.partition_point(|stretch| stretch.indices.end <= index);
        if let Some(stretch) = self.stretches.get(at).filter(|s| s.indices.start <= index) {
            (cell.reads, cell.writes) = (stretch.reads, stretch.writes);
            let sample = if cell.writes > 0 { &mut cell.writers } else { &mut cell.readers };
            sample.extend(self.launch.thread_with_id(stretch.thread_of(index)));
        }
        cell
    }
}
