//! Runs a program, keeps the run for later questions, and looks for a fix.

use whichthread_checks::replay::{Job, Shader};
use whichthread_diagnose::{Analysis, Options, OwnCheck, Severity};
use whichthread_geometry::Size;
use whichthread_geometry::inspection::{BufferMap, Story};
use whichthread_grade::{Exercise, Grader};
use whichthread_inspect::Inspector;
use whichthread_protocol::{Fix, OrReason, Pick, Program, Results};
use whichthread_repair::{Budget, Oracle, Repair, search};
use whichthread_replay::Recording;
use whichthread_report::{Progress, Report, Status};

use crate::{exercises, forms, notes, report};

const MIB: u64 = 1 << 20;
/// With the checks' own memory, more than this would not fit in wasm's address space.
const MEMORY: u64 = 512 * MIB;
const SNAPSHOT_BYTES: u64 = 48 * MIB;
/// A page with more text than this is slow to lay out.
const SHOWN_BYTES: usize = 100_000;
const QUICK_STEPS: u64 = 30_000_000;

/// The run that the page is showing.
pub(crate) struct Latest {
    pub(crate) inspector: Inspector,
    pub(crate) exercise: Option<(Exercise, Size)>,
}

fn prepare(program: &Program) -> OrReason<(Options, Option<(Exercise, Size)>)> {
    let launch = program.form.as_ref().map(|form| forms::launch(form, &program.code));
    let launch = launch.transpose()?;
    let mut options = Options { launch, ..Options::default() };
    options.run.limits.memory = MEMORY;
    let Some((file, size)) = &program.exercise else { return Ok((options, None)) };
    let exercise = exercises::open(file)?;
    options.run.entry = exercise.entry(*size)?;
    Ok((options, Some((exercise, *size))))
}

pub(crate) fn run(program: &Program, latest: &mut Option<Latest>) -> OrReason<Results> {
    *latest = None;
    let (mut options, exercise) = prepare(program)?;
    options.run.snapshot_bytes = SNAPSHOT_BYTES;
    let analysis = match Analysis::of(&program.code, &options, &mut running) {
        Ok(analysis) => analysis,
        Err(diagnostic) => return Ok(results(&Report::from(*diagnostic), &program.code)),
    };
    let mut results = results(&Report::of(&analysis, Repair::default()), &program.code);
    results.notes.extend(analysis.findings.iter().map(|found| notes::of_finding(found, &analysis)));
    results.is_quick = analysis.record.steps < QUICK_STEPS;
    let inspector = Inspector::new(analysis, &options);
    results.launches = inspector.launches();
    *latest = Some(Latest { inspector, exercise });
    Ok(results)
}

fn results(report: &Report, code: &str) -> Results {
    let faults = report.findings.iter().filter(|found| found.severity != Severity::Note).count();
    let (status, headline) = match report.status {
        Status::Ok if report.own_check == OwnCheck::Passed => {
            ("ok", "No faults found; its own check passed".to_owned())
        }
        Status::Ok => ("ok", "No faults found; values not checked".to_owned()),
        Status::Findings if faults == 1 => ("findings", "1 fault found".to_owned()),
        Status::Findings => ("findings", format!("{faults} faults found")),
        Status::CompileError => ("compile-error", "It does not compile".to_owned()),
        Status::Unsupported => ("unsupported", "The simulator cannot run this".to_owned()),
        Status::Limit => ("limit", "Stopped at a limit".to_owned()),
    };
    let failure = report.exit_code.filter(|&code| code != 0);
    let failure = failure.map(|code| format!("The program exited with status {code}."));
    let scope = (report.status == Status::Ok).then(|| report.own_check.scope_of_a_clean_run());
    Results {
        status: status.to_owned(),
        headline,
        notes: report.diagnostics.iter().map(|one| notes::of_diagnostic(one, code)).collect(),
        stdout: shortened(&report.stdout),
        stderr: shortened(&report.stderr),
        remarks: failure.into_iter().chain(scope).chain(report.notices.iter().cloned()).collect(),
        ..Results::default()
    }
}

/// A long text's start and end.
fn shortened(text: &str) -> String {
    if text.len() <= SHOWN_BYTES {
        return text.to_owned();
    }
    let boundary = |at: usize| (at..).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let (cut, resume) = (boundary(SHOWN_BYTES / 2), boundary(text.len() - SHOWN_BYTES / 2));
    format!("{}\n… {} bytes left out …\n{}", &text[..cut], resume - cut, &text[resume..])
}

fn running(now: whichthread_sim::Progress) {
    tell(Progress::Running(now));
}

fn tell(progress: Progress) {
    report(&match progress {
        Progress::Running(now) => match now.blocks {
            Some((done, all)) => format!("launch {}, block {done} of {all}", now.launches),
            None => format!("{} million steps", now.steps / 1_000_000),
        },
        Progress::Fixing { tried } => format!("{tried} tried"),
    });
}

pub(crate) fn find_fix(program: &Program) -> OrReason<Option<Fix>> {
    let (mut options, exercise) = prepare(program)?;
    options.run.detail_bytes = 0;
    if exercise.as_ref().is_some_and(|(exercise, _)| !exercise.offers_fix()) {
        return Ok(None);
    }
    let Ok(analysis) = Analysis::of(&program.code, &options, &mut running) else { return Ok(None) };
    let grader = exercise.as_ref().map(|(exercise, _)| Grader::new(exercise));
    let passes =
        grader.map(|grader| move |sources: &whichthread_lang::SourceMap| grader.passes(sources));
    let oracle = passes.as_ref().map_or(Oracle::CleanRun, |passes| Oracle::Grader(passes));
    let mut fixing = |tried| tell(Progress::Fixing { tried });
    Ok(search(&analysis, &options, Budget::default(), oracle, &mut fixing).fix.map(|fix| Fix {
        diff: fix.files[0].diff(&analysis.sources).lines().map(str::to_owned).collect(),
        message: fix.message,
        code: fix.source,
    }))
}

impl Latest {
    pub(crate) fn map(
        &self,
        launch: usize,
        buffer: u32,
        block: u64,
    ) -> OrReason<(BufferMap, bool)> {
        let map = self.inspector.map(launch, buffer, block);
        let mut map = map.ok_or("This launch has no such array.")?;
        if let Some((exercise, size)) = &self.exercise {
            let name = &self.inspector.analysis().record.buffers[buffer as usize].name;
            map.row = exercise.row_length(name, *size).filter(|&row| row > 0).or(map.row);
        }
        Ok((map, self.inspector.is_shared(launch, buffer)))
    }

    pub(crate) fn follow(&self, launch: usize, pick: Pick) -> OrReason<Vec<Story>> {
        match pick {
            Pick::Thread(id) => {
                let thread = self.inspector.thread(launch, id);
                Ok(vec![thread.ok_or("This launch runs no such thread.")?])
            }
            Pick::Element { buffer, index, block } => {
                let stories = self.inspector.element(launch, buffer, index, block);
                let (element, thread) = stories.ok_or("This launch has no such array.")?;
                Ok([element].into_iter().chain(thread).collect())
            }
        }
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_both_ends_and_whole_characters() {
        let text = format!("first{}last", "é".repeat(SHOWN_BYTES));
        let short = shortened(&text);
        assert!(short.starts_with("firsté") && short.ends_with("élast"));
        assert!(short.contains("bytes left out") && short.len() < SHOWN_BYTES + 100);
    }
}
