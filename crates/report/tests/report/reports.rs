//! Limits, budgets, the user's formatting, and edits that must not be offered.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whichthread_diagnose::{Analysis, Options, Severity, Symptom};
use whichthread_repair::{Budget, Fix, Oracle, search};
use whichthread_report::{Report, Status, run};

use crate::support::{faults, read, report};

fn program(kernel: &str, host: &str) -> String {
    format!(
        "#include <stdio.h>\n__global__ void kernel(int* v, int n) {{\n\
         int i = blockIdx.x * blockDim.x + threadIdx.x;\n{kernel}\n}}\n\
         int main() {{\nint n = 100, *v;\ncudaMallocManaged(&v, n * sizeof(int));\n\
         for (int i = 0; i < n; i++) v[i] = i;\n{host}\n}}\n"
    )
}

const LAUNCH: &str = "kernel<<<4, 32>>>(v, n);\ncudaDeviceSynchronize();";
const COPY_BACK: &str = "int back[100];\ncudaMemcpy(back, v, sizeof back, cudaMemcpyDeviceToHost);";

#[test]
fn a_limit_is_named_with_the_findings_so_far() {
    let mut options = Options::default();
    options.run.limits.steps = 1_000_000;
    let endless = program("v[i] = 1;", &format!("{LAUNCH}\nwhile (true) n++;"));
    let stopped = run(&endless, &options, &mut |_| {});
    assert_eq!((stopped.status, stopped.exit_code, &stopped.fix), (Status::Limit, None, &None));
    assert!(stopped.diagnostics[0].message.contains("`steps` limit of 1000000"));
    assert_eq!(stopped.findings[0].symptom, Symptom::OutOfBounds);
}

#[test]
fn blocks_that_overlap_are_not_told_to_be_more() {
    let source = program(
        "if (i < n) v[i] = 1;",
        &format!("cudaMalloc(&v, n * sizeof(int));\n{LAUNCH}\n{COPY_BACK}"),
    );
    let found = report(&source.replace("* blockDim.x", "* 16"));
    let help = faults(&found)[0].help.clone().unwrap();
    assert!(help.contains("Each block starts before the last one ends"), "{help}");
}

/// The fix that so many candidates find, and how many were tried.
fn fix_within(candidates: u32, source: &str) -> (Option<Fix>, u32) {
    let (options, mut most) = (Options::default(), 0);
    let analysis = Analysis::of(source, &options, &mut |_| {}).unwrap();
    assert_eq!(analysis.stopped, None);
    let budget = Budget { candidates, ..Budget::default() };
    (search(&analysis, &options, budget, Oracle::CleanRun, &mut |tried| most = tried).fix, most)
}

#[test]
fn the_search_keeps_to_its_budget() {
    assert_eq!(fix_within(2, &read("cases/grayscale.cu")), (None, 2));
}

#[test]
fn a_fix_keeps_the_byte_order_mark_and_line_endings() {
    let saved = |text: String| format!("\u{feff}// café\r\n{}", text.replace('\n', "\r\n"));
    for name in ["mirror", "row-sums", "block-sums", "vector-add"] {
        let fix = report(&saved(read(&format!("cases/{name}.cu")))).fix.unwrap();
        assert_eq!(fix.source, saved(read(&format!("cases/{name}.fixed.cu"))), "{name}");
    }
}

#[test]
fn one_fault_in_many_launches_is_one_finding() {
    let found =
        report(&program("v[i] += 1;", &format!("for (int t = 0; t < 50; t++) {{ {LAUNCH} }}")));
    let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
    assert_eq!(
        (finding.launch, finding.count, finding.first_index),
        (Some(0), Some(28), Some(100))
    );
    assert_eq!((finding.buffer.as_deref(), finding.line), (Some("v"), 4));
    assert_eq!((finding.threads[0].block.x, finding.threads[0].thread.x), (3, 4));
}

#[test]
fn faults_with_no_small_cure_get_evidence_and_no_fix() {
    let programs = [
        ("if (i > 0 && i < n) v[i] += v[i - 1];", Symptom::Race, Severity::Error),
        ("if (i < n) v[i] = 7 / i;", Symptom::Arithmetic, Severity::Error),
        ("if (i < n) v[i] = v[i] * 100000000;", Symptom::Arithmetic, Severity::Warning),
        ("if (i < n) v[v[i] * 3] = 0;", Symptom::OutOfBounds, Severity::Error),
    ];
    for (kernel, symptom, severity) in programs {
        let found = report(&program(kernel, LAUNCH));
        assert_eq!(
            (faults(&found)[0].symptom, faults(&found)[0].severity),
            (symptom, severity),
            "{kernel}"
        );
        assert_eq!(found.fix.map(|fix| fix.message), None, "{kernel}");
    }
}

#[test]
fn a_fix_that_fails_the_programs_own_check_is_not_offered() {
    let checked = |expected| format!("{LAUNCH}\nputs(v[9] == {expected} ? \"PASS\" : \"FAIL\");");
    assert!(report(&program("v[i] *= 2;", &checked(18))).fix.is_some());
    assert_eq!(report(&program("v[i] *= 2;", &checked(27))).fix, None);
}

#[test]
fn a_report_survives_json() {
    let found = report(&read("cases/labels.cu"));
    let text = serde_json::to_string(&found).unwrap();
    assert_eq!(serde_json::from_str::<Report>(&text).unwrap(), found);
}

const PIECES: &[&str] = &[
    "i",
    "n",
    "0",
    "1",
    "-1",
    "(n - i)",
    "threadIdx.x",
    "blockIdx.y",
    "blockDim.x",
    "v[i % 7]",
    "2147483647",
    "9223372036854775807",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "<<", "<", ">=", "&&", ","];

fn expression() -> impl Strategy<Value = String> {
    let piece = || prop::sample::select(PIECES);
    let operator = || prop::sample::select(OPERATORS);
    (piece(), operator(), piece(), operator(), piece())
        .prop_map(|(a, f, b, g, c)| format!("({a} {f} {b} {g} {c})"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_index_and_guard_give_a_report_whose_fix_is_clean(guard in expression(), store in expression(), load in expression()) {
        let source = program(&format!("if ({guard}) v[{store}] += v[{load}];"), LAUNCH);
        if let Some(fix) = fix_within(12, &source).0 {
            prop_assert!(report(&fix.source).findings.iter().all(|f| f.severity != Severity::Error));
        }
    }
}

#[test]
fn a_wrap_is_blamed_on_a_subtraction_only_if_no_other_could_be_its_cause() {
    let message = |start: &str| {
        let source = format!(
            "__global__ void clear(int* a, int n) {{
                 for (unsigned j = {start}, passes = 0; j >= 0 && passes < 9; j--, passes++) a[0] = n;
             }}
             int main() {{ int* a; cudaMalloc(&a, 4); clear<<<1, 1>>>(a, 4); cudaFree(a); }}"
        );
        faults(&report(&source))[0].message.clone()
    };
    assert_eq!(message("3"), "`j--` goes below zero and is taken as unsigned, so it wraps round");
    assert_eq!(message("n - 1"), "`j >= 0` is given an unsigned number that has gone below zero");
}
