//! The state that the host, the device and their libraries share during a run.

use whichthread_lang::Span;
use whichthread_lang::ir::Program;

use crate::absent_lanes::AbsentLanes;
use crate::code::Origin;
use crate::device::Watcher;
use crate::faults::{Ledger, Occurrence};
use crate::host::Writers;
use crate::library::{Console, Files, Rand, Runtime};
use crate::memory::Memory;
use crate::meter::Meter;
use crate::streams::Streams;
use crate::transfers::Transfers;
use crate::{Crash, Ending, Launch, LaunchOutcome, Limit, Observations, Options, Progress, Record};

/// What reporting an occurrence of a fault costs in steps, and each of its runs.
const FAULT_STEPS: u64 = 100;
const RUN_STEPS: u64 = 15;
/// The steps that a run spends on finding more races in buffers that have had one.
const RACE_STEPS: u64 = 100_000_000;

/// Why execution cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Exit(i32),
    Crash(Crash),
    Limit(Limit),
    Endless(Span),
    Unsupported(&'static str),
    /// As `Unsupported`, with the words in [`World::refusal`].
    Refused,
    /// An exception is on its way to a `try`, where the host goes on.
    Unwinding,
    Watched,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) struct World<'p> {
    pub program: &'p Program,
    pub options: &'p Options,
    /// What is being executed. It is kept up to date only for what can fault or stop.
    pub here: Origin<'p>,
    /// Whether globals are being initialised, when the host may write the device's.
    pub starting: bool,
    pub memory: Memory,
    pub meter: Meter<'p>,
    pub console: Console,
    pub files: Files,
    refusal: String,
    pub runtime: Runtime,
    pub streams: Streams,
    pub absent_lanes: &'p mut AbsentLanes,
    pub rand: Rand,
    pub faults: Ledger,
    pub transfers: Transfers,
    pub launches: Vec<Launch>,
    pub reached: Vec<Span>,
    /// Only when a launch is run again from its checkpoint.
    pub watcher: Option<Box<Watcher>>,
    /// What [`Options::checkpoints`] has been charged.
    pub checkpoint_bytes: u64,
    pub observations: Observations,
    pub writers: Writers,
    /// What is left of [`Options::detail_bytes`] and [`Options::snapshot_bytes`].
    pub detail_bytes: u64,
    pub snapshot_bytes: u64,
    /// What is left of [`RACE_STEPS`].
    pub race_steps: u64,
    /// Whether the program has any way to tell how long a launch takes.
    pub reads_time: bool,
    pub foreseen_steps: Option<u64>,
    pub simulated_time: bool,
    pub simulated_device: bool,
}

impl<'p> World<'p> {
    pub(crate) fn new(
        program: &'p Program,
        options: &'p Options,
        absent_lanes: &'p mut AbsentLanes,
        progress: &'p mut dyn FnMut(Progress),
    ) -> Self {
        Self {
            program,
            options,
            here: Origin { span: Default::default(), subject: "" },
            starting: false,
            memory: Memory::new(options.limits.memory),
            meter: Meter::new(options.limits, progress),
            console: Console::new(options.limits.output, options.echo),
            files: Files::default(),
            refusal: String::new(),
            runtime: Runtime::default(),
            streams: Streams::default(),
            absent_lanes,
            rand: Rand::new(1),
            faults: Ledger::default(),
            transfers: Transfers::default(),
            launches: Vec::new(),
            reached: Vec::new(),
            watcher: None,
            checkpoint_bytes: 0,
            observations: Observations::default(),
            writers: Writers::default(),
            detail_bytes: options.detail_bytes,
            snapshot_bytes: options.snapshot_bytes,
            race_steps: RACE_STEPS,
            reads_time: false,
            foreseen_steps: None,
            simulated_time: false,
            simulated_device: false,
        }
    }

    #[cold]
    pub(crate) fn report(&mut self, occurrence: Occurrence) -> Result<(), Stop> {
        let runs = (occurrence.indices.len() + occurrence.threads.len()) as u64;
        let (searched, grown) = self.faults.add(occurrence);
        self.meter.keep(grown)?;
        self.meter.charge(FAULT_STEPS + RUN_STEPS * runs + searched)
    }

    /// Stops at something that is not supported, which `what` names.
    pub(crate) fn refuse(&mut self, what: String) -> Stop {
        self.refusal = what;
        Stop::Refused
    }

    /// Whether the run ended with a launch under way.
    pub(crate) fn stopped_in_launch(&self) -> bool {
        self.launches.last().is_some_and(|launch| launch.outcome == LaunchOutcome::Unfinished)
    }

    pub(crate) fn into_record(mut self, stop: Stop) -> Record {
        let span = self.here.span;
        let ending = match stop {
            Stop::Exit(status) => Ending::Exited(status & 0xff),
            Stop::Crash(crash) => Ending::Crashed { crash, span },
            Stop::Limit(limit) => Ending::Limit { limit, span },
            Stop::Endless(span) => Ending::Endless { span },
            Stop::Unsupported(what) => Ending::Unsupported { what: what.to_owned(), span },
            Stop::Refused => Ending::Unsupported { what: self.refusal, span },
            Stop::Unwinding => unreachable!("the host resumes at the `try`"),
            Stop::Watched => Ending::Watched,
        };
        // A run that the simulator cut short shows all that had been printed.
        if !matches!(stop, Stop::Exit(_) | Stop::Crash(_)) {
            self.console.deliver();
        }
        Record {
            ending,
            lost_device_output: !self.console.undelivered().is_empty(),
            stdout: String::from_utf8_lossy(&self.console.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&self.console.stderr).into_owned(),
            files: self.files.into_written(),
            transfers: self.transfers.finish(&mut self.memory),
            buffers: self.memory.buffers,
            launches: self.launches,
            faults: self.faults.finish(),
            reached: self.reached,
            outputs: Vec::new(),
            observations: self.observations,
            simulated_time: self.simulated_time,
            simulated_device: self.simulated_device,
            steps: self.meter.steps(),
            foreseen_steps: self.foreseen_steps,
        }
    }
}
