//! Grades one answer.

use whichthread_geometry::Size;
use whichthread_grade::{Grader, Status, Verdict};
use whichthread_lang::SourceMap;
use whichthread_protocol::ask::GradeOne;
use whichthread_protocol::{
    Grade, Note, OrReason, Selection, Severity, SizeGrade, Standing, WrongElement,
};

use crate::{exercises, notes, program};

/// A passing answer is drawn at its largest size up to this many elements.
const SHOWN_ELEMENTS: u64 = 256;

pub(crate) fn one(GradeOne { exercise, project }: GradeOne) -> OrReason<Grade> {
    let exercise = exercises::open(&exercise)?;
    let sources = exercise.supply(program::sources(&project, ""));
    let verdict = Grader::new(&exercise).grade(&sources);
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
        selection: wrong.launch.map(|launch| Selection {
            launch,
            array: wrong.buffer,
            element: wrong.buffer.map(|_| wrong.index),
            thread: wrong.thread_id.filter(|_| wrong.buffer.is_none()),
            ..Selection::default()
        }),
        problem: wrong.problem.clone(),
    };
    let failure = verdict.failure.as_ref();
    let advice = verdict.fault.map(|fault| fault.advice().to_owned());
    Ok(Grade {
        standing: standing(&verdict),
        headline: verdict.fault.map_or("Passed", |fault| fault.title()).to_owned(),
        note: note(&verdict, &sources),
        sizes: verdict.sizes.iter().map(size).collect(),
        shown: shown(&verdict),
        wrong: failure.iter().flat_map(|failure| &failure.wrong).map(wrong).collect(),
        wrong_count: failure.map_or(0, |failure| failure.wrong_count),
        budgets: verdict.budgets.iter().map(|it| exercises::budget_row(&exercise, it)).collect(),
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

fn note(verdict: &Verdict, sources: &SourceMap) -> Option<Note> {
    if let Some(diagnostic) = &verdict.diagnostic {
        return Some(notes::of_diagnostic(diagnostic, sources));
    }
    let failure = verdict.failure.as_ref()?;
    Some(Note {
        severity: Severity::Error,
        kind: Standing::Failed.name().to_owned(),
        message: failure.message.clone(),
        help: None,
        places: notes::places(sources, failure.span?, "", &[]),
        selection: None,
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
