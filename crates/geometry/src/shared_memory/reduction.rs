//! `reduce_modulo`, `reduce_interleaved` and `reduce_sequential`.

use super::rounds::{self, Ladder};
use crate::WARP_SIZE;
use crate::hardware::{Direction, LaneAddress, Request};
use crate::teach::ELEMENT_BYTES;

/// How a round's additions are handed out to threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexing {
    /// `t % (2 * d) == 0`
    Modulo,
    /// `2 * d * t`
    Interleaved,
    /// `t < d`
    Sequential,
}

/// A sum in blocks of `threads`, which is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reduction {
    pub indexing: Indexing,
    pub threads: usize,
}

/// What a launch asks of shared memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    pub requests: usize,
    pub passes: usize,
}

impl Indexing {
    pub const ALL: [Self; 3] = [Self::Modulo, Self::Interleaved, Self::Sequential];
}

impl Reduction {
    /// `s[k] += s[k + d]` is two loads and a store, whose lanes lie the same distances apart.
    const REQUESTS_IN_AN_ADDITION: usize = 3;

    /// `d` in each round.
    pub fn distances(self) -> Vec<usize> {
        match self.indexing {
            Indexing::Sequential => rounds::halvings(self.threads),
            _ => rounds::doublings(self.threads),
        }
    }

    pub fn warps(self) -> usize {
        self.threads.div_ceil(WARP_SIZE as usize)
    }

    /// The slot that thread `t` adds to, if it works in the round at distance `d`.
    fn slot(self, t: usize, d: usize) -> Option<usize> {
        match self.indexing {
            Indexing::Modulo => t.is_multiple_of(2 * d).then_some(t),
            Indexing::Interleaved => Some(2 * d * t).filter(|&slot| slot < self.threads),
            Indexing::Sequential => (t < d).then_some(t),
        }
    }

    /// One block's rounds.
    pub fn ladder(self, input: &[u32]) -> Ladder {
        let pair = |t, d| self.slot(t, d).map(|slot| (slot, slot + d));
        Ladder::climb(input, self.threads, &self.distances(), &pair)
    }

    /// A warp's store in the round at distance `d`. It has no lanes if the warp sits the round out.
    pub fn request(self, warp: usize, d: usize) -> Request {
        let address = |lane: u8| {
            let t = warp * WARP_SIZE as usize + usize::from(lane);
            let slot = self.slot(t, d).filter(|_| t < self.threads)?;
            Some(LaneAddress { lane, address: slot as u64 * ELEMENT_BYTES })
        };
        let lanes = (0..WARP_SIZE as u8).filter_map(address).collect();
        Request { direction: Direction::Store, width: ELEMENT_BYTES as u32, lanes }
    }

    /// The traffic of all the blocks that `n` elements need.
    pub fn traffic(self, n: usize) -> Traffic {
        // Each warp stores its elements, and one thread reads the sum.
        let (mut requests, mut passes) = (self.warps() + 1, self.warps() + 1);
        for d in self.distances() {
            let all = (0..self.warps()).map(|warp| self.request(warp, d));
            for request in all.filter(|request| !request.lanes.is_empty()) {
                requests += Self::REQUESTS_IN_AN_ADDITION;
                passes += Self::REQUESTS_IN_AN_ADDITION * request.wavefronts() as usize;
            }
        }
        let blocks = n.div_ceil(self.threads);
        Traffic { requests: requests * blocks, passes: passes * blocks }
    }
}
