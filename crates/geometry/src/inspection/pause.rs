//! A block stopped at one time, as a debugger shows it.

use serde::{Deserialize, Serialize};

use super::{Element, ElementSet, NumberGrid, Timeline};
use crate::SourceLine;

/// What the reader is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Watched {
    Array(u32),
    /// Those of the thread's warp.
    Shuffles,
}

/// Where to stop. Whatever is left open is chosen to show the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PausePoint {
    pub launch: usize,
    /// A thread, or the writer of an element that is not shared, takes its own block's place.
    pub block: u64,
    pub thread: Option<u64>,
    pub watched: Option<Watched>,
    /// Of the watched array.
    pub index: Option<i64>,
    pub time: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PausedBlock {
    pub block: u64,
    pub time: u32,
    /// `None` for a kernel with no array and no shuffle.
    pub watched: Option<Watched>,
    pub has_shuffles: bool,
    /// The barriers, or else the shuffles, that the reader steps between.
    pub stops: Vec<Stop>,
    /// The first of them that is not in the past.
    pub stop: usize,
    /// With the row that has just been made, and the row and column of the selected cell.
    pub timeline: Option<(Timeline, usize, Option<[usize; 2]>)>,
    /// The shared arrays at that stop, between what the thread read and wrote elsewhere.
    pub grids: Vec<NumberGrid>,
    /// What the selected element, or all that the thread has just written, came from.
    pub flows: Vec<Flow>,
    /// The element that `headline` is about.
    pub element: Option<Element>,
    /// What that element was computed from or, of shared arrays, what the thread has just read.
    pub lit: Vec<ElementSet>,
    pub headline: String,
    /// The sentences that go on from it.
    pub remarks: Vec<String>,
    /// What is wrong at this stop.
    pub warning: Option<String>,
    pub thread: ThreadState,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    /// `barrier 3 of 5`.
    pub label: String,
    pub time: u32,
    pub is_faulty: bool,
}

/// From an element that was read to one that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flow {
    pub from: Element,
    pub to: Element,
    pub races: bool,
}

/// A thread's variables at one time, and those of its warp.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadState {
    pub id: u64,
    /// What each line came to when the thread last ran it, in the present round of each loop.
    pub notes: Vec<(SourceLine, String)>,
    /// The line that it ran last.
    pub at: Option<SourceLine>,
    /// Those that it is in, or has run since the last stop, outermost first.
    pub loops: Vec<LoopRounds>,
    pub warp: u32,
    /// Each variable, then each condition, read and shuffle since the last stop.
    pub columns: Vec<String>,
    pub rows: Vec<WarpRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoopRounds {
    pub at: SourceLine,
    /// When each round ends.
    pub times: Vec<u32>,
    /// The present one, from 0.
    pub round: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WarpRow {
    pub thread: u64,
    /// Its `threadIdx`.
    pub name: String,
    /// One for each column, which is empty if this thread has not got there.
    pub values: Vec<String>,
}
