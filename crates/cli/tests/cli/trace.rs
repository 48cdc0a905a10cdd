//! `whichthread run --trace`.

use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{companion, json_of, outcome};

const PROGRAM: &str = "\
__global__ void rows(float* a, int width) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += 0.5f;
    a[row] += sum;
}
int main() {
    float* a;
    cudaMalloc(&a, 16);
    cudaMemset(a, 0, 16);
    rows<<<dim3(1, 2), dim3(1, 2)>>>(a, 1);
    rows<<<dim3(1, 2), dim3(1, 2)>>>(a, 20);
    rows<<<1, 2048>>>(a, 1);
}
";

fn run(folder: &TempDir, flags: &str) -> Command {
    std::fs::write(folder.path().join("rows.cu"), PROGRAM).unwrap();
    let mut command = companion(&format!("run rows.cu --no-fix {flags}"));
    command.current_dir(folder.path());
    command
}

#[test]
fn a_chosen_thread_is_told_line_by_line() {
    let folder = TempDir::new().unwrap();
    let flags = "--trace --trace-launch 2 --trace-block 0,1 --trace-thread 0,1 --trace-rounds 1";
    let expected = "
Trace of launch 2, rows<<<dim3(1, 2), dim3(1, 2)>>>: block (0,1), thread (0,1) · warp 0, lane 1
  2 | row = blockIdx.y * blockDim.y + threadIdx.y = 1 * 2 + 1 = 3
  3 | sum = 0.0
  4 | i = 0
  4 | i < width: 0 < 20 is true
  5 | sum = sum + 0.5 = 0.0 + 0.5 = 0.5
    | … rounds 2 to 19 of the 20 of the loop on line 4 …
  4 | i = i + 1 = 18 + 1 = 19
  4 | i < width: 19 < 20 is true
  5 | sum = sum + 0.5 = 9.5 + 0.5 = 10.0
  4 | i = i + 1 = 19 + 1 = 20
  4 | i < width: 20 < 20 is false
  6 | reads a[3] = 0.5
  6 | writes a[3] = 0.5 + 10.0 = 10.5
";
    let printed = outcome(&mut run(&folder, flags)).stdout;
    assert!(printed.ends_with(expected), "{printed}");

    let (status, report) = json_of(&mut run(&folder, flags));
    assert_eq!((status, &report["trace"]["launch"]), (1, &json!(1)));
    let last = report["trace"]["steps"].as_array().unwrap().last().unwrap();
    assert_eq!(
        *last,
        json!({ "file": "rows.cu", "line": 6, "text": "writes a[3] = 0.5 + 10.0 = 10.5" })
    );
}

#[test]
fn a_thread_that_does_not_exist_is_refused_with_the_reason() {
    let folder = TempDir::new().unwrap();
    for (flags, reason) in [
        ("--trace --trace-launch 4", "there is no launch 4 to trace: the program made 3"),
        ("--trace --trace-launch 0", "0 is not in 1.."),
        ("--trace --trace-launch 3", "it never ran. CUDA rejects this launch"),
        ("--trace --trace-block 1", "The grid has 1 × 2 blocks, counted from 0."),
        ("--trace --trace-thread 0,2", "A block has 1 × 2 threads, counted from 0."),
        ("--trace --trace-thread -1", "--trace-thread"),
        ("--trace-thread 1", "--trace"),
    ] {
        let refusal = outcome(&mut run(&folder, flags));
        assert!(
            refusal.status == 2 && refusal.stderr.contains(reason),
            "{flags}: {}",
            refusal.stderr
        );
    }
}
