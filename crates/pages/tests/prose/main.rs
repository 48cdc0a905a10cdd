//! Ties the lesson's worked numbers to the model.
//!
//! The prose writes `[208](=unwritten(2000,7,256))`. The reader sees 208, and this test works it out.

mod formulas;

use std::{fs, path::Path};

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
    let arguments: Vec<u64> = arguments.split(',').filter_map(|word| word.parse().ok()).collect();
    match formulas::evaluate(name, &arguments) {
        None => Some(format!("formulas.rs has no {name} of {} numbers", arguments.len())),
        Some(value) if text.replace(',', "") == value.to_string() => None,
        Some(value) => Some(format!("the prose says {text}, but {call}) is {value}")),
    }
}

#[test]
fn every_worked_number_agrees_with_the_model() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../site/lesson");
    let (mut checked, mut faults) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        for (text, call) in claims(&fs::read_to_string(&path).unwrap()) {
            checked += 1;
            faults.extend(fault(text, call).map(|fault| format!("{}: {fault}", path.display())));
        }
    }
    assert_eq!(faults, [""; 0]);
    assert!(checked >= 60, "only {checked} worked numbers were found");
}

#[test]
fn a_wrong_number_and_an_unknown_formula_are_both_caught() {
    let prose = "[3,907](=blocks(1000000,256)), [7](=blocks(2000,256)) and [1](=blox(1,1))";
    let faults: Vec<_> = claims(prose).filter_map(|(text, call)| fault(text, call)).collect();
    assert_eq!(
        faults,
        ["the prose says 7, but blocks(2000,256) is 8", "formulas.rs has no blox of 2 numbers"]
    );
}
