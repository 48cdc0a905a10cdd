//! Finds the thread that makes the most accesses.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::device::gapless;

/// For each site, how many more accesses each lane has made than the lane before it. A run of
/// lanes thus takes two additions.
type Steps = BTreeMap<usize, Vec<i64>>;

#[derive(Debug)]
pub(super) struct Busiest {
    /// Its number in the launch.
    pub thread: u64,
    pub accesses: u64,
    /// Its accesses at each site.
    pub sites: Vec<(usize, u64)>,
}

pub(super) struct ThreadAccesses {
    width: usize,
    /// The running block, and its accesses.
    block: u64,
    steps: Steps,
    /// Whether that block has yet to end.
    is_open: bool,
    /// Those of the blocks that are waiting for others.
    waiting: BTreeMap<u64, Steps>,
    pub busiest: Option<Busiest>,
}

impl ThreadAccesses {
    pub(super) fn new(width: usize) -> Self {
        let (steps, waiting) = Default::default();
        Self { width, block: 0, steps, is_open: false, waiting, busiest: None }
    }

    pub(super) fn enter_block(&mut self, number: u64) {
        if self.is_open {
            self.waiting.insert(self.block, std::mem::take(&mut self.steps));
        }
        if let Some(steps) = self.waiting.remove(&number) {
            self.steps = steps;
        }
        (self.block, self.is_open) = (number, true);
    }

    /// Each of these lanes makes `count` accesses.
    pub(super) fn add(&mut self, site: usize, lanes: &[u16], count: u64) {
        if lanes.is_empty() {
            return;
        }
        let steps = self.steps.entry(site).or_insert_with(|| vec![0; self.width + 1]);
        let mut add_run = |run: Range<usize>| {
            steps[run.start] += count as i64;
            steps[run.end] -= count as i64;
        };
        match gapless(lanes) {
            Some(run) => add_run(run),
            None => {
                lanes.iter().map(|&lane| usize::from(lane)).for_each(|lane| add_run(lane..lane + 1))
            }
        }
    }

    pub(super) fn end_block(&mut self) {
        let mut totals = vec![0; self.width];
        for steps in self.steps.values() {
            totals.iter_mut().zip(steps).for_each(|(total, step)| *total += step);
        }
        let (mut accesses, mut busiest_lane) = (0, None);
        let mut most = self.busiest.as_ref().map_or(0, |it| it.accesses as i64);
        for (lane, step) in totals.into_iter().enumerate() {
            accesses += step;
            if accesses > most {
                (most, busiest_lane) = (accesses, Some(lane));
            }
        }
        if let Some(lane) = busiest_lane {
            let at = |(&site, steps): (&usize, &Vec<i64>)| {
                (site, steps[..=lane].iter().sum::<i64>() as u64)
            };
            let (thread, sites) =
                (self.block * self.width as u64 + lane as u64, self.steps.iter().map(at).collect());
            self.busiest = Some(Busiest { thread, accesses: most as u64, sites });
        }
        self.steps.values_mut().for_each(|steps| steps.fill(0));
        self.is_open = false;
    }
}
