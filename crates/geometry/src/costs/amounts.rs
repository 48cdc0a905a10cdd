//! The counts that tables show, with their names.

use super::{Counts, LaunchCosts};
use crate::thousands;

/// One cell of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub name: &'static str,
    pub unit: Unit,
    pub value: u64,
    /// The least that would do, where that is known and is less.
    pub fewest: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Requests,
    Count,
    /// The one unit of which more is better.
    Percent,
    Nanoseconds,
}

impl Amount {
    fn new(name: &'static str, unit: Unit, value: u64) -> Self {
        Self { name, unit, value, fewest: None }
    }

    fn against(name: &'static str, value: u64, fewest: u64) -> Self {
        Self { name, unit: Unit::Count, value, fewest: (fewest < value).then_some(fewest) }
    }

    pub fn show(self) -> String {
        self.unit.show(self.value)
    }
}

impl Counts {
    /// Always the same ones, in the same order.
    pub fn amounts(&self) -> Vec<Amount> {
        vec![
            Amount::new("load requests", Unit::Requests, self.global_load_requests),
            Amount::against(
                "load sectors",
                self.global_load_sectors,
                self.global_load_fewest_sectors,
            ),
            Amount::new("store requests", Unit::Requests, self.global_store_requests),
            Amount::against(
                "store sectors",
                self.global_store_sectors,
                self.global_store_fewest_sectors,
            ),
            Amount::new("shared requests", Unit::Requests, self.shared_requests),
            Amount::against("shared passes", self.shared_wavefronts, self.shared_fewest_wavefronts),
            Amount::new("atomics", Unit::Count, self.atomics()),
            Amount::new("atomic collisions", Unit::Count, self.atomic_collisions),
            Amount::new("divided warps", Unit::Count, self.divergent_branches),
            Amount::new("barriers", Unit::Count, self.barriers),
            Amount::new("lanes at work", Unit::Percent, self.lane_percent()),
        ]
    }
}

impl LaunchCosts {
    /// Those of its counts, and then those that only a whole launch has.
    pub fn amounts(&self) -> Vec<Amount> {
        let busiest = self.busiest_thread.as_ref().map_or(0, |it| it.accesses);
        let mut amounts = self.counts.amounts();
        amounts.push(Amount::new("most accesses by a thread", Unit::Count, busiest));
        amounts.push(Amount::new("modelled time", Unit::Nanoseconds, self.nanoseconds));
        amounts
    }
}

impl Unit {
    /// "16,384", "93%", "6.3 µs".
    pub fn show(self, value: u64) -> String {
        let tenths = |unit: u64| {
            let tenths = (value + unit / 20) / (unit / 10);
            format!("{}.{}", thousands(tenths / 10), tenths % 10)
        };
        match self {
            Self::Requests | Self::Count => thousands(value),
            Self::Percent => format!("{value}%"),
            Self::Nanoseconds if value < 1_000_000 => format!("{} µs", tenths(1000)),
            Self::Nanoseconds => format!("{} ms", tenths(1_000_000)),
        }
    }
}
