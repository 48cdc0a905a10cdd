//! Which bytes of a host allocation came from the device, and which of those the host has read.

use std::ops::Range;

use super::{Allocation, Bits};
use crate::IndexSet;
use crate::host::Tag;
use crate::world::Stop;

/// Each word of an allocation this small keeps a tag of its own. A larger one keeps only the last.
const SMALL: usize = 256;

/// The results that one allocation holds for the host. Most hold none.
#[derive(Debug, Default)]
pub(crate) struct Deliveries(Option<Box<Marks>>);

#[derive(Debug)]
struct Marks {
    /// The allocation's size.
    len: usize,
    /// Ascending, and apart.
    arrivals: Vec<Arrival>,
    /// The bytes that still hold what arrived.
    fresh: Bits,
    /// Those that the host read while they did.
    seen: Bits,
    /// Those that hold something that the host made from results.
    derived: Bits,
    /// Outside this, what arrived is still fresh and unseen. A launch on managed memory therefore
    /// pays for what the host has used since the last, and not for the whole array.
    used: Range<usize>,
    /// The tags of the derived values.
    tags: Vec<Tag>,
}

/// A transfer, and the bytes that it brought.
#[derive(Debug)]
pub(crate) struct Arrival {
    pub transfer: usize,
    pub range: Range<usize>,
}

/// What a place on the host has from the device.
pub(crate) enum Holding {
    /// What a transfer brought, this far into it.
    Arrival {
        transfer: usize,
        offset: usize,
    },
    Derived(Tag),
}

/// Is given each arrival that is no longer followed, with the bytes of it that were read.
type Settle<'a> = &'a mut dyn FnMut(&Arrival, IndexSet);

const NOTHING: Range<usize> = Range { start: usize::MAX, end: 0 };

impl Marks {
    fn is_small(&self) -> bool {
        self.len <= SMALL
    }

    #[inline(always)]
    fn note_use(&mut self, range: Range<usize>) {
        self.used = self.used.start.min(range.start)..self.used.end.max(range.end);
    }

    /// Which bytes of a scalar are fresh, and which derived.
    fn of_scalar(&self, offset: usize, size: usize) -> [u8; 2] {
        [self.fresh.scalar(offset, size), self.derived.scalar(offset, size)]
    }

    fn used_of(&self, range: &Range<usize>) -> Range<usize> {
        range.start.max(self.used.start)..range.end.min(self.used.end)
    }

    #[inline]
    fn arrival_at(&self, offset: usize) -> Option<&Arrival> {
        let at = self.arrivals.partition_point(|it| it.range.end <= offset);
        self.arrivals.get(at).filter(|it| it.range.start <= offset)
    }

    fn settle(&self, arrivals: Range<usize>, settle: Settle) {
        for arrival in &self.arrivals[arrivals] {
            let mut seen = IndexSet::default();
            self.seen.add_to(&mut seen, self.used_of(&arrival.range), 0);
            settle(arrival, seen);
        }
    }
}

impl Deliveries {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The host reads `size` bytes at `offset`, a multiple of `size`. Returns whether they owe
    /// anything to the device.
    #[inline(always)]
    pub(crate) fn read_scalar(&mut self, offset: usize, size: usize) -> bool {
        self.0.as_mut().is_some_and(|marks| {
            let fresh = marks.fresh.scalar(offset, size);
            marks.seen.include(offset, fresh);
            marks.note_use(offset..offset + size);
            fresh != 0 || marks.derived.scalar(offset, size) != 0
        })
    }

    #[inline(always)]
    pub(crate) fn write_scalar(&mut self, offset: usize, size: usize) {
        if let Some(marks) = &mut self.0 {
            marks.fresh.fill_scalar(offset, size, false);
            marks.derived.fill_scalar(offset, size, false);
            marks.note_use(offset..offset + size);
        }
    }

    pub(crate) fn read(&mut self, range: Range<usize>) {
        if let Some(marks) = self.0.as_deref_mut() {
            marks.fresh.runs(range.clone()).for_each(|run| marks.seen.fill(run, true));
            marks.note_use(range);
        }
    }

    pub(crate) fn write(&mut self, range: Range<usize>) {
        if let Some(marks) = &mut self.0 {
            marks.fresh.fill(range.clone(), false);
            marks.derived.fill(range.clone(), false);
            marks.note_use(range);
        }
    }

    #[inline]
    pub(crate) fn holding(&self, offset: usize) -> Option<Holding> {
        let marks = self.0.as_ref().filter(|marks| offset < marks.len)?;
        if marks.fresh.scalar_is_set(offset, 1) {
            let Arrival { transfer, range } = marks.arrival_at(offset)?;
            return Some(Holding::Arrival { transfer: *transfer, offset: offset - range.start });
        }
        marks.derived.scalar_is_set(offset, 1).then(|| match marks.is_small() {
            true => Holding::Derived(marks.tags[offset / 4]),
            false => Holding::Derived(marks.tags[0].somewhere(offset)),
        })
    }

    /// Whether a scalar owes anything to the device.
    pub(crate) fn owes(&self, offset: usize, size: usize) -> bool {
        self.0.as_ref().is_some_and(|marks| marks.of_scalar(offset, size) != [0, 0])
    }

    /// Whether the tags of two scalars differ at most in their place.
    pub(crate) fn are_alike(&self, a: usize, b: usize, size: usize) -> bool {
        self.0.as_ref().is_none_or(|marks| {
            let transfer = |offset| marks.arrival_at(offset).map(|it| it.transfer);
            let bits @ [fresh, derived] = marks.of_scalar(a, size);
            bits == marks.of_scalar(b, size)
                && (fresh == 0 || transfer(a) == transfer(b))
                && (derived == 0 || !marks.is_small())
        })
    }

    /// The end of the stretch, from a range's start, in which all scalars are alike.
    pub(crate) fn alike_until(&self, Range { start, mut end }: Range<usize>) -> usize {
        let Some(marks) = self.0.as_ref().filter(|_| start < end) else { return end };
        let [is_fresh, is_derived] = marks.of_scalar(start, 1).map(|bit| bit != 0);
        if is_fresh {
            end = marks.arrival_at(start).map_or(start, |arrival| arrival.range.end.min(end));
        } else if is_derived && marks.is_small() {
            return start;
        }
        marks.derived.run_end(start..marks.fresh.run_end(start..end, is_fresh), is_derived)
    }

    /// Stops following anything.
    pub(crate) fn close(&mut self, settle: Settle) {
        if let Some(marks) = self.0.take() {
            marks.settle(0..marks.arrivals.len(), settle);
        }
    }
}

impl Allocation {
    pub(crate) fn tags_each_word(&self) -> bool {
        self.contents.bytes.len() <= SMALL
    }

    fn marks(&mut self) -> Result<&mut Marks, Stop> {
        let len = self.contents.bytes.len();
        let marks = match self.deliveries.0.take() {
            Some(marks) => marks,
            None => Box::new(Marks {
                len,
                arrivals: Vec::new(),
                fresh: Bits::new(len)?,
                seen: Bits::new(len)?,
                derived: Bits::new(len)?,
                used: NOTHING,
                tags: vec![Tag::default(); if len > SMALL { 1 } else { len.div_ceil(4) }],
            }),
        };
        Ok(self.deliveries.0.insert(marks))
    }

    /// Takes in an arrival. `rest` is the tag for what lies beyond the first, which will be taken
    /// for results too. Returns the steps that this took.
    pub(crate) fn receive(
        &mut self,
        arrival: Arrival,
        rest: Tag,
        settle: Settle,
    ) -> Result<u64, Stop> {
        let (len, range) = (self.contents.bytes.len(), arrival.range.clone());
        if self.deliveries.is_empty() && range.start == 0 && len > SMALL {
            self.keep_derived(range.end, len - range.end, rest)?;
        }
        let marks = self.marks()?;
        let replaced = marks.arrivals.partition_point(|it| it.range.end <= range.start)
            ..marks.arrivals.partition_point(|it| it.range.start < range.end);
        marks.settle(replaced.clone(), settle);
        let repeats = marks.arrivals.get(replaced.start).is_some_and(|it| it.range == range);
        let used = marks.used_of(&range);
        let refreshed = if repeats { used.clone() } else { range };
        let steps = refreshed.len() / 64 + (marks.arrivals.len() - replaced.end) / 2;
        marks.fresh.fill(refreshed, true);
        marks.seen.fill(used.clone(), false);
        if used == marks.used {
            marks.used = NOTHING;
        }
        marks.arrivals.drain(replaced.clone());
        marks.arrivals.insert(replaced.start, arrival);
        Ok(steps as u64)
    }

    /// The host has just stored, in these bytes, something that it made from results.
    pub(crate) fn keep_derived(
        &mut self,
        offset: usize,
        size: usize,
        tag: Tag,
    ) -> Result<(), Stop> {
        let len = self.contents.bytes.len();
        if offset < len && size <= len - offset {
            let marks = self.marks()?;
            marks.derived.fill(offset..offset + size, true);
            let words =
                if marks.is_small() { offset / 4..(offset + size).div_ceil(4) } else { 0..1 };
            marks.tags[words].fill(tag);
        }
        Ok(())
    }
}
