//! Launches, and what each did to each buffer.

use std::sync::Arc;

use whichthread_geometry::costs::LaunchCosts;
use whichthread_geometry::{Dim3, Rejection};
use whichthread_lang::Span;
use whichthread_lang::ir::FunctionId;

use crate::shadow::Shadow;
use crate::{AccessKind, Actor, BufferId, Checkpoint, IndexSet, Snapshot, Value};

/// One `<<<>>>`.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The kernel.
    pub kernel: FunctionId,
    /// The kernel's name.
    pub name: String,
    /// The launch expression; for [`crate::Entry::Kernel`], the kernel's name.
    pub span: Span,
    /// Blocks in the grid.
    pub grid: Dim3,
    /// Threads in a block.
    pub block: Dim3,
    /// Dynamic shared memory asked for.
    pub shared_bytes: u64,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    /// Whether it ran.
    pub outcome: LaunchOutcome,
    /// Whether anything went wrong in it, even if [`crate::Record::faults`] had no room to say.
    pub faulted: bool,
    /// Each device buffer that it touched or was passed (even if it was rejected), then each
    /// shared array, as the first block used it.
    pub uses: Vec<BufferUse>,
    /// Threads that touched no global or shared memory and printed nothing.
    pub idle_threads: u64,
    /// Blocks with only idle threads.
    pub idle_blocks: u64,
    /// Threads that wrote to global memory, plainly or atomically.
    pub writing_threads: u64,
    /// The most such writes that any one thread made.
    pub most_writes: u64,
    /// A barrier that some threads never reached because they had executed `return`. CUDA allows
    /// that, so it is no fault.
    pub returned_before: Option<Span>,
    /// What a GPU needs to repeat it, if it finished and the budget allowed.
    pub snapshot: Option<Snapshot>,
    /// What it cost, if [`crate::Options::costs`] asked and it started.
    pub costs: Option<Arc<LaunchCosts>>,
    /// What is needed to watch its blocks, if [`crate::Options::checkpoints`] asked for that.
    pub checkpoint: Option<Arc<Checkpoint>>,
}

impl Launch {
    /// Its grid and its block.
    pub fn shape(&self) -> whichthread_geometry::Launch {
        whichthread_geometry::Launch { grid: self.grid, block: self.block }
    }

    /// What it did to a buffer.
    pub fn use_of(&self, buffer: BufferId) -> Option<&BufferUse> {
        self.uses.iter().find(|used| used.buffer == buffer)
    }
}

/// What a kernel's parameter was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The parameter's name.
    pub name: String,
    /// Its value.
    pub value: Value,
    /// For a struct, its fields in order, named as `m.width`.
    pub members: Vec<Argument>,
}

/// What became of a launch.
#[derive(Clone, Debug, PartialEq)]
pub enum LaunchOutcome {
    /// Every thread ran to its end.
    Finished,
    /// CUDA would not start it.
    Rejected(Refusal),
    /// It died, with this sticky error: 700 for an illegal address, 710 for an `assert`, 716 for
    /// a misaligned address, 719 for a trap. The other threads ran on, so as to count the faults.
    Aborted(i32),
    /// An earlier launch had died, or its stream does not exist, so this one never ran.
    Skipped,
    /// The run ended inside it.
    Unfinished,
}

/// Why CUDA would not start a launch.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// Its grid or block is not allowed.
    #[error("{0}")]
    Shape(Rejection),
    /// A block would need too much shared memory.
    #[error("a block has at most {most} bytes of shared memory, and this asks for {bytes}")]
    SharedMemory {
        /// Static and dynamic together.
        bytes: u64,
        /// The most allowed.
        most: u64,
    },
    /// Its blocks are larger than the kernel's `__launch_bounds__`.
    #[error("its `__launch_bounds__` allow at most {most} threads in a block")]
    LaunchBounds {
        /// The threads that those allow.
        most: u32,
    },
}

/// What one launch did within the bounds of one buffer.
#[derive(Clone, Debug)]
pub struct BufferUse {
    /// The buffer.
    pub buffer: BufferId,
    /// The first parameter that points into it, as a position in [`Launch::arguments`].
    pub parameter: Option<usize>,
    /// Elements that held a value beforehand: from a copy, a fill, the host or a launch.
    pub defined_before: IndexSet,
    /// Elements read by a plain access.
    pub read: IndexSet,
    /// Elements written by a plain access.
    pub written: IndexSet,
    /// Elements updated by an atomic.
    pub updated: IndexSet,
    /// Elements with a byte that more than one thread plainly wrote, in a race or not.
    pub several_writers: IndexSet,
    /// The expressions that touched it, in order of first use.
    pub sites: Vec<SiteUse>,
    pub(crate) detail: Option<Arc<Shadow>>,
}

impl BufferUse {
    /// Who touched an element. `None` if [`crate::Options::detail_bytes`] had run out, or the
    /// search for races was cut short.
    pub fn cell(&self, index: u64) -> Option<Cell> {
        self.detail.as_ref().map(|shadow| shadow.cell(index))
    }
}

/// What one expression did to one buffer, out of bounds or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteUse {
    /// The expression, such as `c[i]`.
    pub span: Span,
    /// What it did. `c[i] += x` has one entry for the read and one for the write.
    pub kind: AccessKind,
    /// How often.
    pub count: u64,
    /// The lowest index.
    pub lowest: i64,
    /// The highest index.
    pub highest: i64,
}

/// Who touched one element in one launch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Plain reads.
    pub reads: Touches,
    /// Plain writes.
    pub writes: Touches,
    /// Atomic updates.
    pub atomics: Touches,
}

/// One kind of access to one element.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Touches {
    /// How many. For a struct, those of its busiest member.
    pub count: u64,
    /// The thread if there was one, or two of them if there were more. [`Checkpoint::find`]
    /// counts them all.
    pub samples: Vec<Actor>,
}
