//! The exact race check, which remembers who touched each granule.
//!
//! Granules are as small as the smallest access so far, so that neighbouring bytes never seem to
//! race.

use std::ops::Range;

use whichthread_lang::Span;

use super::layer::{Layer, MARK_BYTES};
use super::order::{Order, Stamp};
use super::spread::{Hit, Touch};
use crate::{AccessKind, Actor, Cell, IndexSet, Touches};

/// An access, and an earlier one that races with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    pub hit: Hit,
    pub other: Stamp,
    pub other_kind: AccessKind,
}

#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    /// The base-two logarithm of a granule's size.
    shift: u32,
    /// One for each [`AccessKind`].
    layers: [Layer; 3],
}

impl Witnesses {
    pub(super) fn new(shift: u32) -> Self {
        Self { shift, layers: Default::default() }
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        self.layers.iter().map(Layer::bytes).sum()
    }

    /// The least memory that it will hold after an access.
    pub(super) fn least_bytes_after(&self, touch: Touch) -> u64 {
        let parts = self.parts(touch.align) as u64;
        let granules = (touch.size as u64 >> self.shift) * parts;
        (self.bytes() * parts).max(granules * MARK_BYTES)
    }

    /// Into how many parts an access with this alignment would split each granule.
    fn parts(&self, align: usize) -> usize {
        1 << self.shift.saturating_sub(align.trailing_zeros())
    }

    /// Makes the granules small enough for an access, and gives those that each of its hits covers.
    fn granules(&mut self, touch: Touch) -> impl Fn(Hit) -> Range<usize> + use<> {
        let parts = self.parts(touch.align);
        if parts > 1 {
            self.layers.iter_mut().for_each(|layer| layer.split(parts));
            self.shift = touch.align.trailing_zeros();
        }
        let (shift, width) = (self.shift, touch.size >> self.shift);
        move |hit| hit.offset >> shift..(hit.offset >> shift) + width
    }

    /// Notes each lane's access, and lists those that race with an earlier one.
    pub(super) fn touch(
        &mut self,
        touch: Touch,
        hits: &[Hit],
        order: &Order,
        races: &mut Vec<Race>,
    ) {
        let granules = self.granules(touch);
        for other_kind in [AccessKind::Read, AccessKind::Write, AccessKind::Atomic] {
            let layer = &self.layers[other_kind as usize];
            if other_kind != touch.kind && !layer.is_empty() {
                for &hit in hits {
                    let access = order.stamp(hit.lane, touch.site);
                    if let Some(other) = rival(layer, granules(hit), access, order) {
                        races.push(Race { hit, other, other_kind });
                    }
                }
            }
        }
        if touch.kind != AccessKind::Write {
            return self.note(touch, 0, hits, order);
        }
        let layer = &mut self.layers[touch.kind as usize];
        for &hit in hits {
            let access = order.stamp(hit.lane, touch.site);
            if let Some(other) = rival(layer, granules(hit), access, order) {
                races.push(Race { hit, other, other_kind: AccessKind::Write });
            }
            for granule in granules(hit) {
                layer.note(granule, access, order);
            }
        }
    }

    /// Notes an access without looking for races. The offsets of `hits` count from `base`.
    pub(super) fn note(&mut self, touch: Touch, base: usize, hits: &[Hit], order: &Order) {
        let granules = self.granules(touch);
        let layer = &mut self.layers[touch.kind as usize];
        for &hit in hits {
            let access = order.stamp(hit.lane, touch.site);
            for granule in granules(Hit { offset: base + hit.offset, ..hit }) {
                layer.note(granule, access, order);
            }
        }
    }

    pub(super) fn end_block(&mut self) {
        self.layers.iter_mut().for_each(Layer::end_block);
    }

    /// The bytes that had each kind of access.
    pub(super) fn touched(&self) -> [IndexSet; 3] {
        self.layers.each_ref().map(|layer| layer.touched().refined(1 << self.shift))
    }

    pub(super) fn several_writers(&self, element_size: u64) -> IndexSet {
        let writes = &self.layers[AccessKind::Write as usize];
        writes.touched_by_several().coarsened(element_size >> self.shift)
    }

    /// `spans` says where each site is.
    pub(super) fn cell(&self, index: u64, element_size: u64, spans: &[Span]) -> Cell {
        let width = element_size >> self.shift;
        let granule =
            |index: u64| usize::try_from(index.saturating_mul(width)).unwrap_or(usize::MAX);
        let granules = granule(index)..granule(index.saturating_add(1));
        let [reads, writes, atomics] =
            self.layers.each_ref().map(|layer| touches(layer, granules.clone(), spans));
        Cell { reads, writes, atomics }
    }
}

#[inline(always)]
fn rival(layer: &Layer, granules: Range<usize>, access: Stamp, order: &Order) -> Option<Stamp> {
    for granule in granules {
        if let Some(other) = layer.rival(granule, access, order) {
            return Some(other);
        }
    }
    None
}

fn touches(layer: &Layer, granules: Range<usize>, spans: &[Span]) -> Touches {
    let mut touches = Touches::default();
    for granule in granules {
        touches.count = touches.count.max(layer.count(granule));
        let Some((first, second)) = layer.witnesses(granule) else { continue };
        for access in std::iter::once(first).chain(second) {
            let thread = u64::from(access.thread);
            if touches.samples.len() < 2 && touches.samples.iter().all(|s| s.thread != thread) {
                touches.samples.push(Actor { thread, span: spans[usize::from(access.site)] });
            }
        }
    }
    if let [first, second] = &mut touches.samples[..]
        && first.thread > second.thread
    {
        std::mem::swap(first, second);
    }
    touches
}
