//! What a run leaves behind: facts, with no judgement and no wording.
//!
//! Throughout, a *thread* is a `u64` that numbers the threads of a launch:
//! `linear block index * threads per block + linear thread index`, each with `x` fastest.
//! An *index* counts a buffer's own [`Element`]s from its start.

mod buffer;
mod fault;
mod index_set;
mod launch;
mod observation;
mod snapshot;
mod trace;

use std::collections::BTreeMap;

pub use buffer::{Buffer, BufferId, Element, Place, Space, Transfer, TransferKind, Value};
pub use fault::{
    Absence, AccessKind, Actor, ArithmeticFault, CallFault, CopyFault, Fault, FaultKind, Operation,
    OperationKind, PointerFault, Side,
};
pub use index_set::IndexSet;
pub use launch::{Argument, BufferUse, Cell, Launch, LaunchOutcome, Refusal, SiteUse, Touches};
pub use observation::{
    Comparison, Exchange, Mismatch, Observations, Reference, SharedAccess, Test, Truncation, Wrap,
};
pub use snapshot::{Image, Snapshot};
pub(crate) use trace::Lineage;
pub use trace::{
    AccessEffect, BlockTouches, BlockTrace, Probe, Step, StepKind, Swap, TracedAccess, Visit,
};
use whichthread_lang::Span;

use crate::Limit;

/// Everything that one run did.
#[derive(Clone, Debug)]
pub struct Record {
    /// How the run ended. The rest of the record holds what happened until then.
    pub ending: Ending,
    /// What the program printed to standard output.
    pub stdout: String,
    /// What it printed to standard error.
    pub stderr: String,
    /// The files that it wrote, by path.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Every device allocation, and each other array that the record mentions.
    pub buffers: Vec<Buffer>,
    /// Copies and fills that involve device memory, in order.
    pub transfers: Vec<Transfer>,
    /// Launches in order, the rejected ones too.
    pub launches: Vec<Launch>,
    /// What went wrong, in order of first occurrence. A fault that recurs in launch after launch
    /// is listed for the first sixteen.
    pub faults: Vec<Fault>,
    /// What it showed of its values.
    pub observations: Observations,
    /// The expressions and statements of device code that some thread ran.
    pub reached: Vec<Span>,
    /// For each [`crate::Input::Buffer`] in order, the buffer and its bytes at the end.
    pub outputs: Vec<(BufferId, Vec<u8>)>,
    /// Whether the program read a clock or an event's time. Those times are made up.
    pub simulated_time: bool,
    /// Whether the program asked about the device. That device is made up.
    pub simulated_device: bool,
    /// Whether a kernel printed text that no later synchronisation delivered.
    pub lost_device_output: bool,
    /// The work done, in the unit of [`crate::Limits::steps`].
    pub steps: u64,
    /// If a launch was stopped early because it could not end within that limit, the least that
    /// the run would have taken.
    pub foreseen_steps: Option<u64>,
}

impl Record {
    /// The buffer with this id.
    pub fn buffer(&self, id: BufferId) -> &Buffer {
        &self.buffers[id.0 as usize]
    }

    /// The status that a shell would see, unless the simulator stopped the program.
    pub fn exit_code(&self) -> Option<i32> {
        match self.ending {
            Ending::Exited(code) => Some(code),
            Ending::Crashed { crash, .. } => Some(128 + crash.signal()),
            Ending::Limit { .. }
            | Ending::Endless { .. }
            | Ending::Unsupported { .. }
            | Ending::Watched => None,
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The entry point returned, or the program called `exit`. The status is from 0 to 255.
    Exited(i32),
    /// The host program died, as it would have on Linux.
    Crashed {
        /// Of what.
        crash: Crash,
        /// Where.
        span: Span,
    },
    /// The simulator stopped it.
    Limit {
        /// The limit that it reached.
        limit: Limit,
        /// What it was doing: for [`Limit::Steps`], usually a loop.
        span: Span,
    },
    /// It was in a loop that can never end, so it was stopped short of [`Limit::Steps`].
    Endless {
        /// The loop, or its condition.
        span: Span,
    },
    /// It did something that the simulator cannot do faithfully.
    Unsupported {
        /// What, as a noun phrase: "the printf conversion %n".
        what: String,
        /// Where.
        span: Span,
    },
    /// The launch that [`crate::Checkpoints::Of`] names is over, so the run went no further.
    Watched,
}

/// Why a host program died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// A bad pointer, which [`Record::faults`] describes.
    Segfault,
    /// An integer division by zero, which [`Record::faults`] describes.
    Arithmetic,
    /// `abort`, a failed `assert`, or a bad `free`.
    Abort,
}

impl Crash {
    fn signal(self) -> i32 {
        match self {
            Self::Abort => 6,
            Self::Arithmetic => 8,
            Self::Segfault => 11,
        }
    }
}
