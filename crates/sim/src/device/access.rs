//! The checks on every access that a kernel makes, lane by lane, and the faults that they find.

use super::block::RunningLaunch;
use super::registers::Registers;
use super::steps;
use crate::code::{Reg, Shape};
use crate::faults::Occurrence;
use crate::library::error;
use crate::memory::{Contents, Id, Source, locate};
use crate::shadow::{Hit, Race, Signalled, Touch};
use crate::world::Stop;
use crate::{AccessKind, Actor, FaultKind, PointerFault, Space};

/// An access this far outside its buffer would leave the memory that the GPU has mapped.
const FAR: u64 = 2 << 20;

/// One instruction's access, at `base + index * scale` in each lane.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub site: u16,
    pub base: Reg,
    pub index: Option<(Reg, i32)>,
    pub size: u64,
    pub align: usize,
    /// The register loaded or stored, for a scalar.
    pub data: Option<Reg>,
}

impl Access {
    pub(super) fn touch(self, kind: AccessKind) -> Touch {
        Touch { kind, site: self.site, size: self.size as usize, align: self.align }
    }
}

/// Carries out an access for the lanes that passed the checks. If it is given a list, a write
/// says there, by lane, whether it stored what was there already.
pub(super) type Mover<'a> =
    &'a mut dyn FnMut(&mut Contents, &mut Registers, &[Hit], Option<&mut [bool]>);

/// Lists that are kept between accesses to save allocating them.
#[derive(Default)]
pub(super) struct Scratch {
    hits: Vec<Hit>,
    /// The lanes that are out of bounds or misaligned, with their offsets.
    misses: Vec<(u16, i64)>,
    races: Vec<Race>,
    unchanged: Vec<bool>,
}

impl Scratch {
    pub(super) fn new(width: usize) -> Self {
        Self { unchanged: vec![false; width], ..Self::default() }
    }
}

impl RunningLaunch<'_, '_> {
    /// Checks an access, and has `mover` carry it out where it is sound. Elsewhere a write is
    /// dropped and a read gives zero.
    pub(super) fn access(
        &mut self,
        lanes: &[u16],
        access: Access,
        mover: Mover,
    ) -> Result<(), Stop> {
        let Some(cleared) = self.clear(lanes, access)? else {
            return self.access_each(lanes, access, mover);
        };
        let hits = &mut self.scratch.hits;
        hits.clear();
        hits.extend(self.layouts[cleared].spread.hits_from(cleared.base));
        mover(&mut self.world.memory[cleared.id].contents, &mut self.registers, hits, None);
        self.world.meter.charge(lanes.len() as u64)
    }

    /// As [`Self::access`], for one that could not be cleared at once.
    #[inline(never)]
    pub(super) fn access_each(
        &mut self,
        mut lanes: &[u16],
        access: Access,
        mover: Mover,
    ) -> Result<(), Stop> {
        self.world.meter.charge(steps::ACCESS + steps::CHECK_LANE * lanes.len() as u64)?;
        let mut scratch = std::mem::take(&mut self.scratch);
        while let Some(&first) = lanes.first() {
            let is_uniform = self.registers.uniform(access.base, lanes).is_some();
            self.registers.spell_out(access.base);
            let base = self.registers.row(access.base);
            let id_of = |lane: u16| locate(base[usize::from(lane)], 0).0;
            let id = id_of(first);
            let together = match is_uniform {
                true => lanes.len(),
                false => lanes.iter().take_while(|&&lane| id_of(lane) == id).count(),
            };
            let (batch, rest) = lanes.split_at(together);
            match self.pointer_fault(id, access) {
                Some(fault) => self.refuse(batch, access, id, fault)?,
                None => self.access_one_buffer(batch, access, id, &mut scratch, mover)?,
            }
            lanes = rest;
        }
        self.scratch = scratch;
        Ok(())
    }

    fn kind(&self, access: Access) -> AccessKind {
        self.code.sites[usize::from(access.site)].kind
    }

    #[inline]
    pub(super) fn offset(&self, access: Access, lane: u16) -> i64 {
        let index = access.index.map_or(0, |(index, scale)| {
            self.registers.get(index, lane).wrapping_mul(i64::from(scale) as u64)
        });
        locate(self.registers.get(access.base, lane), index).1
    }

    #[inline]
    pub(super) fn pointer_fault(&self, id: Id, access: Access) -> Option<PointerFault> {
        match self.world.memory.live(id) {
            Err(fault) => Some(fault),
            Ok(it) if matches!(it.source, Source::StandIn(_)) => Some(PointerFault::DeviceVariable),
            Ok(it) if it.source == Source::Literal || it.space == Space::Constant => {
                (self.kind(access) != AccessKind::Read).then_some(PointerFault::ReadOnly)
            }
            Ok(it) => (it.space == Space::Host).then_some(PointerFault::HostInKernel),
        }
    }

    fn refuse(
        &mut self,
        lanes: &[u16],
        access: Access,
        id: Id,
        fault: PointerFault,
    ) -> Result<(), Stop> {
        // Freed device memory stays mapped, so that a GPU notices nothing.
        let fatal = fault != PointerFault::Freed || self.world.memory[id].space == Space::Host;
        for &lane in lanes {
            self.fault(
                FaultKind::InvalidPointer(fault),
                lane,
                access,
                id,
                self.offset(access, lane),
            )?;
            self.activity.note_busy(&[lane]);
            self.drop_access(lane, access);
            if fatal {
                self.kill(lane, error::ILLEGAL_ADDRESS);
            }
        }
        Ok(())
    }

    fn access_one_buffer(
        &mut self,
        lanes: &[u16],
        access: Access,
        id: Id,
        scratch: &mut Scratch,
        mover: Mover,
    ) -> Result<(), Stop> {
        let site = self.code.sites[usize::from(access.site)];
        let reach = self.sort_out(lanes, access, id, scratch);
        let usage = self.usages.enter(self.world, id, site.shape)?;
        if let Some(usage) = usage {
            self.note_activity(lanes, id, site.kind);
            self.log_exchange(site, id, &scratch.hits);
            self.usages.note_site(usage, access.site, &site, lanes.len(), reach);
        }
        if site.kind != AccessKind::Write {
            self.check_defined(access, id, &scratch.hits, usage.is_some())?;
        }
        scratch.races.clear();
        if let (Some(usage), false) = (usage, scratch.hits.is_empty()) {
            let touch = access.touch(site.kind);
            self.usages.touch(
                self.world,
                usage,
                touch,
                &scratch.hits,
                &self.order,
                &mut scratch.races,
            )?;
        }
        let signals = self.order.follows_signals() && usage.is_some();
        let unchanged =
            (signals || !scratch.races.is_empty()).then_some(&mut scratch.unchanged[..]);
        mover(&mut self.world.memory[id].contents, &mut self.registers, &scratch.hits, unchanged);
        for &(lane, offset) in &scratch.misses {
            self.miss(lane, access, id, offset)?;
        }
        for race in &scratch.races {
            self.race(*race, access, id, scratch.unchanged[usize::from(race.hit.lane)])?;
        }
        if signals {
            self.signal(site, id, &scratch.hits, &scratch.unchanged)?;
        }
        Ok(())
    }

    /// Divides lanes into hits and misses, and returns the lowest and the highest offset.
    fn sort_out(
        &mut self,
        lanes: &[u16],
        access: Access,
        id: Id,
        scratch: &mut Scratch,
    ) -> (i64, i64) {
        let allocation = &self.world.memory[id];
        let (index, scale) = access.index.unwrap_or((access.base, 0));
        self.registers.spell_out(index);
        let (base, index) = (self.registers.row(access.base), self.registers.row(index));
        let (start, stride, scale) = (id.pointer(), allocation.stride, i64::from(scale) as u64);
        let (mut lowest, mut highest, mut low_bits) = (i64::MAX, i64::MIN, 0);
        scratch.misses.clear();
        scratch.hits.clear();
        scratch.hits.extend(lanes.iter().map(|&lane| {
            let at = usize::from(lane);
            let offset = index[at].wrapping_mul(scale).wrapping_add(base[at]).wrapping_sub(start);
            (lowest, highest) = (lowest.min(offset as i64), highest.max(offset as i64));
            low_bits |= offset;
            Hit { lane, offset: (offset as usize).wrapping_add(at * stride) }
        }));
        let aligned = |offset: u64| offset & (access.align as u64 - 1) == 0;
        if !(lowest >= 0 && allocation.holds(highest, access.size) && aligned(low_bits)) {
            scratch.hits.retain(|hit| {
                let offset = self.offset(access, hit.lane);
                let sound = allocation.holds(offset, access.size) && aligned(offset as u64);
                if !sound {
                    scratch.misses.push((hit.lane, offset));
                }
                sound
            });
        }
        (lowest, highest)
    }

    #[inline]
    pub(super) fn note_activity(&mut self, lanes: &[u16], id: Id, kind: AccessKind) {
        self.activity.note_busy(lanes);
        if kind != AccessKind::Read && !self.world.memory[id].is_shared() {
            self.activity.note_write(lanes);
        }
    }

    /// A struct may be partly written, so it is at fault only if none of it is, and only in a
    /// buffer. Otherwise its copy inherits what is unwritten.
    fn check_defined(
        &mut self,
        access: Access,
        id: Id,
        hits: &[Hit],
        in_buffer: bool,
    ) -> Result<(), Stop> {
        let size = access.size as usize;
        let mut rest = hits;
        loop {
            let (allocation, mut hits) = (&self.world.memory[id], rest.iter());
            let contents = &allocation.contents;
            let found = match access.data {
                Some(_) => hits.find(|hit| !contents.scalar_defined(hit.offset, size)),
                None => {
                    hits.find(|hit| in_buffer && contents.all(hit.offset..hit.offset + size, false))
                }
            };
            let Some(hit) = found else { return Ok(()) };
            let offset = (hit.offset - usize::from(hit.lane) * allocation.stride) as i64;
            self.fault(
                FaultKind::UninitializedRead(self.kind(access)),
                hit.lane,
                access,
                id,
                offset,
            )?;
            rest = hits.as_slice();
        }
    }

    fn miss(&mut self, lane: u16, access: Access, id: Id, offset: i64) -> Result<(), Stop> {
        if self.world.options.survey {
            self.drop_access(lane, access);
            return Ok(());
        }
        let allocation = &self.world.memory[id];
        let kind = if allocation.holds(offset, access.size) {
            self.kill(lane, error::MISALIGNED_ADDRESS);
            FaultKind::InvalidPointer(PointerFault::Misaligned)
        } else {
            if allocation.overrun(offset, access.size) > FAR {
                self.kill(lane, error::ILLEGAL_ADDRESS);
            } else if self.usages.leaves_shared_memory(id, offset) {
                self.fatal_error.get_or_insert(error::ILLEGAL_ADDRESS);
            }
            FaultKind::OutOfBounds(self.kind(access))
        };
        self.drop_access(lane, access);
        // A wide access may start inside its buffer: report the first element that is not there.
        let past_end = offset >= 0 && matches!(kind, FaultKind::OutOfBounds(_));
        let end = self.world.memory[id].size as i64;
        self.fault(kind, lane, access, id, if past_end { offset.max(end) } else { offset })
    }

    fn drop_access(&mut self, lane: u16, access: Access) {
        if let Some(data) = access.data.filter(|_| self.kind(access) != AccessKind::Write) {
            self.registers.set(data, lane, 0);
        }
    }

    fn race(&mut self, race: Race, access: Access, id: Id, unchanged: bool) -> Result<(), Stop> {
        let [ours, theirs] =
            [access.site, race.other.site].map(|site| self.code.sites[usize::from(site)]);
        let signalled = self.explain(race, id, [ours, theirs]);
        if signalled == Signalled::Yes {
            return Ok(());
        }
        let kind = FaultKind::Race {
            access: ours.kind,
            other_access: race.other_kind,
            other: Actor { thread: race.other.thread.into(), span: self.visible(theirs.span) },
            same_value: unchanged && [ours.kind, theirs.kind] == [AccessKind::Write; 2],
            across_blocks: !self.order.in_this_block(race.other),
            constant: ours.constant && theirs.constant,
            unfenced: signalled == Signalled::Unfenced,
        };
        self.fault(kind, race.hit.lane, access, id, race.hit.offset as i64)
    }

    pub(super) fn fault(
        &mut self,
        kind: FaultKind,
        lane: u16,
        access: Access,
        id: Id,
        offset: i64,
    ) -> Result<(), Stop> {
        let site = self.code.sites[usize::from(access.site)];
        let mut occurrence = Occurrence::new(kind, self.visible(site.span));
        let memory = &mut self.world.memory;
        if memory.get(id).is_some() {
            let scalar = (site.shape != Shape::Aggregate).then(|| site.shape.scalar());
            occurrence.buffer = Some(memory.buffer_accessed(id, self.world.here.subject, scalar));
            occurrence.index = Some(offset.div_euclid(memory[id].label.element().size as i64));
        }
        self.report(lane, occurrence)
    }
}
