//! `whichthread check`: the catalogue, or one launch, on one back end.

use std::io::{self, Write};

use serde::Serialize;
use whichthread_checks::{Backend, Check, CheckResult, DeviceKind, Dispatch, Observed, Verdict};
use whichthread_sim::{Entry, Options};

use crate::backend::{Choice, Opened, Runner};
use crate::failure::{ExitStatus, Failure};
use crate::launch_args::LaunchArgs;
use crate::output::Output;
use crate::style::{self, CAUTION, FAINT, STRONG};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to run
    #[arg(long, value_enum, ignore_case = true, default_value_t = Choice::Auto)]
    backend: Choice,
    /// Add the wrap at 2^32, which needs CUDA and 4 GiB on the card
    #[arg(long, conflicts_with = "LaunchArgs")]
    full: bool,
    #[command(flatten, next_help_heading = "To check one launch instead of the catalogue")]
    launch: LaunchArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    opened: &'a Opened,
    checks: &'a [CheckResult],
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let opened = args.backend.open()?;
    let checks = choose_checks(args, opened.device.backend)?;
    opened.announce(output)?;

    let name_width = checks.iter().map(|check| check.name().len()).max().unwrap_or(0);
    let mut results = Vec::new();
    for check in &checks {
        let result = check.judge(&observe(&opened.runner, check));
        print_row(output, &result, name_width)?;
        results.push(result);
    }

    let count = |verdict| results.iter().filter(|result| result.verdict == verdict).count();
    let [passed, failed, skipped] = [Verdict::Pass, Verdict::Fail, Verdict::Skipped].map(count);
    if results.iter().any(|result| result.folded) {
        writeln!(
            output,
            "\nFolded: the launch exceeds this adapter's limits, so one invocation played several threads."
        )?;
    }
    writeln!(output, "\n{STRONG}{passed} passed, {failed} failed, {skipped} skipped.{STRONG:#}")?;
    if opened.device.kind != DeviceKind::Hardware {
        let stand_in = opened.device.kind.subject();
        writeln!(output, "{CAUTION}{stand_in} stood in: no GPU was checked.{CAUTION:#}")?;
    }
    output.json(Report { opened: &opened, checks: &results })?;

    let lost = matches!(&opened.runner, Runner::WebGpu(gpu) if gpu.is_lost());
    Ok(match (passed, failed) {
        (_, 1..) => ExitStatus::Mismatch,
        (1.., 0) if !lost => ExitStatus::AllWell,
        _ => ExitStatus::Unavailable,
    })
}

fn choose_checks(args: &Args, backend: Backend) -> Result<Vec<Check>, Failure> {
    if args.launch != LaunchArgs::default() {
        let size = args.launch.size()?;
        let launch = args.launch.launch(size);
        // CUDA can show its own refusal. Anywhere else, such a launch is just bad input.
        if backend == Backend::Cuda && launch.validate().is_err() {
            return Ok(vec![Check::rejected(launch)]);
        }
        return Ok(vec![Check::owners(args.launch.mapping(size)?)]);
    }
    let mut checks = whichthread_checks::catalogue();
    checks.extend(whichthread_checks::shared_memory_catalogue());
    if backend == Backend::Cuda {
        checks.extend(whichthread_checks::cuda_catalogue());
    }
    if args.full {
        checks.extend(whichthread_checks::wrap_catalogue());
    }
    Ok(checks)
}

fn observe(runner: &Runner, check: &Check) -> Observed {
    match runner {
        Runner::Cuda(cuda) => cuda.observe(check),
        Runner::WebGpu(gpu) => pollster::block_on(gpu.observe(check)),
        Runner::Cpu => match check.problem() {
            // Threads that wait for each other cannot be played in turn.
            Some(problem) => simulate(&problem.dispatch).unwrap_or_else(Observed::Broken),
            None => check.observe_on_cpu(),
        },
    }
}

fn simulate(dispatch: &Dispatch) -> Result<Observed, String> {
    let sources = (&dispatch.kernel.cuda_source()).into();
    let program =
        whichthread_lang::compile(&sources, &Default::default()).map_err(|it| it.message)?;
    let options = Options { entry: Entry::of_dispatch(dispatch, &program), ..Options::default() };
    Ok(whichthread_sim::run(&program, &options).map_err(|it| it.to_string())?.observed(dispatch))
}

fn print_row(output: &mut Output, result: &CheckResult, name_width: usize) -> io::Result<()> {
    let CheckResult { name, detail, .. } = result;
    let (verdict, colour) = (result.verdict.name(), style::of_verdict(result.verdict));
    let digest = result.digest.as_deref().unwrap_or("-");
    let folded = if result.folded { " (folded)" } else { "" };
    writeln!(
        output,
        "{colour}{verdict:7}{colour:#} {name:name_width$}  {FAINT}{digest:16}{FAINT:#}  {detail}{folded}"
    )
}
