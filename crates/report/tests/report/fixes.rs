//! What must not pass for a fix, and what the search does with a grader.

use whichthread_diagnose::{Analysis, Options};
use whichthread_grade::{Grader, built_in};
use whichthread_repair::{Budget, Oracle, search};
use whichthread_report::Status;

use crate::support::{read, report};

#[test]
fn a_fix_is_run_at_other_sizes_that_the_program_was_written_for() {
    let sizes = |file: &str, old, new| {
        let file = read(file);
        let code: Vec<_> = file.lines().filter(|line| !line.contains("=>")).collect();
        report(&code.join("\n").replace(old, new)).fix.unwrap().sizes
    };
    assert_eq!(sizes("programs/element-helper.cu", "if (i < n) ", ""), ["n = 605", "n = 1513"]);
    // This one has no guard, and only ever worked for multiples of its block.
    assert_eq!(sizes("programs/unguarded.cu", "blockIdx.x * THREADS", "blockIdx.x"), ["N = 1024"]);
}

#[test]
fn a_limit_that_is_right_by_coincidence_is_not_the_fix() {
    let source = "
        __global__ void fill(int* out, int other, int n) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            out[i] = other;
        }
        int main() {
            int other = 100, n = 100, *out;
            cudaMalloc(&out, n * sizeof(int));
            fill<<<(n + 31) / 32, 32>>>(out, other, n);
        }";
    assert!(report(source).fix.unwrap().source.contains("if (i < n) out[i]"));
}

#[test]
fn edits_that_only_hide_a_fault_are_not_offered() {
    let file = read("masks.cu");
    let (host, kernels) = file.split_once("// == ").unwrap();
    for kernel in kernels.split("// == ") {
        let found = report(&host.replace("KERNEL", &format!("// {kernel}")));
        assert_eq!(found.status, Status::Findings, "{kernel}{:?}", found.diagnostics);
        assert_eq!(found.fix.map(|fix| fix.source), None, "{kernel}");
    }
}

#[test]
fn with_a_grader_the_search_goes_on_until_an_answer_passes() {
    let mut mended = Vec::new();
    for exercise in built_in().iter().filter(|it| it.id.starts_with("fault-") && it.offers_fix()) {
        let grader = Grader::new(exercise);
        let mut options = Options::default();
        let size = grader.grade(&exercise.starter).failure.unwrap().size;
        options.run.entry = exercise.entry(size).unwrap();
        let run = Analysis::of(&exercise.starter, &options, &mut |_| {}).unwrap();
        let oracle = Oracle::Grader(&|code| grader.passes(code));
        let fix = search(&run, &options, Budget::default(), oracle, &mut |_| {}).fix;
        // No edit is proposed for a cost, or for a value that the code never held.
        let needs_a_person = ["fault-unset-halo", "fault-bank-conflict", "fault-neutral-element"];
        assert_eq!(fix.is_none(), needs_a_person.contains(&&*exercise.id), "{}", exercise.id);
        let Some(fix) = fix else { continue };
        if exercise.id == "fault-square-images" {
            assert_eq!(fix.source, exercise.starter.replace("row * height", "row * width"));
        }
        mended.push(&exercise.id[..] == "fault-square-images");
    }
    assert!(mended.contains(&true));
}

#[test]
fn a_vectors_length_is_not_taken_for_bytes() {
    let correct = read("cases/histogram.fixed.cu");
    let slipped = correct.replace("&d_bins, 10 * sizeof(int)", "&d_bins, 10");
    assert_eq!(report(&slipped).fix.unwrap().source, correct);
}
