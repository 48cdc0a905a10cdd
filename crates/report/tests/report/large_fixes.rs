//! A large program's fix is found at small sizes, and holds at its own.

use whichthread_diagnose::{Analysis, Options};
use whichthread_repair::{Budget, Oracle, Repair, search};

use crate::support::{analysis, with_mistake};

const PRODUCT: &str = r#"#include <stdio.h>
#define M 200
#define K 300
#define N 250
__global__ void multiply(const float* a, const float* b, float* c, int m, int k, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= m) return;
    float sum = 0;
    for (int i = 0; i < k; i++) sum += a[y * k + i] * b[i * n + x];
    c[y * n + x] = sum;
}
int main() {
    float *a, *b, *c;
    cudaMallocManaged(&a, M * K * sizeof(float));
    cudaMallocManaged(&b, K * N * sizeof(float));
    cudaMallocManaged(&c, M * N * sizeof(float));
    for (int i = 0; i < M * K; i++) a[i] = i % 7;
    for (int i = 0; i < K * N; i++) b[i] = i % 5;
    multiply<<<dim3((N + 15) / 16, (M + 15) / 16), dim3(16, 16)>>>(a, b, c, M, K, N);
    cudaDeviceSynchronize();
    double total = 0;
    for (int i = 0; i < M * N; i++) total += c[i];
    printf("%.0f\n", total);
}"#;

const SCALE: &str = r#"#include <stdio.h>
__global__ void scale(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
}
int main() {
    const int n = 3000017;
    int *in, *out;
    cudaMallocManaged(&in, n * sizeof(int));
    cudaMallocManaged(&out, n * sizeof(int));
    for (int i = 0; i < n; i++) in[i] = i % 9;
    scale<<<(n + 255) / 256, 256>>>(in, out, n);
    cudaDeviceSynchronize();
    long total = 0;
    for (int i = 0; i < n; i++) total += out[i];
    printf("%ld\n", total);
}"#;

/// Searches with the steps of less than two runs. Returns how many edits were tried too.
fn search_in_proportion(faulty: &Analysis) -> (Repair, u32) {
    let compiling = 150_000_000;
    let budget =
        Budget { steps: Some(faulty.record.steps * 3 / 2 + compiling), ..Budget::default() };
    let mut tried = 0;
    (search(faulty, &Options::default(), budget, Oracle::CleanRun, &mut |now| tried = now), tried)
}

#[test]
fn only_the_winner_is_run_at_full_size() {
    for (right, mistake) in [
        (PRODUCT, "c[y * n + x] => c[y * m + x]"),
        (PRODUCT, "(N + 15) / 16 => N / 16"),
        (SCALE, "i < n) out => i <= n) out"),
        (SCALE, "(n + 255) / 256 => n / 256 ;; if (i < n) out => out"),
    ] {
        let (repair, _) = search_in_proportion(&analysis(&with_mistake(right, mistake)));
        let fix = repair.fix.unwrap_or_else(|| panic!("no fix for {mistake}"));
        assert_eq!(fix.stdout, analysis(right).record.stdout, "{mistake}");
        assert_eq!(analysis(&fix.source).record.stdout, fix.stdout, "{mistake}");
    }
}

#[test]
fn an_edit_that_holds_only_at_small_sizes_is_not_offered() {
    let mistakes = "i < n) out => i <= n) out ;; 2 * in[i] => i == 2000000 ? in[n + 5] : 2 * in[i]";
    let (repair, tried) = search_in_proportion(&analysis(&with_mistake(SCALE, mistakes)));
    assert!(tried > 0);
    assert_eq!(repair, Repair::default());
}

#[test]
fn a_race_in_every_block_is_counted_as_far_as_it_was_followed_and_mended() {
    let whole = include_str!("../../benches/workloads/programs/matmul-tiled.cu")
        .replace("define N 512", "define N 256");
    let padded = whole.replace("as[16][16]", "as[16][17]");
    for (right, is_partial, count) in [(whole, false, "256"), (padded, true, "at least 256")] {
        let racy = analysis(&right.replacen("__syncthreads();", "", 1));
        let (finding, message) = (
            &racy.findings[0],
            format!("threads use {count} elements of `as` while others write them"),
        );
        assert_eq!((finding.count_is_partial, &finding.message), (is_partial, &message));
        let fix = search_in_proportion(&racy).0.fix.expect("the barrier is put back");
        assert_eq!(fix.stdout, analysis(&right).record.stdout);
    }
}
