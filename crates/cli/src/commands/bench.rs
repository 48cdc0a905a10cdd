//! `whichthread bench`: the lessons' speed claims, timed and drawn as bars.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use indicatif::ProgressBar;
use serde::Serialize;
use whichthread_checks::timing::{self, Budget, Report, Rig, Row, Suite};
use whichthread_checks::{DeviceKind, Verdict};

use crate::backend::{Choice, Opened, Runner};
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;
use crate::style::{self, CAUTION, FAINT, STRONG};

const BAR_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to run. The CPU has nothing to time
    #[arg(long, value_enum, ignore_case = true, default_value_t = Choice::Auto)]
    backend: Choice,
    /// The most memory for each of the three arrays; a slow or small device gets less
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(1..=1024))]
    max_mib: u64,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    opened: &'a Opened,
    #[serde(flatten)]
    indexing: &'a Report,
    shared_memory: &'a Report,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let opened = args.backend.open()?;
    opened.announce(output)?;
    let budget = Budget { most_elements: (args.max_mib << 20) / 4, ..Budget::COMPANION };
    let started = Instant::now();
    let [indexing, shared_memory] = match &opened.runner {
        Runner::Cuda(cuda) => measure(cuda.rig().map_err(stopped)?, budget),
        Runner::WebGpu(gpu) => measure(gpu.rig(|| started.elapsed().as_secs_f64() * 1e3), budget),
        Runner::Cpu => {
            Err(Failure::MissingBackend("a benchmark needs CUDA or a WebGPU adapter".to_owned()))
        }
    }?;

    draw(output, &indexing, Scale::Whole)?;
    writeln!(output, "\n{}\n", indexing.method())?;
    draw(output, &shared_memory, Scale::EachGroup)?;
    writeln!(output, "\n{}", shared_memory.method())?;
    if opened.device.kind != DeviceKind::Hardware {
        writeln!(
            output,
            "{CAUTION}A software adapter stood in: these figures say nothing about a GPU.{CAUTION:#}"
        )?;
    }
    output.json(Json { opened: &opened, indexing: &indexing, shared_memory: &shared_memory })?;
    let mut rows = indexing.benchmarks.iter().chain(&shared_memory.benchmarks);
    let wrong = rows.any(|row| row.verdict == Verdict::Fail);
    Ok(if wrong { ExitStatus::Mismatch } else { ExitStatus::AllWell })
}

fn measure(mut rig: impl Rig<Error: Display>, budget: Budget) -> Result<[Report; 2], Failure> {
    let mut time = |suite| time_suite(&mut rig, suite, budget);
    Ok([time(&timing::INDEXING)?, time(&timing::SHARED_MEMORY)?])
}

fn time_suite(
    rig: &mut impl Rig<Error: Display>,
    suite: &Suite,
    budget: Budget,
) -> Result<Report, Failure> {
    let progress = ProgressBar::new_spinner().with_message("sizing the work to the device");
    progress.tick();
    let report = pollster::block_on(timing::run(rig, suite, budget, |so_far| {
        progress.set_message(match so_far.benchmarks.len() {
            0 => "checking every case's result".to_owned(),
            timed => format!("{timed} cases timed"),
        });
        true
    }));
    progress.finish_and_clear();
    report.map_err(stopped)
}

fn stopped(error: impl Display) -> Failure {
    Failure::MissingBackend(format!("the benchmark stopped: {error}"))
}

/// Whose best speed is a full bar.
#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Whole,
    /// For groups that do different jobs.
    EachGroup,
}

fn draw(output: &mut Output, report: &Report, scale: Scale) -> io::Result<()> {
    writeln!(
        output,
        "{FAINT}{:22} {:>9} {:>10} {:>7}{FAINT:#}",
        "", "GB/s", "median ms", "spread"
    )?;
    for rows in report.benchmarks.chunk_by(|a, b| a.group == b.group) {
        writeln!(output, "{STRONG}{}{STRONG:#}", rows[0].group.title())?;
        let rivals = if scale == Scale::Whole { &report.benchmarks } else { rows };
        let best = rivals.iter().filter_map(|row| Some(row.timing?.gb_per_s)).fold(0.0, f64::max);
        for Row { label, verdict, reason, timing, .. } in rows {
            write!(output, "  {label:20} ")?;
            if let Some(timing) = timing {
                let bar = "█".repeat((timing.gb_per_s / best * BAR_WIDTH).round() as usize);
                let (rate, median, spread) =
                    (timing.gb_per_s, timing.median_ms, timing.spread() * 100.0);
                let places = if rate < 10.0 { 3 } else { 1 };
                writeln!(
                    output,
                    "{rate:9.places$} {median:10.3} {spread:6.1}%  {}",
                    if bar.is_empty() { "▏" } else { &bar }
                )?;
            } else {
                let (colour, reason) =
                    (style::of_verdict(*verdict), reason.as_deref().unwrap_or_default());
                writeln!(output, "{colour}{:>9}{colour:#}  {reason}", verdict.name())?;
            }
        }
    }
    Ok(())
}
