//! Turns a record's facts into a few diagnoses.
//!
//! Each file handles one family of symptoms. The simulator lists a fault for every expression,
//! buffer and launch; these gather all that have one cause into one diagnosis.

mod aliases;
mod bounds;
mod copies;
mod facts;
mod failed_check;
mod fills;
mod gaps;
mod launches;
mod races;
mod recorded;
mod reductions;
mod unset;
mod wraps;

use whichthread_lang::ir::Program;
use whichthread_sim::Record;

use self::facts::Facts;
use crate::reach::Flow;
use crate::{Diagnosis, OwnCheck, Symptom};

/// What is wrong with a run of `program`. The most severe first.
pub fn diagnose(program: &Program, record: &Record) -> Vec<Diagnosis> {
    diagnose_with(&Flow::new(program), record).0
}

/// The diagnoses, and what came of the program's own check.
pub(crate) fn diagnose_with(flow: &Flow, record: &Record) -> (Vec<Diagnosis>, OwnCheck) {
    let facts = Facts::new(flow, record);
    let families: &[fn(&Facts) -> Vec<Diagnosis>] = &[
        launches::find,
        recorded::find,
        copies::find,
        fills::find,
        aliases::find,
        reductions::find,
        wraps::find,
        races::find,
        gaps::find,
    ];
    let mut found: Vec<_> = families.iter().flat_map(|find| find(&facts)).collect();
    found.extend(bounds::find(&facts, &found));
    found.extend(unset::find(&facts, &found));
    let is_clean = |found: &[Diagnosis]| !found.iter().any(Diagnosis::is_fault);
    if facts.own_check == OwnCheck::Failed && is_clean(&found) {
        found.retain(|it| it.symptom != Symptom::Unwritten);
        found.extend(gaps::explain_failure(&facts));
    }
    if is_clean(&found) {
        found.extend(launches::short_step(&facts));
    }
    found.extend(copies::never_copied_back(&facts, &found));
    found.extend(recorded::assertions(&facts));
    if facts.own_check == OwnCheck::Failed && is_clean(&found) {
        found.extend(failed_check::find(&facts));
    }
    // Advice can wait, and an array that a fault has spoilt looks odd anyway.
    if !is_clean(&found) {
        found.retain(Diagnosis::is_fault);
    }
    found.sort_by_key(|it| (it.severity, it.symptom));
    (found, facts.own_check)
}
