//! Launches side by side: which of them to show.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::LaunchCosts;

/// A kernel whose launches have more different costs than this is shown by its slowest.
const MOST_OF_ONE_KERNEL: usize = 4;

/// A launch that is shown, and may stand for others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its position among the launches, from 0.
    pub launch: usize,
    pub stands_for: StandsFor,
    pub costs: LaunchCosts,
}

/// The launches of its kernel that a [`Column`] stands for, itself included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StandsFor {
    /// This many, with the same shape and the same counts.
    Alike(usize),
    /// All of this many, of which it is the slowest.
    Slowest(usize),
}

impl Column {
    /// A few columns for each kernel, however many launches there are. Each launch comes with its
    /// position.
    pub fn side_by_side<'a>(launches: impl Iterator<Item = (usize, &'a LaunchCosts)>) -> Vec<Self> {
        let mut kernels = BTreeMap::<&str, Vec<_>>::new();
        launches.for_each(|launch| kernels.entry(&launch.1.kernel).or_default().push(launch));
        let mut columns: Vec<Self> = kernels.values().flat_map(|it| Self::of_kernel(it)).collect();
        columns.sort_by_key(|column| column.launch);
        columns
    }

    fn of_kernel(launches: &[(usize, &LaunchCosts)]) -> Vec<Self> {
        let column = |&(launch, costs): &(usize, &LaunchCosts), stands_for| Self {
            launch,
            stands_for,
            costs: costs.clone(),
        };
        let key = |it: &LaunchCosts| (it.grid, it.block, it.counts);
        let mut kinds = Vec::<(&(usize, &LaunchCosts), usize)>::new();
        for launch in launches {
            match kinds.iter_mut().find(|(first, _)| key(first.1) == key(launch.1)) {
                Some((_, alike)) => *alike += 1,
                None => kinds.push((launch, 1)),
            }
            if kinds.len() > MOST_OF_ONE_KERNEL {
                let slowest = launches.iter().rev().max_by_key(|it| it.1.nanoseconds);
                return Vec::from_iter(
                    slowest.map(|it| column(it, StandsFor::Slowest(launches.len()))),
                );
            }
        }
        kinds.into_iter().map(|(first, alike)| column(first, StandsFor::Alike(alike))).collect()
    }

    /// "launch 3", "launch 1, and 99 alike".
    pub fn caption(&self) -> String {
        let number = self.launch + 1;
        match self.stands_for {
            StandsFor::Alike(1) => format!("launch {number}"),
            StandsFor::Alike(count) => format!("launch {number}, and {} alike", count - 1),
            StandsFor::Slowest(count) => format!("launch {number}, slowest of {count}"),
        }
    }
}
