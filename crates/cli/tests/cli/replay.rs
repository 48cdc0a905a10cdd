//! `whichthread run --on`.

use std::process::Command;

use serde_json::Value;

use crate::support::{companion, json_of, outcome};

/// A launch that any device can repeat, and one with a `double`.
const PROGRAM: &str = "
__global__ void count(float* out) { out[threadIdx.x] = threadIdx.x; }
__global__ void shrink(float* out) { out[threadIdx.x] *= 0.1; }
int main() {
    float* out;
    cudaMalloc(&out, 8 * sizeof(float));
    count<<<1, 8>>>(out);
    shrink<<<1, 8>>>(out);
    // MORE
}";

fn with_file<T>(source: &str, backend: &str, run: impl FnOnce(&mut Command) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file.cu"), source).unwrap();
    run(companion(&format!("run file.cu --on {backend}")).current_dir(folder.path()))
}

fn verdicts(report: &Value) -> Vec<&str> {
    let replays = report["replays"].as_array().unwrap();
    replays.iter().map(|replay| replay["verdict"].as_str().unwrap()).collect()
}

#[test]
fn each_launch_gets_a_verdict_and_a_reason() {
    let (status, report) = with_file(PROGRAM, "webgpu", json_of);
    assert_eq!((status, verdicts(&report)), (0, vec!["pass", "skipped"]));
    assert_eq!(report["backend"], "webgpu");
    assert_eq!(report["replays"][1]["launch"], 1);
    assert!(report["replays"][1]["reason"].as_str().unwrap().contains("line 3 computes with"));

    let text = with_file(PROGRAM, "webgpu", outcome).stdout;
    assert!(text.contains("launch 1, count<<<1, 8>>>: 8 written elements agree exactly"), "{text}");
    assert!(text.contains("agreed with the simulator on 1 of 2 launches."), "{text}");
    assert_eq!(text.contains("Your GPU"), report["device_kind"] == "hardware", "{text}");
}

#[test]
fn a_faulty_launch_keeps_its_finding_and_is_not_replayed() {
    let source = PROGRAM.replace("// MORE", "count<<<1, 9>>>(out);");
    let (status, report) = with_file(&source, "webgpu", json_of);
    assert_eq!((status, verdicts(&report)), (1, vec!["pass", "skipped", "skipped"]));
    assert_eq!(report["findings"][0]["symptom"], "out-of-bounds");
}

#[test]
fn without_nvrtc_it_says_how_to_get_it() {
    let nowhere = tempfile::tempdir().unwrap();
    let without_nvrtc =
        |command: &mut Command| json_of(command.env("WHICHTHREAD_NVRTC", nowhere.path()));
    let (status, report) = with_file(PROGRAM, "cuda", without_nvrtc);
    let message = report["error"]["message"].as_str().unwrap();
    assert_eq!(status, 3);
    assert!(message.contains("pip install nvidia-cuda-nvrtc-cu12"), "{message}");
}

#[test]
#[ignore = "needs an NVIDIA GPU and NVRTC"]
fn cuda_takes_a_file_as_windows_saves_it() {
    let source =
        format!("\u{feff}// Zo\u{eb}'s\n#include <stdio.h>{PROGRAM}").replace('\n', "\r\n");
    let (status, report) = with_file(&source, "cuda", json_of);
    assert_eq!((status, verdicts(&report)), (0, vec!["pass", "pass"]));
    assert_eq!(report["device_kind"], "hardware");
}
