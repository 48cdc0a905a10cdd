//! Where the lanes of one access fall.

use std::ops::Range;

use crate::AccessKind;

/// One lane's part in an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub lane: u16,
    /// Bytes into the allocation's storage.
    pub offset: usize,
}

/// What is common to all lanes of an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Touch {
    pub kind: AccessKind,
    pub site: u16,
    pub size: usize,
    /// A power of two that divides the size and every offset.
    pub align: usize,
}

/// The shape of an access, with offsets that count from its lowest. One spread serves every pass
/// of a loop and every block, each with a base of its own.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Spread {
    pub hits: Vec<Hit>,
    /// The bytes touched.
    pub runs: Vec<Range<usize>>,
    /// Where the highest run ends.
    pub extent: usize,
    /// Whether lanes that overlap went into one run.
    pub overlaps: bool,
}

impl Spread {
    /// Joins the runs of neighbouring lanes. Other runs may overlap each other.
    pub(crate) fn new(hits: Vec<Hit>, size: usize) -> Self {
        let (runs, overlaps) = joined(hits.iter().map(|hit| hit.offset..hit.offset + size));
        let extent = runs.iter().map(|run| run.end).max().unwrap_or(0);
        Self { hits, runs, extent, overlaps }
    }

    /// The same with the fewest runs, which is worth a sort if it will be used again and again.
    pub(crate) fn compacted(mut self) -> Self {
        self.runs.sort_unstable_by_key(|run| run.start);
        let (runs, overlaps) = joined(self.runs.into_iter());
        Self { runs, overlaps: self.overlaps || overlaps, ..self }
    }

    pub(crate) fn hits_from(&self, base: usize) -> impl Iterator<Item = Hit> {
        self.hits.iter().map(move |hit| Hit { offset: base + hit.offset, ..*hit })
    }

    pub(crate) fn runs_from(&self, base: usize) -> impl Iterator<Item = Range<usize>> {
        self.runs.iter().map(move |run| base + run.start..base + run.end)
    }
}

/// Joins each run to the one before it where it can, and says whether any so joined overlap.
fn joined(runs: impl Iterator<Item = Range<usize>>) -> (Vec<Range<usize>>, bool) {
    let (mut joined, mut overlaps) = (Vec::<Range<usize>>::new(), false);
    for run in runs {
        match joined.last_mut() {
            Some(last) if (last.start..=last.end).contains(&run.start) => {
                overlaps |= run.start < last.end;
                last.end = last.end.max(run.end);
            }
            _ => joined.push(run),
        }
    }
    (joined, overlaps)
}
