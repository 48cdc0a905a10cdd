//! Which lines cost more than they need to.

use super::{LaunchCosts, LineCosts, WarpAccess};
use crate::hardware::Direction;

/// A way in which a line costs more than it needs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste<'a> {
    /// An access to global memory touches more sectors than its bytes would fill.
    Sectors(&'a WarpAccess),
    /// An access to shared memory meets bank conflicts.
    Passes(&'a WarpAccess),
    /// Atomics wait for each other.
    Collisions,
    /// Warps divide.
    Divergence,
}

/// Waste is worth a remark from one part in this many. One ragged warp at an array's end is not.
const NOTABLE: u64 = 4;

impl WarpAccess {
    /// The sectors or passes beyond the fewest.
    pub fn excess(&self) -> u64 {
        self.cost - self.fewest
    }
}

impl LineCosts {
    /// Its greatest waste, if any is worth a remark.
    pub fn waste(&self) -> Option<Waste<'_>> {
        self.weighed_waste().map(|(waste, _)| waste)
    }

    /// A spare sector, a spare pass, a collision and a divided warp each weigh the same.
    fn weighed_waste(&self) -> Option<(Waste<'_>, u64)> {
        let counts = &self.counts;
        let collisions = counts.atomic_collisions;
        // Where atomics collide, that is the reason for their sectors and passes.
        let by_layout =
            |it: &&WarpAccess| it.request.direction != Direction::Atomic || collisions == 0;
        let candidates = [
            Some((Waste::Divergence, counts.divergent_branches, counts.branches)),
            Some((Waste::Collisions, collisions, counts.atomics())),
            self.shared
                .as_ref()
                .filter(by_layout)
                .map(|it| (Waste::Passes(it), it.excess(), it.fewest)),
            self.global
                .as_ref()
                .filter(by_layout)
                .map(|it| (Waste::Sectors(it), it.excess(), it.fewest)),
        ];
        (candidates.into_iter().flatten())
            .filter(|&(_, amount, of)| amount > 0 && amount * NOTABLE >= of)
            .map(|(waste, amount, _)| (waste, amount))
            .max_by_key(|&(_, amount)| amount)
    }

    /// How much it wastes, to compare it with other lines. 0 if too little for a remark.
    pub fn wasted(&self) -> u64 {
        self.weighed_waste().map_or(0, |(_, amount)| amount)
    }
}

impl LaunchCosts {
    /// The first of the lines that waste most, if any wastes enough for a remark.
    pub fn worst_line(&self) -> Option<&LineCosts> {
        self.lines.iter().rev().filter(|line| line.wasted() > 0).max_by_key(|line| line.wasted())
    }
}
