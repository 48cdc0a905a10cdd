//! The average cost of a request, taken so that needless cheap ones cannot lower it.

use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::costs::Counts;

/// What a warp of `float`s asks for.
pub(super) const REQUEST_BYTES: f64 = 128.0;

/// Some requests of one line, and the sectors or passes that they take in all.
#[derive(Clone, Copy)]
pub(super) struct Requests {
    pub(super) count: f64,
    pub(super) cost: f64,
}

impl Requests {
    /// The loads and the stores. A part of a warp is that share of a request, and wide values make
    /// several. Otherwise tiny blocks would pass for coalesced, and `float4` would not.
    pub(super) fn global(counts: &Counts) -> Vec<Self> {
        let requests = |lanes: u64, bytes: u64, sectors: u64| Self {
            count: (lanes as f64 / f64::from(WARP_SIZE)).max(bytes as f64 / REQUEST_BYTES),
            cost: sectors as f64,
        };
        vec![
            requests(counts.global_loads, counts.global_load_bytes, counts.global_load_sectors),
            requests(counts.global_stores, counts.global_store_bytes, counts.global_store_sectors),
        ]
    }

    pub(super) fn shared(counts: &Counts) -> Vec<Self> {
        let (count, cost) = (counts.shared_fewest_wavefronts, counts.shared_wavefronts);
        vec![Self { count: count as f64, cost: cost as f64 }]
    }

    fn each(&self) -> f64 {
        self.cost / self.count
    }
}

/// The average over the costliest requests, and over no more than `most` of them.
pub(super) fn average(mut all: Vec<Requests>, most: f64) -> f64 {
    all.retain(|requests| requests.count > 0.0);
    all.sort_by(|a, b| b.each().total_cmp(&a.each()));
    let (mut count, mut cost) = (0.0, 0.0);
    for requests in all {
        let taken = requests.count.min(most - count);
        count += taken;
        cost += requests.cost * taken / requests.count;
    }
    if count == 0.0 { 0.0 } else { cost / count }
}
