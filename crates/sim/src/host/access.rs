//! The host's reads and writes: a quick path for the sound ones, and the checks for the rest.

use std::ops::Range;

use whichthread_geometry::Dim3;
use whichthread_lang::ir::Scalar;

use super::Host;
use crate::code::{Instr, Op};
use crate::faults::Occurrence;
use crate::memory::{Allocation, Id, Memory, Source, locate};
use crate::world::{Stop, World};
use crate::{AccessKind, Crash, FaultKind, PointerFault, Space};

/// An access this far outside its allocation would leave the memory that a process has mapped.
const FAR: u64 = 128 << 10;

/// The part of an access that is carried out.
type Region = Option<(Id, Range<usize>)>;

/// What a load reads, and whether that owes anything to the device, if it needs no further check.
#[inline(always)]
pub(super) fn load_sound<const N: usize>(
    memory: &mut Memory,
    instr: &Instr,
    [a, b]: [u64; 2],
) -> Option<(u64, bool)> {
    let (id, offset) = locate(a, instr.scaled(b));
    let (allocation, offset) =
        (memory.get_mut(id).filter(|it| it.host_reads)?, aligned::<N>(offset)?);
    let bits = allocation.contents.load_defined::<N>(offset)?;
    Some((bits, allocation.deliveries.read_scalar(offset, N)))
}

/// Makes a store, if it needs no further check.
#[inline(always)]
pub(super) fn store_sound<const N: usize>(
    memory: &mut Memory,
    instr: &Instr,
    [a, b]: [u64; 2],
    bits: u64,
) -> Option<()> {
    let (id, offset) = locate(a, instr.scaled(b));
    let (allocation, offset) =
        (memory.get_mut(id).filter(|it| it.host_writes)?, aligned::<N>(offset)?);
    allocation.contents.bytes.get(offset..)?.first_chunk::<N>()?;
    allocation.contents.store(offset, N, bits);
    allocation.deliveries.write_scalar(offset, N);
    Some(())
}

/// A register's contents, from the bits that a load has read.
#[inline]
pub(super) fn extended(load: Op, bits: u64) -> u64 {
    let sign = match load {
        Op::LoadI8 => 1 << 7,
        Op::LoadI16 => 1 << 15,
        Op::LoadI32 => 1 << 31,
        _ => 0,
    };
    (bits ^ sign).wrapping_sub(sign)
}

impl Host<'_, '_> {
    pub(super) fn load(&mut self, pc: usize, instr: &Instr, [a, b]: [u64; 2]) -> Result<u64, Stop> {
        let size = instr.op.access_size();
        let by_size = [load_sound::<1>, load_sound::<2>, load_sound::<4>, load_sound::<8>];
        let sound = by_size[size.ilog2() as usize](&mut self.world.memory, instr, [a, b]);
        let (bits, is_result) = match sound {
            Some(loaded) => loaded,
            None => self.load_checked(pc, locate(a, instr.scaled(b)), size)?,
        };
        if is_result {
            self.results.watches.follow(pc);
        }
        Ok(extended(instr.op, bits))
    }

    #[cold]
    fn load_checked(
        &mut self,
        pc: usize,
        (id, offset): (Id, i64),
        size: usize,
    ) -> Result<(u64, bool), Stop> {
        self.locate(pc);
        if self.code.polls.binary_search(&pc).is_ok() {
            self.world.await_flag(id, offset..offset.saturating_add(size as i64))?;
        }
        let held = self.world.memory.get(id).and_then(|it| it.deliveries.holding(offset as usize));
        Ok((self.world.host_load(id, offset, size)?, held.is_some()))
    }

    pub(super) fn store(
        &mut self,
        pc: usize,
        instr: &Instr,
        [a, b]: [u64; 2],
        bits: u64,
    ) -> Result<(), Stop> {
        let size = instr.op.access_size();
        let by_size = [store_sound::<1>, store_sound::<2>, store_sound::<4>, store_sound::<8>];
        if by_size[size.ilog2() as usize](&mut self.world.memory, instr, [a, b], bits).is_some() {
            return Ok(());
        }
        self.locate(pc);
        let (id, offset) = locate(a, instr.scaled(b));
        self.world.write_at(id, offset, &bits.to_le_bytes()[..size])
    }
}

/// A negative offset comes out too large for any allocation.
#[inline(always)]
fn aligned<const N: usize>(offset: i64) -> Option<usize> {
    usize::try_from(offset as u64).ok().filter(|offset| offset % N == 0)
}

impl World<'_> {
    /// Reports a fault of the host's, on an access of `size` bytes at `offset`.
    pub(crate) fn host_fault(
        &mut self,
        kind: FaultKind,
        id: Id,
        offset: i64,
        size: u64,
    ) -> Result<(), Stop> {
        self.host_faults(kind, id, &[offset], size)
    }

    /// As [`Self::host_fault`], for one access at each of some offsets.
    pub(super) fn host_faults(
        &mut self,
        kind: FaultKind,
        id: Id,
        offsets: &[i64],
        size: u64,
    ) -> Result<(), Stop> {
        let mut occurrence = Occurrence::new(kind, self.here.span);
        occurrence.count = offsets.len() as u64;
        if self.memory.get(id).is_some() {
            let guess =
                [Scalar::U16, Scalar::U32, Scalar::U64].into_iter().find(|s| s.size() == size);
            occurrence.buffer = Some(self.memory.buffer_accessed(id, self.here.subject, guess));
            occurrence.locate(offsets, |&offset| offset, self.memory[id].label.element().size);
        }
        self.report(occurrence)
    }

    /// Checks an access, and returns as much of it as is in bounds.
    fn host_region(
        &mut self,
        id: Id,
        offset: i64,
        size: u64,
        kind: AccessKind,
    ) -> Result<Region, Stop> {
        self.meter.charge(20)?;
        if let Some((fault, fatal)) = self.pointer_fault(id, kind) {
            self.host_fault(FaultKind::InvalidPointer(fault), id, offset, size)?;
            return if fatal { Err(Stop::Crash(Crash::Segfault)) } else { Ok(None) };
        }
        let allocation = &self.memory[id];
        let (end, far) = (allocation.size as i64, allocation.overrun(offset, size) > FAR);
        if !allocation.holds(offset, size) {
            let first_outside = if offset < 0 { offset } else { offset.max(end) };
            self.host_fault(FaultKind::OutOfBounds(kind), id, first_outside, size)?;
            return match far {
                true => Err(Stop::Crash(Crash::Segfault)),
                false => {
                    Ok((0..end).contains(&offset).then_some((id, offset as usize..end as usize)))
                }
            };
        }
        self.check_in_flight(id, offset..offset + size as i64, kind)?;
        Ok(Some((id, offset as usize..offset as usize + size as usize)))
    }

    /// Why the host may not use an allocation, and whether trying would kill it.
    fn pointer_fault(&self, id: Id, kind: AccessKind) -> Option<(PointerFault, bool)> {
        match self.memory.live(id) {
            Err(fault @ PointerFault::Freed) => Some((fault, self.memory[id].space != Space::Host)),
            Err(fault) => Some((fault, true)),
            Ok(allocation) if matches!(allocation.source, Source::StandIn(_)) => {
                Some((PointerFault::DeviceOnHost, false))
            }
            Ok(allocation) if !allocation.on_host() && !self.starting => {
                Some((PointerFault::DeviceOnHost, true))
            }
            Ok(allocation) if allocation.source == Source::Literal && kind == AccessKind::Write => {
                Some((PointerFault::ReadOnly, true))
            }
            Ok(_) => None,
        }
    }

    fn readable(&mut self, id: Id, offset: i64, size: u64) -> Result<Region, Stop> {
        let region = self.host_region(id, offset, size, AccessKind::Read)?;
        Ok(region.inspect(|(id, range)| self.memory[*id].deliveries.read(range.clone())))
    }

    fn writable(&mut self, id: Id, offset: i64, size: u64) -> Result<Region, Stop> {
        let region = self.host_region(id, offset, size, AccessKind::Write)?;
        Ok(region.inspect(|(id, range)| self.memory[*id].deliveries.write(range.clone())))
    }

    fn host_load(&mut self, id: Id, offset: i64, size: usize) -> Result<u64, Stop> {
        let Some((id, range)) = self.readable(id, offset, size as u64)? else { return Ok(0) };
        if !self.memory[id].contents.all(range.clone(), true) {
            let kind = FaultKind::UninitializedRead(AccessKind::Read);
            self.host_fault(kind, id, offset, size as u64)?;
        }
        Ok(self.memory[id].contents.load(range.start, range.len()))
    }

    fn write_at(&mut self, id: Id, offset: i64, bytes: &[u8]) -> Result<(), Stop> {
        if let Some((id, range)) = self.writable(id, offset, bytes.len() as u64)? {
            self.memory[id].contents.write(range.start, &bytes[..range.len()]);
        }
        Ok(())
    }

    pub(crate) fn host_write(&mut self, pointer: u64, bytes: &[u8]) -> Result<(), Stop> {
        let (id, offset) = locate(pointer, 0);
        self.write_at(id, offset, bytes)
    }

    /// The bytes at a pointer, as far as its allocation goes. Only results that no kernel wrote
    /// are reported as unset, since a struct may well be saved with its padding.
    pub(crate) fn host_read(&mut self, pointer: u64, size: u64) -> Result<Vec<u8>, Stop> {
        let (id, offset) = locate(pointer, 0);
        let Some((id, range)) = self.readable(id, offset, size)? else { return Ok(Vec::new()) };
        self.meter.charge_bytes(range.len() as u64)?;
        let Allocation { contents, deliveries, label, .. } = &self.memory[id];
        let (bytes, step) =
            (contents.bytes[range.clone()].to_vec(), label.element().size.max(1) as usize);
        if !deliveries.is_empty() && !contents.all(range.clone(), true) {
            let is_unset = |&at: &usize| contents.all(at..range.end.min(at + step), false);
            let unset = range.clone().step_by(step).filter(is_unset);
            let unset: Vec<_> = unset.map(|at| at as i64).collect();
            if !unset.is_empty() {
                let kind = FaultKind::UninitializedRead(AccessKind::Read);
                self.host_faults(kind, id, &unset, step as u64)?;
            }
        }
        Ok(bytes)
    }

    pub(crate) fn host_fill(&mut self, pointer: u64, byte: u8, size: u64) -> Result<(), Stop> {
        let (id, offset) = locate(pointer, 0);
        let Some((id, range)) = self.writable(id, offset, size)? else { return Ok(()) };
        self.memory[id].contents.fill(range.clone(), byte, true);
        self.meter.charge_bytes(range.len() as u64)
    }

    pub(crate) fn host_copy(&mut self, to: u64, from: u64, size: u64) -> Result<(), Stop> {
        let ((to, to_offset), (from, from_offset)) = (locate(to, 0), locate(from, 0));
        let source = self.readable(from, from_offset, size)?;
        let Some((to, target)) = self.writable(to, to_offset, size)? else { return Ok(()) };
        let copied = source.as_ref().map_or(0, |(_, source)| source.len().min(target.len()));
        if let Some((from, source)) = source {
            self.memory.copy((to, target.start), (from, source.start), copied);
            self.carry_results((to, target.start), (from, source.start), copied)?;
        }
        self.memory[to].contents.fill(target.start + copied..target.end, 0, true);
        self.meter.charge_bytes(target.len() as u64)
    }

    /// The C string at a pointer, cut at `most` bytes or at the end of its allocation.
    pub(crate) fn host_string(&mut self, pointer: u64, most: usize) -> Result<Vec<u8>, Stop> {
        let (id, offset) = locate(pointer, 0);
        if most == 0 || self.readable(id, offset, 1)?.is_none() {
            return Ok(Vec::new());
        }
        let allocation = &mut self.memory[id];
        let text = allocation.contents.string(offset as usize..allocation.size as usize, most);
        allocation.deliveries.read(offset as usize..offset as usize + text.len());
        self.check_in_flight(id, offset..offset + text.len() as i64, AccessKind::Read)?;
        Ok(text)
    }

    pub(super) fn read_dim3(&mut self, pointer: u64) -> Result<Dim3, Stop> {
        let (id, offset) = locate(pointer, 0);
        let mut axis = |n: i64| self.host_load(id, offset + 4 * n, 4).map(|bits| bits as u32);
        Ok(Dim3::new(axis(0)?, axis(1)?, axis(2)?))
    }
}
