//! The second lesson's exercises pass any honest style, and fail each shortcut for its own reason.

use std::collections::BTreeMap;

use whichthread_grade::{Exercise, Fault, Grader, built_in};

use crate::answers::check;

/// The exercise, the answers that it shares with those of the same task, and a slip in its solution
/// that only a ragged size shows.
const EXERCISES: [(&str, &str, [&str; 2]); 18] = [
    ("blur", BLUR, ["if (start + t < n)", ""]),
    ("fault-unset-halo", BLUR, ["if (start + t < n)", ""]),
    ("fault-early-return", BLUR, ["if (start + t < n)", ""]),
    ("reverse-tile", REVERSE, ["min(256, n - start)", "256"]),
    ("fault-missing-barrier", REVERSE, ["min(256, n - start)", "256"]),
    ("tiled-transpose", TRANSPOSE, ["if (top + x < height && left + y < width)", ""]),
    ("fault-bank-conflict", TRANSPOSE, ["if (top + x < height && left + y < width)", ""]),
    ("block-sum", include_str!("answers/block-sum.cu"), ["i < n ? in[i] : 0.0f", "in[i]"]),
    ("maximum", MAXIMUM, ["i < n; i +=", "i - t < n; i +="]),
    ("fault-neutral-element", MAXIMUM, ["i < n; i +=", "i - t < n; i +="]),
    ("dot-product", include_str!("answers/dot-product.cu"), ["i < n ?", "true ?"]),
    ("histogram", include_str!("answers/histogram.cu"), ["if (i < n)", ""]),
    ("scan", SCAN, ["i < n ? in[i] : 0", "in[i]"]),
    ("fault-scan-in-place", SCAN, ["i < n ? in[i] : 0", "in[i]"]),
    ("row-softmax", include_str!("answers/row-softmax.cu"), ["col < width", "col < THREADS"]),
    ("matmul", include_str!("answers/matmul.cu"), ["if (row < m && col < n)", ""]),
    ("tiled-matmul", PRODUCT, ["row < m && start + x < k", "row < m"]),
    ("fault-second-barrier", PRODUCT, ["row < m && start + x < k", "row < m"]),
];
const BLUR: &str = include_str!("answers/blur.cu");
const REVERSE: &str = include_str!("answers/reverse-tile.cu");
const TRANSPOSE: &str = include_str!("answers/tiled-transpose.cu");
const MAXIMUM: &str = include_str!("answers/maximum.cu");
const SCAN: &str = include_str!("answers/scan.cu");
const PRODUCT: &str = include_str!("answers/tiled-matmul.cu");

fn solution(id: &str) -> (Exercise, String) {
    let exercise = Exercise::built_in(id).unwrap();
    let code = exercise.solution.clone().unwrap().code;
    (exercise, code)
}

#[test]
fn other_styles_pass_and_plain_versions_fail() {
    let second = built_in().into_iter().filter(|it| it.lesson() != Some("Which thread?"));
    assert_eq!(second.count(), EXERCISES.len());
    let mut first_with = BTreeMap::new();
    for (id, answers, _) in EXERCISES {
        // Exercises with one task and the same budgets judge alike.
        let (first, budgets) =
            (*first_with.entry(answers).or_insert(id), |id| solution(id).0.budgets);
        if first == id || budgets(first) != budgets(id) {
            check(id, answers);
        }
    }
}

#[test]
fn every_barrier_of_every_solution_is_missed() {
    const BARRIER: &str = "__syncthreads();";
    for (id, ..) in EXERCISES {
        let (exercise, code) = solution(id);
        for (at, _) in code.match_indices(BARRIER) {
            let without = [&code[..at], &code[at + BARRIER.len()..]].concat();
            let verdict = Grader::new(&exercise).grade(&without);
            assert_eq!(verdict.fault, Some(Fault::Race), "{id}: {}", verdict.message);
        }
    }
}

#[test]
fn a_ragged_size_shows_a_missing_guard() {
    for (id, _, [guarded, unguarded]) in EXERCISES {
        let (exercise, code) = solution(id);
        let verdict = Grader::new(&exercise).grade(&code.replace(guarded, unguarded));
        let is_overrun = matches!(verdict.fault, Some(Fault::MissingGuard | Fault::OutOfBounds));
        assert!(is_overrun, "{id}: {:?} {}", verdict.fault, verdict.message);
    }
}
