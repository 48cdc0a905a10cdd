//! The counts against Nsight Compute's. `tests/costs/README.md` says how those were recorded.

use std::path::Path;

use whichthread_geometry::costs::Counts;
use whichthread_sim::Options;

use crate::run_with;

pub(crate) fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/costs").join(name);
    std::fs::read_to_string(path).unwrap()
}

/// Each launch's counts.
fn count(file: &str) -> Vec<Counts> {
    let ran = run_with(&read(file), &Options { costs: true, ..Options::default() });
    assert_eq!(ran.exit_code(), Some(0), "{file}: {:?}", ran.ending);
    ran.launches.iter().map(|launch| launch.costs.as_ref().unwrap().counts).collect()
}

fn columns(counts: &Counts) -> Vec<u64> {
    vec![
        counts.global_load_requests,
        counts.global_load_sectors,
        counts.global_store_requests,
        counts.global_store_sectors,
        counts.shared_wavefronts,
        counts.global_atomic_requests,
        counts.global_atomic_sectors,
    ]
}

/// A row's name, and the counts in its last field.
fn parse(row: &str) -> (&str, Vec<u64>) {
    let (name, counts) = (row.split('\t').next().unwrap(), row.rsplit('\t').next().unwrap());
    (name, counts.split(' ').map(|count| count.parse().unwrap()).collect())
}

#[track_caller]
fn assert_recorded(name: &str, columns: impl Fn(&Counts) -> Vec<u64>) {
    let (ours, table) = (count(&format!("{name}.cu")), read(&format!("{name}.tsv")));
    assert_eq!(ours.len(), table.lines().count());
    let wrong: Vec<_> = (ours.iter().map(columns).zip(table.lines().map(parse)).zip(1..))
        .filter(|((ours, (_, card)), _)| ours != card)
        .map(|((ours, (kernel, card)), row)| format!("{row}. {kernel}: {ours:?}, card {card:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_classic_kernels_count_as_on_the_card() {
    let table = read("classic/counts.tsv");
    assert_eq!(table.lines().count(), 16);
    for (name, card) in table.lines().map(parse) {
        assert_eq!(columns(&count(&format!("classic/{name}.cu"))[0])[..5], card, "{name}");
    }
}

#[test]
fn global_accesses_count_as_on_the_card() {
    assert_recorded("global", columns);
}

#[test]
fn structs_count_as_on_the_card() {
    assert_recorded("structs", columns);
}

#[test]
fn divided_warps_count_as_on_the_card() {
    assert_recorded("branches", columns);
}

#[test]
fn shared_accesses_and_atomics_count_as_on_the_card() {
    assert_recorded("shared", columns);
}

#[test]
fn coursework_counts_as_on_the_card() {
    assert_recorded("coursework", columns);
}

#[test]
fn wide_shared_accesses_count_as_on_the_card() {
    assert_recorded("wide", |counts| vec![counts.shared_wavefronts]);
}

#[test]
fn random_wide_shared_accesses_count_as_on_the_card() {
    assert_recorded("drawn", |counts| vec![counts.shared_wavefronts]);
}

#[test]
fn layouts_count_as_on_the_card() {
    assert_recorded("layouts", columns);
}

#[test]
fn algorithms_count_as_on_the_card() {
    assert_recorded("algorithms", columns);
}

#[test]
fn expressions_count_as_on_the_card() {
    assert_recorded("expressions", columns);
}

/// `-G` works out `a && b` and then tests it again, so a warp that `a` divides can count twice.
#[test]
fn warps_divide_as_on_the_card_but_for_a_repeated_test() {
    let (ours, table) = (count("branches.cu"), read("divisions.tsv"));
    assert_eq!(ours.len(), table.lines().count());
    let different: Vec<_> = (ours.iter().zip(table.lines().map(parse)))
        .map(|(ours, (kernel, card))| (kernel, ours.divergent_branches, card[0]))
        .filter(|(_, ours, card)| ours != card)
        .collect();
    assert_eq!(different, [("both", 1, 2), ("window", 4, 6), ("whileBoth", 20, 32)]);
}
