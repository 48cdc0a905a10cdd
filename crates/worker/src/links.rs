//! Links that share code, a place in its map, or an exercise.

use whichthread_geometry::Size;
use whichthread_grade::{Exercise, Grader, Link, LinkedExercise, Unproved};
use whichthread_protocol::{ExerciseFile, Focus, HandOut, LaunchForm, OrReason, Pick, Shared};

use crate::exercises;

// The keys that the lab adds to a link.
const KERNEL: &str = "kernel";
const VALUE: &str = "value";
const BUFFER: &str = "buffer";
const INDEX: &str = "index";
const BLOCK: &str = "block";

pub(crate) fn hand_out(file: &ExerciseFile) -> OrReason<HandOut> {
    let exercise = exercises::open(file)?;
    let text = exercise.hand_out().map_err(refusal)?;
    // Even a built-in exercise goes as text, so that its solution and fix stay behind.
    let link = Link { exercise: Some(LinkedExercise::HandedOut(text.clone())), ..Link::default() };
    Ok(HandOut { text, fragment: link.fragment() })
}

pub(crate) fn make(Shared { exercise, code, form, size, focus }: Shared) -> OrReason<String> {
    let exercise = exercise.as_ref().map(exercises::open).transpose()?;
    let may_name = |size: &Size| {
        exercise.as_ref().is_none_or(|it| may_name(it, code.as_deref().unwrap_or(""), *size))
    };
    // A place on the map means nothing without its size.
    let (size, focus) = if size.iter().all(may_name) { (size, focus) } else { (None, None) };
    let exercise = exercise.as_ref().map(Exercise::linked).transpose().map_err(refusal)?;
    let launch = focus.map(|focus| focus.launch);
    let mut link = Link { exercise, code, size, launch, ..Link::default() };
    let mut add = |key: &str, value| link.extra.push((key.to_owned(), value));
    if let Some(LaunchForm { kernel, values }) = form {
        add(KERNEL, kernel);
        values.into_iter().for_each(|value| add(VALUE, value));
    }
    match focus.and_then(|focus| focus.pick) {
        Some(Pick::Element { buffer, index, block }) => {
            add(BUFFER, buffer.to_string());
            add(INDEX, index.to_string());
            if block > 0 {
                add(BLOCK, block.to_string());
            }
        }
        Some(Pick::Thread(thread)) => link.thread = Some(thread),
        None => {}
    }
    Ok(link.fragment())
}

/// A hidden size goes only with code that failed at it.
fn may_name(exercise: &Exercise, code: &str, size: Size) -> bool {
    !exercise.is_hidden(size)
        || Grader::new(exercise).grade(code).shown_sizes().any(|shown| shown.size == size)
}

fn refusal(unproved: Unproved) -> String {
    format!("This exercise is not proved, so it was not handed out. {unproved}")
}

pub(crate) fn read(fragment: &str) -> OrReason<Shared> {
    let link = Link::parse(fragment).map_err(|error| error.to_string())?;
    let all =
        |wanted| link.extra.iter().filter(move |(key, _)| key == wanted).map(|(_, v)| v.clone());
    let first = |key| all(key).next();
    let element = || {
        Some(Pick::Element {
            buffer: first(BUFFER)?.parse().ok()?,
            index: first(INDEX)?.parse().ok()?,
            block: first(BLOCK).and_then(|block| block.parse().ok()).unwrap_or(0),
        })
    };
    let pick = link.thread.map(Pick::Thread).or_else(element);
    let launch = link.launch.or(pick.map(|_| 0));
    let form = first(KERNEL).map(|kernel| LaunchForm { kernel, values: all(VALUE).collect() });
    Ok(Shared {
        exercise: link.exercise.map(|exercise| match exercise {
            LinkedExercise::BuiltIn(id) => ExerciseFile::BuiltIn(id),
            LinkedExercise::HandedOut(text) => ExerciseFile::Text(text),
        }),
        code: link.code,
        form,
        size: link.size,
        focus: launch.map(|launch| Focus { launch, pick }),
    })
}
