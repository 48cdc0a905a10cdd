//! The exercises that come with whichthread.

use std::collections::BTreeSet;

use whichthread_diagnose::{Analysis, Options, Symptom};
use whichthread_geometry::Size;
use whichthread_grade::{Exercise, Fault, Grader, SizeStatus, TEMPLATE, built_in};

#[test]
fn every_starter_fails_and_every_solution_passes() {
    for exercise in built_in().into_iter().chain([Exercise::parse(TEMPLATE).unwrap()]) {
        let proof = exercise.prove();
        assert!(proof.problems.is_empty(), "{}: {proof:#?}", exercise.id);
        assert_ne!(proof.starter.fault, Some(Fault::CompileError), "{}", exercise.id);
        assert_eq!(exercise.hints.len(), 2, "{}", exercise.id);
        assert!(!exercise.solution.unwrap().explanation.is_empty(), "{}", exercise.id);
    }
}

#[test]
fn every_file_is_listed_under_its_own_name() {
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../site/exercises")).unwrap();
    let names = files.filter_map(|file| {
        Some(file.unwrap().file_name().to_str()?.strip_suffix(".md")?.to_owned())
    });
    assert_eq!(
        names.collect::<BTreeSet<_>>(),
        built_in().into_iter().map(|exercise| exercise.id).collect()
    );
}

#[test]
fn each_fault_to_find_is_the_one_that_the_grader_names() {
    let faults = [
        ("fault-last-elements", Fault::GridRoundedDown),
        ("fault-right-answers", Fault::GuardOffByOne),
        ("fault-first-block", Fault::BlockIgnored),
        ("fault-large-arrays", Fault::SwappedLaunch),
        ("fault-stride", Fault::SeveralWriters),
        ("fault-square-images", Fault::MixedExtents),
        ("fault-missing-rows", Fault::GridTooSmall),
        ("fault-unset-halo", Fault::Uninitialized),
        ("fault-missing-barrier", Fault::Race),
        ("fault-early-return", Fault::Uninitialized),
        ("fault-bank-conflict", Fault::OverBudget),
        ("fault-neutral-element", Fault::WrongValues),
        ("fault-scan-in-place", Fault::Race),
        ("fault-second-barrier", Fault::Race),
    ];
    for (id, fault) in faults {
        let exercise = Exercise::built_in(id).unwrap();
        let verdict = Grader::new(&exercise).grade(&exercise.starter);
        assert_eq!(verdict.fault, Some(fault), "{id}: {}", verdict.message);
    }
}

#[test]
fn a_failure_gives_each_size_and_the_first_ten_elements_with_their_threads() {
    let exercise = Exercise::built_in("add-index").unwrap();
    let source =
        exercise.solution.as_ref().unwrap().code.replace("(float)i", "(float)(i < 300 ? i : 0)");
    let verdict = Grader::new(&exercise).grade(&source);

    use SizeStatus::*;
    let sizes: Vec<_> =
        verdict.sizes.iter().map(|result| (result.size.x, result.outcome)).collect();
    let outcomes = [Passed, Passed, Passed, Passed, Failed, Failed, Failed, NotRun];
    assert_eq!(
        sizes,
        [0, 1, 31, 32, 611, 1024, 1025, 262_145].into_iter().zip(outcomes).collect::<Vec<_>>()
    );

    let failure = verdict.failure.unwrap();
    assert_eq!((failure.size, failure.wrong_count, failure.line), (Size::line(611), 311, Some(4)));
    let owners: Vec<_> = failure
        .wrong
        .iter()
        .map(|it| (it.index, it.block.unwrap().x, it.thread.unwrap().x))
        .collect();
    assert_eq!(owners, (0..10).map(|k| (300 + i64::from(k), 1, 44 + k)).collect::<Vec<_>>());
}

#[test]
fn the_run_at_a_size_can_be_repeated_for_a_closer_look() {
    let exercise = Exercise::built_in("fault-right-answers").unwrap();
    let mut options = Options::default();
    options.run.entry = exercise.entry(Size::line(611)).unwrap();
    let finding = &Analysis::of(&exercise.starter, &options, &mut |_| {}).unwrap().findings[0];
    assert_eq!((finding.symptom, finding.first_index), (Symptom::OutOfBounds, Some(611)));
    assert!(exercise.entry(Size::line(1 << 40)).is_err());

    let transpose = Exercise::built_in("transpose").unwrap();
    assert_eq!(
        ["in", "out"].map(|array| transpose.row_length(array, Size::plane(5, 3))),
        [Some(5), Some(3)]
    );
}
