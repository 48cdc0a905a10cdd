//! What there is to see of a block's arrays at the end of one round.

use std::collections::BTreeMap;

use whichthread_diagnose::words;
use whichthread_geometry::inspection::{
    BufferOutline, Datum, Element, ElementSet, Flow, GridCell, NumberGrid, RecordedBlock, Round,
    Source, Timeline, When, Write,
};

use crate::array::number_grid;
use crate::block::Block;

/// A timeline shows this many rows at once, or one more.
pub(crate) const MOST_ROWS: usize = 12;
/// A timeline has room for this many columns, and for the numbers in this many.
const MOST_COLUMNS: u64 = 1024;
const MOST_NUMBERED: u64 = 32;
const MOST_GRIDS: usize = 4;
/// Of a thread's writes in one round, and of the elements of one array outside shared memory.
const MOST_FOLLOWED: usize = 16;
const MOST_NAMED: usize = 4;

pub(crate) struct Scene<'a> {
    block: &'a Block<'a>,
    recorded: &'a RecordedBlock,
    round: usize,
    lane: u16,
    watched: Option<&'a BufferOutline>,
    /// The one that the reader picked.
    picked: Option<Element>,
    /// That element's write in this round, or else the thread's, the watched array's first.
    writes: Vec<&'a Write>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(
        block: &'a Block<'a>,
        recorded: &'a RecordedBlock,
        round: usize,
        lane: u16,
        buffer: Option<u32>,
        picked: Option<Element>,
    ) -> Self {
        let is_wanted = |write: &&Write| {
            picked.map_or(write.thread == block.thread(lane), |it| it == write.element)
        };
        let mut writes: Vec<_> = recorded.rounds[round].writes.iter().filter(is_wanted).collect();
        writes.sort_by_key(|write| Some(write.element.buffer) != buffer);
        let watched = buffer.and_then(|buffer| block.outline(buffer));
        Self { block, recorded, round, lane, watched, picked, writes }
    }

    fn present(&self) -> &'a Round {
        &self.recorded.rounds[self.round]
    }

    fn is_shared(&self, element: Element) -> bool {
        self.block.outline(element.buffer).is_some_and(|it| it.is_shared)
    }

    pub(crate) fn element(&self) -> Option<Element> {
        self.picked.or(self.writes.first().map(|write| write.element))
    }

    fn has_timeline(&self) -> bool {
        let stepped = self.watched.and_then(|it| self.recorded.stepped(it.id));
        let fits =
            stepped.is_some_and(|it| (2..=MOST_COLUMNS).contains(&(it.initial.len() as u64)));
        fits && self.watched.is_some_and(|it| it.row.is_none() || !it.is_shared)
    }

    pub(crate) fn timeline(&self) -> Option<(Timeline, usize, Option<[usize; 2]>)> {
        let buffer = self.watched.filter(|_| self.has_timeline())?.id;
        let timeline = self.recorded.timeline_around(buffer, self.round, MOST_ROWS);
        let row =
            timeline.rows.partition_point(|row| row.time <= self.present().time).saturating_sub(1);
        // After its last write, an array is there only to be read.
        let read = self.writes.iter().flat_map(|write| &write.sources).map(|source| source.element);
        let element = self.element().into_iter().chain(read).find(|it| it.buffer == buffer);
        let column = element.and_then(|it| usize::try_from(it.index - timeline.first).ok());
        let selected =
            column.filter(|&column| column < timeline.columns()).map(|column| [row, column]);
        Some((timeline, row, selected))
    }

    /// Whether the watched array's values, once it is filled, come by no way that its timeline hides.
    fn has_every_arrow(&self) -> bool {
        let is_watched = |element: Element| self.watched.is_some_and(|it| it.id == element.buffer);
        let is_drawn = |source: &Source| {
            is_watched(source.element) || self.recorded.stepped(source.element.buffer).is_none()
        };
        let changing = self
            .recorded
            .rounds
            .iter()
            .filter(|round| round.writes.iter().any(|it| is_watched(it.element)));
        let mut writes =
            changing.skip(1).flat_map(|round| &round.writes).filter(|it| is_watched(it.element));
        writes.all(|write| !write.has_more_sources && write.sources.iter().all(is_drawn))
    }

    /// None, where the timeline says it all.
    pub(crate) fn grids(&self) -> Vec<NumberGrid> {
        let Some(watched) = self.watched.filter(|it| it.is_shared) else { return Vec::new() };
        let mut shared: Vec<_> = self.block.buffers.iter().filter(|it| it.is_shared).collect();
        if self.has_timeline() && watched.elements <= MOST_NUMBERED && shared.len() == 1 {
            return Vec::new();
        }
        let place = shared.iter().position(|it| it.id == watched.id).unwrap_or(0);
        shared.drain(..(place + 1).saturating_sub(MOST_GRIDS));
        let followed = || self.writes.iter().take(MOST_FOLLOWED);
        let read = followed().flat_map(|write| &write.sources).map(|it| (it.element, &it.value));
        let written = followed().map(|write| (write.element, &write.value));
        let tiles = shared.into_iter().take(MOST_GRIDS).map(|outline| self.shared_grid(outline));
        self.strips(read, None)
            .into_iter()
            .chain(tiles)
            .chain(self.strips(written, Some(self.lane)))
            .collect()
    }

    fn shared_grid(&self, outline: &BufferOutline) -> NumberGrid {
        let (values, round) = (self.recorded.values_after(outline.id, self.round), self.present());
        let sources =
            self.writes.iter().flat_map(|write| &write.sources).map(|source| source.element);
        let near = self.element().into_iter().chain(sources).find(|it| it.buffer == outline.id);
        number_grid(outline, outline.row, near.map_or(0, |it| it.index.max(0) as u64), |element| {
            GridCell {
                element,
                value: values[element.index as usize].clone(),
                writer: round.write_to(element).map(|write| write.thread),
                is_racing: round.racing.binary_search(&element).is_ok(),
            }
        })
    }

    /// A row for each array outside shared memory that has some of these elements.
    fn strips<'v>(
        &self,
        values: impl Iterator<Item = (Element, &'v Datum)>,
        writer: Option<u16>,
    ) -> Vec<NumberGrid> {
        let values: BTreeMap<_, _> =
            values.filter(|(element, _)| !self.is_shared(*element)).collect();
        let strip = |outline: &BufferOutline| {
            let own =
                values.iter().filter(|(it, _)| it.buffer == outline.id && outline.holds(it.index));
            let writer = writer.map(|lane| self.block.thread(lane));
            let cell = |(&element, &value): (&Element, &&Datum)| GridCell {
                element,
                value: value.clone(),
                writer,
                is_racing: false,
            };
            let cells: Vec<_> = own.take(MOST_FOLLOWED).map(cell).collect();
            let label =
                format!("{} {}", if writer.is_some() { "to" } else { "from" }, outline.name);
            (!cells.is_empty()).then(|| NumberGrid {
                label,
                columns: cells.len().min(8) as u64,
                cells,
            })
        };
        self.block.buffers.iter().filter_map(strip).collect()
    }

    /// A value that was read long ago is no longer in its cell, so no arrow leads from there.
    pub(crate) fn flows(&self) -> Vec<Flow> {
        let mut flows = Vec::new();
        for write in self.writes.iter().take(MOST_FOLLOWED) {
            for source in &write.sources {
                let mut between = self.recorded.rounds[source.round as usize..self.round].iter();
                if !self.is_shared(source.element)
                    || between.all(|it| it.write_to(source.element).is_none())
                {
                    flows.push(Flow {
                        from: source.element,
                        to: write.element,
                        races: source.races,
                    });
                }
            }
        }
        flows.sort_by_key(|flow| (flow.from, flow.to));
        flows.dedup_by_key(|flow| (flow.from, flow.to));
        flows
    }

    /// What the thread has read in this round so far.
    pub(crate) fn lately_read(&self, since: Option<usize>, time: usize) -> Vec<ElementSet> {
        let accesses = &self.block.trace.accesses;
        let after = |time| accesses.partition_point(|access| access.step as usize <= time);
        let reads = accesses[since.map_or(0, after)..after(time)]
            .iter()
            .filter(|it| it.lane == self.lane && !it.is_write);
        self.block.sets(reads.map(|read| self.block.element_of(read)).collect())
    }

    pub(crate) fn headline(&self) -> String {
        let block = self.block;
        let Some(write) = self.writes.first() else {
            let Some(element) = self.picked else {
                let when = if self.recorded.rounds.len() > 1 { " in this step" } else { "" };
                return format!("Thread {} wrote nothing{when}.", block.name_lane(self.lane));
            };
            let array = self.recorded.stepped(element.buffer);
            let values = self.recorded.values_after(element.buffer, self.round);
            let value =
                array.and_then(|it| values.get(usize::try_from(element.index - it.first).ok()?));
            return match value {
                Some(value) => format!(
                    "`{}` is {value}. No thread wrote it in this step.",
                    block.name(element)
                ),
                None => self.tell_ends(element),
            };
        };
        let who = block.name_lane(block.lane(write.thread));
        format!("Thread {who} wrote `{}` = {}.", block.name(write.element), write.value)
    }

    /// What an element that is not being written holds at either end of the launch.
    fn tell_ends(&self, element: Element) -> String {
        let (block, name) = (self.block, self.block.name(element));
        let ends = [When::Before, When::After]
            .map(|when| block.inspector.value(block.number, element, when));
        match ends.map(|value| value.map(|it| it.to_string())) {
            [Some(before), Some(after)] if before == after => {
                format!("`{name}` is {after}, before the launch and after.")
            }
            [Some(before), Some(after)] => {
                format!("`{name}` is {before} before the launch, and {after} after.")
            }
            _ => format!("`{name}` is outside the array."),
        }
    }

    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(write) = self.writes.first() {
            remarks.extend(self.tell_sources(write));
            remarks.extend(
                (write.count > 1)
                    .then(|| format!("That was the last of {} writes to it.", write.count)),
            );
        }
        if self.writes.len() > 1 {
            remarks.push(format!(
                "It wrote {} too.",
                words::count(self.writes.len() as u64 - 1, "other element")
            ));
        }
        if let Some((timeline, _, Some([row, column]))) =
            self.timeline().filter(|_| self.has_every_arrow())
        {
            remarks.extend(reach(&timeline, row, column, "value"));
        }
        if self.recorded.rounds.len() > 1 {
            remarks.push(format!(
                "{} of {} wrote.",
                self.present().writers,
                words::count(self.block.width().into(), "thread")
            ));
        }
        remarks.extend(self.recorded.left_out.clone());
        remarks
    }

    fn tell_sources(&self, write: &Write) -> Option<String> {
        let block = self.block;
        let named = write.sources.iter().map(|it| match &it.value {
            Datum::Unset => format!("`{}`, which is unset", block.name(it.element)),
            Datum::Unknown => format!("`{}`{}", block.name(it.element), block.place(it.element)),
            value => format!("`{}` = {value}", block.name(it.element)),
        });
        let sources = match write.sources.len() {
            0 => return None,
            ..=MOST_NAMED if !write.has_more_sources => words::list(&named.collect::<Vec<_>>()),
            count => {
                let is_used = |it: &&BufferOutline| {
                    write.sources.iter().any(|source| source.element.buffer == it.id)
                };
                let arrays: Vec<_> = block
                    .buffers
                    .iter()
                    .filter(is_used)
                    .map(|it| format!("`{}`", it.name))
                    .collect();
                let more = if write.has_more_sources { "at least " } else { "" };
                format!("{more}{count} values of {}", words::list(&arrays))
            }
        };
        Some(format!("It came from {sources}."))
    }
}

/// How many of the columns a cell's value has come from, which shows a sum that misses some.
pub(crate) fn reach(timeline: &Timeline, row: usize, column: usize, noun: &str) -> Option<String> {
    let ancestors = timeline.ancestors(row, column);
    let top = ancestors.first().map(|&(top, _)| top).filter(|&top| top < row)?;
    let count = ancestors.iter().filter(|&&(row, _)| row == top).count();
    let all = words::count(timeline.columns() as u64, noun);
    let share =
        if count == timeline.columns() { "all".to_owned() } else { format!("{count} of the") };
    Some(format!("Its value draws on {share} {all} in the row “{}”.", timeline.rows[top].label))
}
