//! A batch's loads and stores.

use std::cell::Cell;
use std::ops::Range;

use super::line::Line;
use super::plan::Plan;
use super::trace::Access;
use super::values::{LANES, Values};
use crate::code::Op;
use crate::host::access::extended;
use crate::memory::{Contents, Id, Memory, locate, widen};
use crate::meter::CACHED_BYTES;

/// A lane that is more than a page from the one before waits for memory, though with others.
const PAGE: u64 = 4096;
const WAIT_STEPS: usize = 20;

/// Where an access goes in the lanes of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::host) struct Reach {
    pub id: Id,
    /// The first lane's offset.
    pub first: usize,
    /// Whether each lane's bytes directly follow those of the one before.
    is_packed: bool,
    /// Whether it loads what was never written, in every lane.
    pub(super) is_unwritten: bool,
}

impl Reach {
    /// The bytes that it touches, as few ranges as come cheaply.
    pub(in crate::host) fn ranges<'a>(
        &'a self,
        values: &'a Values,
        access: &'a Access,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let size = access.op.access_size();
        let (count, len) = match self.is_packed {
            true => (1, size * values.lanes()),
            false => (values.distinct_lanes(access.address), size),
        };
        let offset = |lane| self.offset(values.at(access.address, lane));
        (0..count).map(offset).map(move |start| start..start + len)
    }

    #[inline]
    pub(super) fn offset(&self, pointer: u64) -> usize {
        pointer.wrapping_sub(self.id.pointer()) as usize
    }
}

/// Drops the lanes from the first whose access needs any check but that it has been written.
pub(super) fn admit(values: &mut Values, access: &Access, memory: &Memory) -> Option<Reach> {
    let (id, size) = (locate(values.at(access.base, 0), 0).0, access.op.access_size() as u64);
    let allocation = memory.get(id)?;
    let is_open = if access.op.is_store() { allocation.host_writes } else { allocation.host_reads };
    let last = (allocation.contents.bytes.len() as u64).checked_sub(size).filter(|_| is_open)?;
    let offset = |pointer: u64| pointer.wrapping_sub(id.pointer());
    let is_sound = |pointer| offset(pointer) <= last && pointer & (size - 1) == 0;
    let first = offset(Some(values.at(access.address, 0)).filter(|&it| is_sound(it))?);

    values.keep_while(access.base, &|base| locate(base, 0).0 == id)?;
    let step = values.line(access.address).map(|line| line.step);
    match step.filter(|step| step & (size - 1) == 0).map(|step| step as i64) {
        Some(0) => {}
        Some(step) => {
            let room = if step > 0 { last - first } else { first };
            values.keep((room / step.unsigned_abs()).min(LANES as u64) as usize + 1)?;
        }
        None => values.keep_while(access.address, &is_sound)?,
    }
    if allocation.size > CACHED_BYTES && step != Some(size) {
        let address = |lane| values.at(access.address, lane);
        let is_far = |&lane: &usize| address(lane).abs_diff(address(lane - 1)) > PAGE;
        let far = (1..values.distinct_lanes(access.address)).filter(is_far).count();
        values.charge((4 * WAIT_STEPS * far / values.lanes()) as u64);
    }
    Some(Reach { id, first: first as usize, is_packed: step == Some(size), is_unwritten: false })
}

/// Loads up to the first lane that would fault in another way than the first, or that holds another
/// kind of result.
pub(super) fn load(values: &mut Values, load: &Access, memory: &Memory) -> Option<Reach> {
    let mut reach = admit(values, load, memory)?;
    let (allocation, size, first) = (&memory[reach.id], load.op.access_size(), reach.first);
    let (contents, deliveries) = (&allocation.contents, &allocation.deliveries);
    reach.is_unwritten = !contents.scalar_defined(first, size);
    if values.distinct_lanes(load.address) == 1 {
        values.set_line(load.value, Line::fixed(extended(load.op, contents.load(first, size))));
        return Some(reach);
    }
    if reach.is_packed {
        let all = first..first + size * values.lanes();
        let end = match reach.is_unwritten {
            true => contents.unwritten_until(all),
            false => contents.defined_until(all),
        };
        values.keep((deliveries.alike_until(first..end) - first) / size)?;
    } else if !deliveries.is_empty() {
        values
            .keep_while(load.address, &|it| deliveries.are_alike(first, reach.offset(it), size))?;
        values.charge(16);
    }
    values.charge(if reach.is_packed { 2 } else { 8 });
    let addresses = if reach.is_packed { load.value } else { load.address };
    let read = [read::<1>, read::<2>, read::<4>, read::<8>][size.ilog2() as usize];
    let lanes = read(contents, &reach, values.columns([load.value, addresses]), load.op);
    values.keep(lanes).map(|()| reach)
}

/// Returns how many lanes are like the first in whether what they read was ever written.
fn read<const N: usize>(
    contents: &Contents,
    reach: &Reach,
    [values, addresses]: [&[Cell<u64>]; 2],
    op: Op,
) -> usize {
    if reach.is_packed {
        let elements = contents.bytes[reach.first..].as_chunks::<N>().0;
        values
            .iter()
            .zip(elements)
            .for_each(|(value, bytes)| value.set(extended(op, widen(bytes))));
        return values.len();
    }
    let unlike = values.iter().zip(addresses).position(|(value, address)| {
        let offset = reach.offset(address.get());
        value.set(extended(op, contents.load(offset, N)));
        contents.scalar_defined(offset, N) == reach.is_unwritten
    });
    unlike.unwrap_or(values.len())
}

pub(super) fn note_load(values: &mut Values, load: &Access, reach: &Reach, memory: &mut Memory) {
    let deliveries = &mut memory[reach.id].deliveries;
    if !deliveries.is_empty() {
        reach.ranges(values, load).for_each(|range| deliveries.read(range));
    }
}

pub(super) fn store(values: &mut Values, store: &Access, reach: &Reach, memory: &mut Memory) {
    let (allocation, size) = (&mut memory[reach.id], store.op.access_size());
    if !allocation.deliveries.is_empty() {
        reach.ranges(values, store).for_each(|range| allocation.deliveries.write(range));
    }
    if values.distinct_lanes(store.address) == 1 {
        let last = values.at(store.value, values.lanes() - 1);
        return allocation.contents.store(reach.first, size, last);
    }
    values.charge(if reach.is_packed { 2 } else { 10 });
    let addresses = if reach.is_packed { store.value } else { store.address };
    let write = [write::<1>, write::<2>, write::<4>, write::<8>][size.ilog2() as usize];
    write(&mut allocation.contents, reach, values.columns([store.value, addresses]));
}

fn write<const N: usize>(
    contents: &mut Contents,
    reach: &Reach,
    [values, addresses]: [&[Cell<u64>]; 2],
) {
    if reach.is_packed {
        let elements = contents.bytes[reach.first..].as_chunks_mut::<N>().0;
        for (value, bytes) in values.iter().zip(elements) {
            bytes.copy_from_slice(&value.get().to_le_bytes()[..N]);
        }
        return contents.define(reach.first..reach.first + N * values.len(), true);
    }
    for (value, address) in values.iter().zip(addresses) {
        contents.store(reach.offset(address.get()), N, value.get());
    }
}

/// A batch makes all its loads before any of its stores. This drops the lanes for which that
/// would matter.
pub(super) fn keep_independent(values: &mut Values, plan: &Plan, reaches: &[Reach]) -> Option<()> {
    let accesses = || plan.trace.accesses.iter().zip(reaches).enumerate();
    for (n, (store, to)) in accesses().filter(|(_, (it, _))| it.op.is_store()) {
        for (_, (other, _)) in accesses().filter(|&(m, (_, at))| m != n && at.id == to.id) {
            let is_carried =
                plan.trace.store_over(other) == Some(n) && plan.carried_in(other.value).is_some();
            if !is_carried {
                values.keep(independent_lanes(values, store, other))?;
            }
        }
    }
    Some(())
}

fn independent_lanes(values: &Values, store: &Access, other: &Access) -> usize {
    let (ours, theirs) = (extent(values, store), extent(values, other));
    if ours.end <= theirs.start || theirs.end <= ours.start {
        return LANES;
    }
    let [size, other_size] = [store, other].map(|it| it.op.access_size() as u64);
    let Some((a, b)) = values.line(store.address).zip(values.line(other.address)) else { return 0 };
    let step = (a.step as i64).unsigned_abs();
    if a.step != b.step || step < size.max(other_size) {
        return 0;
    }
    // As with two fields of a struct, or `a[i] = 2 * a[i]`.
    let apart = (a.first.wrapping_sub(b.first) as i64).rem_euclid(step as i64) as u64;
    let interleave = apart >= other_size && step - apart >= size;
    let reads_first = a.first == b.first && other.op.is_load() && other.step < store.step;
    if interleave || reads_first {
        return LANES;
    }
    (a.first.abs_diff(b.first) / step).min(LANES as u64) as usize
}

/// From the lowest address that it touches to past the highest.
fn extent(values: &Values, access: &Access) -> Range<u64> {
    let lanes = values.lanes();
    let stride = if values.line(access.address).is_some() { lanes - 1 } else { 1 };
    let addresses = (0..lanes).step_by(stride).map(|lane| values.at(access.address, lane));
    let (low, high) = addresses.fold((u64::MAX, 0), |(low, high), it| (it.min(low), it.max(high)));
    low..high + access.op.access_size() as u64
}
