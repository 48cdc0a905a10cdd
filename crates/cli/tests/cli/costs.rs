//! `whichthread run --costs`.

use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{companion, json_of, outcome};

const KERNELS: &str = "\
__global__ void plain(const float* in, float* out, int n) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

__global__ void tiled(const float* in, float* out, int n) {
    __shared__ float tile[32][32];
    int left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    out[(left + y) * n + top + x] = tile[x][y];
}
";
const MAIN: &str = "
int main() {
    float *in, *out;
    cudaMalloc(&in, 65536);
    cudaMalloc(&out, 65536);
    cudaMemset(in, 0, 65536);
    plain<<<dim3(4, 4), dim3(32, 32)>>>(in, out, 128);
    for (int k = 0; k < 3; k++) tiled<<<dim3(4, 4), dim3(32, 32)>>>(in, out, 128);
    float first;
    return cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
}";

fn run_in(folder: &TempDir, files: &[(&str, &str)], flags: &str) -> Command {
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = companion(&format!("run main.cu {flags}"));
    command.current_dir(folder.path());
    command
}

#[test]
fn it_lists_each_kernel_and_sets_the_launches_side_by_side() {
    let (folder, source) = (TempDir::new().unwrap(), [KERNELS, MAIN].concat());
    let shown = outcome(&mut run_in(&folder, &[("main.cu", &source)], "--costs"));
    assert_eq!(shown.status, 0);
    insta::assert_snapshot!("transposes", shown.stdout[shown.stdout.find("\nplain<<<").unwrap()..]);
    let saved_on_windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let again = outcome(&mut run_in(&folder, &[("main.cu", &saved_on_windows)], "--costs"));
    assert_eq!(again.stdout, shown.stdout);
}

#[test]
fn json_has_an_object_for_each_launch_and_line() {
    let (folder, main) = (TempDir::new().unwrap(), format!("#include \"kernels.cuh\"{MAIN}"));
    let files = [("main.cu", &*main), ("kernels.cuh", KERNELS)];
    assert_eq!(json_of(&mut run_in(&folder, &files, "")).1["costs"], json!(null));

    let costs = &json_of(&mut run_in(&folder, &files, "--costs")).1["costs"];
    assert_eq!(costs.as_array().unwrap().len(), 4);
    assert_eq!(costs[0]["global_store_sectors"], 16384);
    assert_eq!(costs[3]["shared_wavefronts"], 16896);
    let line = &costs[0]["lines"][1];
    assert_eq!((&line["file"], &line["line"]), (&json!("kernels.cuh"), &json!(3)));
    assert_eq!(line["global_store_sectors"], 16384);
    assert_eq!(
        costs[0]["worst"]["explanation"],
        "`out[x * n + y]` on line 3 of kernels.cuh touches 32 sectors for each request, where 4 \
         would do: neighbouring threads are 128 floats apart"
    );
}

#[test]
fn a_rejected_launch_has_counted_nothing() {
    let (folder, source) =
        (TempDir::new().unwrap(), "__global__ void k() {}\nint main() { k<<<1, 2000>>>(); }");
    let mut command = run_in(&folder, &[("main.cu", source)], "--costs --no-fix");
    assert!(outcome(&mut command).stdout.contains("No launch ran"));
    assert_eq!(json_of(&mut command).1["costs"][0]["global_load_requests"], 0);
}
