//! Runs edited programs, and keeps count of what they cost.

use whichthread_diagnose::{Analysis, Options, Symptom};
use whichthread_lang::ir::Program;
use whichthread_lang::{SourceMap, compile};
use whichthread_sim::{Checkpoints, LaunchOutcome};

use crate::Budget;
use crate::judge::faults;

/// What the search may spend however quick the program is: under two seconds.
const LEAST_ALLOWANCE: u64 = 1_500_000_000;
/// What compiling and diagnosing cost, in steps: for the library, and for each byte of source.
const STEPS_A_PROGRAM: u64 = 500_000;
const STEPS_A_BYTE: u64 = 200;
/// What to allow for any edited program, and for a thread of a launch that has yet to run.
const LEAST_STEPS: u64 = 5_000_000;
const STEPS_A_THREAD: u64 = 10_000;

pub(crate) struct Trials<'a> {
    options: Options,
    /// The limit on steps that the user's own run had.
    most_steps: u64,
    most_candidates: u32,
    allowance: u64,
    candidates: u32,
    spent: u64,
    progress: &'a mut dyn FnMut(u32),
}

impl<'a> Trials<'a> {
    pub(crate) fn new(
        original: &Analysis,
        options: &Options,
        budget: Budget,
        progress: &'a mut dyn FnMut(u32),
    ) -> Self {
        let mut options = options.clone();
        (options.run.detail_bytes, options.run.snapshot_bytes, options.run.costs) = (0, 0, false);
        options.run.checkpoints = Checkpoints::None;
        let in_proportion = LEAST_ALLOWANCE.max(cost(original) / 10 * 19);
        Trials {
            most_steps: options.run.limits.steps,
            options,
            most_candidates: budget.candidates,
            allowance: budget.steps.unwrap_or(in_proportion),
            candidates: 0,
            spent: 0,
            progress,
        }
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.allowance.saturating_sub(self.spent)
    }

    /// Whether to try no more edits. Enough is kept back to check one that has been found, which
    /// takes a `full_run` at least.
    pub(crate) fn are_over(&self, full_run: u64) -> bool {
        self.candidates >= self.most_candidates
            || self.steps_left() < full_run.max(self.allowance / 8 + 1)
    }

    pub(crate) fn begin_candidate(&mut self) {
        self.candidates += 1;
        (self.progress)(self.candidates);
    }

    pub(crate) fn compile(&mut self, sources: &SourceMap) -> Option<Program> {
        self.spent += STEPS_A_PROGRAM + STEPS_A_BYTE * sources.size() as u64;
        compile(sources, &self.options.compile).ok()
    }

    /// `None` if it does not end within so many steps.
    pub(crate) fn run(
        &mut self,
        program: Program,
        steps: u64,
        snapshot_bytes: u64,
    ) -> Option<Analysis> {
        self.options.run.limits.steps = steps.min(self.most_steps);
        self.options.run.snapshot_bytes = snapshot_bytes;
        let run = Analysis::of_compiled(program, &self.options, &mut |_| {}).ok()?;
        self.spent += cost(&run);
        run.stopped.is_none().then_some(run)
    }

    pub(crate) fn analyse(
        &mut self,
        sources: &SourceMap,
        steps: u64,
        snapshot_bytes: u64,
    ) -> Option<Analysis> {
        let program = self.compile(sources)?;
        self.run(program, steps, snapshot_bytes)
    }
}

/// A run's steps, and as many again at most for the system's finding memory for its arrays.
pub(crate) fn cost(run: &Analysis) -> u64 {
    let bytes = run.record.buffers.iter().map(|it| it.bytes).fold(0, u64::saturating_add);
    run.record.steps + run.record.steps.min(bytes / 2)
}

/// Enough for a mended program, and little enough that an edit which loops for ever is cheap.
pub(crate) fn steps_when_mended(run: &Analysis) -> u64 {
    let never_ran = run.record.launches.iter().filter(|it| it.outcome != LaunchOutcome::Finished);
    let threads = never_ran.map(|it| it.grid.volume().saturating_mul(it.block.volume()));
    let unseen = u64::try_from(threads.fold(0, u128::saturating_add)).unwrap_or(u64::MAX);
    // A program that only went too far, and still got to its end, has done all of its work already.
    let went_too_far = run.record.exit_code().is_some()
        && faults(run).any(|it| it.symptom == Symptom::OutOfBounds)
        && faults(run).all(|it| !matches!(it.symptom, Symptom::Unwritten | Symptom::Unread));
    let growth = if went_too_far { 2 } else { 8 };
    let expected = run
        .record
        .steps
        .saturating_mul(growth)
        .saturating_add(unseen.saturating_mul(STEPS_A_THREAD));
    expected.max(LEAST_STEPS)
}
