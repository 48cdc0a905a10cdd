//! Device code computes what a GPU computes. Edge cases are as an H200 printed them.

use whichthread_sim::{ArithmeticFault, FaultKind};

use crate::{assert_prints, run, run_kernel};

#[test]
fn lanes_that_part_meet_again() {
    let body = r#"
        int sum = 0;
        for (int i = 0; i < 10 && (i < t || t == 0); i++) {
            if (i == 1) continue;
            if (i == 4) break;
            switch (i) { case 0: sum += 1; case 2: sum += 10; break; default: sum += 100; }
        }
        printf("%d:%x ", sum, __activemask());"#;
    assert_prints(run_kernel("1, 5", body), "121:1f 11:1f 11:1f 21:1f 121:1f ");
}

#[test]
fn recursion_may_go_to_a_different_depth_in_each_lane() {
    let source = r#"
        __device__ int fib(int n) { int m[1] = {n}; return n < 2 ? n : fib(n - 1) + fib(m[0] - 2); }
        __global__ void k() { printf("%d ", fib(threadIdx.x)); }
        int main() { k<<<1, 8>>>(); cudaDeviceSynchronize(); }"#;
    assert_prints(run(source), "0 1 1 2 3 5 8 13 ");
}

#[test]
fn each_thread_gets_its_own_arguments() {
    let source = r#"
        struct P { int x, y; };
        __global__ void k(P p, int n) { p.x += threadIdx.x; n++; printf("%d%d ", p.x, n); }
        int main() { k<<<2, 2>>>(P{1, 2}, 5); cudaDeviceSynchronize(); }"#;
    assert_prints(run(source), "16 26 16 26 ");
}

#[test]
fn products_are_fused_as_nvcc_fuses_them() {
    let source = r#"
        __global__ void k(float x, float y, float p, float q) {
            float added = x * y, also_printed = x * y;
            printf("%a %a %a %a %.1f", x * y - p * q, added - 1, -(x * y) + 1, also_printed - 1,
                   also_printed);
        }
        int main() { k<<<1, 1>>>(1.0001f, 1.0003f, 1.0002f, 1.00021f); cudaDeviceSynchronize(); }"#;
    assert_prints(run(source), "-0x1.4efe38p-17 0x1.a3880ep-12 -0x1.a3880ep-12 0x1.a38p-12 1.0");
}

#[test]
fn conversions_to_integers_saturate() {
    let body = r#"float big = 1e30f + t, nan = t / 0.0f;
        printf("%d %d %u %d %lld %d %f", (int)big, (int)-big, (unsigned)-big, (int)nan,
               (long long)nan, (unsigned char)(300.f + t), nan);"#;
    assert_prints(
        run_kernel("1, 1", body),
        "2147483647 -2147483648 0 0 -9223372036854775808 44 nan",
    );
}

#[test]
fn undefined_arithmetic_is_reported_and_goes_on() {
    let body = r#"printf("%d %d %d %d", 7 / t, INT_MAX + (t + 1), -8 >> (33 + t), 7 % t);"#;
    let ran = run_kernel("1, 1", body);
    assert_eq!(ran.stdout, "-1 -2147483648 -1 7");
    use ArithmeticFault::{DivisionByZero, Overflow, Shift};
    let kinds: Vec<_> = ran.faults.iter().map(|fault| fault.kind.clone()).collect();
    assert_eq!(kinds, [DivisionByZero, Overflow, Shift, DivisionByZero].map(FaultKind::Arithmetic));
}

#[test]
fn a_mismatched_format_takes_arguments_as_the_device_packs_them() {
    let body = r#"printf("%d %d|", (size_t)5, 6); printf("%d %d %d", 1, (size_t)5, 6);"#;
    assert_prints(run_kernel("1, 1", body), "5 0|1 0 5");
}

/// As an H200 has it, with CUDA 13.
#[test]
fn the_device_prints_zu_as_it_stands_and_counts_the_arguments_used() {
    let body = r#"int used = printf("%d %zu|", 6, (size_t)5); printf("%d", used);"#;
    assert_prints(run_kernel("1, 1", body), "6 %zu|1");
    for garbled in [r#"printf("%zu %d", (size_t)5, 6);"#, r#"printf("%hhd", 5);"#] {
        let ending = run_kernel("1, 1", garbled).record.ending;
        assert!(matches!(ending, whichthread_sim::Ending::Unsupported { .. }), "{garbled}");
    }
}

#[test]
fn shuffles_and_votes() {
    let body = r#"
        int sum = t;
        for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
        int up = __shfl_up_sync(~0u, t, 2, 8), across = __shfl_xor_sync(~0u, t, 5);
        int chosen = __shfl_sync(~0u, t, 3, 4), first = __shfl_sync(~0u, sum, 0);
        unsigned votes = __ballot_sync(~0u, t % 8 == 0);
        int count = __syncthreads_count(t > 50);
        if (t == 9 || t == 43) printf("%d %d %d %d %x %d|", first, up, across, chosen, votes, count);"#;
    assert_prints(run_kernel("1, 64", body), "496 9 12 11 1010101 13|1520 41 46 43 1010101 13|");
}

#[test]
fn the_lanes_of_a_mask_may_meet_from_different_branches() {
    let body = r#"int v;
        if (t < 2) v = __shfl_xor_sync(15, t, 2); else v = __shfl_xor_sync(15, 10 * t, 2);
        a[t] = v; __syncthreads();
        if (t == 0) printf("%d %d %d %d", a[0], a[1], a[2], a[3]);"#;
    assert_prints(run_kernel("1, 4", body), "20 30 0 1");
}

#[test]
fn atomics() {
    let body = r#"
        atomicAdd(a, t); atomicSub(a + 1, 1); atomicMax(a + 2, t); atomicMin(a + 3, -t);
        atomicOr(a + 4, 1 << t); atomicInc((unsigned*)a + 5, 3); atomicDec((unsigned*)a + 6, 3);
        atomicAdd((float*)a + 7, 0.5f); atomicCAS(a + 8, t, t + 1);
        __syncthreads();
        if (t == 0) { for (int i = 0; i < 7; i++) printf("%d ", a[i]); printf("%g %d", ((float*)a)[7], a[8]); }"#;
    assert_prints(run_kernel("1, 10", body), "45 -10 9 -9 1023 2 2 5 10");
}

#[test]
fn a_lock_within_a_warp_is_passed_on() {
    let body = r#"
        while (atomicCAS(a, 0, 1) != 0) {}
        atomicAdd(a + 1, 1); __threadfence(); atomicExch(a, 0);
        __syncthreads();
        if (t == 0) printf("%d", a[1]);"#;
    assert_prints(run_kernel("1, 64", body), "64");
}

#[test]
fn a_thread_may_spin_until_a_later_one_signals() {
    let body = r#"volatile int *flag = a;
        if (t == 0) { while (!*flag) {} printf("seen"); } else if (t == 40) *flag = 1;"#;
    assert_eq!(run_kernel("1, 64", body).stdout, "seen");
}

#[test]
fn structs_and_bytes_move_whole() {
    let body = r#"
        float4 *v = (float4*)a; v[t] = make_float4(t, 1, 2, 3); __syncthreads();
        float4 other = v[1 - t]; float copy[4]; memcpy(copy, &other, 16); memset(copy + 3, 0, 4);
        printf("%g %g %g|", copy[0], copy[2], copy[3]);"#;
    assert_prints(run_kernel("1, 2", body), "1 2 0|0 2 0|");
}
