//! What a launch costs, line by line, as the simulator counts it.

mod amounts;
mod comparison;
mod counts;
mod waste;
mod wording;

pub use amounts::{Amount, Unit};
pub use comparison::{Column, StandsFor};
pub use counts::Counts;
use serde::{Deserialize, Serialize};
pub use waste::Waste;
pub use wording::AS_WRITTEN;

use crate::hardware::Request;
use crate::{Dim3, SourceLine};

/// What one launch cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchCosts {
    pub kernel: String,
    pub grid: Dim3,
    pub block: Dim3,
    pub counts: Counts,
    /// How long a model says that it would take.
    pub nanoseconds: u64,
    /// `None` if no thread touched global or shared memory.
    pub busiest_thread: Option<BusiestThread>,
    /// The lines that ran, in the order of their files.
    pub lines: Vec<LineCosts>,
}

/// The first of the threads that made the most loads, stores and atomics, global and shared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BusiestThread {
    /// Its number in the launch.
    pub thread: u64,
    pub accesses: u64,
    /// The first of the lines where it made most of them.
    pub line: SourceLine,
    /// How many it made on each line.
    #[serde(default)]
    pub lines: Vec<(SourceLine, u64)>,
}

/// What one line cost in one launch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCosts {
    pub at: SourceLine,
    pub counts: Counts,
    /// The part of those that each of its loads, stores and atomics makes.
    pub accesses: Vec<Counts>,
    /// Of its accesses to global memory, the one that wastes most.
    pub global: Option<WarpAccess>,
    /// The same for shared memory.
    pub shared: Option<WarpAccess>,
}

/// One access in the source, with the warp that did worst at it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WarpAccess {
    /// As it is written: `in[y * n + x]`.
    pub expression: String,
    /// The requests that it made in the whole launch.
    pub requests: u64,
    /// Their sectors or passes.
    pub cost: u64,
    /// The fewest that would do.
    pub fewest: u64,
    /// The warp's block, counted in launch order.
    pub block: u64,
    /// Its number in the block.
    pub warp: u32,
    /// `None` if its lanes went to several arrays.
    pub array: Option<Array>,
    /// In global memory, addresses count from the array's start. In shared memory, from the block's.
    pub request: Request,
}

/// The array that a warp touched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Array {
    pub name: String,
    /// The address of its first element.
    pub start: u64,
    /// Its elements' type as C spells it, if they are numbers.
    pub element_type: Option<String>,
    pub element_bytes: u64,
    /// Elements in a row, where its type states it.
    pub row: Option<u64>,
}
