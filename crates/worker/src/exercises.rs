//! Exercises as the page shows them.

use whichthread_checks::digest;
use whichthread_grade::{Exercise, LinkedExercise, Spending};
use whichthread_protocol::{BudgetRow, ExerciseFile, Html, OrReason, Sheet, ShownSolution};

pub(crate) fn catalogue() -> Vec<Sheet> {
    whichthread_grade::built_in().into_iter().map(present).collect()
}

pub(crate) fn template() -> String {
    whichthread_grade::TEMPLATE.to_owned()
}

pub(crate) fn sheet(file: &ExerciseFile) -> OrReason<Sheet> {
    open(file).map(present)
}

pub(crate) fn open(file: &ExerciseFile) -> OrReason<Exercise> {
    match file {
        ExerciseFile::BuiltIn(id) => {
            Exercise::built_in(id).ok_or_else(|| format!("There is no exercise called “{id}”."))
        }
        ExerciseFile::Text(text) => {
            Exercise::parse(text).map_err(|error| format!("This exercise cannot be read: {error}."))
        }
    }
}

pub(crate) fn budget_row(exercise: &Exercise, spending: &Spending) -> BudgetRow {
    BudgetRow {
        name: spending.budget.measure.title().to_owned(),
        size: exercise.name_size(spending.budget.size),
        most: spending.budget.most.to_string(),
        count: spending.spelled_count(),
        is_over: spending.is_over(),
    }
}

fn present(exercise: Exercise) -> Sheet {
    let html = |markdown: &String| Html(whichthread_grade::html(markdown));
    let (file, key) = if exercise.is_built_in() {
        (ExerciseFile::BuiltIn(exercise.id.clone()), exercise.id.clone())
    } else {
        // The same hand-out has one key, whether it came by file or by link.
        let copy = match exercise.is_hand_out().then(|| exercise.linked()) {
            Some(Ok(LinkedExercise::HandedOut(text))) => text,
            _ => exercise.text().to_owned(),
        };
        let words: Vec<u32> = copy.chars().map(u32::from).collect();
        (ExerciseFile::Text(copy), format!("{}.{}", exercise.id, digest(&words)))
    };
    let unspent = |budget| Spending { budget, count: None };
    Sheet {
        file,
        key,
        lesson: exercise.lesson().unwrap_or_default().to_owned(),
        budgets: exercise.budgets.iter().map(|&it| budget_row(&exercise, &unspent(it))).collect(),
        task: html(&exercise.task_with_headers()),
        hints: exercise.hints.iter().map(html).collect(),
        offers_fix: exercise.offers_fix(),
        solution: (exercise.solution).map(|solution| ShownSolution {
            explanation: html(&solution.explanation),
            code: solution.code,
        }),
        id: exercise.id,
        title: exercise.title,
        topic: exercise.topic,
        starter: exercise.starter,
    }
}
