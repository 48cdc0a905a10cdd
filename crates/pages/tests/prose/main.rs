//! Ties the lessons' worked numbers to the model.
//!
//! The prose writes `[208](=unwritten(2000,7,256))`. The reader sees 208, and this test works it out.

mod formulas;
mod shared_memory;

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Each `[TEXT](=CALL)` in `markdown`, fenced blocks included.
fn claims(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.match_indices("](=").map(|(at, marker)| {
        let text = markdown[..at].rsplit('[').next().expect("a split gives at least one part");
        let (call, _) = markdown[at + marker.len()..].split_once("))").expect("a claim ends in ))");
        (text, call)
    })
}

/// Why the claim is wrong, if it is.
fn fault(text: &str, call: &str) -> Option<String> {
    let (name, arguments) = call.split_once('(').unwrap_or((call, ""));
    if name == "speedup" {
        let value = shared_memory::speedup(arguments);
        return (text != value).then(|| format!("the prose says {text}, but {call}) is {value}"));
    }
    let arguments: Vec<u64> = arguments.split(',').filter_map(|word| word.parse().ok()).collect();
    match formulas::evaluate(name, &arguments).or_else(|| shared_memory::evaluate(name, &arguments))
    {
        None => Some(format!("there is no formula {name} of {} numbers", arguments.len())),
        Some(value) if text.replace(',', "") == value.to_string() => None,
        Some(value) => Some(format!("the prose says {text}, but {call}) is {value}")),
    }
}

fn site() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../site")
}

/// The path and text of each of a lesson's chapters.
fn chapters(lesson: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = fs::read_dir(site().join(lesson)).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn every_worked_number_agrees_with_the_model() {
    for (lesson, at_least) in [("lesson", 60), ("shared-memory", 30)] {
        let (mut checked, mut faults) = (0, Vec::new());
        for (path, markdown) in chapters(lesson) {
            for (text, call) in claims(&markdown) {
                checked += 1;
                faults.extend(fault(text, call).map(|it| format!("{}: {it}", path.display())));
            }
        }
        assert_eq!(faults, [""; 0]);
        assert!(checked >= at_least, "only {checked} worked numbers were found in {lesson}");
    }
}

#[test]
fn a_wrong_number_and_an_unknown_formula_are_both_caught() {
    let prose = "[3,907](=blocks(1000000,256)), [7](=blocks(2000,256)) and [1](=blox(1,1))";
    let faults: Vec<_> = claims(prose).filter_map(|(text, call)| fault(text, call)).collect();
    assert_eq!(
        faults,
        ["the prose says 7, but blocks(2000,256) is 8", "there is no formula blox of 2 numbers"]
    );
}
