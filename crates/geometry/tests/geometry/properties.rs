//! The backward, closed-form answers against plain enumeration, and at CUDA's limits.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whichthread_checks::{Check, Verdict};
use whichthread_geometry::{Axis, Dim3, Launch, Mapping, Position, Rule, Size, Thread};

/// Numbers from `1..=most`, with the two ends and small ones well represented.
fn up_to(most: u32) -> impl Strategy<Value = u32> {
    prop_oneof![Just(1), Just(most), 1..=most.min(40), 1..=most]
}

fn shape(rank: usize, most: Dim3) -> impl Strategy<Value = Dim3> {
    Axis::ALL
        .map(|axis| up_to(if (axis as usize) < rank { most.along(axis) } else { 1 }))
        .prop_map(Dim3::from)
}

/// Trims y and z until the block holds no more than CUDA allows.
fn legal_block(rank: usize) -> impl Strategy<Value = Dim3> {
    shape(rank, Launch::MAX_BLOCK).prop_map(|Dim3 { x, y, z }| {
        let y = y.min(1024 / x);
        Dim3::new(x, y, z.min(1024 / (x * y)))
    })
}

fn small_mapping() -> impl Strategy<Value = Mapping> {
    prop::sample::select(&Rule::ALL[..]).prop_flat_map(|rule| {
        let shape = |most| shape(rule.rank(), Dim3::new(most * 2, most, most));
        (shape(3), shape(4), shape(9), 0..20).prop_map(move |(grid, block, size, empty)| {
            let size = Size { x: if empty == 0 { 0 } else { size.x.into() }, ..size.into() };
            Mapping::new(rule, Launch { grid, block }, size).unwrap()
        })
    })
}

/// Any launch that CUDA accepts, and one of its threads.
fn large_launch() -> impl Strategy<Value = (Launch, Thread)> {
    (1..=3_usize)
        .prop_flat_map(|rank| (shape(rank, Launch::MAX_GRID), legal_block(rank)))
        .prop_flat_map(|(grid, block)| {
            let index = |within| {
                shape(3, within).prop_map(|at| Dim3::from(<[u32; 3]>::from(at).map(|n| n - 1)))
            };
            (index(grid), index(block))
                .prop_map(move |(b, t)| (Launch { grid, block }, Thread { block: b, thread: t }))
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1337), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn backwards_agrees_with_forwards(mapping in small_mapping()) {
        let mut writers = BTreeMap::<u64, Vec<Thread>>::new();
        let mut idle = 0;
        for thread in mapping.launch().threads() {
            idle += u128::from(mapping.elements_of(thread).next().is_none());
            mapping.elements_of(thread).for_each(|index| writers.entry(index).or_default().push(thread));
        }
        let elements = mapping.size().elements();
        for index in 0..elements + 60 {
            let expected = writers.get(&index).cloned().unwrap_or_default();
            prop_assert_eq!(mapping.each_writer(index).collect::<Vec<_>>(), expected);
        }
        let coverage = mapping.coverage();
        prop_assert_eq!(coverage.idle, idle);
        prop_assert_eq!(coverage.written, writers.range(..elements).count() as u64);
        prop_assert_eq!(coverage.overrun, writers.range(elements..).count() as u64);
        prop_assert_eq!(coverage.contested, writers.values().filter(|all| all.len() > 1).count() as u64);
        prop_assert_eq!(coverage.first_unwritten, (0..elements).find(|index| !writers.contains_key(index)));
    }

    #[test]
    fn a_read_back_passes_with_the_formulas_coverage(mapping in small_mapping()) {
        let check = Check::owners(mapping);
        let observed = check.observe_on_cpu();
        let result = check.judge(&observed);
        prop_assert_eq!((result.verdict, result.coverage), (Verdict::Pass, Some(mapping.coverage())));
    }

    #[test]
    fn the_worked_guard_holds_for_exactly_the_threads_that_write(mapping in small_mapping()) {
        for thread in mapping.launch().threads().step_by(97) {
            let (worked, first) = (mapping.work_forwards(thread, 0), mapping.elements_of(thread).next());
            prop_assert_eq!(worked.guards.iter().all(|guard| guard.value == "true"), first.is_some());
            if let Some(index) = first {
                prop_assert_eq!(&worked.steps.last().unwrap().value, &index.to_string());
            }
        }
    }

    #[test]
    fn threads_and_elements_invert_up_to_the_limits((launch, thread) in large_launch(), spare in 0..3_u64) {
        prop_assert_eq!(launch.validate(), Ok(()));
        let Position { x, y, z } = launch.position(thread);
        prop_assert_eq!(launch.thread_at(Position { x, y, z }), Some(thread));
        prop_assert_eq!(launch.thread_at(Position { x: launch.span().x, y, z }), None);
        if let Ok(id) = u64::try_from(launch.thread_id(thread)) {
            prop_assert_eq!(launch.thread_with_id(id), Some(thread));
        }
        let Dim3 { x: tx, y: ty, z: tz } = thread.thread;
        let in_block = tx + ty * launch.block.x + tz * launch.block.x * launch.block.y;
        prop_assert_eq!((launch.warp(thread), launch.lane(thread)), (in_block / 32, in_block % 32));

        let size = Size::new(x + 1 + spare, y + 1, z + 1);
        let elements = u128::from(size.x) * u128::from(size.y) * u128::from(size.z);
        let mapping = Mapping::new(Rule::for_rank(launch.rank()), launch, size);
        prop_assert_eq!(mapping.is_ok(), elements <= 1 << 63);
        if let Ok(mapping) = mapping {
            let index = (z * size.y + y) * size.x + x;
            prop_assert_eq!(mapping.elements_of(thread).collect::<Vec<_>>(), [index]);
            prop_assert_eq!(mapping.owner(index), Some(thread));
            let coverage = mapping.coverage();
            prop_assert_eq!(u128::from(coverage.written) + coverage.idle, launch.thread_count());
        }
    }

    #[test]
    fn ceiling_division_gives_the_smallest_covering_grid((launch, thread) in large_launch()) {
        let Position { x, y, z } = launch.position(thread);
        let last = Launch::covering(Size::new(x + 1, y + 1, z + 1), launch.block).grid;
        prop_assert_eq!(Dim3::new(last.x - 1, last.y - 1, last.z - 1), thread.block);
    }
}
