//! What the device's work costs in steps, each about a nanosecond. The figures follow the path
//! that the simulator takes, so the quick paths get further within a limit.

use crate::AccessKind;
use crate::code::{Builtin, Instr, Op};
use crate::meter::CACHED_BYTES;
use crate::shadow::Hit;

/// A launch, however little it does.
pub(super) const LAUNCH: u64 = 5000;
/// A block, however little it does.
pub(super) const BLOCK: u64 = 200;
/// An instruction that is done once for all its lanes.
pub(super) const INSTRUCTION: u64 = 18;
/// Taking up a group of lanes.
pub(super) const GROUP: u64 = 40;
/// Splitting a group, and joining it again.
pub(super) const SPLIT: u64 = 80;
pub(super) const BARRIER: u64 = 40;
/// An access, before any lane's share.
pub(super) const ACCESS: u64 = 80;
/// For each lane: finding and checking its address, and moving its data.
pub(super) const CHECK_LANE: u64 = 6;
/// For each lane: noting its access among the witnesses.
pub(super) const WITNESS_LANE: u64 = 6;
/// For each lane: an atomic's own work.
pub(super) const ATOMIC_LANE: u64 = 12;
/// For each lane: a `float` multiply-add that has to be done again with more care.
pub(super) const CAREFUL_FUSE_LANE: u64 = 10;
/// For each lane: looking up the word through which it may signal.
pub(super) const SIGNAL_LANE: u64 = 20;
/// For each lane: weighing a race that the witnesses have shown.
pub(super) const RACE_LANE: u64 = 10;
/// For each lane: adding it to the report of a fault.
pub(super) const FAULT_LANE: u64 = 3;
/// For each lane: noting an unsigned number that has gone below zero.
pub(super) const WRAP_LANE: u64 = 6;
/// For each lane: finding the spread of an access that has no layout.
pub(super) const SPREAD_LANE: u64 = 5;
/// For each lane: its part of a new layout, and of the patterns that led to it.
pub(super) const LAY_OUT_LANE: u64 = 15;
/// For each stretch of bytes that a struct's copy reads or writes.
pub(super) const COPY_PIECE: u64 = 35;
/// For each run of bytes: passing it through the screen.
pub(super) const SCREEN_RUN: u64 = 4;

/// An arithmetic instruction that is done in each of some lanes.
pub(super) fn arithmetic(instr: &Instr, builtins: &[Builtin], lanes: usize, gapless: bool) -> u64 {
    let halves = match instr.op {
        Op::Builtin => 2 * builtins[instr.c as usize].steps(),
        Op::DivS | Op::DivU | Op::RemS | Op::RemU | Op::FmaF64 => 6,
        Op::FmaF32 => 2,
        _ => 1,
    };
    2 * INSTRUCTION + lanes as u64 * (halves + if gapless { 0 } else { 3 }) / 2
}

/// A jump whose condition is tested in each of some lanes.
pub(super) fn branch(lanes: usize, agree: bool) -> u64 {
    if agree { INSTRUCTION + lanes as u64 } else { SPLIT + 6 * lanes as u64 }
}

/// Loading the data of evenly spaced lanes, which are `dense` if they skip no bytes.
pub(super) fn strip(lanes: usize, dense: bool) -> u64 {
    2 + lanes as u64 / if dense { 3 } else { 1 }
}

/// Checking and noting so many granules.
pub(super) fn witnesses(kind: AccessKind, granules: u64) -> u64 {
    WITNESS_LANE * granules * if kind == AccessKind::Write { 3 } else { 1 }
}

/// Waiting for an array of `bytes` to come from memory, if it is too large for a cache: once for
/// each hit that lies far from the one before it. The waits of many lanes overlap.
pub(super) fn waits(last_offset: usize, hits: &[Hit], bytes: u64) -> u64 {
    if bytes <= CACHED_BYTES {
        return 0;
    }
    let offsets = hits.iter().map(|hit| hit.offset);
    let pairs = std::iter::once(last_offset).chain(offsets.clone()).zip(offsets);
    let far = pairs.filter(|&(before, at)| before.abs_diff(at) > 256).count() as u64;
    far * if hits.len() < 4 { 300 } else { 40 }
}
