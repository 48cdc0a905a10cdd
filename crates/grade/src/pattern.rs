//! Draws one verdict from all the sizes. Which of them pass often tells more than any one failure.

use whichthread_geometry::{Launch, Size};

use crate::exercise::{Group, total};
use crate::judge::Objection;
use crate::{
    Exercise, Failure, Fault, GroupScore, SizeResult, SizeStatus, Spending, Status, Verdict,
};

/// One size, run to its end.
pub(crate) struct Trial {
    pub size: Size,
    pub launch: Option<Launch>,
    /// `None` if it passed.
    pub objection: Option<Objection>,
    /// Kept only while no smaller size has failed.
    pub failure: Option<Failure>,
    /// What to report if one thread does all the work at the largest size too.
    pub serial: Option<(Failure, Objection)>,
    pub notes: Vec<&'static str>,
}

impl Trial {
    pub(crate) fn new(size: Size) -> Self {
        Trial {
            size,
            launch: None,
            objection: None,
            failure: None,
            serial: None,
            notes: Vec::new(),
        }
    }

    fn passed(&self) -> bool {
        self.objection.is_none()
    }
}

/// All that is known of one answer.
pub(crate) struct Trials<'a> {
    exercise: &'a Exercise,
    pub list: Vec<Trial>,
    /// Why it could be judged no further, and at what size if it ran at all.
    pub stop: Option<Box<Verdict>>,
    pub stopped_at: Option<Size>,
    budgets: Vec<Spending>,
    /// Of the budgets that it exceeded, the position of the one that is listed first.
    pub excess: Option<(usize, Failure)>,
}

impl<'a> Trials<'a> {
    pub(crate) fn new(exercise: &'a Exercise) -> Self {
        let budgets = exercise.budgets.iter().map(|&budget| Spending { budget, count: None });
        let budgets = budgets.collect();
        Self { exercise, list: Vec::new(), stop: None, stopped_at: None, budgets, excess: None }
    }

    /// Notes the count for the budget at a position, and the failure if it is over.
    pub(crate) fn spend(&mut self, at: usize, count: f64, failure: Option<Failure>) {
        self.budgets[at].count = Some(count);
        let excesses = self.excess.take().into_iter().chain(failure.map(|failure| (at, failure)));
        self.excess = excesses.min_by_key(|&(at, _)| at);
    }

    fn failed(&self) -> impl Iterator<Item = Size> {
        self.list.iter().filter(|trial| !trial.passed()).map(|trial| trial.size)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failed().next().is_some()
    }

    pub(crate) fn has_failed_within(&self, size: Size) -> bool {
        self.failed().any(|failed| failed.elements() <= size.elements())
    }

    pub(crate) fn has_run(&self, size: Size) -> bool {
        self.list.iter().any(|trial| trial.size == size)
    }

    /// Whether the points that this size counts towards are lost already.
    pub(crate) fn is_lost(&self, size: Size) -> bool {
        let groups = &self.exercise.groups;
        let group = |size| {
            groups.iter().position(|it| it.sizes.contains(&size)).unwrap_or(groups.len() - 1)
        };
        self.failed().any(|failed| group(failed) == group(size))
    }

    pub(crate) fn last_launch(&self) -> Option<Launch> {
        self.list.last()?.launch
    }

    /// A thread may rightly take a thousand elements, so only the largest size that ran can convict.
    pub(crate) fn convict_serial_work(&mut self) {
        let largest = self.list.last();
        let is_largest = self.stopped_at.is_some()
            || largest.map(|it| &it.size) == self.exercise.sizes.all.last();
        if is_largest && largest.is_some_and(|largest| largest.passed() && largest.serial.is_some())
        {
            for trial in self.list.iter_mut().filter(|trial| trial.passed()) {
                (trial.failure, trial.objection) = trial.serial.take().unzip();
            }
        }
    }

    pub(crate) fn conclude(mut self) -> Verdict {
        let exercise = self.exercise;
        self.list.retain(|trial| !trial.passed() || exercise.sizes.all.contains(&trial.size));
        self.list.sort_by_key(|trial| trial.size.elements());
        let groups = self.scores();
        let scores: Option<Vec<_>> = groups.iter().map(|group| group.score).collect();
        let sizes = if self.list.is_empty() && self.stopped_at.is_none() {
            Vec::new()
        } else {
            self.sizes()
        };
        // A stop matters unless every point was settled before it.
        let failure = self.failure().or_else(|| self.over_budget());
        let verdict = match (self.stop.take(), failure) {
            (Some(stop), failure) if failure.is_none() || scores.is_none() => *stop,
            (_, Some(failure)) => failure,
            (_, None) => self.success(),
        };
        let groups = if groups.len() > 1 { groups } else { Vec::new() };
        let budgets = if sizes.is_empty() { Vec::new() } else { self.budgets };
        let score = scores.map(|scores| total(scores.into_iter()));
        Verdict { score, groups, sizes, budgets, ..verdict }
    }

    fn scores(&self) -> Vec<GroupScore> {
        let Exercise { groups, budget_points, sizes, .. } = self.exercise;
        let cannot_run = self.stop.as_ref().is_some_and(|stop| stop.status == Status::Failed);
        let score = |name: &str, points, sizes: &[Size], is_lost: bool| GroupScore {
            name: name.to_owned(),
            points,
            score: match cannot_run || is_lost {
                true => Some(0.0),
                false => sizes.iter().all(|&size| self.has_run(size)).then_some(points),
            },
        };
        let is_over = self.excess.is_some();
        let for_sizes = (1..).zip(groups).map(|(number, Group { name, points, sizes })| {
            let holds_budgets = number == groups.len() && budget_points.is_none();
            score(name, *points, sizes, self.is_lost(sizes[0]) || holds_budgets && is_over)
        });
        // Wrong values come cheap, so only a right answer earns these.
        let for_budgets = budget_points
            .map(|points| score("Budgets", points, &sizes.all, self.has_failed() || is_over));
        for_sizes.chain(for_budgets).collect()
    }

    fn over_budget(&self) -> Option<Verdict> {
        let (at, failure) = self.excess.clone()?;
        let right = if self.stop.is_some() { "Right as far as it could be run" } else { "Right" };
        let size = self.exercise.name_size(failure.size);
        let message = format!("{right}, but {}. That is at {size}.", failure.message);
        Some(Verdict {
            failure: Some(failure),
            notes: vec![self.budgets[at].budget.measure.advice().to_owned()],
            ..Verdict::of(Some(Fault::OverBudget), message)
        })
    }

    fn sizes(&self) -> Vec<SizeResult> {
        let listed = &self.exercise.sizes.all;
        let result = |size: Size| SizeResult {
            size,
            name: self.exercise.spec.spell(size),
            hidden: self.exercise.is_hidden(size),
            outcome: match self.list.iter().find(|trial| trial.size == size) {
                Some(trial) if trial.passed() => SizeStatus::Passed,
                Some(_) => SizeStatus::Failed,
                None if self.stopped_at == Some(size) => SizeStatus::NeedsReview,
                None => SizeStatus::NotRun,
            },
        };
        let further = self.failed().filter(|size| !listed.contains(size));
        let mut results: Vec<_> = listed.iter().copied().chain(further).map(result).collect();
        results.sort_by_key(|result| result.size.elements());
        results
    }

    fn success(&self) -> Verdict {
        let (exercise, shown) = (self.exercise, || self.exercise.sizes.shown());
        let first = shown().next().map(|size| exercise.name_size(size)).unwrap_or_default();
        let last = shown().last().map(|size| exercise.spec.spell(size)).unwrap_or_default();
        let message = match (self.list.len(), shown().count()) {
            (1, _) => format!("Passes at {first}."),
            (count, 1) => format!("Passes at all {count} sizes, {first} among them."),
            (count, _) => format!("Passes at all {count} sizes, from {first} to {last}."),
        };
        let mut notes: Vec<_> =
            self.list.iter().flat_map(|it| &it.notes).map(|it| it.to_string()).collect();
        notes.sort();
        notes.dedup();
        Verdict { notes, ..Verdict::of(None, message) }
    }

    fn failure(&self) -> Option<Verdict> {
        let (exercise, first) = (self.exercise, self.list.iter().find(|trial| !trial.passed())?);
        let may_name = |trial: &&Trial| trial.size == first.size || !exercise.is_hidden(trial.size);
        let trials: Vec<_> = self.list.iter().filter(may_name).collect();
        let Pattern { fault, cause, passes, fails } =
            mixed_extents(&trials, first).or_else(|| most_telling(&trials))?;
        let pattern = match passes.map(|size| exercise.name_size(size)) {
            Some(passes) => {
                format!("Passes at {passes}, fails at {}: {cause}.", exercise.spec.spell(fails))
            }
            None => format!("Fails at {}: {cause}.", exercise.name_size(fails)),
        };
        let mut message = pattern.clone();
        if first.size != fails {
            let (smallest, cause) =
                (exercise.name_size(first.size), &first.objection.as_ref()?.cause);
            message += &format!(" The smallest failing size is {smallest}, where {cause}.");
        }
        let failure = first.failure.clone();
        Some(Verdict { pattern: Some(pattern), failure, ..Verdict::of(Some(fault), message) })
    }
}

/// The reason for a failure, and the sizes that show it.
struct Pattern {
    fault: Fault,
    cause: String,
    passes: Option<Size>,
    fails: Size,
}

fn most_telling(trials: &[&Trial]) -> Option<Pattern> {
    let objections = trials.iter().filter_map(|trial| Some((trial.size, trial.objection.clone()?)));
    let (fails, Objection { fault, cause, .. }) =
        objections.min_by_key(|(_, it)| (it.fault, it.is_faint))?;
    let passes = trials.iter().rfind(|it| it.passed() && it.size.elements() > 1).map(|it| it.size);
    Some(Pattern { fault, cause, passes, fails })
}

/// Every square passes, a ragged one too, and a smaller oblong does not.
fn mixed_extents(trials: &[&Trial], first: &Trial) -> Option<Pattern> {
    use Fault::*;
    let is_symptom = |objection: &Objection| {
        matches!(
            objection.fault,
            GridTooSmall
                | GridRoundedDown
                | GuardOffByOne
                | MissingGuard
                | SeveralWriters
                | OutOfBounds
                | Unwritten
                | WrongValues
                | Transposed
        )
    };
    let squares = || trials.iter().filter(|trial| is_square(trial.size));
    let ragged = squares()
        .find(|it| it.size.x % 2 == 1 && it.size.elements() > first.size.elements().max(1))?;
    let is_mixed = squares().all(|it| it.passed())
        && trials.iter().flat_map(|it| &it.objection).all(is_symptom);
    let cause = format!(
        "it works only when the sides are equal, so one stands where another belongs. Here {}",
        first.objection.as_ref()?.cause
    );
    is_mixed.then_some(Pattern {
        fault: MixedExtents,
        cause,
        passes: Some(ragged.size),
        fails: first.size,
    })
}

fn is_square(Size { x, y, z }: Size) -> bool {
    x == y && (z == 1 || z == x)
}
