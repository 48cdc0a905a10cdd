//! Which lanes run next.
//!
//! Lanes at the same point form a group. A branch splits a group, the group furthest behind runs
//! first, and groups merge when they meet. Each lane thus makes progress of its own, as on any GPU
//! since Volta, while lanes that agree share every instruction.

use std::cmp::Ordering;

use super::lane_set::LaneSet;

/// A point in a kernel's execution. Points compare in the order that they are reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    /// Where each call in progress was made, outermost first.
    pub calls: Vec<u32>,
    pub pc: u32,
}

impl Point {
    fn path(&self) -> impl Iterator<Item = &u32> {
        self.calls.iter().chain([&self.pc])
    }

    #[inline]
    fn progress(&self, other: &Self) -> Ordering {
        match self.calls.is_empty() && other.calls.is_empty() {
            true => self.pc.cmp(&other.pc),
            false => self.path().cmp(other.path()),
        }
    }
}

#[derive(Debug)]
pub(super) struct Group {
    pub at: Point,
    pub lanes: LaneSet,
}

impl Group {
    /// Removes the lanes that are wanted, and returns them as a group at the same point.
    pub(super) fn split_off(&mut self, wanted: impl FnMut(u16) -> bool) -> Self {
        let [lanes, rest] = self.lanes.partition(wanted);
        self.lanes = rest;
        Self { at: self.at.clone(), lanes }
    }
}

/// Groups at distinct points, the one furthest behind last.
#[derive(Debug, Default)]
pub(super) struct Queue(Vec<Group>);

impl Queue {
    pub(super) fn push(&mut self, group: Group) {
        if group.lanes.is_empty() {
            return;
        }
        match self.0.binary_search_by(|other| group.at.progress(&other.at)) {
            Ok(at) => self.0[at].lanes = self.0[at].lanes.union(&group.lanes),
            Err(at) if at == self.0.len() => self.0.push(group),
            Err(at) => self.0.insert(at, group),
        }
    }

    pub(super) fn pop(&mut self) -> Option<Group> {
        self.0.pop()
    }

    /// The instruction at which a group running in the same call must stop to let the next one
    /// run or join it.
    pub(super) fn horizon(&self, running: &Point) -> u32 {
        let Some(Group { at: next, .. }) = self.0.last() else { return u32::MAX };
        let depth = running.calls.len();
        match next.calls.iter().take(depth).eq(&running.calls) {
            true => next.calls.get(depth).copied().unwrap_or(next.pc),
            false => u32::MAX,
        }
    }

    /// Takes every group, the one furthest behind first.
    pub(super) fn take(&mut self) -> Vec<Group> {
        self.0.drain(..).rev().collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The groups, the one furthest behind first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Group> {
        self.0.iter().rev()
    }
}

/// Where each of a block's unfinished lanes is.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    pub ready: Queue,
    /// These have looped for so long that they may be waiting for the others.
    pub yielded: Queue,
    /// These wait at a shuffle, a vote or a `__syncwarp` for the rest of their mask.
    pub at_warp: Queue,
    pub at_barrier: Queue,
}
