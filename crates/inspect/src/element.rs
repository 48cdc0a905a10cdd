//! What was done to one element, and what its value was computed from.

use std::collections::BTreeMap;

use whichthread_diagnose::words;
use whichthread_geometry::inspection::{Datum, Element, ElementSet, Followed, Moment, Story};
use whichthread_sim::{AccessKind, BlockTouches, BufferId, Touches, TracedAccess, Visit};

use crate::block::{Block, place};
use crate::story::{StoryLength, remark};
use crate::{Inspector, Subject, name_block};

const MOST_TOLD: usize = 24;
/// The first blocks to touch an element are recorded, up to this many, to tell of its accesses.
const MOST_TELLING: usize = 4;
/// An element that more blocks update has the inputs of only the last.
const MOST_CONTRIBUTORS: usize = 64;

/// The blocks to record for an element.
pub(crate) struct Visitors {
    /// The first ones to touch it, as far as they are known.
    pub first: Vec<u64>,
    /// Those whose writes made its last value, the last one last.
    pub writers: Vec<u64>,
    /// Its accesses in all.
    count: u64,
}

impl Inspector {
    /// Who read and wrote an element, which may be out of bounds, and then the story of the thread
    /// that wrote it last, or else of the last reader told of. `block` matters only for a shared
    /// array.
    pub fn follow_element(&self, launch: usize, element: Element, block: u64) -> Option<Followed> {
        let subject = self.subject(launch, element.buffer)?;
        let visitors = self.visitors(subject, element.index, block)?;
        let wanted: Vec<_> =
            visitors.first.iter().chain(visitors.writers.last()).copied().collect();
        let blocks = self.traced(launch, &wanted);
        let touches: Vec<_> =
            blocks.iter().flat_map(|it| it.deeds_to(element).map(move |at| (it, at))).collect();
        let is_last_write = |(it, at): &&(&Block, usize)| {
            it.trace.accesses[*at].is_write && visitors.writers.last() == Some(&it.trace.block)
        };
        let last_write = touches.iter().rposition(|touch| is_last_write(&touch));

        let told = touches.len().min(MOST_TOLD);
        let mut moments: Vec<_> =
            touches[..told].iter().map(|(it, at)| it.tell_deed(*at)).collect();
        let untold = visitors.count.max(touches.len() as u64) - told as u64;
        let late_write = last_write.filter(|&at| at >= told).map(|at| touches[at]);
        let scope = name_block(subject.launch, block);
        moments.extend(match (untold, late_write) {
            (0, _) if told == 0 && subject.is_shared() => {
                Some(remark(format!("No thread of {scope} touches it.")))
            }
            (0, _) if told == 0 => Some(remark("No thread touches it in this launch.".to_owned())),
            (0, _) | (1, Some(_)) => None,
            (_, None) => Some(remark(format!("… and {untold} more."))),
            (_, Some(_)) => Some(remark(format!("… and {untold} more, of which the last write:"))),
        });
        moments.extend(late_write.map(|(it, at)| it.tell_deed(at)));

        let outline = self.launch(launch)?.buffer(element.buffer)?.clone();
        let mut heading = format!(
            "`{}`{}",
            outline.name_element(element.index),
            place(element.index, outline.elements)
        );
        if subject.is_shared() {
            heading += &format!(", in {scope}");
        }
        let actor = last_write.or(told.checked_sub(1)).map(|at| touches[at]);
        let actor =
            actor.map(|(it, at)| it.story(it.trace.accesses[at].lane, StoryLength::default()));
        let (inputs, left_out) = self.inputs_from(launch, element, &visitors.writers);
        Some(Followed {
            stories: [Story { heading, moments }].into_iter().chain(actor).collect(),
            inputs,
            left_out,
        })
    }

    /// Every element that an element's last value was computed from, in this launch.
    pub fn inputs(&self, launch: usize, element: Element, block: u64) -> Option<Vec<ElementSet>> {
        let visitors =
            self.visitors(self.subject(launch, element.buffer)?, element.index, block)?;
        Some(self.inputs_from(launch, element, &visitors.writers).0)
    }

    /// With what they leave out.
    pub(crate) fn inputs_from(
        &self,
        launch: usize,
        element: Element,
        writers: &[u64],
    ) -> (Vec<ElementSet>, Option<String>) {
        let is_crowded = writers.len() > MOST_CONTRIBUTORS;
        let blocks =
            self.traced(launch, if is_crowded { &writers[writers.len() - 1..] } else { writers });
        let Some(last) = blocks.last() else { return (Vec::new(), None) };
        let left_out = match is_crowded {
            true => Some(format!(
                "{} blocks write it. These are the inputs of the last, {}.",
                writers.len(),
                name_block(last.launch, last.trace.block)
            )),
            false => blocks.iter().find_map(Block::cut_short),
        };
        (last.sets(blocks.iter().flat_map(|block| block.inputs_of(element)).collect()), left_out)
    }

    /// The record names enough of them, unless several threads wrote it or it has no detail there.
    pub(crate) fn visitors(&self, subject: Subject, index: i64, block: u64) -> Option<Visitors> {
        if subject.is_shared() {
            return Some(Visitors { first: vec![block], writers: vec![block], count: 0 });
        }
        let inside = u64::try_from(index).ok().filter(|&index| index < subject.buffer().elements());
        if inside.is_some() && !subject.touched().contains(index) {
            return Some(Visitors { first: Vec::new(), writers: Vec::new(), count: 0 });
        }
        let width = subject.launch.block.volume() as u64;
        let cell = inside.and_then(|index| subject.used.cell(index));
        if let Some(cell) = cell.filter(|it| it.atomics.count == 0 && it.writes.samples.len() <= 1)
        {
            let blocks =
                |touches: &Touches| touches.samples.iter().map(|it| it.thread / width).collect();
            let count = cell.reads.count + cell.writes.count;
            return Some(Visitors {
                first: blocks(&cell.reads),
                writers: blocks(&cell.writes),
                count,
            });
        }
        let found =
            self.search(subject.number, Element { buffer: subject.used.buffer.0, index })?;
        let writing =
            found.iter().filter(|it| it.counts[AccessKind::Read as usize] < it.counts.iter().sum());
        let mut writers: Vec<_> = writing.map(|it| it.block).collect();
        // A plain write owes nothing to the blocks before it, unless its own block read it first.
        let replaces =
            |it: &BlockTouches| it.counts[AccessKind::Write as usize] == it.counts.iter().sum();
        let fresh = found
            .iter()
            .rfind(|it| replaces(it))
            .and_then(|it| writers.iter().rposition(|&block| block == it.block));
        writers.drain(..fresh.unwrap_or(0));
        let first = found.iter().take(MOST_TELLING).map(|it| it.block).collect();
        Some(Visitors { first, writers, count: found.iter().flat_map(|it| it.counts).sum() })
    }
}

impl Block<'_> {
    pub(crate) fn deeds_to(&self, element: Element) -> impl Iterator<Item = usize> {
        let positions = self.positions_of(element);
        positions.flat_map(|position| self.deeds(position..position + 1))
    }

    fn positions_of(&self, element: Element) -> impl Iterator<Item = usize> {
        let accesses = self.trace.accesses.iter().enumerate();
        let is_it = move |access: &TracedAccess| {
            access.buffer == BufferId(element.buffer) && self.element_of(access) == element
        };
        accesses.filter(move |(_, access)| is_it(access)).map(|(position, _)| position)
    }

    fn tell_deed(&self, position: usize) -> Moment {
        let access = &self.trace.accesses[position];
        let (kind, who) = (self.trace.kind_of(access), self.name_thread(access.lane));
        let what = match (kind, self.moved(position).1) {
            (_, Datum::Unknown) => "it".to_owned(),
            (_, Datum::Unset) => "it while it is unset".to_owned(),
            (AccessKind::Atomic, value) => format!("it to {value}"),
            (_, value) => value.to_string(),
        };
        self.access_moment(position, format!("{who} {} {what}", words::verb(kind, 1)))
    }

    fn inputs_of(&self, element: Element) -> Vec<Element> {
        let writes = self.positions_of(element).filter(|&at| self.trace.accesses[at].is_write);
        let last_writes: BTreeMap<_, _> =
            writes.map(|at| (self.trace.accesses[at].offset, at)).collect();
        let mut inputs = Vec::new();
        self.trace.sources(last_writes.into_values(), usize::MAX, |_, read| {
            let is_own_total =
                self.trace.kind_of(read) == AccessKind::Atomic && self.element_of(read) == element;
            inputs.extend((!is_own_total).then(|| self.element_of(read)));
            Visit::Deeper
        });
        inputs
    }
}
