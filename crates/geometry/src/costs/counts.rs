//! The counts themselves.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::WARP_SIZE;

macro_rules! counts {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What a launch or one of its lines did. A *request* is one warp's load, store or atomic.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Counts {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl AddAssign for Counts {
            fn add_assign(&mut self, other: Self) {
                $(self.$name += other.$name;)*
            }
        }
    };
}

counts! {
    global_load_requests,
    global_load_sectors,
    /// The sectors that would have held what each request asked for, had it lain together.
    global_load_fewest_sectors,
    /// Loads by single threads. A struct counts once for each piece that it is copied in.
    global_loads,
    global_load_bytes,
    global_store_requests,
    global_store_sectors,
    global_store_fewest_sectors,
    global_stores,
    global_store_bytes,
    global_atomic_requests,
    global_atomic_sectors,
    global_atomics,
    /// Loads, stores and atomics.
    shared_requests,
    /// Passes through the banks.
    shared_wavefronts,
    /// The passes that there would have been with no bank conflict.
    shared_fewest_wavefronts,
    shared_loads,
    shared_stores,
    shared_atomics,
    /// Atomics that had to wait for an earlier lane of their request, at the same address.
    atomic_collisions,
    /// Conditions that a warp tested. Each side of `&&` and `||` is one.
    branches,
    /// Those that sent its lanes different ways.
    divergent_branches,
    /// The simulator's instructions, once for each warp. A GPU's instructions are not the same.
    warp_instructions,
    /// The lanes that took part in them.
    active_lanes,
    /// `__syncthreads`, once for each block.
    barriers,
}

impl Counts {
    /// In global and shared memory.
    pub fn atomics(&self) -> u64 {
        self.global_atomics + self.shared_atomics
    }

    /// The share of a warp's 32 lanes that were at work. It is 100 only if all were.
    pub fn lane_percent(&self) -> u64 {
        100 * self.active_lanes / (self.warp_instructions * u64::from(WARP_SIZE)).max(1)
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut total = Self::default();
        all.for_each(|counts| total += counts);
        total
    }
}
