//! An array whose slots are added to each other round by round: a reduction, shuffles or a scan.

use crate::WARP_SIZE;

/// One thread adding another slot to the one that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addition {
    pub thread: usize,
    pub other: usize,
}

/// The array after one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rung {
    /// The kernel's `d`, or 0 for the loaded array.
    pub distance: usize,
    pub values: Vec<u32>,
    /// For each slot, what changed it in this round.
    pub additions: Vec<Option<Addition>>,
}

/// The loaded array, and then the array after each round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub rungs: Vec<Rung>,
}

impl Ladder {
    /// `scan_block`, for one block.
    pub fn scan(input: &[u32], threads: usize) -> Self {
        Self::climb(input, threads, &doublings(threads), &|t, d| Some((t, t.checked_sub(d)?)))
    }

    /// The last warp of `reduce_shuffle`, whose slots are the lanes' `sum`.
    pub fn shuffles(input: &[u32]) -> Self {
        let lanes = WARP_SIZE as usize;
        let pair = |lane, d| Some((lane, if lane + d < lanes { lane + d } else { lane }));
        Self::climb(input, lanes, &halvings(lanes), &pair)
    }

    /// `pair` gives the slot that a thread writes at a distance, if any, and the one that it adds.
    pub(super) fn climb(
        input: &[u32],
        threads: usize,
        distances: &[usize],
        pair: &dyn Fn(usize, usize) -> Option<(usize, usize)>,
    ) -> Self {
        let mut values = input.to_vec();
        values.resize(threads, 0);
        let mut rungs = vec![Rung { distance: 0, values, additions: vec![None; threads] }];
        for &distance in distances {
            let before = &rungs[rungs.len() - 1].values;
            let (mut values, mut additions) = (before.clone(), vec![None; threads]);
            for thread in 0..threads {
                if let Some((slot, other)) = pair(thread, distance) {
                    values[slot] += before[other];
                    additions[slot] = Some(Addition { thread, other });
                }
            }
            rungs.push(Rung { distance, values, additions });
        }
        Self { rungs }
    }

    pub fn rounds(&self) -> usize {
        self.rungs.len() - 1
    }

    pub fn last(&self) -> &[u32] {
        &self.rungs[self.rounds()].values
    }

    pub fn additions(&self) -> usize {
        self.rungs.iter().flat_map(|rung| &rung.additions).flatten().count()
    }

    /// The loaded slots that have been summed into a slot after a round, each as often as it was.
    pub fn inputs_of(&self, round: usize, slot: usize) -> Vec<usize> {
        let Some(before) = round.checked_sub(1) else { return vec![slot] };
        let mut inputs = self.inputs_of(before, slot);
        if let Some(Addition { other, .. }) = self.rungs[round].additions[slot] {
            inputs.append(&mut self.inputs_of(before, other));
        }
        inputs
    }
}

/// 1, 2, 4 and so on, below `threads`.
pub(super) fn doublings(threads: usize) -> Vec<usize> {
    (0..threads.ilog2()).map(|round| 1 << round).collect()
}

/// Half of `threads`, a quarter, and so on down to 1.
pub(super) fn halvings(threads: usize) -> Vec<usize> {
    doublings(threads).into_iter().rev().collect()
}
