//! Sets of indices, kept as runs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A set of signed indices. Index sets in real programs are a few long runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct IndexSet {
    /// Ascending, none empty, no two touching.
    runs: Vec<Range<i64>>,
}

impl IndexSet {
    /// The maximal runs of consecutive indices, ascending.
    pub fn runs(&self) -> &[Range<i64>] {
        &self.runs
    }

    /// The indices, ascending.
    pub fn iter(&self) -> impl Iterator<Item = i64> + '_ {
        self.runs.iter().flat_map(Range::clone)
    }

    /// How many indices there are.
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.end.abs_diff(run.start)).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The lowest index.
    pub fn first(&self) -> Option<i64> {
        self.runs.first().map(|run| run.start)
    }

    /// The highest index.
    pub fn last(&self) -> Option<i64> {
        self.runs.last().map(|run| run.end - 1)
    }

    /// Whether it holds `index`.
    pub fn contains(&self, index: i64) -> bool {
        let at = self.runs.partition_point(|run| run.end <= index);
        self.runs.get(at).is_some_and(|run| run.start <= index)
    }

    /// Whether it holds every index of a run.
    pub(crate) fn covers(&self, run: &Range<i64>) -> bool {
        let at = self.runs.partition_point(|other| other.end < run.end);
        self.runs.get(at).is_some_and(|other| other.start <= run.start)
    }

    /// Whether it holds any index of a run.
    pub(crate) fn overlaps(&self, run: &Range<i64>) -> bool {
        let at = self.runs.partition_point(|other| other.end <= run.start);
        self.runs.get(at).is_some_and(|other| other.start < run.end)
    }

    /// Adds a run. This is quickest in ascending order.
    pub fn insert(&mut self, run: Range<i64>) {
        if run.is_empty() {
            return;
        }
        match self.runs.last_mut() {
            Some(last) if run.start < last.start => self.insert_within(run),
            Some(last) if run.start <= last.end => last.end = last.end.max(run.end),
            _ => self.runs.push(run),
        }
    }

    fn insert_within(&mut self, run: Range<i64>) {
        let from = self.runs.partition_point(|other| other.end < run.start);
        let to = self.runs.partition_point(|other| other.start <= run.end);
        if from == to {
            self.runs.insert(from, run);
        } else {
            let end = run.end.max(self.runs[to - 1].end);
            self.runs[from] = run.start.min(self.runs[from].start)..end;
            self.runs.drain(from + 1..to);
        }
    }

    /// Adds all of another set. One run takes no pass over this set.
    pub fn include(&mut self, other: &Self) {
        match other.runs() {
            [] => {}
            [run] => self.insert(run.clone()),
            _ => *self = self.union(other),
        }
    }

    /// The indices in either set.
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours || theirs)
    }

    /// The indices in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours && theirs)
    }

    /// The indices in this set and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours && !theirs)
    }

    /// Each index divided by `unit`, as from bytes to the elements that hold them.
    pub(crate) fn coarsened(self, unit: u64) -> Self {
        if unit == 1 {
            return self;
        }
        let (unit, mut result) = (unit as i64, Self::default());
        for run in self.runs {
            result.insert(run.start.div_euclid(unit)..(run.end - 1).div_euclid(unit) + 1);
        }
        result
    }

    /// The inverse of [`Self::coarsened`].
    pub(crate) fn refined(&self, unit: u64) -> Self {
        let unit = unit as i64;
        Self { runs: self.runs.iter().map(|run| run.start * unit..run.end * unit).collect() }
    }

    /// Sweeps the edges of both sets. An odd number of edges passed means inside.
    fn combine(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        let mut result = Self::default();
        let (mut ours, mut theirs, mut at) = (0, 0, i64::MIN);
        while let Some(next) = self.edge(ours).into_iter().chain(other.edge(theirs)).min() {
            if keep(ours % 2 == 1, theirs % 2 == 1) {
                result.insert(at..next);
            }
            ours += usize::from(self.edge(ours) == Some(next));
            theirs += usize::from(other.edge(theirs) == Some(next));
            at = next;
        }
        result
    }

    fn edge(&self, number: usize) -> Option<i64> {
        self.runs.get(number / 2).map(|run| [run.start, run.end][number % 2])
    }
}

/// The union of the sets.
impl<'a> FromIterator<&'a IndexSet> for IndexSet {
    fn from_iter<I: IntoIterator<Item = &'a IndexSet>>(sets: I) -> Self {
        let mut all = Self::default();
        sets.into_iter().for_each(|set| all.include(set));
        all
    }
}

impl From<Range<i64>> for IndexSet {
    fn from(run: Range<i64>) -> Self {
        let mut set = Self::default();
        set.insert(run);
        set
    }
}
