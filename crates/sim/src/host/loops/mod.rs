//! Runs many passes of a host loop at once, each in a lane.
//!
//! One pass of a busy loop is traced, and made into a [`Plan`]. A [`Batch`] then works out the next
//! passes side by side, and changes nothing while it does. It drops the first lane that would
//! branch another way, fault, or depend on an earlier lane's store, with all the lanes after it.
//! The rest are committed, and the interpreter goes on from there. So whatever is out of the
//! ordinary, the loop's end included, is done by the interpreter alone. Only a load of what was
//! never written stays in its batch, if all its lanes are so, since a whole array often is.

mod accesses;
mod batch;
mod line;
mod plan;
mod trace;
mod values;

pub(super) use batch::Batch;
pub(super) use plan::Plan;
use trace::Trace;
pub(super) use trace::{Node, NodeId, Step};
pub(super) use values::{LANES, Values};

use super::Host;
use crate::code::Code;
use crate::world::Stop;
use crate::{AccessKind, FaultKind};

/// The passes that a loop makes before it is first traced, and at most between two tries.
const FIRST_WAIT: u32 = 40;
const LONGEST_WAIT: u32 = 50_021;
/// A batch of fewer passes is slower than the interpreter.
const WORTHWHILE: i32 = 10;
const MOST_CREDIT: i32 = 100;

pub(super) struct Loops {
    /// For each instruction, the loop that starts there.
    each: Vec<Loop>,
    /// Kept from one batch to the next, for its memory.
    batch: Option<Box<Batch>>,
}

struct Loop {
    /// Passes to leave to the interpreter, now and after the next failure.
    wait: u32,
    next_wait: u32,
    /// The passes that its batches have gained. The plan is dropped when they have lost more.
    credit: i32,
    plan: Option<Box<Plan>>,
}

impl Loops {
    pub(super) fn new(code: &Code) -> Self {
        let untried = |_| Loop { wait: FIRST_WAIT, next_wait: FIRST_WAIT, credit: 0, plan: None };
        Self { each: code.instrs.iter().map(untried).collect(), batch: None }
    }

    /// Counts a jump back to `top`, unless it is time to try lanes.
    #[inline(always)]
    pub(super) fn waits(&mut self, top: usize) -> bool {
        let wait = &mut self.each[top].wait;
        wait.checked_sub(1).map(|left| *wait = left).is_some()
    }
}

impl Loop {
    fn note_batch(&mut self, passes: usize) {
        self.credit = MOST_CREDIT.min(self.credit + passes as i32 - WORTHWHILE);
        if self.credit == MOST_CREDIT {
            self.next_wait = FIRST_WAIT;
        }
    }

    /// Odd waits keep the tries from always falling on the same pass of an inner loop.
    fn give_up(&mut self) {
        (self.wait, self.credit) = (self.next_wait, 0);
        self.next_wait = LONGEST_WAIT.min(2 * self.next_wait + 1);
    }
}

impl Host<'_, '_> {
    /// Runs as many whole passes of the loop at `top` as can be run in lanes, which may be none.
    #[inline(never)]
    pub(super) fn run_in_lanes(&mut self, top: usize, registers: &mut [u64]) -> Result<(), Stop> {
        let plan = match self.loops.each[top].plan.take() {
            None if self.world.options.host_lanes => self.plan(top, registers)?,
            kept => kept,
        };
        if let Some(plan) = plan {
            let mut batch = self.loops.batch.take().unwrap_or_default();
            loop {
                let passes = self.run_batch(&plan, &mut batch, registers)?;
                self.loops.each[top].note_batch(passes);
                if passes < LANES - 1 || self.world.meter.wants_a_look() {
                    break;
                }
            }
            self.loops.batch = Some(batch);
            let state = &mut self.loops.each[top];
            if state.credit >= 0 {
                (state.plan, state.wait) = (Some(plan), 1);
                return Ok(());
            }
        }
        self.loops.each[top].give_up();
        Ok(())
    }

    fn plan(&mut self, top: usize, registers: &[u64]) -> Result<Option<Box<Plan>>, Stop> {
        let mut trace = Trace::default();
        let is_whole = trace.record(self.code, self.world, registers, top).is_some();
        self.world.meter.charge(100 + 60 * trace.steps.len() as u64)?;
        Ok(if is_whole { Plan::of(trace).map(Box::new) } else { None })
    }

    /// Returns how many passes it ran.
    fn run_batch(
        &mut self,
        plan: &Plan,
        batch: &mut Batch,
        registers: &mut [u64],
    ) -> Result<usize, Stop> {
        let prepared = batch.prepare(plan, self.code, self.world, registers);
        let passes = match prepared.and_then(|()| self.tag_batch(plan, batch)) {
            Some(tags) => {
                self.tally_batch(&mut batch.values, &tags);
                self.report_unwritten(plan, batch)?;
                batch.commit(plan, self.world, registers);
                self.keep_batch_tags(plan, batch, &tags)?;
                batch.values.lanes()
            }
            None => 0,
        };
        self.world.meter.charge(batch.values.steps())?;
        Ok(passes)
    }

    fn report_unwritten(&mut self, plan: &Plan, batch: &Batch) -> Result<(), Stop> {
        for &(pc, at) in plan.trace.loads.iter().filter(|it| batch.reaches[it.1].is_unwritten) {
            let (load, reach, values) =
                (&plan.trace.accesses[at], &batch.reaches[at], &batch.values);
            let offset = |lane| reach.offset(values.at(load.address, lane)) as i64;
            let offsets: Vec<_> = (0..values.lanes()).map(offset).collect();
            let kind = FaultKind::UninitializedRead(AccessKind::Read);
            self.locate(pc);
            self.world.host_faults(kind, reach.id, &offsets, load.op.access_size() as u64)?;
        }
        Ok(())
    }
}
