//! Telling a program's check of its results from its other uses of them.

use whichthread_diagnose::{Analysis, OwnCheck, Symptom};

use crate::support::{analysis, read};

/// The title of each section of one kind for which `holds` is false of a right and a wrong kernel.
fn failing(kind: &str, holds: fn([Analysis; 2]) -> bool) -> Vec<String> {
    let file = read("own-checks.cu");
    let (start, sections) = file.split_once("// == ").unwrap();
    let sections: Vec<_> = sections.split("// == ").filter(|it| it.starts_with(kind)).collect();
    assert!(!sections.is_empty());
    let run = |section, slip| analysis(&format!("#define SLIP {slip}\n{start}// {section}}}"));
    let failing = sections.into_iter().filter(|it| !holds([run(*it, 0), run(*it, 77)]));
    failing.map(|section| section.lines().next().unwrap().to_owned()).collect()
}

#[test]
fn a_check_passes_and_fails_with_the_kernel() {
    let failing = failing("check", |[right, wrong]| {
        let symptoms: Vec<_> = wrong.findings.iter().map(|it| it.symptom).collect();
        (right.own_check, wrong.own_check) == (OwnCheck::Passed, OwnCheck::Failed)
            && right.findings.is_empty()
            && matches!(symptoms[..], [Symptom::WrongValues | Symptom::Assertion])
    });
    assert!(failing.is_empty(), "{failing:#?}");
}

#[test]
fn other_comparisons_are_no_check() {
    let failing = failing("other", |both| {
        both.iter().all(|it| {
            it.own_check == OwnCheck::Absent && !it.findings.iter().any(|it| it.is_fault())
        })
    });
    assert!(failing.is_empty(), "{failing:#?}");
}

#[test]
fn a_check_that_fails_in_the_last_digits_is_told_of_rounding() {
    let help = |thirds: &str| {
        let source = format!(
            "__global__ void third(float* v) {{ v[threadIdx.x] = {thirds}; }}
            int main() {{
                float* v;
                cudaMallocManaged(&v, 32 * sizeof(float));
                third<<<1, 32>>>(v);
                cudaDeviceSynchronize();
                for (int i = 0; i < 32; i++) if (v[i] != i / 3.0f) return 1;
                return 0;
            }}"
        );
        analysis(&source).findings[0].help.clone().unwrap()
    };
    assert!(help("threadIdx.x * (1 / 3.0f)").contains("rounding"));
    assert!(!help("threadIdx.x * 0.33f").contains("rounding"));
}

#[test]
fn one_number_that_is_rounded_differently_is_only_a_note() {
    let is_fault = |term: &str| {
        let source = format!(
            r#"__global__ void fused(double x, double y, double* out) {{ *out = x * x + {term}; }}
            int main() {{
                double x = 2.891903, y = -3.980364, *out;
                cudaMallocManaged(&out, sizeof(double));
                fused<<<1, 1>>>(x, y, out);
                cudaDeviceSynchronize();
                if (*out == x * x + y) puts("same"); else puts("different");
            }}"#
        );
        analysis(&source)
            .findings
            .iter()
            .find(|it| it.symptom == Symptom::WrongValues)
            .unwrap()
            .is_fault()
    };
    assert_eq!([is_fault("y"), is_fault("2 * y")], [false, true]);
}
