//! Runs an answer at each size of an exercise, and at further ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use whichthread_diagnose::stop_diagnostic;
use whichthread_geometry::{Axis, Size};
use whichthread_lang::ir::Program;
use whichthread_lang::{SourceMap, compile};
use whichthread_sim::{Ending, Limits, Options, Record};

use crate::case::Case;
use crate::exercise::LARGE;
use crate::judge::Judge;
use crate::pattern::{Trial, Trials};
use crate::{Exercise, Fault, Verdict, further, signature};

/// Enough to see whether the launch for an empty array has wrapped round to billions of threads.
const GLANCE: u64 = 10_000_000;
/// What the small further sizes may take together. It stops them only under a huge fixed grid.
const STEPS_FOR_REMAINDERS: u64 = 100_000_000;
/// A larger further size is not run.
const MOST_FURTHER_ELEMENTS: u64 = 5 << 19;

type SharedCase = Arc<OnceLock<Result<Case, String>>>;

/// Grades any number of answers to one exercise, from any number of threads.
pub struct Grader<'a> {
    exercise: &'a Exercise,
    /// Each is made when first needed. Large further sizes are not kept.
    cases: Mutex<HashMap<Size, SharedCase>>,
    steps: u64,
}

impl<'a> Grader<'a> {
    /// The work allowed at each size, as [`Limits::steps`] counts it.
    pub const USUAL_STEPS: u64 = 1_000_000_000;

    pub fn new(exercise: &'a Exercise) -> Self {
        Self { exercise, cases: Mutex::default(), steps: Self::USUAL_STEPS }
    }

    pub fn exercise(&self) -> &Exercise {
        self.exercise
    }

    /// Replaces [`Self::USUAL_STEPS`].
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    pub fn grade(&self, answer: impl Into<SourceMap>) -> Verdict {
        self.attempt(answer.into(), true).conclude()
    }

    /// Whether [`Self::grade`] would pass it. This stops at the first failure.
    pub fn passes(&self, answer: impl Into<SourceMap>) -> bool {
        self.attempt(answer.into(), false).conclude().passed
    }

    fn attempt(&self, sources: SourceMap, explains: bool) -> Trials<'a> {
        let mut trials = Trials::new(self.exercise);
        let program = compile(&self.exercise.supply(sources), &Default::default())
            .map_err(|error| Box::new((*error).into()));
        let ended = program.and_then(|program| {
            signature::check(self.exercise, &program)?;
            Attempt { grader: self, program, explains, trials: &mut trials, steps: 0 }
                .try_every_size()
        });
        trials.stop = ended.err();
        trials
    }

    fn case(&self, size: Size) -> SharedCase {
        if size.elements() > LARGE && !self.exercise.sizes.all.contains(&size) {
            return SharedCase::default();
        }
        self.cases.lock().expect("nothing panics under the lock").entry(size).or_default().clone()
    }
}

struct Attempt<'a, 't> {
    grader: &'t Grader<'a>,
    program: Program,
    /// Whether to go on after a failure, to find its pattern.
    explains: bool,
    trials: &'t mut Trials<'a>,
    steps: u64,
}

impl Attempt<'_, '_> {
    fn try_every_size(&mut self) -> Result<(), Box<Verdict>> {
        let exercise = self.grader.exercise;
        let ended = exercise.sizes.all.iter().try_for_each(|&size| {
            // Once its points are lost, a large size would cost time and tell nothing new.
            match size.elements() > LARGE && self.trials.is_lost(size) || self.has_seen_enough() {
                true => Ok(()),
                false => self.try_size(size).inspect_err(|_| self.trials.stopped_at = Some(size)),
            }
        });
        self.trials.convict_serial_work();
        ended?;
        if !exercise.sizes.allows_further {
            return Ok(());
        }
        // Every size of the exercise has been judged, so a limit reached from here on counts for nothing.
        let budget = self.steps + STEPS_FOR_REMAINDERS;
        for size in further::remainders(exercise, self.trials.last_launch()) {
            if self.steps < budget && self.is_open(size) {
                let _ = self.try_size(size);
            }
        }
        for axis in Axis::ALL.into_iter().take(exercise.spec.shape.len()) {
            if exercise.spec.launch.is_none() && self.is_open(Size::line(u64::MAX)) {
                self.try_growth(axis);
            }
        }
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        !self.explains && (self.trials.has_failed() || self.trials.excess.is_some())
    }

    /// Whether a further size could still change the verdict.
    fn is_open(&self, size: Size) -> bool {
        let is_known = self.grader.exercise.sizes.all.contains(&size) || self.trials.has_run(size);
        !(is_known || self.trials.is_lost(size) || self.has_seen_enough())
    }

    fn try_growth(&mut self, axis: Axis) {
        let Some(growth) = further::growth(self.grader.exercise, &self.program, axis) else {
            return;
        };
        for &size in &growth.sizes {
            if size.elements() <= MOST_FURTHER_ELEMENTS && self.is_open(size) {
                let _ = self.try_size(size);
            }
        }
        let is_beyond_a_run = |size: &Size| size.elements() > LARGE && !self.trials.has_run(*size);
        if let Some((size, objection)) = growth.dead_end
            && growth.sizes.first().is_some_and(is_beyond_a_run)
            && self.is_open(size)
        {
            self.trials.list.push(Trial { objection: Some(objection), ..Trial::new(size) });
        }
    }

    fn try_size(&mut self, size: Size) -> Result<(), Box<Verdict>> {
        let (exercise, shared) = (self.grader.exercise, self.grader.case(size));
        let place = || {
            if exercise.is_hidden(size) {
                "a hidden size".to_owned()
            } else {
                exercise.name_size(size)
            }
        };
        let case =
            shared.get_or_init(|| Case::new(&exercise.spec, size)).as_ref().map_err(|why| {
                let message = format!("The exercise itself is at fault at {}: {why}.", place());
                Verdict::of(Some(Fault::BrokenExercise), message)
            })?;
        let limits = Limits {
            steps: self.grader.steps,
            memory: 256 << 20,
            launches: 4000,
            ..Limits::default()
        };
        let budgets = || exercise.budgets.iter().enumerate().filter(|(_, it)| it.size == size);
        let options = Options {
            costs: budgets().next().is_some(),
            entry: case.entry(&exercise.spec),
            // Only a snapshot tells what a kernel printed from what the host did.
            snapshot_bytes: if exercise.spec.printing.is_some() { 1 << 28 } else { 0 },
            limits,
            ..Options::default()
        };
        if size.elements() == 0 && self.wraps_round(&options)? {
            self.trials.list.push(Trial { notes: vec![WRAPPED], ..Trial::new(size) });
            return Ok(());
        }
        let record = self.run(&options)?;
        self.steps += record.steps;
        if let Some(diagnostic) =
            stop_diagnostic(&record, &limits, &self.program.sources, &|span| span)
        {
            let mut verdict = Verdict::from(diagnostic);
            verdict.message += &format!(" That was at {}.", place());
            return Err(Box::new(verdict));
        }
        let judge = Judge::new(exercise, case, &self.program, &options, &record);
        let objection = judge.objection();
        for (at, budget) in budgets().filter(|_| objection.is_none()) {
            let (count, excess) = judge.spending(budget);
            self.trials.spend(at, count, excess.map(|it| judge.failure(&it)));
        }
        let is_smallest = self.explains && !self.trials.has_failed_within(size);
        self.trials.list.push(Trial {
            size,
            launch: judge.main_launch(),
            failure: objection.as_ref().filter(|_| is_smallest).map(|it| judge.failure(it)),
            objection,
            serial: judge.one_thread().map(|it| (judge.failure(&it), it)),
            notes: judge.notes(),
        });
        Ok(())
    }

    /// `(n - 1) / threads + 1` with an unsigned `threads` asks for 2^32 threads at n = 0. A GPU
    /// takes milliseconds over that, and the simulator would reach its limit.
    fn wraps_round(&self, options: &Options) -> Result<bool, Box<Verdict>> {
        let limits = Limits { steps: GLANCE, ..options.limits };
        let record = self.run(&Options { limits, ..options.clone() })?;
        Ok(matches!(record.ending, Ending::Limit { .. })
            && record.faults.is_empty()
            && record
                .launches
                .last()
                .is_some_and(|it| it.grid.volume() * it.block.volume() >= 1 << 31))
    }

    fn run(&self, options: &Options) -> Result<Record, Box<Verdict>> {
        whichthread_sim::run(&self.program, options).map_err(|error| {
            Box::new(Verdict::of(
                Some(Fault::WrongSignature),
                format!("The grader cannot call it: {error}."),
            ))
        })
    }
}

const WRAPPED: &str = "With no elements, the number of blocks wraps round to millions, which all do \
                       nothing. Return early when there is no work.";
