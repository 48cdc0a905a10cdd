//! Reports all the lanes in which one instruction goes wrong as one occurrence.

use std::ops::Range;

use super::block::RunningLaunch;
use super::steps;
use crate::FaultKind;
use crate::faults::Occurrence;
use crate::world::Stop;

impl RunningLaunch<'_, '_> {
    pub(super) fn report(&mut self, lane: u16, occurrence: Occurrence) -> Result<(), Stop> {
        self.report_lanes(&[lane], |&lane| lane, lane, occurrence)
    }

    /// Reports a fault in the lane of each of some items. `example` is the one to name.
    pub(super) fn report_lanes<T>(
        &mut self,
        items: &[T],
        lane: impl Fn(&T) -> u16,
        example: u16,
        occurrence: Occurrence,
    ) -> Result<(), Stop> {
        self.world.meter.charge(steps::FAULT_LANE * items.len() as u64)?;
        let runs = items.chunk_by(|a, b| lane(a) + 1 == lane(b));
        let runs = runs.map(|run| lane(&run[0]).into()..usize::from(lane(&run[0])) + run.len());
        self.report_runs(&runs.collect::<Vec<_>>(), example, occurrence)
    }

    /// Reports a fault in some runs of lanes, unless the death of other threads could be its cause.
    pub(super) fn report_runs(
        &mut self,
        lanes: &[Range<usize>],
        example: u16,
        occurrence: Occurrence,
    ) -> Result<(), Stop> {
        use FaultKind::{Assertion, InvalidPointer, OutOfBounds, StackOverflow, Trap};
        if self.deadline.is_some()
            && !matches!(
                occurrence.kind,
                OutOfBounds(_) | InvalidPointer(_) | Assertion | Trap | StackOverflow { .. }
            )
        {
            return Ok(());
        }
        self.launch.faulted = true;
        let thread = |lane: usize| i64::from(self.order.thread(0)) + lane as i64;
        self.world.report(Occurrence {
            actor: Some((self.number, self.order.thread(example).into())),
            count: lanes.iter().map(|run| run.len() as u64).sum(),
            threads: lanes.iter().map(|run| thread(run.start)..thread(run.end)).collect(),
            ..occurrence
        })
    }
}
