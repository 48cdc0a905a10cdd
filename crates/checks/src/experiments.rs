//! Launches whose result rightly differs from run to run, and what must hold of it all the same.

use crate::{Buffer, Dispatch};
use whichthread_geometry::Launch;
use whichthread_geometry::hardware::Warps;
use whichthread_shaders::Kernel;

fn dispatch(kernel: &'static str, launch: Launch, buffers: Vec<Vec<u32>>) -> Dispatch {
    let buffers = buffers.into_iter().map(|words| Buffer { words, output: true }).collect();
    Dispatch { kernel: Kernel::named(kernel), launch, buffers, scalars: Vec::new() }
}

/// The blocks of a 1D launch, in the order that they took a ticket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tickets {
    pub blocks: Vec<u32>,
}

impl Tickets {
    pub fn dispatch(launch: Launch) -> Dispatch {
        dispatch("block_order", launch, vec![vec![0], vec![u32::MAX; launch.grid.x as usize]])
    }

    /// `None` unless every block took exactly one ticket.
    pub fn read(launch: Launch, words: &[u32]) -> Option<Self> {
        let (&taken, blocks) = words.split_first()?;
        let mut seen = vec![false; launch.grid.x as usize];
        for &block in blocks {
            *seen.get_mut(block as usize)? = true;
        }
        let sound = taken == launch.grid.x && blocks.len() == seen.len() && !seen.contains(&false);
        sound.then(|| Self { blocks: blocks.to_vec() })
    }

    /// A model for where there is no GPU.
    pub fn in_order(launch: Launch) -> Self {
        Self { blocks: (0..launch.grid.x).collect() }
    }

    /// How many blocks went straight after a higher-numbered one.
    pub fn overtaken(&self) -> usize {
        self.blocks.windows(2).filter(|pair| pair[0] > pair[1]).count()
    }
}

/// What every thread adding one to a counter came to, without an atomic and with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    pub racing: u32,
    pub atomic: u32,
}

impl Counters {
    /// The racing launch, then the atomic one.
    pub fn dispatches(launch: Launch) -> [Dispatch; 2] {
        ["racing_counter", "atomic_counter"].map(|kernel| dispatch(kernel, launch, vec![vec![0]]))
    }

    /// Whether the atomic counted every thread, and the race some number that a race can give.
    pub fn is_possible(self, launch: Launch) -> bool {
        u128::from(self.atomic) == launch.thread_count() && (1..=self.atomic).contains(&self.racing)
    }

    /// A model for where there is no GPU: warps take turns, and a warp's lanes all read before
    /// any writes, so each warp adds one.
    pub fn warp_by_warp(launch: Launch) -> Self {
        let racing = launch.grid.x * Warps { block: launch.block }.count();
        Self { racing, atomic: launch.thread_count() as u32 }
    }
}
