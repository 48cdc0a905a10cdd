//! Runs a program, and keeps the run for later questions.

use whichthread_checks::replay::{Job, Shader};
use whichthread_diagnose::{Analysis, Options, OwnCheck, Severity};
use whichthread_geometry::Size;
use whichthread_grade::Exercise;
use whichthread_inspect::Inspector;
use whichthread_lang::SourceMap;
use whichthread_protocol::{Contents, OrReason, Program, ProjectFile, Results, RunStatus};
use whichthread_repair::{Repair, smaller_sizes};
use whichthread_replay::Recording;
use whichthread_report::{Report, Status};
use whichthread_sim::Checkpoints;

use crate::costs::LazyCosts;
use crate::notes::{self, shortened};
use crate::program::{Prepared, prepare};
use crate::progress;

const SNAPSHOT_BYTES: u64 = 48 << 20;
const CHECKPOINT_BYTES: u64 = 192 << 20;
const QUICK_STEPS: u64 = 30_000_000;

/// The run that the page is showing.
pub(crate) struct Latest {
    pub(crate) inspector: Inspector,
    pub(crate) exercise: Option<(Exercise, Size)>,
    pub(crate) costs: LazyCosts,
}

pub(crate) fn run(program: &Program, latest: &mut Option<Latest>) -> OrReason<Results> {
    *latest = None;
    let Prepared { sources, mut options, exercise } = prepare(program)?;
    options.run.snapshot_bytes = SNAPSHOT_BYTES;
    options.run.checkpoints = Checkpoints::Within(CHECKPOINT_BYTES);
    options.run.echo = Some(progress::echo);
    let analysis = Analysis::of(&sources, &options, &mut progress::of_run(&sources));
    options.run.echo = None;
    let analysis = match analysis {
        Ok(analysis) => analysis,
        Err(diagnostic) => return Ok(results(&Report::from(*diagnostic), &sources)),
    };
    let mut results = results(&Report::of(&analysis, Repair::default()), &sources);
    if let Some(limit) = results.notes.first_mut() {
        limit.help = smaller_job(&analysis, &options).or(limit.help.take());
    }
    let written = |(path, bytes): (&String, &Vec<u8>)| ProjectFile {
        path: path.clone(),
        contents: Contents::Bytes(bytes.clone()),
    };
    results.written = analysis.record.files.iter().map(written).collect();
    results.notes.extend(analysis.findings.iter().map(|found| notes::of_finding(found, &analysis)));
    results.is_quick = analysis.record.steps < QUICK_STEPS;
    let inspector = Inspector::new(analysis, &options);
    let costs = LazyCosts::new(&options.run);
    results.launches = latest.insert(Latest { inspector, exercise, costs }).launches();
    Ok(results)
}

/// Which constants to lower, for a program that reached a limit.
fn smaller_job(analysis: &Analysis, options: &Options) -> Option<String> {
    let constants = smaller_sizes(analysis, options);
    let constants = Vec::from_iter(constants.iter().map(|it| format!("`{it}`")));
    (!constants.is_empty()).then(|| format!("It runs to its end with {}.", constants.join(" and ")))
}

fn results(report: &Report, sources: &SourceMap) -> Results {
    let faults = report.findings.iter().filter(|found| found.severity != Severity::Note).count();
    let (status, headline) = match report.status {
        Status::Ok if report.own_check == OwnCheck::Passed => {
            (RunStatus::Ok, "No faults found; its own check passed".to_owned())
        }
        Status::Ok => (RunStatus::Ok, "No faults found; values not checked".to_owned()),
        Status::Findings if faults == 1 => (RunStatus::Findings, "1 fault found".to_owned()),
        Status::Findings => (RunStatus::Findings, format!("{faults} faults found")),
        Status::CompileError => (RunStatus::CompileError, "It does not compile".to_owned()),
        Status::Unsupported => (RunStatus::Unsupported, "The simulator cannot run this".to_owned()),
        Status::Limit => (RunStatus::Limit, "Stopped at a limit".to_owned()),
    };
    let failure = report.exit_code.filter(|&code| code != 0);
    let failure = failure.map(|code| format!("The program exited with status {code}."));
    let scope = (report.status == Status::Ok).then(|| report.own_check.scope_of_a_clean_run());
    Results {
        status,
        headline,
        notes: report.diagnostics.iter().map(|one| notes::of_diagnostic(one, sources)).collect(),
        stdout: shortened(&report.stdout),
        stderr: shortened(&report.stderr),
        remarks: failure.into_iter().chain(report.notices.iter().cloned()).collect(),
        scope,
        ..Results::default()
    }
}

impl Latest {
    pub(crate) fn wgsl(&self, launch: usize) -> OrReason<String> {
        self.recording().wgsl(launch).map_err(|why| why.to_string())
    }

    pub(crate) fn job(&self, launch: usize) -> OrReason<Job<Shader>> {
        self.recording().webgpu_job(launch).map_err(|why| why.to_string())
    }

    fn recording(&self) -> Recording<'_> {
        self.inspector.analysis().into()
    }
}
