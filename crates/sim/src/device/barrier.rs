//! `__syncthreads`, and the lanes that never reach it.

use whichthread_lang::Span;

use super::block::RunningLaunch;
use super::lane_set::LaneSet;
use super::schedule::Queue;
use super::{WARP, by_warp, steps};
use crate::FaultKind;
use crate::faults::Occurrence;
use crate::world::Stop;

/// The lanes of a block that have ended.
#[derive(Debug, Default)]
pub(super) struct Exits {
    /// For each warp, the lanes that have not.
    pub live: [u32; WARP],
    /// Whether any failed an `assert` and said so.
    pub asserted: bool,
    /// Whether any executed `return`.
    returned: bool,
    /// Those that ran off the kernel's end.
    finished: Vec<LaneSet>,
    /// Whether a barrier has diverged. The later ones then mean nothing.
    diverged: bool,
}

impl Exits {
    pub(super) fn new(width: usize) -> Self {
        let live = std::array::from_fn(|warp| {
            let lanes = width.saturating_sub(warp * WARP).min(WARP);
            ((1_u64 << lanes) - 1) as u32
        });
        Self { live, ..Self::default() }
    }

    pub(super) fn note(&mut self, lanes: LaneSet, returned: bool) {
        by_warp(&lanes).for_each(|(warp, mask, _)| self.live[warp] &= !mask);
        self.returned |= returned;
        if !returned {
            self.finished.push(lanes);
        }
    }
}

impl RunningLaunch<'_, '_> {
    /// Lets the lanes at barriers go on, once no others can. Returns whether there were any.
    pub(super) fn release_barrier(&mut self) -> Result<bool, Stop> {
        let Some(first) = self.schedule.at_barrier.iter().next() else { return Ok(false) };
        let span = self.span_at(first.at.pc);
        let mut groups = std::mem::take(&mut self.schedule.at_barrier);
        if self.exits.returned {
            self.launch.returned_before.get_or_insert(span);
        }
        if !self.exits.diverged {
            for finished in std::mem::take(&mut self.exits.finished) {
                self.diverge(span, &finished, None)?;
            }
            for group in groups.iter().skip(1) {
                self.diverge(span, &group.lanes, Some(self.span_at(group.at.pc)))?;
            }
        }
        self.count_predicates(&groups)?;
        self.order.sync_block();
        self.usages.pass_barrier();
        self.exchange.iter_mut().for_each(|log| log.interval += 1);
        while let Some(mut group) = groups.pop() {
            group.at.pc += 1;
            self.schedule.ready.push(group);
        }
        self.schedule.at_barrier = groups;
        self.world.meter.charge(steps::BARRIER).map(|()| true)
    }

    fn diverge(
        &mut self,
        barrier: Span,
        absent: &[u16],
        elsewhere: Option<Span>,
    ) -> Result<(), Stop> {
        let Some(&first) = absent.first() else { return Ok(()) };
        self.exits.diverged = true;
        let occurrence = Occurrence::new(FaultKind::BarrierDivergence { elsewhere }, barrier);
        self.report_lanes(absent, |&lane| lane, first, occurrence)
    }

    /// Gives each `__syncthreads_count` its result.
    fn count_predicates(&mut self, groups: &Queue) -> Result<(), Stop> {
        let code = self.code;
        let counting = || {
            groups.iter().filter_map(|group| {
                let (instr, _, args) = code.intrinsic_at(group.at.pc);
                Some((&group.lanes, args.first()?.reg, instr.d))
            })
        };
        let holds = |(lanes, predicate, _): (&LaneSet, _, _)| {
            lanes.iter().filter(|&&lane| self.registers.get(predicate, lane) != 0).count() as u64
        };
        let count = counting().map(holds).sum();
        counting().try_for_each(|(lanes, _, result)| {
            self.registers.set_uniform(result, lanes, count);
            self.world.meter.charge(lanes.len() as u64)
        })
    }
}
