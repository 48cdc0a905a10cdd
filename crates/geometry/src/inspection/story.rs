//! What one thread did, or what was done to one element.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Element;
use crate::{SourceLine, Worked};

/// A thread or an element that the reader has picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Followed {
    /// A thread's; or an element's, and then that of a thread that touched it.
    pub stories: Vec<Story>,
    /// All that the thread read, or that the element was computed from.
    pub inputs: Vec<ElementSet>,
    /// What `inputs` leaves out, as a sentence.
    pub left_out: Option<String>,
}

/// Some of one buffer's elements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ElementSet {
    pub buffer: u32,
    /// Ascending.
    pub runs: Vec<Range<i64>>,
}

/// In the order that it happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    pub heading: String,
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// An assignment, an index or a guard, with the numbers in.
    Work {
        at: SourceLine,
        worked: Worked,
    },
    Access(Access),
    /// Anything else, such as a barrier or a count of what is left out.
    Remark {
        at: Option<SourceLine>,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    pub at: SourceLine,
    pub thread: u64,
    pub element: Element,
    /// Whether the index is out of bounds.
    pub outside: bool,
    /// It leaves out what the story's heading says.
    pub text: String,
}

impl ElementSet {
    pub fn count(&self) -> u64 {
        self.runs.iter().map(|run| (run.end - run.start) as u64).sum()
    }

    pub fn contains(&self, index: i64) -> bool {
        let at = self.runs.partition_point(|run| run.end <= index);
        self.runs.get(at).is_some_and(|run| run.start <= index)
    }

    /// The columns and the rows that it spans, in rows of `width`.
    pub fn bounds(&self, width: i64) -> Option<[Range<i64>; 2]> {
        let rows = self.runs.first()?.start / width..(self.runs.last()?.end - 1) / width + 1;
        let columns = self.runs.iter().map(|run| match run.start % width + (run.end - run.start) {
            end if end <= width => run.start % width..end,
            _ => 0..width,
        });
        Some([columns.reduce(|all, it| all.start.min(it.start)..all.end.max(it.end))?, rows])
    }

    /// `50 elements: row 3`, `9 elements: rows 2 to 4, columns 5 to 7` or `element 9`.
    pub fn describe(&self, row: Option<u64>, elements: u64) -> String {
        let name = |noun: &str, range: &Range<i64>| match range.end - range.start {
            1 => format!("{noun} {}", range.start),
            _ => format!("{noun}s {} to {}", range.start, range.end - 1),
        };
        let (count, width) = (self.count(), row.unwrap_or(elements).max(1) as i64);
        let Some([columns, rows]) = self.bounds(width) else { return "no element".to_owned() };
        let is_solid = count as i64 == (columns.end - columns.start) * (rows.end - rows.start);
        let place =
            match (columns == (0..width), rows == (0..elements.div_ceil(width as u64) as i64)) {
                _ if count == elements && count > 1 => return format!("all {count} elements"),
                _ if row.is_none() && is_solid => return name("element", &columns),
                _ if row.is_none() => name("element", &columns),
                (true, _) => name("row", &rows),
                (_, true) => name("column", &columns),
                _ => format!("{}, {}", name("row", &rows), name("column", &columns)),
            };
        match (count, is_solid) {
            (1, _) => place,
            (_, true) => format!("{count} elements: {place}"),
            (_, false) => format!("{count} elements, within {place}"),
        }
    }
}

impl Moment {
    pub fn at(&self) -> Option<&SourceLine> {
        match self {
            Self::Work { at, .. } | Self::Access(Access { at, .. }) => Some(at),
            Self::Remark { at, .. } => at.as_ref(),
        }
    }
}

impl Story {
    pub fn accesses(&self) -> impl Iterator<Item = &Access> {
        self.moments.iter().filter_map(|moment| match moment {
            Moment::Access(access) => Some(access),
            _ => None,
        })
    }
}
