//! `run --on`: repeats each launch on a GPU, and says whether it agreed with the simulator.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use whichthread_checks::replay::Comparison;
use whichthread_checks::{Device, DeviceKind, Verdict};
use whichthread_diagnose::{Analysis, Options};
use whichthread_replay::Recording;
use whichthread_report::Replay;
use whichthread_webgpu::Gpu;

use super::on_a_deep_stack;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;
use crate::style::{self, STRONG};

pub(crate) const WORKER: &str = "cuda-worker";
/// For compiling and running one launch through CUDA.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Past this many launches, only those that disagree get a line of their own.
const LISTED: usize = 12;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Target {
    /// An NVIDIA card, with your device code compiled by NVRTC
    Cuda,
    /// Any GPU, with your kernels translated to WGSL
    Webgpu,
}

pub(super) enum Replayer {
    Cuda(Box<whichthread_cuda::replay::Replayer>),
    WebGpu(Box<Gpu>),
}

pub(crate) fn serve() -> Result<ExitStatus, Failure> {
    whichthread_cuda::replay::serve()?;
    Ok(ExitStatus::AllWell)
}

impl Target {
    /// Opens the device, and has the run keep what its launches need to be repeated.
    pub(super) fn open(self, options: &mut Options) -> Result<Replayer, Failure> {
        options.run.snapshot_bytes = options.run.limits.memory;
        // A mismatch names the threads that wrote its elements.
        options.run.detail_bytes = options.run.limits.memory / 2;
        let (name, opened) = match self {
            Self::Cuda => ("cuda", open_cuda()),
            Self::Webgpu => {
                let gpu = pollster::block_on(Gpu::open()).map_err(|error| error.to_string());
                ("webgpu", gpu.map(|gpu| Replayer::WebGpu(Box::new(gpu))))
            }
        };
        opened
            .map_err(|reason| Failure::MissingBackend(format!("{name} is not available: {reason}")))
    }
}

fn open_cuda() -> Result<Replayer, String> {
    let mut worker = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
    worker.arg(WORKER);
    let started = whichthread_cuda::replay::Replayer::start(worker, TIME_LIMIT);
    started.map(|replayer| Replayer::Cuda(Box::new(replayer))).map_err(|error| error.to_string())
}

impl Replayer {
    pub(super) fn device(&self) -> &Device {
        match self {
            Self::Cuda(replayer) => replayer.device(),
            Self::WebGpu(gpu) => gpu.device(),
        }
    }

    /// Replays every launch, printing each verdict as it comes.
    pub(super) fn replay(
        &mut self,
        analysis: &Analysis,
        output: &mut Output,
    ) -> io::Result<Vec<Replay>> {
        let Device { backend, name, kind } = self.device().clone();
        let name = if name.is_empty() { "an unnamed device" } else { &name };
        let note = if kind == DeviceKind::Software { ", a software adapter" } else { "" };
        writeln!(output, "\n{STRONG}Replay through {}, on {name}{note}{STRONG:#}", backend.name())?;

        let mut replays = Vec::new();
        for (index, launch) in analysis.record.launches.iter().enumerate() {
            let outcome = self.outcome(analysis.into(), index)?;
            let is_news = |replays: &[Replay]| {
                let alike = replays.iter().filter(|replay| replay.verdict == outcome.verdict);
                outcome.verdict != Verdict::Pass && alike.count() < LISTED
            };
            if index < LISTED || is_news(&replays) {
                let shape = launch.shape();
                print(output, &format!("launch {}, {}{shape}", index + 1, launch.name), &outcome)?;
            }
            let lines = outcome.differences.iter().map(|difference| format!("\n{difference}"));
            let reason = Some(outcome.reason + &lines.collect::<String>());
            replays.push(Replay { launch: index, verdict: outcome.verdict, reason });
        }
        writeln!(output, "{}", summary(kind, &replays))?;
        Ok(replays)
    }

    fn outcome(&mut self, recording: Recording, launch: usize) -> io::Result<Comparison> {
        let outcome = match self {
            Self::Cuda(card) => {
                on_a_deep_stack(|| recording.cuda_job(launch))?.map(|job| card.replay(&job))
            }
            Self::WebGpu(gpu) => {
                let job = on_a_deep_stack(|| recording.webgpu_job(launch))?;
                job.map(|job| pollster::block_on(gpu.replay(&job)))
            }
        };
        Ok(outcome.unwrap_or_else(Comparison::skipped))
    }
}

fn print(output: &mut Output, launch: &str, outcome: &Comparison) -> io::Result<()> {
    let (colour, verdict) = (style::of_verdict(outcome.verdict), outcome.verdict.name());
    let folded = if outcome.folded { " (folded)" } else { "" };
    writeln!(output, "  {colour}{verdict:<7}{colour:#}  {launch}: {}{folded}", outcome.reason)?;
    outcome.differences.iter().try_for_each(|difference| writeln!(output, "{:13}{difference}", ""))
}

fn summary(kind: DeviceKind, replays: &[Replay]) -> String {
    let count = |verdict| replays.iter().filter(|replay| replay.verdict == verdict).count();
    let (subject, all) = (kind.subject(), replays.len());
    let of_all =
        |count| format!("{count} of {all} {}", if all == 1 { "launch" } else { "launches" });
    match (count(Verdict::Pass), count(Verdict::Fail)) {
        _ if all == 0 => "The program made no launch.".to_owned(),
        (0, 0) => {
            "No launch was confirmed: the results above are the simulator's alone.".to_owned()
        }
        (1, 0) if all == 1 => format!("{subject} agreed with the simulator."),
        (passed, 0) => format!("{subject} agreed with the simulator on {}.", of_all(passed)),
        (_, failed) => format!(
            "{subject} disagreed with the simulator on {}. The fault may well be whichthread's.",
            of_all(failed)
        ),
    }
}
