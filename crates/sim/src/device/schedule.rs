//! Which lanes run next.
//!
//! Lanes at the same point form a group. A branch splits a group, the group furthest behind runs
//! first, and groups merge when they meet. Each lane thus makes progress of its own, as on any GPU
//! since Volta, while lanes that agree share every instruction.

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
}

#[derive(Debug)]
pub(super) struct Group {
    pub at: Point,
    /// Ascending.
    pub lanes: Vec<u16>,
}

impl Group {
    /// Removes the lanes that are wanted, and returns them as a group at the same point.
    pub(super) fn split_off(&mut self, mut wanted: impl FnMut(u16) -> bool) -> Self {
        let mut lanes = Vec::with_capacity(self.lanes.len());
        self.lanes.retain(|&lane| {
            let leaves = wanted(lane);
            if leaves {
                lanes.push(lane);
            }
            !leaves
        });
        Self { at: self.at.clone(), lanes }
    }

    fn absorb(&mut self, other: &[u16]) {
        let (mut ours, mut theirs) = (&self.lanes[..], other);
        let mut merged = Vec::with_capacity(ours.len() + theirs.len());
        while let Some(&next) = theirs.first() {
            let before = ours.iter().take_while(|&&lane| lane < next).count();
            merged.extend_from_slice(&ours[..before]);
            (ours, theirs) = (theirs, &ours[before..]);
        }
        merged.extend_from_slice(ours);
        self.lanes = merged;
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
        match self.0.binary_search_by(|other| group.at.path().cmp(other.at.path())) {
            Ok(at) => self.0[at].absorb(&group.lanes),
            Err(at) => self.0.insert(at, group),
        }
    }

    pub(super) fn pop(&mut self) -> Option<Group> {
        self.0.pop()
    }

    /// The instruction at which a group running in the same call must stop to let the next one
    /// run or join it.
    pub(super) fn horizon(&self, running: &Point) -> u32 {
        let beside = self.0.last().filter(|next| next.at.calls.starts_with(&running.calls));
        beside.and_then(|next| next.at.path().nth(running.calls.len())).map_or(u32::MAX, |&pc| pc)
    }

    /// Takes every group, the one furthest behind first.
    pub(super) fn take(&mut self) -> Vec<Group> {
        self.0.drain(..).rev().collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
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
