//! The race check misses no race and invents none.

use std::collections::BTreeSet;

use proptest::prelude::*;
use whichthread_sim::{AccessKind, FaultKind};

use crate::{assert_prints, run_kernel, seeded};

/// The threads of each block that take part: four of one warp, and two of another.
const LANES: [usize; 6] = [0, 1, 2, 3, 32, 33];
const BLOCKS: usize = 2;

#[derive(Clone, Debug)]
enum Step {
    /// `who` has a bit for each of the `LANES` in each block.
    Access {
        kind: AccessKind,
        who: u32,
        element: i64,
    },
    SyncWarp {
        mask: u32,
    },
    SyncThreads,
}

fn step() -> impl Strategy<Value = Step> {
    use AccessKind::{Atomic, Read, Write};
    let one = (0..LANES.len() * BLOCKS).prop_map(|bit| 1_u32 << bit);
    let who = prop_oneof![1 => one, 3 => (0..4).prop_map(|bit| 1_u32 << bit), 2 => 1..16_u32, 1 => 1..64_u32];
    let access = (prop::sample::select(vec![Read, Read, Write, Atomic]), who, 0..3_i64);
    prop_oneof![
        5 => access.prop_map(|(kind, who, element)| Step::Access { kind, who, element }),
        5 => (1..16_u32).prop_map(|mask| Step::SyncWarp { mask }),
        1 => Just(Step::SyncThreads),
    ]
}

fn statement(step: &Step) -> String {
    match *step {
        Step::Access { kind, who, element } => {
            let action = ["v = a[@]", "a[@] = t", "atomicAdd(a + @, 1)"][kind as usize];
            format!("if (me & {who}) {};", action.replace('@', &element.to_string()))
        }
        Step::SyncWarp { mask } => format!("if (t < 4 && ({mask} >> t & 1)) __syncwarp({mask});"),
        Step::SyncThreads => "__syncthreads();".to_owned(),
    }
}

/// The elements with a race, by comparing every pair of accesses.
fn racing_elements(steps: &[Step]) -> BTreeSet<i64> {
    let mut accesses: Vec<(AccessKind, i64)> = Vec::new();
    // For each thread, the accesses that are ordered before it.
    let mut before = vec![BTreeSet::new(); LANES.len() * BLOCKS];
    let mut racing = BTreeSet::new();
    for step in steps {
        let joined = match *step {
            Step::Access { kind, who, element } => {
                for thread in (0..before.len()).filter(|thread| who >> thread & 1 == 1) {
                    let races = |(n, &(other, at)): (usize, &(AccessKind, i64))| {
                        let conflicts = other != kind || kind == AccessKind::Write;
                        at == element && conflicts && !before[thread].contains(&n)
                    };
                    racing.extend(accesses.iter().enumerate().any(races).then_some(element));
                    before[thread].insert(accesses.len());
                    accesses.push((kind, element));
                }
                continue;
            }
            Step::SyncWarp { mask } => mask,
            Step::SyncThreads => !0,
        };
        for block in before.chunks_mut(LANES.len()) {
            let lanes = || (0..LANES.len()).filter(|lane| joined >> lane & 1 == 1);
            let known: BTreeSet<usize> = lanes().flat_map(|lane| block[lane].clone()).collect();
            lanes().for_each(|lane| block[lane].clone_from(&known));
        }
    }
    racing
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn races_are_exactly_the_unordered_pairs(steps in prop::collection::vec(step(), 2..14)) {
        let me = "int v, me = t < 4 ? 1 << t : t >= 32 ? 16 << (t - 32) : 0; me <<= 6 * blockIdx.x;";
        let body: String = std::iter::once(me.to_owned()).chain(steps.iter().map(statement)).collect();
        let ran = run_kernel("2, 34", &body);
        let found: BTreeSet<i64> = ran.faults.iter().flat_map(|fault| fault.indices.iter()).collect();
        prop_assert_eq!(found, racing_elements(&steps));
    }
}

/// Whether the only fault is a race of equal values, and whether it is across blocks.
#[track_caller]
fn verdict(shape: &str, body: &str) -> (bool, bool) {
    match run_kernel(shape, body).fault().0.kind {
        FaultKind::Race { same_value, across_blocks, .. } => (same_value, across_blocks),
        ref other => panic!("{other:?}"),
    }
}

#[test]
fn a_race_says_whether_values_differ_and_whether_a_barrier_could_help() {
    assert_eq!(verdict("1, 8", "a[0] = 7;"), (true, false));
    assert_eq!(verdict("1, 8", "a[0] = t / 7;"), (false, false));
    assert_eq!(verdict("2, 8", "a[t] = t;"), (true, true));
    assert_eq!(verdict("1, 8", "a[t] = a[t + 1];"), (false, false));
    assert_eq!(verdict("2, 1", "if (blockIdx.x) a[0] = 1; else a[1] = a[0];"), (false, true));
}

#[test]
fn the_last_reader_still_races_with_the_others_when_it_writes() {
    assert_eq!(verdict("1, 8", "int v = a[0]; if (t == 7) a[0] = v + 1;"), (false, false));
}

#[test]
fn neighbouring_bytes_do_not_race_but_overlapping_ones_do() {
    assert_prints(run_kernel("1, 8", "a[t] = 1; __syncthreads(); ((char*)a)[t] = t;"), "");
    assert_eq!(verdict("1, 2", "if (t == 0) a[0] = 1; else ((char*)a)[3] = 5;"), (false, false));
}

#[test]
fn each_block_has_shared_memory_of_its_own() {
    let body = "__shared__ int s[8]; s[t] = t; __syncthreads(); a[blockIdx.x * 8 + t] = s[7 - t];";
    assert_prints(run_kernel("4, 8", body), "");
}

#[test]
fn a_compare_and_swap_loop_may_start_from_a_plain_read() {
    let body = "int old = *a, assumed;
        do { assumed = old; old = atomicCAS(a, assumed, assumed + 1); } while (old != assumed);";
    assert_prints(run_kernel("2, 8", body), "");
}
