//! Draws one verdict from all the sizes. Which of them pass often tells more than any one failure.

use whichthread_model::{Launch, Size};

use super::grader::Stop;
use super::judge::Diagnosis;
use super::{Exercise, Failure, Fault, Outcome, SizeResult, Verdict};

/// One size, run to its end.
pub(super) struct Trial {
    pub size: Size,
    pub launch: Option<Launch>,
    /// `None` if it passed.
    pub diagnosis: Option<Diagnosis>,
    /// Kept only for the first size that fails.
    pub failure: Option<Failure>,
    /// What to report if one thread does all the work at the largest size too.
    pub serial: Option<(Failure, Diagnosis)>,
    pub notes: Vec<String>,
}

impl Trial {
    pub(super) fn noted(size: Size, note: &str) -> Self {
        Trial {
            size,
            launch: None,
            diagnosis: None,
            failure: None,
            serial: None,
            notes: vec![note.to_owned()],
        }
    }

    fn passed(&self) -> bool {
        self.diagnosis.is_none()
    }
}

pub(super) fn conclude(
    exercise: &Exercise,
    mut trials: Vec<Trial>,
    stopped: Option<Stop>,
) -> Verdict {
    // A thread may rightly take a thousand elements, so only the largest size can convict.
    if trials.iter().all(Trial::passed) && trials.last().is_some_and(|last| last.serial.is_some()) {
        for trial in &mut trials {
            (trial.failure, trial.diagnosis) = trial.serial.take().unzip();
        }
    }
    let sizes = size_results(exercise, &trials, stopped.as_ref().map(|(size, _)| *size));
    let mut verdict = match (failed(exercise, &trials), stopped) {
        (Some(verdict), _) => verdict,
        (None, Some((_, verdict))) => *verdict,
        (None, None) => Verdict::of(None, passed(exercise, &trials)),
    };
    if verdict.passed {
        for note in trials.into_iter().flat_map(|trial| trial.notes) {
            if !verdict.notes.contains(&note) {
                verdict.notes.push(note);
            }
        }
    }
    Verdict { sizes, ..verdict }
}

fn size_results(exercise: &Exercise, trials: &[Trial], stopped: Option<Size>) -> Vec<SizeResult> {
    let run = trials
        .iter()
        .map(|trial| (trial.size, if trial.passed() { Outcome::Passed } else { Outcome::Failed }));
    let rest = exercise.spec.sizes.iter().skip(trials.len());
    let rest = rest.map(|&size| {
        (size, if Some(size) == stopped { Outcome::NeedsReview } else { Outcome::NotRun })
    });
    run.chain(rest)
        .map(|(size, outcome)| SizeResult { size, name: exercise.spec.spell(size), outcome })
        .collect()
}

fn passed(exercise: &Exercise, trials: &[Trial]) -> String {
    let (first, last) = (exercise.name_size(trials[0].size), trials[trials.len() - 1].size);
    match trials.len() {
        1 => format!("Passes at {first}."),
        count => {
            format!("Passes at all {count} sizes, from {first} to {}.", exercise.spec.spell(last))
        }
    }
}

fn failed(exercise: &Exercise, trials: &[Trial]) -> Option<Verdict> {
    let failure = trials.iter().find_map(|trial| trial.failure.clone())?;
    let diagnoses = trials.iter().filter_map(|trial| Some((trial.size, trial.diagnosis.as_ref()?)));
    let (size, telling) =
        diagnoses.min_by_key(|(_, diagnosis)| (diagnosis.fault, diagnosis.is_faint))?;
    let (fault, cause) = across_sizes(exercise, trials, size, telling)
        .unwrap_or((telling.fault, telling.cause.clone()));

    let passing = trials.iter().rfind(|trial| trial.passed() && trial.size.elements() > 1);
    let passing = trials
        .iter()
        .find(|trial| fault == Fault::MixedExtents && is_ragged_square(trial.size))
        .or(passing);
    let pattern = match passing {
        Some(passing) => {
            format!(
                "Passes at {}, fails at {}: {cause}.",
                exercise.name_size(passing.size),
                exercise.spec.spell(size)
            )
        }
        None => format!("Fails at {}: {cause}.", exercise.name_size(size)),
    };
    let mut message = pattern.clone();
    if failure.size != size {
        message += &format!(
            " The smallest failing size is {}, where {}.",
            exercise.name_size(failure.size),
            failure.message
        );
    }
    Some(Verdict {
        pattern: Some(pattern),
        failure: Some(failure),
        ..Verdict::of(Some(fault), message)
    })
}

/// A cause that no single size can show.
fn across_sizes(
    exercise: &Exercise,
    trials: &[Trial],
    size: Size,
    telling: &Diagnosis,
) -> Option<(Fault, String)> {
    use Fault::*;
    let Diagnosis { fault, cause, .. } = telling;
    let launches: Vec<_> =
        trials.iter().filter(|trial| trial.size.elements() > 0).map(|trial| trial.launch).collect();
    let is_fixed = launches.len() > 1 && launches.iter().all(|launch| *launch == launches[0]);
    if is_fixed && matches!(fault, GridRoundedDown | GridTooSmall) {
        return Some((HardCodedGrid, format!("the launch is the same at every size, so {cause}")));
    }

    let is_symptom = matches!(
        fault,
        GridRoundedDown
            | GridTooSmall
            | GuardOffByOne
            | MissingGuard
            | SeveralWriters
            | OutOfBounds
            | Unwritten
            | WrongValues
    );
    let squares = || trials.iter().filter(|trial| is_square(trial.size));
    let larger_square = squares()
        .any(|trial| is_ragged_square(trial.size) && trial.size.elements() > size.elements());
    let is_mixed = exercise.spec.shape.len() > 1
        && is_symptom
        && larger_square
        && squares().all(Trial::passed);
    is_mixed.then(|| (MixedExtents, format!("it works when the sides are equal, so one stands where another belongs, and {cause}")))
}

fn is_square(Size { x, y, z }: Size) -> bool {
    x == y && (z == 1 || z == x)
}

fn is_ragged_square(size: Size) -> bool {
    is_square(size) && size.x > 1 && size.x % 2 == 1
}
