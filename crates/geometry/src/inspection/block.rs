//! One block of one launch, from barrier to barrier.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Arrow, BufferOutline, Datum, Element, Timeline, TimelineCell, TimelineRow};
use crate::SourceLine;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedBlock {
    /// The launch's.
    pub buffers: Vec<BufferOutline>,
    /// The shared arrays, and any other through which its threads pass values to each other.
    pub stepped: Vec<SteppedArray>,
    /// There is at least one.
    pub rounds: Vec<Round>,
    /// What was too much to record, as a sentence.
    pub left_out: Option<String>,
}

/// The part of an array whose values are known after every round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SteppedArray {
    pub buffer: u32,
    pub first: i64,
    /// What it held when the block began.
    pub initial: Vec<Datum>,
}

/// A block's work up to a barrier, or up to where a thread goes on to use another's without one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub end: RoundEnd,
    /// Where and when it ended.
    pub at: SourceLine,
    pub time: u32,
    /// Of elements that are not in shared memory.
    pub global_reads: u64,
    /// How many threads wrote anything.
    pub writers: u32,
    /// The last for each element, ascending.
    pub writes: Vec<Write>,
    /// The elements that it touched in a race with this round or a later one, ascending.
    pub racing: Vec<Element>,
    /// Its first race, or else its first access out of bounds or to unset memory, as a sentence.
    pub warning: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoundEnd {
    /// Counted from 1.
    Barrier(u32),
    WarpSync,
    NoBarrier,
    Exit,
    /// The recording ends before the block does.
    Cut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Write {
    pub thread: u64,
    pub element: Element,
    pub value: Datum,
    /// How often the element was written in the round.
    pub count: u32,
    /// In the order of their elements. Values that were written in the same round are seen through.
    pub sources: Vec<Source>,
    pub has_more_sources: bool,
}

/// A read that a written value was computed from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub element: Element,
    pub value: Datum,
    /// The round in which it was read.
    pub round: u32,
    /// Whether it was in a race with another thread's write.
    pub races: bool,
}

impl fmt::Display for RoundEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Barrier(number) => write!(f, "barrier {number}"),
            Self::WarpSync => f.write_str("warp sync"),
            Self::NoBarrier => f.write_str("no barrier"),
            Self::Exit => f.write_str("the end"),
            Self::Cut => f.write_str("cut short"),
        }
    }
}

impl Round {
    pub fn write_to(&self, element: Element) -> Option<&Write> {
        Some(&self.writes[self.writes.binary_search_by_key(&element, |it| it.element).ok()?])
    }

    fn changes(&self, buffer: u32) -> bool {
        let written = self.writes.iter().map(|write| write.element);
        written.chain(self.racing.iter().copied()).any(|element| element.buffer == buffer)
    }
}

impl SteppedArray {
    fn column_of(&self, element: Element) -> Option<usize> {
        let column = usize::try_from(element.index.checked_sub(self.first)?).ok()?;
        (element.buffer == self.buffer && column < self.initial.len()).then_some(column)
    }
}

impl RecordedBlock {
    pub fn buffer_named(&self, name: &str) -> Option<u32> {
        Some(self.buffers.iter().find(|buffer| buffer.name == name)?.id)
    }

    pub fn stepped(&self, buffer: u32) -> Option<&SteppedArray> {
        self.stepped.iter().find(|array| array.buffer == buffer)
    }

    /// What a stepped array holds once a round has ended. Any other has no values here.
    pub fn values_after(&self, buffer: u32, round: usize) -> Vec<Datum> {
        let Some(array) = self.stepped(buffer) else { return Vec::new() };
        let mut values = array.initial.clone();
        for write in self.rounds.iter().take(round + 1).flat_map(|round| &round.writes) {
            if let Some(column) = array.column_of(write.element) {
                values[column] = write.value.clone();
            }
        }
        values
    }

    /// A stepped array, with a row for each round that changes it.
    pub fn timeline(&self, buffer: u32) -> Timeline {
        self.timeline_around(buffer, 0, usize::MAX)
    }

    /// The same for no more than `most` of those rounds, near this one.
    pub fn timeline_around(&self, buffer: u32, round: usize, most: usize) -> Timeline {
        let outline = self.buffers.iter().find(|it| it.id == buffer);
        let Some((array, outline)) = self.stepped(buffer).zip(outline) else {
            return Timeline::default();
        };
        let changing: Vec<_> =
            (0..self.rounds.len()).filter(|&n| self.rounds[n].changes(buffer)).collect();
        let skipped = changing.partition_point(|&n| n < round).saturating_sub(most / 2);
        let skipped = skipped.min(changing.len().saturating_sub(most));

        let left_over = |value| TimelineCell { value, ..TimelineCell::default() };
        let mut top = TimelineRow { label: "the start".to_owned(), ..TimelineRow::default() };
        top.cells = array.initial.iter().cloned().map(left_over).collect();
        let earlier = skipped.checked_sub(1).map(|n| changing[n]);
        if let Some(n) = earlier {
            let cells = self.values_after(buffer, n).into_iter().map(left_over).collect();
            top = self.row(n, cells);
        }
        let mut rows = vec![top];
        let shown = &changing[skipped..changing.len().min(skipped.saturating_add(most))];
        for &n in shown {
            let above = &rows[rows.len() - 1].cells;
            let mut cells: Vec<_> =
                above.iter().map(|cell| left_over(cell.value.clone())).collect();
            for write in &self.rounds[n].writes {
                let Some(column) = array.column_of(write.element) else { continue };
                let arrow = |source: &Source| {
                    let column = array.column_of(source.element)?;
                    if earlier.is_some_and(|earlier| source.round as usize <= earlier) {
                        return None;
                    }
                    // From the lowest row that still has the value that was read.
                    let read = shown.partition_point(|&n| n < source.round as usize);
                    let kept = rows[read + 1..]
                        .iter()
                        .take_while(|row| row.cells[column].writer.is_none());
                    Some(Arrow {
                        row: (read + kept.count()) as u32,
                        column: column as u32,
                        races: source.races,
                    })
                };
                let from = write.sources.iter().filter_map(arrow).collect();
                cells[column] =
                    TimelineCell { value: write.value.clone(), writer: Some(write.thread), from };
            }
            rows.push(self.row(n, cells));
        }
        Timeline { name: outline.name.clone(), first: array.first, rows: without_blank_top(rows) }
    }

    fn row(&self, round: usize, cells: Vec<TimelineCell>) -> TimelineRow {
        let Round { end, time, warning, .. } = &self.rounds[round];
        TimelineRow { label: end.to_string(), is_faulty: warning.is_some(), time: *time, cells }
    }
}

/// A shared array starts unset, which is worth a row only if a value is computed from that.
fn without_blank_top(mut rows: Vec<TimelineRow>) -> Vec<TimelineRow> {
    let is_blank = rows.len() > 1 && rows[0].cells.iter().all(|cell| cell.value == Datum::Unset);
    let mut arrows = rows.iter().flat_map(|row| &row.cells).flat_map(|cell| &cell.from);
    if is_blank && arrows.all(|arrow| arrow.row > 0) {
        rows.remove(0);
        let arrows = rows.iter_mut().flat_map(|row| &mut row.cells).flat_map(|cell| &mut cell.from);
        arrows.for_each(|arrow| arrow.row -= 1);
    }
    rows
}
