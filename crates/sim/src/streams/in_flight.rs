//! What the work that the host has not waited for does to one allocation.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::clock::{Clocks, Milestone};
use crate::{AccessKind, IndexSet, Operation};

const KINDS: [AccessKind; 3] = [AccessKind::Write, AccessKind::Atomic, AccessKind::Read];

/// The bytes of an allocation that had each [`AccessKind`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Footprint(pub [IndexSet; 3]);

impl Footprint {
    pub(crate) fn of(kind: AccessKind, bytes: IndexSet) -> Self {
        let mut footprint = Self::default();
        footprint.0[kind as usize] = bytes;
        footprint
    }

    pub(crate) fn runs(&self) -> u64 {
        self.0.iter().map(|set| set.runs().len() as u64).sum()
    }

    /// What this and an earlier one do to the bytes that they may not share, and those bytes.
    fn conflict(&self, earlier: &Self) -> Option<(AccessKind, AccessKind, IndexSet)> {
        let mut pairs = KINDS.into_iter().flat_map(|theirs| KINDS.map(|ours| (ours, theirs)));
        pairs.find_map(|(ours, theirs)| {
            let (a, b) = (&self.0[ours as usize], &earlier.0[theirs as usize]);
            let conflicts = ours != theirs || ours == AccessKind::Write;
            (conflicts && a.runs().iter().any(|run| b.overlaps(run)))
                .then(|| (ours, theirs, a.intersection(b)))
        })
    }

    fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| ours.include(theirs));
    }
}

/// An operation that has been queued.
#[derive(Debug)]
pub(crate) struct Queued {
    pub operation: Operation,
    pub end: Milestone,
}

impl Queued {
    /// Its position in its stream, from 1.
    fn number(&self) -> u64 {
        self.end.count(self.operation.stream)
    }
}

pub(crate) struct Conflict {
    pub pending: Rc<Queued>,
    pub access: AccessKind,
    pub pending_access: AccessKind,
    pub bytes: IndexSet,
}

#[derive(Debug, Default)]
pub(super) struct InFlight {
    /// For each stream, oldest first.
    streams: BTreeMap<u32, VecDeque<(Rc<Queued>, Footprint)>>,
    /// All of those together, which most accesses are quickly seen to miss.
    all: Footprint,
}

impl InFlight {
    pub(super) fn add(&mut self, queued: Rc<Queued>, footprint: Footprint) {
        self.all.include(&footprint);
        let queue = self.streams.entry(queued.operation.stream).or_default();
        // A loop repeats a few operations, and each stands for the one before it.
        if let Some(back) = queue.iter().rev().take(4).position(|(_, same)| *same == footprint) {
            queue.remove(queue.len() - 1 - back);
        }
        queue.push_back((queued, footprint));
    }

    /// For each stream, its latest operation that conflicts with an access made `after` some point.
    /// Also returns the steps that this took.
    pub(super) fn conflicts(&self, access: &Footprint, after: &Milestone) -> (Vec<Conflict>, u64) {
        let (mut found, mut steps) = (Vec::new(), 0);
        if access.conflict(&self.all).is_none() {
            return (found, steps);
        }
        for (&stream, queue) in &self.streams {
            let mut unordered =
                queue.iter().rev().take_while(|(queued, _)| queued.number() > after.count(stream));
            found.extend(unordered.find_map(|(queued, footprint)| {
                steps += 20 * access.runs();
                let (access, pending_access, bytes) = access.conflict(footprint)?;
                Some(Conflict { pending: queued.clone(), access, pending_access, bytes })
            }));
        }
        (found, steps + 10 * self.streams.len() as u64)
    }

    /// Drops what the host has waited for. Returns the steps that this took.
    pub(super) fn retire(&mut self, clocks: &Clocks) -> u64 {
        let (mut changed, mut steps) = (false, 10 * self.streams.len() as u64);
        self.streams.retain(|&stream, queue| {
            let over = queue.partition_point(|(it, _)| clocks.is_finished(stream, it.number()));
            changed |= over > 0;
            queue.drain(..over);
            !queue.is_empty()
        });
        if changed {
            self.all = Footprint::default();
            for (_, footprint) in self.streams.values().flatten() {
                self.all.include(footprint);
                steps += 10 * footprint.runs();
            }
        }
        steps
    }

    pub(super) fn is_empty(&self) -> bool {
        self.streams.is_empty()
    }

    pub(super) fn writes(&self) -> bool {
        [AccessKind::Write, AccessKind::Atomic]
            .iter()
            .any(|&kind| !self.all.0[kind as usize].is_empty())
    }
}
