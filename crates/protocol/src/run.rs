//! Running a program.

use serde::{Deserialize, Serialize};
use whichthread_geometry::inspection::LaunchOutline;
use whichthread_geometry::{Size, SourceLine};

use crate::{ExerciseFile, Project, ProjectFile, Selection};

/// A project, and how to start it: by its `main`, unless there is an exercise or a form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    pub project: Project,
    /// The path of the file on show. Of several that have a `main`, it is the one that runs.
    pub shown: String,
    pub exercise: Option<(ExerciseFile, Size)>,
    pub form: Option<LaunchForm>,
}

/// How to start a kernel or a `solve` that has no `main`, as the reader typed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchForm {
    pub kernel: String,
    /// For a kernel, the grid, the block and the shared bytes. Then each argument.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelForm {
    pub kernel: String,
    /// Whether it is a practice site's host function, which makes its own launches.
    pub is_solve: bool,
    /// One for each of a [`LaunchForm`]'s values.
    pub fields: Vec<FormField>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormField {
    /// `const float* in`.
    pub label: String,
    /// What a typed value is remembered by, while the code around it changes: `*in`.
    pub key: String,
    pub suggested: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checked {
    pub error: Option<Note>,
    /// What can be started, if there is no `main`.
    pub forms: Vec<KernelForm>,
}

/// What a worker tells of a long job before its reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    Running {
        /// `launch 2, block 30 of 64`.
        stage: String,
        at: Option<SourceLine>,
        /// What the program has printed since the last report.
        printed: String,
    },
    /// It is about to grade this answer of a class, counted from 0.
    Grading { position: usize, count: usize },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub status: RunStatus,
    pub headline: String,
    pub notes: Vec<Note>,
    pub stdout: String,
    pub stderr: String,
    /// The exit status, and where the run differs from one on a GPU.
    pub remarks: Vec<String>,
    /// What a run with no faults does and does not show.
    pub scope: Option<String>,
    /// The files that the program wrote.
    pub written: Vec<ProjectFile>,
    pub launches: Vec<LaunchOutline>,
    /// Whether running it again takes only a moment.
    pub is_quick: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunStatus {
    #[default]
    Ok,
    Findings,
    CompileError,
    Unsupported,
    Limit,
}

impl RunStatus {
    /// As `whichthread run --json` has it.
    pub fn name(self) -> &'static str {
        ["ok", "findings", "compile-error", "unsupported", "limit"][self as usize]
    }
}

/// A finding, or a reason that the code did not run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub severity: Severity,
    /// A finding's symptom, or the kind of a diagnostic.
    pub kind: String,
    pub message: String,
    pub help: Option<String>,
    /// The main one first.
    pub places: Vec<Place>,
    /// Where to look in the run.
    pub selection: Option<Selection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// A piece of the code, and what happens there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub at: SourceLine,
    /// In its file, as an editor counts: in UTF-16 units, with one for each line's end.
    pub range: std::ops::Range<u32>,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    Thread(u64),
    Element {
        buffer: u32,
        index: i64,
        /// Whose copy, counted in launch order, if the buffer is a shared array.
        block: u64,
    },
}
