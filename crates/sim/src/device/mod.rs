//! The device. Blocks run one after another unless one must wait, and each instruction runs over
//! all the threads of a block that have reached it. Here a *lane* is a thread's number within
//! its block.

mod access;
mod atomic;
mod barrier;
mod block;
mod checkpoint;
mod exchange;
mod interpret;
mod intrinsic;
mod launch;
mod registers;
mod schedule;
mod signal;
mod snapshot;
mod transfer;
mod usage;
mod waiting;
mod warp;
mod watch;

pub use checkpoint::{BufferBytes, Checkpoint};
pub(crate) use launch::{Kernels, Request};
pub(crate) use registers::Registers;
pub(crate) use watch::Watcher;

/// Lanes in a warp.
pub(crate) const WARP: usize = whichthread_geometry::WARP_SIZE as usize;

/// Each warp that has any of these lanes: its number, their mask, and the lanes.
pub(crate) fn by_warp(lanes: &[u16]) -> impl Iterator<Item = (usize, u32, &[u16])> {
    lanes.chunk_by(|&a, &b| usize::from(a) / WARP == usize::from(b) / WARP).map(|lanes| {
        let mask = lanes.iter().fold(0, |mask, &lane| mask | 1 << (usize::from(lane) % WARP));
        (usize::from(lanes[0]) / WARP, mask, lanes)
    })
}

/// The positions within a warp that a mask names.
pub(crate) fn members(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        member
    })
}
