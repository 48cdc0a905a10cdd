//! `whichthread run`: a CUDA program, its output, its faults and a fix.

mod costs;
mod limits;
pub(super) mod nvcc;
mod patch;
mod progress;
mod project;
mod render;
pub(super) mod replay;
mod smaller;
mod system;
mod trace;

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use whichthread_checks::{Device, Verdict};
use whichthread_diagnose::{Analysis, KernelLaunch, Options};
use whichthread_geometry::Dim3;
use whichthread_inspect::Inspector;
use whichthread_repair::{Oracle, Repair, search, try_sizes};
use whichthread_report::{Progress, Report};
use whichthread_sim::Environment;

use self::limits::LimitArgs;
use self::progress::Spinner;
use self::project::{Project, ProjectArgs};
use self::system::{RealSystem, WrittenFile};
use self::trace::{Trace, TraceArgs};
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;

const KERNEL_ONLY: &str = "For a file with no main";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print only the fix, as a patch for `patch -p1` or `git apply`
    #[arg(long)]
    diff: bool,
    /// Do not look for a fix
    #[arg(long, conflicts_with = "diff")]
    no_fix: bool,
    /// Run it again at awkward values of each size that it names, such as 1000 for 1024
    #[arg(long, conflicts_with = "diff")]
    try_sizes: bool,
    /// Count each launch's sectors, bank conflicts and divided warps, line by line
    #[arg(long, conflicts_with = "diff")]
    costs: bool,
    /// Repeat each launch on a GPU, and compare its results with the simulator's
    #[arg(long, value_name = "BACKEND", conflicts_with = "diff")]
    on: Option<replay::Target>,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    launch: KernelArgs,
    #[command(flatten)]
    trace: TraceArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

#[derive(clap::Args)]
struct KernelArgs {
    /// The kernel to launch [default: the only one]
    #[arg(long, value_name = "NAME", requires_all = ["grid", "block"], help_heading = KERNEL_ONLY)]
    kernel: Option<String>,
    /// Blocks in the grid: 4 or 2x2
    #[arg(long, requires = "block", allow_negative_numbers = true, help_heading = KERNEL_ONLY)]
    grid: Option<Dim3>,
    /// Threads in a block: 256 or 16x16
    #[arg(long, requires = "grid", allow_negative_numbers = true, help_heading = KERNEL_ONLY)]
    block: Option<Dim3>,
    /// One for each parameter of the kernel, or of `solve`: a number, or for an array its length (1000, 8x6, 1000:random) or
    /// its elements ("[3,1,2]")
    #[arg(
        long = "arg",
        value_name = "[NAME=]VALUE",
        allow_negative_numbers = true,
        help_heading = KERNEL_ONLY
    )]
    args: Vec<String>,
    /// Dynamic shared memory for each block
    #[arg(long, value_name = "BYTES", requires = "grid", help_heading = KERNEL_ONLY)]
    shared: Option<u64>,
}

impl KernelArgs {
    fn launch(&self) -> Option<KernelLaunch> {
        Some(KernelLaunch {
            kernel: self.kernel.clone(),
            grid: self.grid?,
            block: self.block?,
            shared_bytes: self.shared.unwrap_or(0),
            args: self.args.clone(),
        })
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    patch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace>,
    costs: Option<Vec<costs::LaunchJson<'a>>>,
    files_written: Vec<WrittenFile>,
    #[serde(flatten)]
    device: Option<&'a Device>,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let mut options = Options {
        launch: args.launch.launch(),
        solve_args: args.launch.args.clone(),
        ..args.limits.options()
    };
    let project = on_a_deep_stack(|| Project::read(&args.project, &mut options.compile))??;
    let system = Arc::new(RealSystem::new(&project, options.run.limits.memory));
    options.run.environment =
        Environment { arguments: args.arguments.clone(), system: system.clone() };
    let mut replayer = args.on.map(|target| target.open(&mut options)).transpose()?;

    let analysis = on_a_deep_stack(|| {
        let spinner = Spinner::new();
        // Only this first run counts costs.
        let mut counting = options.clone();
        counting.run.costs = args.costs;
        Analysis::of(&project.sources, &counting, &mut |now| spinner.show(Progress::Running(now)))
    })?;
    system.stop_asking();
    let (mut report, analysis) = match analysis {
        Ok(analysis) => (Report::of(&analysis, Repair::default()), Some(analysis)),
        Err(diagnostic) => (Report::from(*diagnostic), None),
    };
    if !args.diff && !output.is_json() {
        let page = render::Page { sources: &project.sources, report: &report };
        page.program_output(output, &mut anstream::stderr())?;
        page.findings(output)?;
    }
    if let Some(analysis) = &analysis {
        on_a_deep_stack(|| try_changes(args, analysis, &options, &mut report))?;
    }

    report.notices.extend(args.project.notice());
    let saved = analysis.as_ref().map(|analysis| system.save(&analysis.record));
    let files_written = saved.transpose()?.unwrap_or_default();
    report.notices.extend(analysis.as_ref().and_then(|it| system::notice(&it.record)));
    let patch = report.fix.as_ref().map(|fix| patch::of(fix, &project)).transpose();
    let page = render::Page { sources: &project.sources, report: &report };
    if args.diff && !output.is_json() {
        let patch = patch.as_ref().map_err(Failure::usage)?;
        // A patch has to arrive byte for byte, so it bypasses the handling of colours.
        io::stdout().write_all(patch.as_deref().unwrap_or_default())?;
        page.beside_patch(&mut anstream::stderr())?;
    } else if !output.is_json() {
        page.conclusion(output, !args.no_fix)?;
    }
    let (trace, analysis) = match analysis {
        Some(analysis) if args.trace.is_wanted() => on_a_deep_stack(|| {
            let inspector = Inspector::new(analysis, &options);
            (Some(args.trace.follow(&inspector)), Some(inspector.into_analysis()))
        })?,
        analysis => (None, analysis),
    };
    let trace = trace.transpose().map_err(Failure::Usage)?;
    trace.iter().try_for_each(|trace| trace.print(output))?;
    let counted = analysis.as_ref().filter(|_| args.costs);
    counted.map_or(Ok(()), |analysis| costs::print(output, analysis))?;
    if let Some((replayer, analysis)) = replayer.as_mut().zip(analysis.as_ref()) {
        report.replays = replayer.replay(analysis, output)?;
    }
    let device = replayer.as_ref().map(replay::Replayer::device);
    let patch = patch.ok().flatten().map(|patch| String::from_utf8_lossy(&patch).into_owned());
    output.json(Json {
        report: &report,
        patch,
        trace,
        files_written,
        costs: counted.map(costs::json),
        device,
    })?;
    Ok(status(&report))
}

/// Adds what takes further runs to find out: a fix, a smaller size, and other sizes.
fn try_changes(args: &Args, analysis: &Analysis, options: &Options, report: &mut Report) {
    let spinner = Spinner::new();
    if !args.no_fix {
        let mut fixing = |tried| spinner.show(Progress::Fixing { tried });
        Repair { fix: report.fix, alternatives: report.alternatives } =
            search(analysis, options, args.limits.fix_budget(), Oracle::CleanRun, &mut fixing);
    }
    smaller::suggest(analysis, options, report);
    let mut running = |now| spinner.show(Progress::Running(now));
    report.sizes = args.try_sizes.then(|| try_sizes(analysis, options, &mut running));
}

fn status(report: &Report) -> ExitStatus {
    use whichthread_report::Status::{CompileError, Findings, Limit, Ok, Unsupported};
    match report.status {
        Ok if report.replays.iter().any(|replay| replay.verdict == Verdict::Fail) => {
            ExitStatus::Mismatch
        }
        Ok if report.sizes.iter().flatten().any(|it| !it.findings.is_empty()) => {
            ExitStatus::Mismatch
        }
        Ok => ExitStatus::AllWell,
        Findings => ExitStatus::Mismatch,
        CompileError | Unsupported => ExitStatus::BadInput,
        Limit => ExitStatus::Unavailable,
    }
}

/// The compiler recurses once for each level of nesting, and `--max-nesting` allows many.
fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
        let outcome = thread.spawn_scoped(scope, work)?.join();
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
