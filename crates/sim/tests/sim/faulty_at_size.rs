//! A fault in every thread costs about what the right kernel does, and is still counted truly.

use whichthread_sim::{Fault, FaultKind, Options, Record};

use crate::run_with;
use crate::short_cuts::launch;

const SIDE: i64 = 256;

/// A tiled product of two arrays of `SIDE * SIDE`, with one piece of its text replaced.
fn product(right: &str, wrong: &str) -> Record {
    let body = "__shared__ float p[16][16], q[16][16];
        int row = threadIdx.y; float sum = 0;
        for (int at = 0; at < 256; at += 16) {
            p[row][t] = a[y * 256 + at + t] + t; q[row][t] = a[(at + row) * 256 + i] + at;
            __syncthreads();
            for (int k = 0; k < 16; k++) sum += p[row][k] * q[k][t];
            __syncthreads();
        }
        b[y * 256 + i] = sum + i;";
    assert!(body.contains(right), "{right}");
    let (shape, body) = ("dim3(16, 16), dim3(16, 16)", body.replacen(right, wrong, 1));
    launch((SIDE * SIDE) as u64, 1, shape, &body, &Options::default())
}

fn races(record: &Record) -> impl Iterator<Item = &Fault> {
    record.faults.iter().filter(|fault| matches!(fault.kind, FaultKind::Race { .. }))
}

#[test]
fn a_fault_in_every_access_adds_little() {
    let right = product("", "");
    assert_eq!(right.faults, []);
    for (text, mistake) in [
        ("__syncthreads();", ""),
        ("q[k][t];\n            __syncthreads();", "q[k][t];"),
        ("p[16][16], q[16][16]", "p[8][16], q[8][16]"),
        ("q[row][t] = a", "sum += a"),
        ("* q[k][t]", "* a[n + k * 256 + i]"),
        ("sum += p[row][k]", "b[t] += p[row][k]"),
    ] {
        let wrong = product(text, mistake);
        assert_ne!(wrong.faults, [], "{mistake}");
        let most = 2 * right.steps + 150_000_000;
        assert!(wrong.steps < most, "{} steps against {}: {text}", wrong.steps, right.steps);
    }
}

#[test]
fn every_overrun_and_unwritten_read_is_counted() {
    for (text, mistake, elements) in
        [("* q[k][t]", "* a[n + k * 256 + i]", 16 * SIDE), ("q[row][t] = a", "sum += a", 256)]
    {
        let record = product(text, mistake);
        let [fault] = &record.faults[..] else { panic!("{:?}", record.faults) };
        let counts = (fault.count, fault.threads.len(), fault.indices.len());
        assert_eq!(counts, (SIDE.pow(3) as u64, SIDE.pow(2) as u64, elements as u64));
        assert!(!fault.is_partial);
    }
}

#[test]
fn the_host_reads_an_unwritten_array_about_as_quickly_as_a_written_one() {
    let [written, unwritten] = ["calloc(n, 4)", "malloc(4 * n)"].map(|allocation| {
        let source = format!(
            "int main() {{
                int n = 1 << 20, *a = (int*){allocation}; long sum = 0;
                for (int i = 0; i < n; i++) sum += a[i] * a[i];
            }}"
        );
        run_with(&source, &Options::default()).record
    });
    assert!(unwritten.steps < 3 * written.steps, "{} against {}", unwritten.steps, written.steps);
    let counts = unwritten.faults.iter().map(|fault| (fault.count, fault.indices.len()));
    assert_eq!(counts.collect::<Vec<_>>(), [(1 << 20, 1 << 20); 2]);
}

#[test]
fn only_a_long_search_for_races_is_cut_short() {
    let shifted = |n: u64| {
        let body = "if (i > 0) a[i] = a[i - 1] + 1; if (i >= n - 2) b[0] = i;";
        launch(n, 1, &format!("{}, 256", n / 256), body, &Options::default())
    };
    let small = shifted(1 << 16);
    assert!(races(&small).all(|fault| !fault.is_partial));
    assert_eq!(races(&small).map(|fault| fault.indices.len()).sum::<u64>(), (1 << 16) - 2 + 1);

    // The other array's race, in the last two threads, is still found, and all else is recorded.
    let large = shifted(1 << 23);
    let mut found: Vec<_> = races(&large)
        .map(|fault| (large.buffer(fault.buffer.unwrap()).name.as_str(), fault.is_partial))
        .collect();
    found.dedup();
    assert_eq!(found, [("a", true), ("b", false)]);
    let [a, b] = &large.launches[0].uses[..] else { panic!("there are two arrays") };
    assert_eq!((&a.written, &a.read), (&(1..1 << 23).into(), &(0..(1 << 23) - 1).into()));
    assert!(a.cell(5).is_none() && b.cell(0).is_some());
}

#[test]
fn a_harmless_race_does_not_end_the_search() {
    let body = "a[0] = 1; if (i == n - 1) b[0] = a[1]; if (i == 0) a[1] = 2;";
    let record = launch(1 << 23, 1, "1 << 15, 256", body, &Options::default());
    let found = races(&record).map(|fault| (fault.first_index, fault.is_partial));
    assert_eq!(found.collect::<Vec<_>>(), [(Some(0), false), (Some(1), false)]);
}

#[test]
fn the_count_of_a_launch_that_is_abandoned_is_partial() {
    let dying = |blocks: u32| {
        let body = "for (int k = 0; k < 200; k++) b[t] *= k; a[i + (1 << 26)] = 0;";
        let record = launch(256, 1, &format!("{blocks}, 1"), body, &Options::default());
        let is_overrun = |it: &&Fault| matches!(it.kind, FaultKind::OutOfBounds(_));
        let fault = record.faults.iter().find(is_overrun).unwrap();
        (fault.threads.len() < blocks.into(), fault.is_partial)
    };
    assert_eq!([dying(100), dying(1 << 20)], [(false, false), (true, true)]);
}
