//! The average cost of a request, taken so that needless cheap ones cannot lower it.

use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::costs::{Counts, LineCosts};

use crate::Measure;

/// What a warp of `float`s asks for.
pub(super) const REQUEST_BYTES: f64 = 128.0;

/// The requests of one access in the source, and the sectors or passes that they take in all.
#[derive(Clone, Copy)]
pub(super) struct Requests {
    pub(super) count: f64,
    pub(super) cost: f64,
}

impl Requests {
    /// Those of a line that a budget on sectors or on passes is about.
    pub(super) fn of(line: &LineCosts, measure: Measure) -> impl Iterator<Item = Self> {
        let requests = if measure == Measure::Sectors { Self::global } else { Self::shared };
        line.accesses.iter().map(requests).filter(|it| it.count > 0.0)
    }

    /// A part of a warp is that share of a request, and wide values make several. Otherwise tiny
    /// blocks would pass for coalesced, and `float4` would not.
    fn global(counts: &Counts) -> Self {
        let warps = (counts.global_loads + counts.global_stores) as f64 / f64::from(WARP_SIZE);
        let bytes = (counts.global_load_bytes + counts.global_store_bytes) as f64;
        let sectors = counts.global_load_sectors + counts.global_store_sectors;
        Self { count: warps.max(bytes / REQUEST_BYTES), cost: sectors as f64 }
    }

    fn shared(counts: &Counts) -> Self {
        Self {
            count: counts.shared_fewest_wavefronts as f64,
            cost: counts.shared_wavefronts as f64,
        }
    }

    pub(super) fn each(&self) -> f64 {
        self.cost / self.count
    }
}

/// The average over the costliest requests, and over no more than `most` of them.
pub(super) fn average(mut all: Vec<Requests>, most: f64) -> f64 {
    all.sort_by(|a, b| b.each().total_cmp(&a.each()));
    let (mut count, mut cost) = (0.0, 0.0);
    for requests in all {
        let taken = requests.count.min(most - count);
        count += taken;
        cost += requests.cost * taken / requests.count;
    }
    if count == 0.0 { 0.0 } else { cost / count }
}
