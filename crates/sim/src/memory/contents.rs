//! Bytes that know whether they have ever been written.

use std::cell::Cell;
use std::ops::Range;

use super::{Bits, zeroed};
use crate::IndexSet;
use crate::world::Stop;

/// Questions about a range take no time where it is wholly written, or lies past the last write.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    /// Whoever changes these directly calls [`Self::define`] for them.
    pub bytes: Vec<u8>,
    defined: Bits,
    /// Every byte before this is known to have been written.
    defined_to: Cell<usize>,
    /// From here on the bytes are zeros that were never written, and their pages are left alone.
    untouched_from: usize,
}

impl Contents {
    /// Zeros that were never written.
    pub(crate) fn new(size: usize) -> Result<Self, Stop> {
        Ok(Self { bytes: zeroed(size)?, defined: Bits::new(size)?, ..Self::default() })
    }

    /// The `N` bytes at `offset`, a multiple of `N`, if they exist and have all been written.
    #[inline(always)]
    pub(crate) fn load_defined<const N: usize>(&self, offset: usize) -> Option<u64> {
        let bytes = self.bytes.get(offset..)?.first_chunk::<N>()?;
        self.scalar_defined(offset, N).then(|| widen(bytes))
    }

    /// Whether the `size` bytes at `offset`, a multiple of `size`, have all been written.
    #[inline(always)]
    pub(crate) fn scalar_defined(&self, offset: usize, size: usize) -> bool {
        offset + size <= self.defined_to.get() || self.defined.scalar_is_set(offset, size)
    }

    #[inline(always)]
    pub(crate) fn load(&self, offset: usize, size: usize) -> u64 {
        widen(&self.bytes[offset..offset + size])
    }

    /// Stores the low `size` bytes of `bits` at `offset`, a multiple of `size`.
    #[inline(always)]
    pub(crate) fn store(&mut self, offset: usize, size: usize, bits: u64) {
        self.bytes[offset..offset + size].copy_from_slice(&bits.to_le_bytes()[..size]);
        if offset + size > self.defined_to.get() {
            self.defined.fill_scalar(offset, size, true);
            self.untouched_from = self.untouched_from.max(offset + size);
        }
    }

    pub(crate) fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..offset + bytes.len()].copy_from_slice(bytes);
        self.define(offset..offset + bytes.len(), true);
    }

    pub(crate) fn fill(&mut self, range: Range<usize>, byte: u8, defined: bool) {
        let changed = if byte == 0 { self.touched(range.clone()) } else { range.clone() };
        self.bytes[changed.clone()].fill(byte);
        self.define(if defined { range } else { changed }, defined);
    }

    pub(crate) fn define_all(&mut self, defined: bool) {
        self.define(0..self.bytes.len(), defined);
    }

    pub(crate) fn define(&mut self, range: Range<usize>, defined: bool) {
        if range.is_empty() {
            return;
        }
        let known = self.defined_to.get_mut();
        if defined {
            self.defined.fill(range.start.max(*known)..range.end, true);
            if range.start <= *known {
                *known = range.end.max(*known);
            }
        } else {
            self.defined.fill(range.clone(), false);
            *known = range.start.min(*known);
        }
        self.untouched_from = self.untouched_from.max(range.end);
    }

    /// The bytes up to the last that was ever written.
    pub(crate) fn touched_len(&self) -> usize {
        self.untouched_from
    }

    /// The part of a range that may hold anything but zeros that were never written.
    fn touched(&self, range: Range<usize>) -> Range<usize> {
        range.start..self.untouched_from.clamp(range.start, range.end)
    }

    /// The first byte of a range that has not been written, or the range's end.
    #[inline]
    pub(crate) fn defined_until(&self, range: Range<usize>) -> usize {
        let known = self.defined_to.get();
        if range.end <= known {
            return range.end;
        }
        let end = self.defined.run_end(range.start.max(known)..range.end, true);
        if range.start <= known {
            self.defined_to.set(end);
        }
        end
    }

    /// The first byte of a range that has been written, or the range's end.
    #[inline]
    pub(crate) fn unwritten_until(&self, range: Range<usize>) -> usize {
        let touched = self.touched(range.clone());
        Some(self.defined.run_end(touched.clone(), false))
            .filter(|&end| end < touched.end)
            .unwrap_or(range.end)
    }

    /// Whether every byte of the range has been written or, if `defined` is false, none has.
    #[inline]
    pub(crate) fn all(&self, range: Range<usize>, defined: bool) -> bool {
        if defined {
            return self.defined_until(range.clone()) == range.end;
        }
        self.unwritten_until(range.clone()) == range.end
    }

    /// The offsets, within a range, of the bytes that have been written.
    pub(crate) fn defined(&self, range: Range<usize>) -> IndexSet {
        let gap = self.defined_until(range.clone());
        let mut set = IndexSet::from(range.start as i64..gap as i64);
        self.defined.add_to(&mut set, self.touched(gap..range.end), 0);
        set
    }

    /// The C string that starts a range, cut at `most` bytes or at the range's end.
    pub(crate) fn string(&self, range: Range<usize>, most: usize) -> Vec<u8> {
        self.bytes[range].iter().copied().take_while(|&byte| byte != 0).take(most).collect()
    }

    pub(crate) fn copy_from(&mut self, to: usize, source: &Self, range: Range<usize>) {
        let touched = source.touched(range.clone());
        self.fill(to + touched.len()..to + range.len(), 0, false);
        self.bytes[to..to + touched.len()].copy_from_slice(&source.bytes[touched.clone()]);
        if source.all(touched.clone(), true) {
            self.define(to..to + touched.len(), true);
        } else {
            self.define_as(to, touched.clone(), &source.defined(touched));
        }
    }

    pub(crate) fn copy_within(&mut self, to: usize, range: Range<usize>) {
        self.bytes.copy_within(range.clone(), to);
        self.define_as(to, range.clone(), &self.defined(range));
    }

    /// Marks the copy at `to` of a range whose written bytes were `defined`.
    fn define_as(&mut self, to: usize, range: Range<usize>, defined: &IndexSet) {
        self.define(to..to + range.len(), false);
        let moved = |offset: i64| offset as usize - range.start + to;
        defined.runs().iter().for_each(|run| self.define(moved(run.start)..moved(run.end), true));
    }
}

/// Up to eight little-endian bytes, as a number.
#[inline(always)]
pub(crate) fn widen(bytes: &[u8]) -> u64 {
    let mut wide = [0; 8];
    wide[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(wide)
}
