//! One bit for each byte of an allocation.

use std::ops::Range;

use super::zeroed;
use crate::IndexSet;
use crate::world::Stop;

/// Ranges are read 64 bits at a time, so that looking one over costs far less than copying it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    /// Eight to a group, and a spare word so that one can be read from any group.
    groups: Vec<u8>,
}

/// Within its group, the bits for the `size` bytes at `offset`.
#[inline(always)]
fn mask(offset: usize, size: usize) -> u8 {
    (((1_u32 << size) - 1) << (offset % 8)) as u8
}

impl Bits {
    /// All clear.
    pub(crate) fn new(len: usize) -> Result<Self, Stop> {
        Ok(Self { groups: zeroed(len / 8 + 8)? })
    }

    /// The bits of the `size` bytes at `offset`, a multiple of `size`, as the low bits of a number.
    #[inline(always)]
    pub(crate) fn scalar(&self, offset: usize, size: usize) -> u8 {
        self.groups[offset / 8] >> (offset % 8) & mask(0, size)
    }

    #[inline(always)]
    pub(crate) fn scalar_is_set(&self, offset: usize, size: usize) -> bool {
        self.scalar(offset, size) == mask(0, size)
    }

    /// Sets some of a scalar's bits, given as [`Self::scalar`] gives them.
    #[inline(always)]
    pub(crate) fn include(&mut self, offset: usize, bits: u8) {
        self.groups[offset / 8] |= bits << (offset % 8);
    }

    #[inline(always)]
    pub(crate) fn fill_scalar(&mut self, offset: usize, size: usize, value: bool) {
        let (group, mask) = (&mut self.groups[offset / 8], mask(offset, size));
        *group = if value { *group | mask } else { *group & !mask };
    }

    pub(crate) fn fill(&mut self, range: Range<usize>, value: bool) {
        // Clearing what is clear would make the system find pages for it.
        let start = if value { range.start } else { self.run_end(range.clone(), false) };
        if start >= range.end {
            return;
        }
        let head_end = start.next_multiple_of(8).min(range.end);
        let tail_start = (range.end / 8 * 8).max(head_end);
        self.fill_scalar(start, head_end - start, value);
        self.groups[head_end / 8..tail_start / 8].fill(if value { !0 } else { 0 });
        self.fill_scalar(tail_start, range.end - tail_start, value);
    }

    /// The first position in a range whose bit is not `value`, or the range's end.
    pub(crate) fn run_end(&self, range: Range<usize>, value: bool) -> usize {
        let (expected, mut at) = (if value { !0 } else { 0 }, range.start);
        while at < range.end {
            let word = self.groups[at / 8..].first_chunk().expect("there is a spare word");
            let differing = (u64::from_le_bytes(*word) ^ expected) >> (at % 8);
            if differing != 0 {
                return range.end.min(at + differing.trailing_zeros() as usize);
            }
            at = at / 8 * 8 + 64;
        }
        range.end
    }

    /// The stretches of a range whose bits are set.
    pub(crate) fn runs(&self, mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.run_end(range.clone(), false);
            range.start = self.run_end(start..range.end, true);
            (start < range.start).then_some(start..range.start)
        })
    }

    /// Adds to a set each position in a range whose bit is set, plus `shift`.
    pub(crate) fn add_to(&self, set: &mut IndexSet, range: Range<usize>, shift: i64) {
        self.runs(range)
            .for_each(|run| set.insert(run.start as i64 + shift..run.end as i64 + shift));
    }
}
