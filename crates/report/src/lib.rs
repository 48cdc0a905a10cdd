//! Everything that a run has to tell, as data, for the page and the companion alike.
//!
//! [`run`] gives a [`Report`]. To show findings while the search for a fix goes on, take its steps
//! apart:
//!
//! ```
//! use whichthread_diagnose::{Analysis, Options, Symptom};
//! use whichthread_repair::{Budget, Oracle, search};
//! use whichthread_report::Report;
//!
//! let source = "
//!     __global__ void fill(int* out, int n) { out[threadIdx.x] = 1; }
//!     int main() { int* out; cudaMalloc(&out, 8 * sizeof(int)); fill<<<1, 10>>>(out, 8); }";
//! let options = Options::default();
//! let analysis = Analysis::of(source, &options, &mut |_| {}).unwrap();
//! assert_eq!(analysis.findings[0].symptom, Symptom::OutOfBounds);
//! let repair = search(&analysis, &options, Budget::default(), Oracle::CleanRun, &mut |_| {});
//! assert!(Report::of(&analysis, repair).fix.is_some());
//! ```

use serde::{Deserialize, Serialize};
use whichthread_checks::Verdict;
use whichthread_diagnose::{Analysis, Finding, Options, OwnCheck};
use whichthread_lang::{Diagnostic, DiagnosticKind, SourceMap};
use whichthread_repair::{Budget, Fix, Oracle, Repair, SizeTrial, search};
use whichthread_sim::Record;

/// Runs a program, looks for a fix if it has a fault, and reports.
pub fn run(
    sources: impl Into<SourceMap>,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Report {
    match Analysis::of(sources, options, &mut |now| progress(Progress::Running(now))) {
        Ok(analysis) => {
            let mut fixing = |tried| progress(Progress::Fixing { tried });
            let repair =
                search(&analysis, options, Budget::default(), Oracle::CleanRun, &mut fixing);
            Report::of(&analysis, repair)
        }
        Err(diagnostic) => (*diagnostic).into(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The program itself is running.
    Running(whichthread_sim::Progress),
    /// The search for a fix has begun this many candidates.
    Fixing { tried: u32 },
}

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
    /// Where there is no fix: edits that each remove the fault, and compute different results.
    #[serde(default)]
    pub alternatives: Vec<Fix>,
    /// Runs at other sizes, if they were asked for.
    pub sizes: Option<Vec<SizeTrial>>,
    pub replays: Vec<Replay>,
    /// Where the run differs from one on a GPU, such as made-up times.
    pub notices: Vec<String>,
    /// How many launches the program made, rejected ones included.
    pub launches: usize,
    /// What came of the program's own check of its results.
    #[serde(default)]
    pub own_check: OwnCheck,
}

impl Report {
    pub fn of(analysis: &Analysis, Repair { fix, alternatives }: Repair) -> Report {
        let record = &analysis.record;
        let status = match &analysis.stopped {
            Some(diagnostic) => diagnostic.kind.into(),
            None if analysis.findings.iter().any(Finding::is_fault) => Status::Findings,
            None => Status::Ok,
        };
        Report {
            status,
            stdout: record.stdout.clone(),
            stderr: record.stderr.clone(),
            exit_code: record.exit_code(),
            diagnostics: analysis.stopped.iter().cloned().collect(),
            findings: analysis.findings.clone(),
            fix,
            alternatives,
            sizes: None,
            replays: Vec::new(),
            notices: chosen_args(analysis).into_iter().chain(notices(record)).collect(),
            launches: record.launches.len(),
            own_check: analysis.own_check,
        }
    }
}

fn chosen_args(analysis: &Analysis) -> Option<String> {
    let args = Some(analysis.chosen_args.join(" ")).filter(|args| !args.is_empty())?;
    Some(format!(
        "There is no `main`, so these arguments were chosen (an array's is its length): {args}. \
         Give your own if the problem rules these out."
    ))
}

fn notices(record: &Record) -> Vec<String> {
    let notices = [
        (
            record.simulated_time,
            "Times are simulated, by a model of an H100: use them to compare kernels, and measure \
             on a real GPU.",
        ),
        (record.simulated_device, "The device that the program asked about is simulated."),
        (
            record.lost_device_output,
            "A kernel printed text, but the program ended without waiting for it, so a GPU may \
             show none. Call `cudaDeviceSynchronize()` after the launch.",
        ),
    ];
    notices.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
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
            alternatives: Vec::new(),
            sizes: None,
            replays: Vec::new(),
            notices: Vec::new(),
            launches: 0,
            own_check: OwnCheck::Absent,
        }
    }
}
