//! One block's rounds: what each wrote, and what from.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use whichthread_geometry::inspection::{
    BufferOutline, Datum, Element, RecordedBlock, Round, RoundEnd, Source, SteppedArray, Write,
};
use whichthread_sim::{AccessEffect, AccessKind, TracedAccess, Visit};

use crate::Inspector;
use crate::block::Block;
use crate::datum::little_endian;
use crate::races::{Division, Race};

/// For one write, and the values to look through for them.
const MOST_SOURCES: usize = 64;
const SOURCE_EFFORT: usize = 1000;
/// For the whole block: writes and sources together, and rounds.
const MOST_ENTRIES: usize = 400_000;
const MOST_ROUNDS: usize = 4096;
/// The widest stretch of an array that is not shared to step through.
const MOST_STEPPED: i64 = 1024;

impl Inspector {
    /// One block from barrier to barrier, if it ran.
    pub fn block(&self, launch: usize, block: u64) -> Option<Rc<RecordedBlock>> {
        Some(self.traced(launch, &[block]).pop()?.rounds())
    }
}

struct Builder<'a> {
    block: &'a Block<'a>,
    division: &'a Division,
    racing_reads: HashSet<usize>,
    /// The bytes that the block has written of each element that it wrote in pieces.
    held: HashMap<Element, BTreeMap<usize, u8>>,
    entries: usize,
}

impl Block<'_> {
    pub(crate) fn rounds(&self) -> Rc<RecordedBlock> {
        self.inspector.recordings.rounds.get((self.number, self.trace.block), || self.record())
    }

    fn record(&self) -> RecordedBlock {
        let division = self.divide();
        let racing = division.races.iter().flat_map(|race| [race.earlier, race.later]);
        let mut builder = Builder {
            block: self,
            division: &division,
            racing_reads: racing.collect(),
            held: HashMap::new(),
            entries: 0,
        };
        let mut races = vec![Vec::new(); division.ends.len()];
        division.races.iter().for_each(|&race| races[builder.round_of(race.earlier)].push(race));

        let (mut rounds, mut first) = (Vec::new(), 0);
        for (number, &(time, _)) in division.ends.iter().enumerate().take(MOST_ROUNDS) {
            let end = self.trace.accesses.partition_point(|access| access.step as usize <= time);
            let Some(round) = builder.round(number, first..end, &races[number]) else { break };
            rounds.push(round);
            first = end;
        }
        let mut left_out = self.cut_short();
        if rounds.len() < division.ends.len() {
            left_out = Some(format!(
                "The block writes too much to show after its first {} steps.",
                rounds.len()
            ));
            rounds
                .push(Round { end: RoundEnd::Cut, ..builder.blank_round(division.ends.len() - 1) });
        }
        let stepped = self.buffers.iter().filter_map(|outline| self.stepped(outline)).collect();
        RecordedBlock { buffers: self.buffers.to_vec(), stepped, rounds, left_out }
    }

    fn stepped(&self, outline: &BufferOutline) -> Option<SteppedArray> {
        let buffer = outline.id;
        if outline.is_shared {
            return Some(SteppedArray {
                buffer,
                first: 0,
                initial: vec![Datum::Unset; outline.elements as usize],
            });
        }
        let accesses = self.trace.accesses.iter().enumerate();
        let own =
            accesses.filter(|(_, it)| it.buffer.0 == buffer && it.effect != AccessEffect::Dropped);
        let is_exchanged = |it: &TracedAccess| {
            it.last_write()
                .is_some_and(|write| !it.is_write && self.trace.accesses[write].lane != it.lane)
                && self.trace.kind_of(it) == AccessKind::Read
        };
        if !(outline.is_read && outline.is_written && own.clone().any(|(_, it)| is_exchanged(it))) {
            return None;
        }
        let indices = own.clone().map(|(_, it)| self.element_of(it).index);
        let (first, last) = (indices.clone().min()?, indices.max()?);
        let mut initial =
            vec![Datum::Unknown; Some(last + 1 - first).filter(|&n| n <= MOST_STEPPED)? as usize];
        for (position, read) in own.filter(|(_, it)| !it.is_write && it.last_write().is_none()) {
            initial[(self.element_of(read).index - first) as usize] = self.element_value(position);
        }
        Some(SteppedArray { buffer, first, initial })
    }
}

impl Builder<'_> {
    fn round_of(&self, position: usize) -> usize {
        let step = self.block.trace.accesses[position].step as usize;
        self.division.ends.partition_point(|&(time, _)| time < step)
    }

    fn blank_round(&self, number: usize) -> Round {
        let (block, (time, end)) = (self.block, self.division.ends[number]);
        let kernel = block.program()[block.launch.kernel].loc.span;
        let at = block.line(block.trace.steps.get(time).map_or(kernel, |step| step.span));
        let (writes, racing) = Default::default();
        Round {
            end,
            at,
            time: time as u32,
            global_reads: 0,
            writers: 0,
            writes,
            racing,
            warning: None,
        }
    }

    /// `None` once the block has too much to keep.
    fn round(&mut self, number: usize, positions: Range<usize>, races: &[Race]) -> Option<Round> {
        let (block, accesses) = (self.block, &self.block.trace.accesses);
        let (mut round, mut writers) = (self.blank_round(number), BTreeSet::new());
        let mut written = BTreeMap::<Element, Vec<usize>>::new();
        let record = &block.inspector.analysis.record;
        for position in block.deeds(positions.clone()) {
            let access = &accesses[position];
            round.global_reads +=
                u64::from(!access.is_write && !record.buffer(access.buffer).is_shared());
            if access.is_write && access.effect != AccessEffect::Dropped {
                writers.insert(access.lane);
                written.entry(block.element_of(access)).or_default().push(position);
            }
        }
        for (element, deeds) in written {
            let write = self.write(number, element, &deeds);
            self.entries += 1 + write.sources.len();
            round.writes.push(write);
            if self.entries > MOST_ENTRIES {
                return None;
            }
        }
        let racing: BTreeSet<_> =
            races.iter().map(|race| block.element_of(&accesses[race.earlier])).collect();
        (round.writers, round.racing) = (writers.len() as u32, racing.into_iter().collect());
        round.warning =
            races.first().map(|&race| self.tell_race(race)).or_else(|| self.tell_stray(positions));
        Some(round)
    }

    fn write(&mut self, round: usize, element: Element, deeds: &[usize]) -> Write {
        let (block, accesses, last) =
            (self.block, &self.block.trace.accesses, deeds[deeds.len() - 1]);
        let pieces = deeds.iter().flat_map(|&deed| block.pieces(deed));
        let last_pieces: BTreeMap<_, _> =
            pieces.map(|position| (accesses[position].offset, position)).collect();
        let mut reads = BTreeMap::new();
        let has_all =
            block.trace.sources(last_pieces.values().copied(), SOURCE_EFFORT, |position, read| {
                if read.last_write().is_some_and(|write| self.round_of(write) == round) {
                    return Visit::Deeper;
                }
                if reads.len() == MOST_SOURCES {
                    return Visit::Stop;
                }
                reads.entry((block.element_of(read), read.last_write())).or_insert(position);
                Visit::Next
            });
        let source = |((element, _), position)| Source {
            element,
            value: block.element_value(position),
            round: self.round_of(position) as u32,
            races: self.racing_reads.contains(&position),
        };
        let sources = reads.into_iter().map(source).collect();
        let (thread, count) = (block.thread(accesses[last].lane), deeds.len() as u32);
        let value = self.value(element, last, last_pieces.into_values());
        Write { thread, element, value, count, sources, has_more_sources: !has_all }
    }

    /// The whole element, of which this round may have written only some members.
    fn value(
        &mut self,
        element: Element,
        last: usize,
        pieces: impl Iterator<Item = usize>,
    ) -> Datum {
        let (block, accesses) = (self.block, &self.block.trace.accesses);
        let size = block.element_size(accesses[last].buffer);
        if i64::from(accesses[last].size) == size {
            return block.element_value(last);
        }
        let held = self.held.entry(element).or_default();
        for piece in pieces.map(|position| &accesses[position]) {
            let bytes = piece.bits.to_le_bytes().into_iter().take(piece.size.into());
            held.extend(((piece.offset % size) as usize..).zip(bytes));
        }
        let is_shared = block.outline(element.buffer).is_some_and(|it| it.is_shared);
        block.decoder().decode(block.element_type(element.buffer), 0, &|range| {
            let bytes: Option<Vec<u8>> = range.map(|at| held.get(&at).copied()).collect();
            bytes.map(|it| little_endian(it.into_iter())).ok_or(if is_shared {
                Datum::Unset
            } else {
                Datum::Unknown
            })
        })
    }

    fn tell_race(&self, Race { earlier, later }: Race) -> String {
        let block = self.block;
        let [earlier, later] = [earlier, later].map(|position| &block.trace.accesses[position]);
        let name = block.name(block.element_of(earlier));
        let line =
            |access: &TracedAccess| block.name_line(block.trace.steps[access.step as usize].span);
        let first = if earlier.is_write { "writes" } else { "reads" };
        let second = if later.is_write { "overwrites" } else { "reads" };
        format!(
            "Thread {} {first} `{name}` on {}, and thread {} {second} it on {} with no barrier between. \
             A GPU may do the two in either order.",
            block.name_lane(earlier.lane),
            line(earlier),
            block.name_lane(later.lane),
            line(later),
        )
    }

    fn tell_stray(&self, positions: Range<usize>) -> Option<String> {
        let block = self.block;
        let mut strays = positions.filter(|&at| {
            block.launch.faulted && block.trace.accesses[at].effect != AccessEffect::Moved
        });
        strays.find_map(|position| {
            let access = &block.trace.accesses[position];
            let (element, verb) =
                (block.element_of(access), if access.is_write { "writes" } else { "reads" });
            let fault = match block.place(element) {
                "" if block.moved(position).1 == Datum::Unset => ", which is unset",
                "" => return None,
                place => place,
            };
            let (who, line) = (
                block.name_lane(access.lane),
                block.name_line(block.trace.steps[access.step as usize].span),
            );
            Some(format!("On {line}, thread {who} {verb} `{}`{fault}.", block.name(element)))
        })
    }
}
