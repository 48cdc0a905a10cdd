//! Links that share a project, a place in its run, or an exercise.

use whichthread_geometry::{Size, SourceLine};
use whichthread_grade::{Exercise, Grader, Link, LinkError, LinkedExercise, Unproved};
use whichthread_protocol::{
    ExerciseFile, HandOut, LaunchForm, OrReason, Project, Selection, Shared, Tab,
};

use crate::exercises;

// The keys that the lab adds to a link.
const KERNEL: &str = "kernel";
const VALUE: &str = "value";
const BUFFER: &str = "buffer";
const INDEX: &str = "index";
const BLOCK: &str = "block";
const FILE: &str = "file";
const LINE: &str = "line";
const TAB: &str = "tab";

/// A link does not name a lone file.
const LINKED_FILE: &str = "from-a-link.cu";
const TOO_LARGE: &str =
    "A link holds at most 1 MiB, and this is larger. Send it with Download instead.";

pub(crate) fn hand_out(file: &ExerciseFile) -> OrReason<HandOut> {
    let exercise = exercises::open(file)?;
    let text = exercise.hand_out().map_err(refusal)?;
    // Even a built-in exercise goes as text, so that its solution and fix stay behind.
    let link = Link { exercise: Some(LinkedExercise::HandedOut(text.clone())), ..Link::default() };
    Ok(HandOut { text, fragment: link.fragment() })
}

pub(crate) fn make(shared: Shared) -> OrReason<String> {
    let Shared { exercise, project, form, size, selection, tab } = shared;
    let exercise = exercise.as_ref().map(exercises::open).transpose()?;
    let code = project.as_ref().map(|project| project.code().to_owned());
    let may_name = |size: &Size| {
        exercise.as_ref().is_none_or(|it| may_name(it, code.as_deref().unwrap_or(""), *size))
    };
    // A place in the run means nothing without its size.
    let (size, selection) =
        if size.iter().all(may_name) { (size, selection) } else { (None, None) };
    let exercise = exercise.as_ref().map(Exercise::linked).transpose().map_err(refusal)?;
    let extras = project.and_then(|project| project.extras(&project.files[0].path));
    let project =
        extras.as_ref().map(serde_json::to_string).transpose().map_err(|it| it.to_string())?;
    if code.iter().chain(&project).any(|text| text.len() > Link::MOST_BYTES) {
        return Err(TOO_LARGE.to_owned());
    }
    let mut link = Link { exercise, code, project, size, ..Link::default() };
    let mut add =
        |key: &str, value: Option<String>| link.extra.extend(value.map(|it| (key.to_owned(), it)));
    if let Some(LaunchForm { kernel, values }) = form {
        add(KERNEL, Some(kernel));
        values.into_iter().for_each(|value| add(VALUE, Some(value)));
    }
    if let Some(Selection { launch, array, block, thread, element, line }) = selection {
        add(BUFFER, array.map(|array| array.to_string()));
        add(INDEX, element.map(|index| index.to_string()));
        add(BLOCK, (block > 0).then(|| block.to_string()));
        add(LINE, line.as_ref().map(|at| at.line.to_string()));
        add(FILE, line.map(|at| at.file).filter(|_| extras.is_some()));
        add(TAB, tab.map(|tab| tab.name().to_owned()));
        (link.launch, link.thread) = (Some(launch), thread);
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
    let line = first(LINE).and_then(|line| line.parse().ok());
    let place = Selection {
        launch: link.launch.unwrap_or(0),
        array: first(BUFFER).and_then(|buffer| buffer.parse().ok()),
        block: first(BLOCK).and_then(|block| block.parse().ok()).unwrap_or(0),
        thread: link.thread,
        element: first(INDEX).and_then(|index| index.parse().ok()),
        line: line.map(|line| SourceLine { file: first(FILE).unwrap_or(LINKED_FILE.into()), line }),
    };
    let form = first(KERNEL).map(|kernel| LaunchForm { kernel, values: all(VALUE).collect() });
    let tab = Tab::ALL.into_iter().find(|tab| first(TAB).as_deref() == Some(tab.name()));
    let damaged = || LinkError::Damaged.to_string();
    let extras =
        link.project.as_deref().map(serde_json::from_str).transpose().map_err(|_| damaged())?;
    let project = match link.code {
        Some(code) => Some(Project::with_extras(LINKED_FILE, code, extras).ok_or_else(damaged)?),
        None => None,
    };
    let exercise = link.exercise.map(|exercise| match exercise {
        LinkedExercise::BuiltIn(id) if Exercise::built_in(&id).is_none() => {
            Err(LinkError::NoSuchExercise(id).to_string())
        }
        LinkedExercise::BuiltIn(id) => Ok(ExerciseFile::BuiltIn(id)),
        LinkedExercise::HandedOut(text) => Ok(ExerciseFile::Text(text)),
    });
    let selection = (link.launch.is_some() || place != Selection::default()).then_some(place);
    Ok(Shared { exercise: exercise.transpose()?, project, form, size: link.size, selection, tab })
}
