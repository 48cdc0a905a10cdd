//! Sets of a block's lanes. Most have no gap, and those cost nothing to split or join.

use std::ops::{Deref, Range};
use std::rc::Rc;

const MOST_LANES: usize = 1024;

static EVERY_LANE: [u16; MOST_LANES] = {
    let (mut lanes, mut lane) = ([0; MOST_LANES], 0);
    while lane < MOST_LANES {
        lanes[lane] = lane as u16;
        lane += 1;
    }
    lanes
};

/// Lanes in ascending order.
#[derive(Clone, Debug)]
pub(super) enum LaneSet {
    Run(Range<usize>),
    List(Rc<[u16]>),
}

impl Deref for LaneSet {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        match self {
            Self::Run(run) => &EVERY_LANE[run.clone()],
            Self::List(lanes) => lanes,
        }
    }
}

impl<'a> IntoIterator for &'a LaneSet {
    type Item = &'a u16;
    type IntoIter = std::slice::Iter<'a, u16>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl From<&[u16]> for LaneSet {
    fn from(lanes: &[u16]) -> Self {
        gapless(lanes).map_or_else(|| Self::List(lanes.into()), Self::Run)
    }
}

/// Some ascending lanes as a range, if there are any and they have no gap.
#[inline]
pub(crate) fn gapless(lanes: &[u16]) -> Option<Range<usize>> {
    let run = usize::from(*lanes.first()?)..usize::from(*lanes.last()?) + 1;
    (run.len() == lanes.len()).then_some(run)
}

impl LaneSet {
    /// The lanes that are wanted, and the rest. `wanted` is asked about each in turn.
    pub(super) fn partition(&self, mut wanted: impl FnMut(u16) -> bool) -> [Self; 2] {
        let (mut those, mut others, mut count) = ([0; MOST_LANES], [0; MOST_LANES], 0);
        // Both lists get every lane, so that there is no branch to mispredict.
        for (n, &lane) in self.iter().enumerate() {
            (those[count], others[n - count]) = (lane, lane);
            count += usize::from(wanted(lane));
        }
        [those[..count].into(), others[..self.len() - count].into()]
    }

    /// The lanes of two sets that have none in common.
    pub(super) fn union(&self, other: &Self) -> Self {
        let (Some(ours), Some(theirs)) = (self.first(), other.first()) else {
            return if self.is_empty() { other } else { self }.clone();
        };
        let last = self.last().max(other.last()).unwrap_or(ours);
        let hull = usize::from(*ours.min(theirs))..usize::from(*last) + 1;
        if hull.len() == self.len() + other.len() {
            return Self::Run(hull);
        }
        let (mut ours, mut theirs) = (&self[..], &other[..]);
        let mut merged = Vec::with_capacity(ours.len() + theirs.len());
        while let Some(&next) = theirs.first() {
            let before = ours.iter().take_while(|&&lane| lane < next).count();
            merged.extend(ours[..before].iter().copied());
            (ours, theirs) = (theirs, &ours[before..]);
        }
        merged.extend_from_slice(ours);
        Self::List(merged.into())
    }
}
