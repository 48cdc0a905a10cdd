//! The checks on every access that a kernel makes, lane by lane.

use super::block::RunningLaunch;
use super::registers::Registers;
use super::steps;
use crate::code::Reg;
use crate::memory::{Contents, Id, Source, locate};
use crate::shadow::{Hit, Race, Touch};
use crate::world::Stop;
use crate::{AccessKind, PointerFault, Space};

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
        hits.extend(self.layouts[cleared.layout].spread.hits_from(cleared.base));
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
        if (self.launch.faulted || self.world.options.survey)
            && self.overrun(lanes, access, mover)?
        {
            return Ok(());
        }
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

    pub(super) fn kind(&self, access: Access) -> AccessKind {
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

    fn access_one_buffer(
        &mut self,
        lanes: &[u16],
        access: Access,
        id: Id,
        scratch: &mut Scratch,
        mover: Mover,
    ) -> Result<(), Stop> {
        let site = self.code.sites[usize::from(access.site)];
        let began = self.world.meter.steps();
        let reach = self.sort_out(lanes, access, id, scratch);
        let usage = self.usages.enter(self.world, id, site.shape)?;
        if let Some(usage) = usage {
            self.note_activity(lanes, id, site.kind);
            self.log_exchange(site, id, (0, &scratch.hits));
            self.usages.note_site(usage, access.site, &site, lanes.len(), reach);
        }
        if !scratch.misses.is_empty() {
            self.report_misses(access, id, &mut scratch.misses, reach)?;
        }
        if site.kind != AccessKind::Write {
            self.check_defined(access, id, (0, &scratch.hits), usage.is_some())?;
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
        if !scratch.misses.is_empty() {
            self.drop_access(access, &scratch.misses);
        }
        if let Some(usage) = usage.filter(|_| !scratch.races.is_empty()) {
            self.report_races(access, (id, usage), &scratch.races, &scratch.unchanged)?;
        }
        if signals {
            self.signal(site, id, &scratch.hits, &scratch.unchanged)?;
        }
        if let Some(usage) = usage {
            let steps = self.world.meter.steps() - began + steps::CHECK_LANE * lanes.len() as u64;
            self.usages.spend_on_races(self.world, usage, steps);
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
        let offset_of =
            |at: usize| index[at].wrapping_mul(scale).wrapping_add(base[at]).wrapping_sub(start);
        scratch.hits.extend(lanes.iter().map(|&lane| {
            let (at, offset) = (usize::from(lane), offset_of(lane.into()));
            (lowest, highest) = (lowest.min(offset as i64), highest.max(offset as i64));
            low_bits |= offset;
            Hit { lane, offset: (offset as usize).wrapping_add(at * stride) }
        }));
        let aligned = |offset: u64| offset & (access.align as u64 - 1) == 0;
        if !(lowest >= 0 && allocation.holds(highest, access.size) && aligned(low_bits)) {
            scratch.hits.retain(|hit| {
                let offset = offset_of(hit.lane.into()) as i64;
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
}
