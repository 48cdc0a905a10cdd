//! `reverse_tile` and `reverse_no_barrier`, with one block's warps run in a chosen order.

use crate::WARP_SIZE;

/// How far a warp has got through the kernel's two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Unstarted,
    Stored,
    /// It was told to read, and is held at the barrier.
    Waiting,
    Read,
    /// It read slots that nobody had written yet.
    ReadUnset,
}

/// One block, part of the way through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reversal {
    pub warps: [Progress; Self::WARPS],
}

impl Reversal {
    pub const WARPS: usize = 4;
    pub const THREADS: usize = Self::WARPS * WARP_SIZE as usize;

    /// Each number in `order` has that warp run its next line.
    pub fn after(order: &[usize], barrier: bool) -> Self {
        let mut block = Self { warps: [Progress::Unstarted; Self::WARPS] };
        for &warp in order {
            block.warps[warp] = match block.warps[warp] {
                Progress::Unstarted => Progress::Stored,
                Progress::Stored => Progress::Waiting,
                other => other,
            };
            let is_open = !barrier || !block.warps.contains(&Progress::Unstarted);
            for warp in 0..Self::WARPS {
                if is_open && block.warps[warp] == Progress::Waiting {
                    let is_set = block.is_set(Self::opposite(warp * WARP_SIZE as usize));
                    block.warps[warp] = if is_set { Progress::Read } else { Progress::ReadUnset };
                }
            }
        }
        block
    }

    /// The slot that a thread reads, and the thread that reads a slot.
    pub fn opposite(place: usize) -> usize {
        Self::THREADS - 1 - place
    }

    pub fn progress_of(self, thread: usize) -> Progress {
        self.warps[thread / WARP_SIZE as usize]
    }

    pub fn is_set(self, slot: usize) -> bool {
        self.progress_of(slot) != Progress::Unstarted
    }

    /// How many threads have got just this far.
    pub fn threads_at(self, progress: Progress) -> usize {
        self.warps.iter().filter(|&&own| own == progress).count() * WARP_SIZE as usize
    }
}
