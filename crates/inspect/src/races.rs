//! Divides a block's work at its barriers, and wherever threads go on to use each other's values
//! without one. The run's own race check says whether that is a fault, and this says where.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::inspection::{Element, RoundEnd};
use whichthread_sim::{
    AccessEffect, AccessKind, BufferId, FaultKind, Probe, StepKind, TracedAccess,
};

use crate::block::Block;

/// Two accesses by different threads with nothing to order them, as positions.
#[derive(Clone, Copy)]
pub(crate) struct Race {
    pub earlier: usize,
    pub later: usize,
}

#[derive(Default)]
pub(crate) struct Division {
    /// The time at which each round ends, and how.
    pub ends: Vec<(usize, RoundEnd)>,
    pub races: Vec<Race>,
}

struct Divider<'a> {
    block: &'a Block<'a>,
    division: Division,
    /// Those in which the run found a race.
    racy: BTreeSet<BufferId>,
    /// The first step since the last barrier.
    interval: usize,
    /// The `__syncwarp`s since then, and the reads of racy buffers that nothing has overwritten.
    warp_syncs: Vec<usize>,
    reads: HashMap<Element, Vec<usize>>,
    /// When the latest write's statement ended.
    last_write: usize,
}

impl Block<'_> {
    pub(crate) fn divide(&self) -> Division {
        let faults = self.inspector.analysis.record.faults.iter().filter(|_| self.launch.faulted);
        let races =
            faults.filter(|it| matches!(it.kind, FaultKind::Race { same_value: false, .. }));
        // A fault that recurs is listed only for the first launches of its kernel.
        let launches = &self.inspector.analysis.record.launches;
        let ours = races.filter(|it| {
            it.launch.is_some_and(|n| n <= self.number && launches[n].kernel == self.launch.kernel)
        });
        let mut divider = Divider {
            block: self,
            division: Division::default(),
            racy: ours.filter_map(|fault| fault.buffer).collect(),
            interval: 0,
            warp_syncs: Vec::new(),
            reads: HashMap::new(),
            last_write: 0,
        };
        let mut barriers = 0;
        for (time, step) in self.trace.steps.iter().enumerate() {
            match &step.kind {
                StepKind::Barrier => {
                    barriers += 1;
                    divider.division.ends.push((time, RoundEnd::Barrier(barriers)));
                    divider.interval = time + 1;
                    divider.warp_syncs.clear();
                    divider.reads.clear();
                }
                StepKind::WarpSync => divider.warp_syncs.push(time),
                StepKind::Accessed(kind, made) => {
                    divider.follow(time, *kind, made.start as usize..made.end as usize)
                }
                _ => {}
            }
        }
        let end = if self.trace.is_complete { RoundEnd::Exit } else { RoundEnd::Cut };
        let last = divider.division.ends.last().map_or(0, |(time, _)| time + 1);
        divider.division.ends.push((last.max(self.trace.steps.len().saturating_sub(1)), end));
        divider.division
    }
}

impl Divider<'_> {
    fn follow(&mut self, time: usize, kind: AccessKind, made: Range<usize>) {
        let trace = &self.block.trace;
        let (mut uses_this_round, mut last_overwritten) = (false, None);
        for later in made.filter(|&at| trace.accesses[at].effect != AccessEffect::Dropped) {
            let access = &trace.accesses[later];
            let is_racy = self.racy.contains(&access.buffer);
            if let Some(earlier) =
                access.last_write().filter(|&at| self.conflict(&trace.accesses[at], access))
            {
                let write = &trace.accesses[earlier];
                uses_this_round |= !access.is_write && write.step as usize >= self.round_start();
                if is_racy
                    && self.are_unordered(write, access)
                    && (!access.is_write || write.bits != access.bits)
                {
                    self.division.races.push(Race { earlier, later });
                }
            }
            let element = self.block.element_of(access);
            if is_racy && !access.is_write {
                self.reads.entry(element).or_default().push(later);
            } else if is_racy {
                for earlier in self.reads.remove(&element).unwrap_or_default() {
                    let read = &trace.accesses[earlier];
                    if read.offset == access.offset
                        && self.conflict(read, access)
                        && self.are_unordered(read, access)
                    {
                        self.division.races.push(Race { earlier, later });
                        last_overwritten = last_overwritten.max(Some(read.step as usize));
                    }
                }
            }
        }
        if uses_this_round {
            let sync = self.warp_syncs.last().copied().filter(|&sync| sync > self.last_write);
            self.division.ends.push(
                sync.map_or((self.last_write, RoundEnd::NoBarrier), |at| (at, RoundEnd::WarpSync)),
            );
        } else if let Some(read) =
            last_overwritten.filter(|read| (self.round_start()..time).contains(read))
        {
            let end = (read..time).find(|&at| self.ends_a_statement(at));
            self.division.ends.push((end.unwrap_or(time - 1), RoundEnd::NoBarrier));
        }
        if kind != AccessKind::Read {
            self.last_write = time + usize::from(self.ends_a_statement(time + 1));
        }
    }

    fn round_start(&self) -> usize {
        self.division.ends.last().map_or(0, |(time, _)| time + 1)
    }

    fn ends_a_statement(&self, time: usize) -> bool {
        let kind = self.block.trace.steps.get(time).map(|step| &step.kind);
        matches!(kind, Some(StepKind::Probed(Probe::Stored | Probe::Assigned(..), _)))
    }

    /// Whether they are by different threads, with no barrier between, and not both atomic.
    fn conflict(&self, earlier: &TracedAccess, later: &TracedAccess) -> bool {
        let is_plain = |access| self.block.trace.kind_of(access) != AccessKind::Atomic;
        earlier.lane != later.lane
            && earlier.step as usize >= self.interval
            && (is_plain(earlier) || is_plain(later))
    }

    fn are_unordered(&self, earlier: &TracedAccess, later: &TracedAccess) -> bool {
        let mut between =
            self.warp_syncs.iter().rev().take_while(|&&sync| sync > earlier.step as usize);
        // Threads of one warp may have met at different calls, or by way of a third.
        let is_same_warp = u32::from(earlier.lane) / WARP_SIZE == u32::from(later.lane) / WARP_SIZE;
        !(is_same_warp && between.any(|&sync| self.block.trace.steps[sync].has(earlier.lane)))
    }
}
