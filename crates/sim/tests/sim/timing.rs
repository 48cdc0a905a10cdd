//! Simulated times against an H100's.

use std::collections::HashMap;

use whichthread_sim::Options;

use crate::profiler::read;
use crate::{run, run_with};

/// Kernels that do the same job, and that courses compare.
const RIVALS: &[&[&str]] = &[
    &["copy", "copy-blocks-of-32", "copy-blocks-of-4", "copy-one-block"],
    &["stride-1", "stride-32"],
    &["by-rows", "by-columns"],
    &["transpose-32x8", "transpose-32x8-tiled", "transpose-32x8-padded"],
    &["transpose-32", "transpose-32-tiled", "transpose-32-padded"],
    &["transpose-16", "transpose-16-tiled", "transpose-16-padded"],
    &[
        "reduce-256-modulo",
        "reduce-256-interleaved",
        "reduce-256-sequential",
        "reduce-256-shuffled",
        "reduce-atomically",
    ],
    &["reduce-1024-modulo", "reduce-1024-interleaved", "reduce-1024-sequential"],
    &["histogram", "histogram-by-block"],
    &["product-16", "product-16-by-columns", "product-16-tiled"],
    &["product-32", "product-32-tiled"],
];
/// Two times on the card that are closer than this are a tie.
const TIE: f64 = 1.05;

/// Microseconds by name, from the lines of `classics.cu` for one size.
fn times(table: &str, side: u32) -> HashMap<&str, f64> {
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows = rows.filter(|row| row[1] == side.to_string());
    rows.map(|row| (row[0], row[2].parse().unwrap())).collect()
}

#[track_caller]
fn assert_ranks_as_the_card(side: u32, defines: &str) {
    let (ran, table) = (
        run(&format!("#define SIDE {side}\n{defines}\n{}", read("classics.cu"))),
        read("classics.tsv"),
    );
    assert_eq!(ran.exit_code(), Some(0));
    let (ours, card) = (times(&ran.stdout, side), times(&table, side));
    let pairs = RIVALS
        .iter()
        .flat_map(|names| names.iter().flat_map(|a| names.iter().map(move |b| (a, b))));
    let decided: Vec<_> =
        pairs.filter(|&(a, b)| ours.contains_key(a) && card[a] * TIE < card[b]).collect();
    assert!(decided.len() >= 15);
    for (faster, slower) in decided {
        assert!(
            ours[faster] < ours[slower],
            "{faster} beats {slower} on the card:\n{}",
            ran.stdout
        );
    }
    for (name, time) in &ours {
        assert!((0.5..2.0).contains(&(time / card[name])), "{name}: {time} against {}", card[name]);
    }
}

#[test]
fn small_launches_rank_as_on_the_card() {
    assert_ranks_as_the_card(64, "");
    assert_ranks_as_the_card(128, "");
}

#[test]
fn launches_that_fill_the_card_rank_as_on_it() {
    assert_ranks_as_the_card(512, "#define NO_PRODUCTS");
}

#[test]
fn times_do_not_depend_on_what_else_is_asked_for() {
    let source = format!("#define SIDE 64\n{}", read("classics.cu"));
    let asking =
        Options { costs: true, snapshot_bytes: 1 << 20, detail_bytes: 0, ..Options::default() };
    assert_eq!(run_with(&source, &asking).stdout, run(&source).stdout);
}

#[test]
fn the_hosts_timers_tell_the_same_story_as_events() {
    let ran = run(r#"
        #include <chrono>
        #include <sys/time.h>
        #include <time.h>
        using std::chrono::steady_clock;
        __global__ void spread(float *out, int stride) { out[(blockIdx.x * 256 + threadIdx.x) * stride] = 1; }
        int main() {
            float *out, byEvents; cudaMalloc(&out, 8 << 20);
            cudaEvent_t start, stop; cudaEventCreate(&start); cudaEventCreate(&stop);
            for (int stride = 1; stride <= 8; stride *= 8) {
                timeval before, after; gettimeofday(&before, 0);
                clock_t ticks = clock();
                auto began = steady_clock::now();
                cudaEventRecord(start);
                spread<<<1024, 256>>>(out, stride);
                cudaEventRecord(stop);
                cudaDeviceSynchronize();
                double byChrono = std::chrono::duration<double>(steady_clock::now() - began).count();
                double byClock = (double)(clock() - ticks) / CLOCKS_PER_SEC;
                gettimeofday(&after, 0);
                cudaEventElapsedTime(&byEvents, start, stop);
                printf("%f %f %f %ld\n", byEvents * 1e3, byChrono * 1e6, byClock * 1e6, after.tv_usec - before.tv_usec);
            }
        }"#);
    let parse = |row: &str| row.split(' ').map(|time| time.parse().unwrap()).collect::<Vec<f64>>();
    let [together, apart] = &ran.stdout.lines().map(parse).collect::<Vec<_>>()[..] else {
        panic!()
    };
    for timer in 0..4 {
        assert!(together[timer] < apart[timer], "{}", ran.stdout);
        assert!((apart[timer] - apart[0]).abs() < 2.0, "{}", ran.stdout);
    }
}
