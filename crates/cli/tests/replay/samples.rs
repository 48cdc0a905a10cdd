//! The corrected cases, the exercises' solutions, and a program for each feature of the translation.

use std::fs;
use std::path::Path;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use whichthread_checks::Verdict;
use whichthread_diagnose::Analysis;
use whichthread_geometry::Size;
use whichthread_grade::{Exercise, built_in};
use whichthread_replay::Recording;

use crate::support::{Device, record, record_from};

const WITH_DOUBLES: [&str; 2] = ["case-particles", "case-small-matrices"];

type Sample = (String, Analysis);

fn files(folder: &str, ending: &str, group: &str) -> Vec<Sample> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let samples = fs::read_dir(folder).unwrap().filter_map(|entry| {
        let path = entry.unwrap().path();
        let name = path.file_name()?.to_str()?.strip_suffix(ending)?;
        Some((format!("{group}-{name}"), record(&fs::read_to_string(&path).unwrap())))
    });
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(|a, b| a.0.cmp(&b.0));
    samples
}

const FIRST_LESSON: &str = "Which thread?";

fn twins() -> Vec<Sample> {
    let twins = files("../report/tests/cases", ".fixed.cu", "case");
    assert_eq!(twins.len(), 22);
    twins
}

fn features() -> Vec<Sample> {
    files("tests/replay/programs", ".cu", "feature")
}

fn exercises(lesson: &str) -> impl Iterator<Item = Exercise> {
    built_in().into_iter().filter(move |exercise| exercise.lesson() == Some(lesson))
}

fn solution(exercise: &Exercise, size: Size) -> Sample {
    let code = &exercise.solution.as_ref().unwrap().code;
    (format!("solution-{}", exercise.id), record_from(code, exercise.entry(size).unwrap()))
}

/// Each solution of the first lesson at each of its exercise's sizes, but for the empty ones.
fn solutions() -> impl Iterator<Item = Sample> {
    exercises(FIRST_LESSON).flat_map(|exercise| {
        let sizes = exercise.sizes().into_iter().filter(|size| size.elements() > 0);
        sizes.map(move |size| solution(&exercise, size))
    })
}

/// Those of the second lesson, at one size of several blocks.
fn cooperating_solutions() -> impl Iterator<Item = Sample> {
    exercises("Threads together").map(|exercise| {
        solution(&exercise, exercise.sizes().into_iter().find(|it| it.elements() > 600).unwrap())
    })
}

/// Each launch that did not pass, as `name: reason`.
fn unconfirmed(device: &mut Device, samples: impl IntoIterator<Item = Sample>) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, analysis) in samples {
        let outcomes = device.replay_all(&analysis);
        assert!(!outcomes.is_empty(), "{name} makes no launch");
        for outcome in outcomes.iter().filter(|outcome| outcome.verdict != Verdict::Pass) {
            let differences = outcome.differences.iter().map(|it| format!("; {it}"));
            lines.push(format!("{name}: {}{}", outcome.reason, String::from_iter(differences)));
        }
    }
    lines.dedup();
    lines
}

#[test]
fn every_twin_without_doubles_agrees_through_webgpu() {
    let lines = unconfirmed(&mut Device::webgpu(), twins());
    assert_eq!(lines.len(), WITH_DOUBLES.len(), "{lines:#?}");
    for (line, name) in lines.iter().zip(WITH_DOUBLES) {
        assert!(line.starts_with(name) && line.contains("`double`"), "{line}");
    }
}

#[test]
fn every_feature_agrees_through_webgpu() {
    assert_eq!(unconfirmed(&mut Device::webgpu(), features()), [""; 0]);
}

#[test]
fn every_solution_agrees_through_webgpu() {
    assert_eq!(unconfirmed(&mut Device::webgpu(), solutions()), [""; 0]);
}

#[test]
fn no_cooperating_solution_disagrees_through_webgpu() {
    let (mut device, mut passed) = (Device::webgpu(), 0);
    for (name, analysis) in cooperating_solutions() {
        for outcome in device.replay_all(&analysis) {
            assert_ne!(outcome.verdict, Verdict::Fail, "{name}: {}", outcome.reason);
            passed += u32::from(outcome.verdict == Verdict::Pass);
        }
    }
    assert!(passed >= 16, "only {passed} launches were confirmed");
}

#[test]
#[ignore = "needs an NVIDIA GPU and NVRTC"]
fn every_sample_agrees_through_cuda() {
    let samples =
        twins().into_iter().chain(features()).chain(solutions()).chain(cooperating_solutions());
    assert_eq!(unconfirmed(&mut Device::cuda(), samples), [""; 0]);
}

#[test]
fn every_sample_has_valid_wgsl_as_in_its_snapshot() {
    let mut samples: Vec<_> = twins().into_iter().chain(features()).collect();
    samples.retain(|(name, _)| !WITH_DOUBLES.contains(&name.as_str()));
    for exercise in exercises(FIRST_LESSON) {
        let size = exercise.sizes().into_iter().find(|size| size.elements() > 0).unwrap();
        samples.push(solution(&exercise, size));
    }
    let mut settings = insta::Settings::new();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for (name, analysis) in samples {
        let wgsl = |launch| Recording::from(&analysis).wgsl(launch).expect(&name);
        let mut shaders: Vec<_> = (0..analysis.record.launches.len()).map(wgsl).collect();
        shaders.dedup();
        for (number, wgsl) in (1..).zip(shaders) {
            let module = naga::front::wgsl::parse_str(&wgsl)
                .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&wgsl)));
            Validator::new(ValidationFlags::all(), Capabilities::empty())
                .validate(&module)
                .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&wgsl)));
            let name = if number == 1 { name.clone() } else { format!("{name}-{number}") };
            insta::assert_snapshot!(name, wgsl);
        }
    }
}
