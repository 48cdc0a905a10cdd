//! The device. Blocks run one after another unless one must wait, and each instruction runs over
//! all the threads of a block that have reached it. Here a *lane* is a thread's number within
//! its block.
//!
//! Most indices are the same in every lane but for a fixed `pattern`. Arithmetic on them is done
//! `once`, and an access through them is checked as a `layout`. Everything else goes lane by lane.
//! The lanes in which an instruction goes wrong go into one `report`.

mod access;
mod access_faults;
mod activity;
mod arithmetic;
mod atomic;
mod barrier;
mod block;
mod branch;
mod call;
mod checkpoint;
mod exchange;
mod forecast;
mod interpret;
mod intrinsic;
mod lane_set;
mod launch;
mod layout;
mod likeness;
mod memo;
mod once;
mod overrun;
mod pattern;
mod registers;
mod report;
mod schedule;
mod signal;
mod snapshot;
mod steps;
mod transfer;
mod usage;
mod waiting;
mod warp;
mod watch;

pub use checkpoint::{BufferBytes, Checkpoint};
pub(crate) use lane_set::gapless;
pub(crate) use launch::{Kernels, Request};
pub(crate) use memo::{Key, Memo};
pub(crate) use registers::Registers;
pub(crate) use watch::Watcher;

/// Lanes in a warp.
pub(crate) const WARP: usize = whichthread_geometry::WARP_SIZE as usize;

/// Each warp that has any of these lanes: its number, their mask, and the lanes.
pub(crate) fn by_warp(lanes: &[u16]) -> impl Iterator<Item = (usize, u32, &[u16])> {
    let mut rest = lanes;
    std::iter::from_fn(move || {
        let first = usize::from(*rest.first()?);
        let whole = first % WARP == 0 && rest.get(WARP - 1) == Some(&((first + WARP - 1) as u16));
        let in_warp = |&&lane: &&u16| usize::from(lane) / WARP == first / WARP;
        let count = if whole { WARP } else { rest.iter().take_while(in_warp).count() };
        let lanes = rest.split_off(..count)?;
        let bits = lanes.iter().map(|&lane| 1 << (usize::from(lane) % WARP));
        Some((first / WARP, if whole { u32::MAX } else { bits.sum() }, lanes))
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
