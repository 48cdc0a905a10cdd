//! One fault: how it shows, what shows it, and why it happens.

use serde::{Deserialize, Serialize};
use whichthread_lang::Span;
use whichthread_sim::{BufferId, CallFault, Fault, FaultKind, IndexSet, Record};

use crate::{Cause, Evidence};

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub symptom: Symptom,
    pub severity: Severity,
    /// `None` unless the evidence settles it.
    pub cause: Option<Cause>,
    pub evidence: Evidence,
    pub span: Span,
    /// A position in the record's launches; `None` in host code.
    pub launch: Option<usize>,
    pub buffer: Option<BufferId>,
    /// The elements of that buffer that are involved.
    pub indices: IndexSet,
    /// The recorded faults that it accounts for, with the best example first. A gap has none.
    pub faults: Vec<Fault>,
}

impl Diagnosis {
    /// Whether it is an error or a warning.
    pub fn is_fault(&self) -> bool {
        self.severity != Severity::Note
    }

    /// Threads for an overrun in a kernel and for a barrier; otherwise elements, or occurrences.
    pub(crate) fn count(&self) -> Option<u64> {
        let threads = self.on_buffer().map(|fault| &fault.threads);
        match self.symptom {
            Symptom::OutOfBounds | Symptom::BarrierDivergence if self.launch.is_some() => {
                Some(threads.collect::<IndexSet>().len())
            }
            Symptom::InvalidPointer => Some(self.faults[0].count),
            _ if self.indices.is_empty() => self.faults.first().map(|fault| fault.count),
            _ => Some(self.indices.len()),
        }
    }

    /// Whether the run stopped looking while there could be more than [`Self::count`].
    pub(crate) fn is_partial(&self, record: &Record) -> bool {
        let is_all = |id| self.indices.len() == record.buffer(id).elements();
        self.on_buffer().any(|fault| fault.is_partial)
            && !(self.symptom == Symptom::Race && self.buffer.is_some_and(is_all))
    }

    pub(crate) fn new(symptom: Symptom, severity: Severity, evidence: Evidence, at: Span) -> Self {
        let (launch, buffer, indices, faults) = Default::default();
        let cause = evidence.cause();
        Diagnosis { symptom, severity, cause, evidence, span: at, launch, buffer, indices, faults }
    }

    /// Stands at the first of these faults, with the indices of all that are on its buffer.
    pub(crate) fn of_faults(faults: &[&Fault], severity: Severity, evidence: Evidence) -> Self {
        let &Fault { ref kind, span, launch, buffer, .. } = faults[0];
        let mut diagnosis = Diagnosis {
            launch,
            buffer,
            faults: faults.iter().copied().cloned().collect(),
            ..Diagnosis::new(Symptom::of(kind), severity, evidence, span)
        };
        diagnosis.indices = diagnosis.on_buffer().map(|fault| &fault.indices).collect();
        diagnosis
    }

    fn on_buffer(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().filter(|fault| fault.buffer == self.buffer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    LaunchRejected,
    FailedCall,
    InvalidPointer,
    BadCopy,
    Unwritten,
    Unread,
    OutOfBounds,
    BarrierDivergence,
    Race,
    UninitializedRead,
    Arithmetic,
    Assertion,
    WrongValues,
    Wasted,
}

impl Symptom {
    /// The symptom under which a recorded fault is reported.
    pub(crate) fn of(fault: &FaultKind) -> Self {
        match fault {
            FaultKind::OutOfBounds(_) | FaultKind::StackOverflow { .. } => Self::OutOfBounds,
            FaultKind::Race { .. }
            | FaultKind::Unsynchronized { .. }
            | FaultKind::FailedCall(CallFault::NotReady) => Self::Race,
            FaultKind::UninitializedRead(_)
            | FaultKind::UninitializedVariable { .. }
            | FaultKind::AbsentLane { .. } => Self::UninitializedRead,
            FaultKind::BarrierDivergence { .. } | FaultKind::WarpDivergence => {
                Self::BarrierDivergence
            }
            FaultKind::InvalidPointer(_) => Self::InvalidPointer,
            FaultKind::BadCopy(_)
            | FaultKind::FailedCall(
                CallFault::NotASymbol | CallFault::Pitch | CallFault::Direction,
            ) => Self::BadCopy,
            FaultKind::Arithmetic(_) => Self::Arithmetic,
            FaultKind::Assertion | FaultKind::Trap => Self::Assertion,
            FaultKind::FailedCall(_) => Self::FailedCall,
        }
    }

    /// As in JSON: `out-of-bounds`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LaunchRejected => "launch-rejected",
            Self::FailedCall => "failed-call",
            Self::InvalidPointer => "invalid-pointer",
            Self::BadCopy => "bad-copy",
            Self::Unwritten => "unwritten",
            Self::Unread => "unread",
            Self::OutOfBounds => "out-of-bounds",
            Self::BarrierDivergence => "barrier-divergence",
            Self::Race => "race",
            Self::UninitializedRead => "uninitialized-read",
            Self::Arithmetic => "arithmetic",
            Self::Assertion => "assertion",
            Self::WrongValues => "wrong-values",
            Self::Wasted => "wasted",
        }
    }
}

/// Sorts the most severe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Certainly wrong.
    Error,
    /// Probably wrong.
    Warning,
    /// Advice.
    Note,
}
