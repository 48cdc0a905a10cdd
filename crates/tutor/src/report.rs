//! Everything that a run has to tell, as data.

use serde::{Deserialize, Serialize};
use whichthread_lang::{Diagnostic, DiagnosticKind};
use whichthread_model::check::Verdict;

use crate::{Finding, Fix};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub status: Status,
    pub stdout: String,
    pub stderr: String,
    /// The program's own exit status, if it ran to an end.
    pub exit_code: Option<i32>,
    /// Why it did not compile, or why the simulator stopped it.
    pub diagnostics: Vec<Diagnostic>,
    /// The most severe first.
    pub findings: Vec<Finding>,
    pub fix: Option<Fix>,
    pub replays: Vec<Replay>,
    /// Where the run differs from one on a GPU, such as made-up times.
    pub notices: Vec<String>,
    /// How many launches the program made, rejected ones included.
    pub launches: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It ran to an end, with no finding worse than a note.
    Ok,
    /// It ran to an end, with an error or a warning.
    Findings,
    CompileError,
    Unsupported,
    Limit,
}

impl From<DiagnosticKind> for Status {
    fn from(kind: DiagnosticKind) -> Self {
        match kind {
            DiagnosticKind::CompileError => Self::CompileError,
            DiagnosticKind::Unsupported => Self::Unsupported,
            DiagnosticKind::Limit => Self::Limit,
        }
    }
}

/// Whether a GPU agreed with the simulator about one launch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// Counted from 0, in the order that the program made them.
    pub launch: usize,
    pub verdict: Verdict,
    /// Why it was skipped, or what differed.
    pub reason: Option<String>,
}

/// The report on a file that never ran.
impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Report {
            status: diagnostic.kind.into(),
            stdout: String::new(),
            stderr: String::new(),
            exit_code: None,
            diagnostics: vec![diagnostic],
            findings: Vec::new(),
            fix: None,
            replays: Vec::new(),
            notices: Vec::new(),
            launches: 0,
        }
    }
}
