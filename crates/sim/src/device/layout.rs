//! Accesses whose addresses are patterned, which are checked once for all their lanes.
//!
//! This path takes an access only if it can tell that it is in bounds and races with nothing, and
//! leaves any other to be checked lane by lane.

use std::ops::Range;
use std::sync::Arc;

use super::access::Access;
use super::block::RunningLaunch;
use super::lane_set::gapless;
use super::memo::Memo;
use super::pattern::{PatternId, Patterned, Patterns};
use super::steps;
use crate::AccessKind;
use crate::memory::{Contents, Id, locate};
use crate::shadow::{Hit, Spread};
use crate::world::Stop;

/// Where some lanes go, given where their pointers and indices would take a lane with no offsets.
pub(super) struct Layout {
    /// The lowest and the highest offset from there, leaving out [`crate::memory::Allocation::stride`].
    reach: [i64; 2],
    /// Every bit in which a lane's offset differs from the lowest.
    varying_bits: u64,
    pub spread: Arc<Spread>,
    pub strips: Vec<Strip>,
    /// What loading its data costs.
    pub steps_to_move: u64,
}

impl Layout {
    pub(super) fn lanes(&self) -> Range<usize> {
        self.strips[0].lanes.start..self.strips[self.strips.len() - 1].lanes.end
    }
}

/// Neighbouring lanes whose addresses are evenly spaced.
pub(super) struct Strip {
    pub lanes: Range<usize>,
    /// The first lane's, as in a [`Spread`].
    pub offset: usize,
    pub step: isize,
}

/// Where a patterned access falls, in bounds or not.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub id: Id,
    /// Its lowest and its highest offset.
    pub reach: (i64, i64),
    /// A position among the [`Layouts`].
    pub layout: usize,
}

/// An access that has been checked, and is still to be carried out.
#[derive(Clone, Copy)]
pub(super) struct Cleared {
    pub id: Id,
    /// Its lowest offset.
    pub base: usize,
    /// A position among the [`Layouts`].
    pub layout: usize,
}

#[derive(Default)]
pub(super) struct Layouts {
    memo: Memo,
    /// What came of each of the memo's questions.
    list: Vec<Option<Layout>>,
}

impl std::ops::Index<usize> for Layouts {
    type Output = Layout;

    fn index(&self, position: usize) -> &Layout {
        self.list[position].as_ref().expect("only an access with a layout is placed")
    }
}

/// All that a layout depends on.
struct Addressing {
    pointer: PatternId,
    index: PatternId,
    scale: i32,
    lanes: Range<usize>,
    size: u32,
    stride: u32,
}

impl Addressing {
    fn key(&self) -> [i64; 4] {
        let pair = |high: i64, low: i64| high << 32 | low;
        [
            pair(self.pointer.key(), self.index.key()),
            self.scale.into(),
            pair(self.lanes.start as i64, self.lanes.end as i64),
            pair(self.size.into(), self.stride.into()),
        ]
    }

    /// `None` if the lanes lie too far apart for any buffer of a 32-bit machine.
    #[cold]
    fn lay_out(&self, patterns: &Patterns) -> Option<Layout> {
        let (pointer, index) = (patterns.offsets(self.pointer), patterns.offsets(self.index));
        let offset = |it: usize| index[it].checked_mul(self.scale.into())?.checked_add(pointer[it]);
        let offsets: Vec<i64> = self.lanes.clone().map(offset).collect::<Option<_>>()?;
        let reach = [*offsets.iter().min()?, *offsets.iter().max()?];
        let copies = self.lanes.end as u64 * u64::from(self.stride) + u64::from(self.size);
        i32::try_from(reach[0].abs_diff(reach[1]).checked_add(copies)?).ok()?;
        let varying_bits = offsets.iter().fold(0, |bits, &it| bits | (it - reach[0]) as u64);
        let hits = self.lanes.clone().zip(offsets).map(|(lane, offset)| {
            let offset = (offset - reach[0]) as usize + lane * self.stride as usize;
            Hit { lane: lane as u16, offset }
        });
        let spread = Spread::new(hits.collect(), self.size as usize).compacted();
        let strips = strips(&spread.hits);
        let is_dense = |strip: &Strip| strip.step == 0 || strip.step == self.size as isize;
        let steps_to_move =
            strips.iter().map(|it| steps::strip(it.lanes.len(), is_dense(it))).sum();
        Some(Layout { reach, varying_bits, spread: spread.into(), strips, steps_to_move })
    }
}

fn strips(mut hits: &[Hit]) -> Vec<Strip> {
    let mut strips = Vec::new();
    while let Some(&Hit { lane, offset }) = hits.first() {
        let gap = |pair: &[Hit]| pair[1].offset.wrapping_sub(pair[0].offset) as isize;
        let step = hits.get(..2).map_or(0, gap);
        let count = 1 + hits.windows(2).take_while(|pair| gap(pair) == step).count();
        strips.push(Strip { lanes: lane.into()..usize::from(lane) + count, offset, step });
        hits = &hits[count..];
    }
    strips
}

impl RunningLaunch<'_, '_> {
    /// Checks and notes an access for all its lanes at once, if it is patterned and sound.
    pub(super) fn clear(&mut self, lanes: &[u16], access: Access) -> Result<Option<Cleared>, Stop> {
        let Some(Placed { id, reach, layout }) = self.place(lanes, access)? else {
            return Ok(None);
        };
        if !self.world.memory[id].holds(reach.0, (reach.1 - reach.0) as u64 + access.size) {
            return Ok(None);
        }
        let cleared @ Cleared { base, .. } = Cleared { id, base: reach.0 as usize, layout };
        let (site, layout) =
            (&self.code.sites[usize::from(access.site)], &self.layouts[cleared.layout]);
        let usage = self.usages.enter(self.world, id, site.shape)?;
        if usage.is_some_and(|usage| !self.usages.defers(usage)) {
            return Ok(None);
        }
        let copies_own_memory = usage.is_none() && access.data.is_none();
        let reads_unwritten = site.kind != AccessKind::Write
            && !copies_own_memory
            && !all_defined(&self.world.memory[id].contents, base, &layout.spread);
        if let Some(usage) = usage {
            let touch = access.touch(site.kind);
            if !self.usages.defer(self.world, usage, touch, (base, &layout.spread), &self.order)? {
                return Ok(None);
            }
            self.usages.note_site(usage, access.site, site, lanes.len(), reach);
            if self.exchange.is_some() {
                let spread = layout.spread.clone();
                self.log_exchange(*site, id, (base, &spread.hits));
            }
            self.note_activity(lanes, id, site.kind);
        }
        if reads_unwritten {
            self.report_unwritten(access, cleared, usage.is_some())?;
        }
        Ok(Some(cleared))
    }

    /// Where an access falls, if it is patterned and every lane's pointer is good and aligned.
    #[inline(always)]
    pub(super) fn place(&mut self, lanes: &[u16], access: Access) -> Result<Option<Placed>, Stop> {
        self.world.meter.charge(steps::ACCESS)?;
        let known = self.layouts.list.len();
        let placed = self.find_layout(lanes, access);
        if self.layouts.list.len() > known {
            self.world.meter.charge(steps::LAY_OUT_LANE * lanes.len() as u64)?;
        }
        Ok(placed)
    }

    #[inline]
    fn find_layout(&mut self, lanes: &[u16], access: Access) -> Option<Placed> {
        let (lanes, registers) = (gapless(lanes)?, &self.registers);
        let pointer = registers.patterned_over(access.base, &lanes)?;
        let (index, scale) = match access.index {
            Some((index, scale)) => (registers.patterned_over(index, &lanes)?, scale),
            None => (Patterned::flat(0), 0),
        };
        let [first, last] = registers.patterns.bounds(pointer, &lanes)?;
        let id = locate(first as u64, 0).0;
        if id != locate(last as u64, 0).0 || self.pointer_fault(id, access).is_some() {
            return None;
        }
        let allocation = &self.world.memory[id];
        let addressing = Addressing {
            pointer: pointer.pattern,
            index: index.pattern,
            scale: if index.pattern == PatternId::FLAT { 0 } else { scale },
            lanes,
            size: access.size.try_into().ok()?,
            stride: allocation.stride.try_into().ok()?,
        };
        let Layouts { memo, list } = &mut self.layouts;
        let number = memo.number(access.site.into(), addressing.key())?;
        if number == list.len() {
            list.push(addressing.lay_out(&registers.patterns));
        }
        let Layout { reach, varying_bits, .. } = list[number].as_ref()?;
        let origin = pointer.base.wrapping_add(index.base.wrapping_mul(i64::from(scale) as u64));
        let lowest = (origin.wrapping_sub(id.pointer()) as i64).wrapping_add(reach[0]);
        let reach = (lowest, lowest.checked_add(reach[1] - reach[0])?);
        let is_aligned = (lowest as u64 | varying_bits) & (access.align as u64 - 1) == 0;
        is_aligned.then_some(Placed { id, reach, layout: number })
    }
}

#[inline]
fn all_defined(contents: &Contents, base: usize, spread: &Spread) -> bool {
    // One question about everything between the runs too is quicker, unless they lie far apart.
    spread.extent <= 1024 * spread.runs.len() && contents.all(base..base + spread.extent, true)
        || spread.runs_from(base).all(|run| contents.all(run, true))
}
