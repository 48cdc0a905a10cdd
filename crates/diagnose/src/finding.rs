//! One diagnosis, as it is reported.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use whichthread_geometry::Thread;
use whichthread_lang::{Label, Position, SourceMap, Span};
use whichthread_sim::BufferId;

use crate::{Cause, Severity, Symptom};

/// Its texts are plain, with code between backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub symptom: Symptom,
    pub severity: Severity,
    /// The mistake behind it, where the evidence settles that.
    pub cause: Option<Cause>,
    /// What happened, in one sentence.
    pub message: String,
    /// An instance of it, to show at [`Self::span`].
    pub label: String,
    /// Why it happens, and what to do.
    pub help: Option<String>,
    /// The launch, counted from 0; `None` in host code.
    pub launch: Option<usize>,
    /// Its path from where the run starts.
    #[serde(default)]
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub span: Span,
    /// Other places that take part.
    pub related: Vec<Label>,
    /// The buffer's name where it was allocated.
    pub buffer: Option<String>,
    pub buffer_id: Option<BufferId>,
    /// Threads for `out-of-bounds` in a kernel, `barrier-divergence` and `wasted`; otherwise
    /// elements, or occurrences where there is no buffer.
    pub count: Option<u64>,
    /// Whether the run stopped looking, so that the count and the indices may be too few.
    #[serde(default)]
    pub count_is_partial: bool,
    /// The lowest index involved.
    pub first_index: Option<i64>,
    /// The first 64 runs of the indices involved.
    pub indices: Vec<Range<i64>>,
    /// The threads that [`Self::label`] and [`Self::related`] name.
    pub threads: Vec<Thread>,
}

impl Finding {
    /// Whether it is an error or a warning.
    pub fn is_fault(&self) -> bool {
        self.severity != Severity::Note
    }

    /// Moves the span to where `place` says, drops related places that it would move, and works
    /// out the file, line and column.
    pub(crate) fn relocate(&mut self, sources: &SourceMap, place: &dyn Fn(Span) -> Span) {
        self.span = place(self.span);
        self.related.retain(|label| place(label.span) == label.span);
        self.file = sources.name(self.span.file).to_owned();
        Position { line: self.line, column: self.column } = sources.position(self.span);
    }
}
