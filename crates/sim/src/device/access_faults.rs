//! What is reported of an access that goes wrong, and what becomes of its lanes.

use super::access::Access;
use super::block::RunningLaunch;
use super::layout::Cleared;
use super::steps;
use crate::code::Shape;
use crate::faults::Occurrence;
use crate::library::error;
use crate::memory::Id;
use crate::shadow::{Hit, Race, Signalled};
use crate::world::Stop;
use crate::{AccessKind, Actor, FaultKind, PointerFault, Space};

/// An access this far outside its buffer would leave the memory that the GPU has mapped.
const FAR: u64 = 2 << 20;

impl RunningLaunch<'_, '_> {
    /// Drops an access through a pointer that may not be used.
    pub(super) fn refuse(
        &mut self,
        lanes: &[u16],
        access: Access,
        id: Id,
        fault: PointerFault,
    ) -> Result<(), Stop> {
        let each: Vec<_> = lanes.iter().map(|&lane| (lane, self.offset(access, lane))).collect();
        self.fault(FaultKind::InvalidPointer(fault), access, id, &each)?;
        self.activity.note_busy(lanes);
        self.drop_access(access, &each);
        // Freed device memory stays mapped, so that a GPU notices nothing.
        if fault != PointerFault::Freed || self.world.memory[id].space == Space::Host {
            lanes.iter().for_each(|&lane| self.kill(lane, error::ILLEGAL_ADDRESS));
        }
        Ok(())
    }

    /// Reports the hits, whose offsets count from `base`, that read what was never written.
    ///
    /// A struct may be partly written, so it is at fault only if none of it is, and only in a
    /// buffer. Otherwise its copy inherits what is unwritten.
    pub(super) fn check_defined(
        &mut self,
        access: Access,
        id: Id,
        (base, hits): (usize, &[Hit]),
        in_buffer: bool,
    ) -> Result<(), Stop> {
        let (allocation, size) = (&self.world.memory[id], access.size as usize);
        let contents = &allocation.contents;
        let is_unwritten = |hit: &Hit| match (base + hit.offset, access.data) {
            (at, Some(_)) => !contents.scalar_defined(at, size),
            (at, None) => in_buffer && contents.all(at..at + size, false),
        };
        let Some(first) = hits.iter().position(is_unwritten) else { return Ok(()) };
        let mut unwritten = Vec::with_capacity(hits.len() - first);
        for hit in &hits[first..] {
            if is_unwritten(hit) {
                let offset = base + hit.offset - usize::from(hit.lane) * allocation.stride;
                unwritten.push((hit.lane, offset as i64));
            }
        }
        self.fault(FaultKind::UninitializedRead(self.kind(access)), access, id, &unwritten)
    }

    /// As [`Self::check_defined`], for an access that has passed every other check.
    #[cold]
    pub(super) fn report_unwritten(
        &mut self,
        access: Access,
        cleared: Cleared,
        in_buffer: bool,
    ) -> Result<(), Stop> {
        let (Cleared { id, base, layout }, spread) =
            (cleared, self.layouts[cleared.layout].spread.clone());
        self.world.meter.charge(steps::SCREEN_RUN * spread.runs.len() as u64)?;
        let contents = &self.world.memory[id].contents;
        if in_buffer
            && self.stays_within_elements(access, id)
            && spread.runs_from(base).all(|run| contents.all(run, false))
        {
            let kind = FaultKind::UninitializedRead(self.kind(access));
            return self.fault_throughout(kind, access, id, (base as i64, layout));
        }
        self.world.meter.charge(steps::FAULT_LANE * spread.hits.len() as u64)?;
        self.check_defined(access, id, (base, &spread.hits), in_buffer)
    }

    /// Whether no lane of an aligned access can touch two elements.
    pub(super) fn stays_within_elements(&self, access: Access, id: Id) -> bool {
        let size = self.world.memory[id].label.element().size;
        access.size == access.align as u64 && size.is_multiple_of(access.size)
    }

    /// Reports a fault in every lane of a layout, of an access that [`Self::stays_within_elements`].
    pub(super) fn fault_throughout(
        &mut self,
        kind: FaultKind,
        access: Access,
        id: Id,
        (lowest, layout): (i64, usize),
    ) -> Result<(), Stop> {
        let mut occurrence = self.occurrence(kind, access, id);
        let (size, layout) = (self.world.memory[id].label.element().size, &self.layouts[layout]);
        let index = |offset: usize| (lowest + offset as i64).div_euclid(size as i64);
        let (spread, lanes) = (&layout.spread, layout.lanes());
        occurrence.index = Some(index(0));
        occurrence.indices =
            spread.runs.iter().map(|run| index(run.start)..index(run.end - 1) + 1).collect();
        let example = spread.hits.iter().find(|hit| index(hit.offset) == index(0));
        self.report_runs(&[lanes], example.expect("offsets count from a lane's").lane, occurrence)
    }

    pub(super) fn is_far(&self, access: Access, id: Id, offset: i64) -> bool {
        self.world.memory[id].overrun(offset, access.size) > FAR
    }

    /// A GPU notices an access that leaves its block's shared memory.
    pub(super) fn check_shared_reach(&mut self, id: Id, (lowest, highest): (i64, i64)) {
        if [lowest, highest].iter().any(|&at| self.usages.leaves_shared_memory(id, at)) {
            self.fatal_error.get_or_insert(error::ILLEGAL_ADDRESS);
        }
    }

    /// Reports the lanes that are out of bounds or misaligned. `reach` is the lowest and the highest
    /// offset of the whole access.
    pub(super) fn report_misses(
        &mut self,
        access: Access,
        id: Id,
        misses: &mut [(u16, i64)],
        reach: (i64, i64),
    ) -> Result<(), Stop> {
        self.world.meter.charge(steps::FAULT_LANE * misses.len() as u64)?;
        if self.world.options.survey {
            return Ok(());
        }
        let end = self.world.memory[id].size as i64;
        let is_inside =
            |offset: i64| (0..=end.saturating_sub_unsigned(access.size)).contains(&offset);
        for alike in misses.chunk_by_mut(|a, b| is_inside(a.1) == is_inside(b.1)) {
            if is_inside(alike[0].1) {
                alike.iter().for_each(|&(lane, _)| self.kill(lane, error::MISALIGNED_ADDRESS));
                self.fault(FaultKind::InvalidPointer(PointerFault::Misaligned), access, id, alike)?;
                continue;
            }
            self.check_shared_reach(id, reach);
            if self.is_far(access, id, reach.0) || self.is_far(access, id, reach.1) {
                for &(lane, offset) in &*alike {
                    if self.is_far(access, id, offset) {
                        self.kill(lane, error::ILLEGAL_ADDRESS);
                    }
                }
            }
            // A wide access may start inside its buffer: report the first element that is not there.
            alike.iter_mut().filter(|it| it.1 >= 0).for_each(|it| it.1 = it.1.max(end));
            self.fault(FaultKind::OutOfBounds(self.kind(access)), access, id, alike)?;
        }
        Ok(())
    }

    pub(super) fn drop_access(&mut self, access: Access, lanes: &[(u16, i64)]) {
        if let Some(data) = access.data.filter(|_| self.kind(access) != AccessKind::Write) {
            let row = self.registers.row_mut(data);
            lanes.iter().for_each(|&(lane, _)| row[usize::from(lane)] = 0);
        }
    }

    /// `unchanged` says, by lane, whether a write stored what was there already.
    pub(super) fn report_races(
        &mut self,
        access: Access,
        (id, usage): (Id, usize),
        races: &[Race],
        unchanged: &[bool],
    ) -> Result<(), Stop> {
        let mut racing = Vec::with_capacity(races.len());
        for alike in races.chunk_by(|a, b| a.other.site == b.other.site) {
            let [ours, theirs] =
                [access.site, alike[0].other.site].map(|site| self.code.sites[usize::from(site)]);
            let mut same_value = [ours.kind, theirs.kind] == [AccessKind::Write; 2];
            let (mut across_blocks, mut unfenced) = (false, true);
            racing.clear();
            for &race in alike {
                let signalled = self.explain(race, id, [ours, theirs]);
                if signalled != Signalled::Yes {
                    same_value &= unchanged[usize::from(race.hit.lane)];
                    across_blocks |= !self.order.in_this_block(race.other);
                    unfenced &= signalled == Signalled::Unfenced;
                    racing.push(race);
                }
            }
            let (other_span, constant) =
                (self.visible(theirs.span), ours.constant && theirs.constant);
            let kind_of = |race: &Race| FaultKind::Race {
                access: ours.kind,
                other_access: race.other_kind,
                other: Actor { thread: race.other.thread.into(), span: other_span },
                same_value,
                across_blocks,
                constant,
                unfenced,
            };
            let Some(first) = racing.first() else { continue };
            let mut occurrence = self.occurrence(kind_of(first), access, id);
            let size = self.world.memory[id].label.element().size;
            let example =
                occurrence.locate(&racing, |it| it.hit.offset as i64, size).unwrap_or(first);
            occurrence.kind = kind_of(example);
            self.report_lanes(&racing, |race| race.hit.lane, example.hit.lane, occurrence)?;
            if !same_value {
                self.usages.note_harmful_race(usage);
            }
        }
        Ok(())
    }

    /// Reports a fault in some lanes, each with its offset.
    fn fault(
        &mut self,
        kind: FaultKind,
        access: Access,
        id: Id,
        each: &[(u16, i64)],
    ) -> Result<(), Stop> {
        let mut occurrence = self.occurrence(kind, access, id);
        let size = self.world.memory.get(id).map(|it| it.label.element().size);
        let example = size.and_then(|size| occurrence.locate(each, |it| it.1, size));
        self.report_lanes(each, |it| it.0, example.unwrap_or(&each[0]).0, occurrence)
    }

    fn occurrence(&mut self, kind: FaultKind, access: Access, id: Id) -> Occurrence {
        let site = self.code.sites[usize::from(access.site)];
        let occurrence = Occurrence::new(kind, self.visible(site.span));
        let scalar = (site.shape != Shape::Aggregate).then(|| site.shape.scalar());
        let (memory, subject) = (&mut self.world.memory, self.world.here.subject);
        let buffer = memory.get(id).is_some().then(|| memory.buffer_accessed(id, subject, scalar));
        Occurrence { buffer, ..occurrence }
    }
}
