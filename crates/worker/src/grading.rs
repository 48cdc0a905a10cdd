//! Grades one answer.

use whichthread_geometry::Size;
use whichthread_grade::{Grader, Status, Verdict};
use whichthread_protocol::ask::GradeOne;
use whichthread_protocol::{
    Focus, Grade, Note, OrReason, Pick, Severity, SizeGrade, Standing, WrongElement,
};

use crate::{exercises, notes};

/// A passing answer is drawn at its largest size up to this many elements.
const SHOWN_ELEMENTS: u64 = 256;

pub(crate) fn one(GradeOne { exercise, code }: GradeOne) -> OrReason<Grade> {
    let exercise = exercises::open(&exercise)?;
    let verdict = Grader::new(&exercise).grade(&code);
    let size = |result: &whichthread_grade::SizeResult| SizeGrade {
        size: result.size,
        name: result.name.clone(),
        full_name: exercise.name_size(result.size),
        standing: match result.outcome {
            whichthread_grade::SizeStatus::Passed => Standing::Passed,
            whichthread_grade::SizeStatus::Failed => Standing::Failed,
            whichthread_grade::SizeStatus::NeedsReview => Standing::NeedsReview,
            whichthread_grade::SizeStatus::NotRun => Standing::NotRun,
        },
    };
    let wrong = |wrong: &whichthread_grade::Wrong| WrongElement {
        name: format!("{}[{}]", wrong.array, wrong.index),
        focus: wrong.launch.map(|launch| {
            let element =
                wrong.buffer.map(|buffer| Pick::Element { buffer, index: wrong.index, block: 0 });
            Focus { launch, pick: element.or(wrong.thread_id.map(Pick::Thread)) }
        }),
        problem: wrong.problem.clone(),
    };
    let failure = verdict.failure.as_ref();
    let advice = verdict.fault.map(|fault| fault.advice().to_owned());
    Ok(Grade {
        standing: standing(&verdict),
        headline: verdict.fault.map_or("Passed", |fault| fault.title()).to_owned(),
        note: note(&verdict, &code),
        sizes: verdict.sizes.iter().map(size).collect(),
        shown: shown(&verdict),
        wrong: failure.iter().flat_map(|failure| &failure.wrong).map(wrong).collect(),
        wrong_count: failure.map_or(0, |failure| failure.wrong_count),
        remarks: advice.into_iter().chain(verdict.notes).collect(),
        message: verdict.message,
    })
}

pub(crate) fn standing(verdict: &Verdict) -> Standing {
    match verdict.status {
        Status::Passed => Standing::Passed,
        Status::Failed => Standing::Failed,
        Status::NeedsReview => Standing::NeedsReview,
    }
}

fn note(verdict: &Verdict, code: &str) -> Option<Note> {
    if let Some(diagnostic) = &verdict.diagnostic {
        return Some(notes::of_diagnostic(diagnostic, code));
    }
    let failure = verdict.failure.as_ref()?;
    Some(Note {
        severity: Severity::Error,
        kind: Standing::Failed.name().to_owned(),
        message: failure.message.clone(),
        help: None,
        places: notes::places(code, failure.span?, "", &[]),
        focus: None,
    })
}

fn shown(verdict: &Verdict) -> Option<Size> {
    if !verdict.passed {
        return verdict.failure.as_ref().map(|failure| failure.size);
    }
    let sizes = || verdict.sizes.iter().map(|result| result.size);
    let small = sizes().rfind(|size| (2..=SHOWN_ELEMENTS).contains(&size.elements()));
    small.or_else(|| sizes().find(|size| size.elements() > 1)).or_else(|| sizes().next_back())
}
