//! Counts work and bookkeeping against their limits, reports progress, and keeps simulated time.

use whichthread_lang::Span;

use crate::world::Stop;
use crate::{Limit, Limits, Progress};

/// Steps between reports of progress.
const REPORT_EVERY: u64 = 30_000_000;
/// The system is asked whether it has room each time that this much more is held.
const PROBE_EVERY: u64 = 8 << 20;
/// The most room that it is asked for.
const MOST_HEADROOM: u64 = 256 << 20;
/// An array of more bytes is taken not to fit in the processor's caches.
pub(crate) const CACHED_BYTES: u64 = 4 << 20;

pub(crate) struct Meter<'a> {
    /// What the next report will say.
    pub progress: Progress,
    /// The step at which to look at the limit and report.
    next_check: u64,
    /// Bytes that the checks and the record hold.
    kept: u64,
    /// Bytes that the program holds.
    allocated: u64,
    /// The most that the two are known to have room for.
    room: u64,
    /// Whether it is time to look for an endless loop, and the one that was found.
    look_due: bool,
    endless: Option<Span>,
    /// Simulated nanoseconds, less the steps taken.
    clock_skew: u64,
    limits: Limits,
    report: &'a mut dyn FnMut(Progress),
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: Limits, report: &'a mut dyn FnMut(Progress)) -> Self {
        let progress = Progress { steps: 0, launches: 0, blocks: None, in_loop: None };
        let next_check = REPORT_EVERY.min(limits.steps);
        let (look_due, endless) = (false, None);
        Self {
            progress,
            next_check,
            kept: 0,
            allocated: 0,
            room: PROBE_EVERY.min(limits.machine_memory),
            look_due,
            endless,
            clock_skew: 0,
            limits,
            report,
        }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.progress.steps
    }

    #[inline]
    pub(crate) fn charge(&mut self, steps: u64) -> Result<(), Stop> {
        self.progress.steps += steps;
        if self.progress.steps > self.next_check { self.check() } else { Ok(()) }
    }

    /// Counts steps, and leaves the limit to the next [`Self::charge`].
    pub(crate) fn add(&mut self, steps: u64) {
        self.progress.steps += steps;
    }

    /// How many steps may be taken before [`Self::charge`] has something to do.
    #[inline]
    pub(crate) fn steps_until_check(&self) -> u64 {
        if self.look_due { 0 } else { self.next_check.saturating_sub(self.steps()) }
    }

    /// Charges for a pass over memory.
    pub(crate) fn charge_bytes(&mut self, bytes: u64) -> Result<(), Stop> {
        self.charge(20 + bytes / 4)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.steps() > self.limits.steps {
            return Err(self.endless.map_or(Limit::Steps.into(), Stop::Endless));
        }
        (self.report)(self.progress);
        self.look_due = self.endless.is_none();
        self.next_check = (self.steps() + REPORT_EVERY).min(self.limits.steps);
        Ok(())
    }

    #[inline]
    pub(crate) fn wants_a_look(&self) -> bool {
        self.look_due
    }

    /// Follows a report with the loop that the look found the program in.
    #[cold]
    pub(crate) fn report_loop(&mut self, span: Span) {
        (self.report)(Progress { in_loop: Some(span), ..self.progress });
    }

    /// Takes the result of a look. An endless loop still runs for a while, so that other threads
    /// get their turn and its own faults are found.
    #[cold]
    pub(crate) fn foresee(&mut self, endless: Option<Span>) {
        (self.look_due, self.endless) = (false, endless);
        if endless.is_some() {
            self.limits.steps = self.limits.steps.min(self.steps() + REPORT_EVERY);
        }
    }

    /// Counts memory that the checks or the record have taken.
    pub(crate) fn keep(&mut self, bytes: u64) -> Result<(), Stop> {
        self.kept = self.kept.saturating_add(bytes);
        if self.kept / 2 > self.limits.memory { Err(Limit::Memory.into()) } else { self.fit() }
    }

    /// Takes note of how much memory the program holds.
    pub(crate) fn set_allocated(&mut self, bytes: u64) {
        self.allocated = bytes;
    }

    /// Checks that the machine has room for all that is held.
    #[inline]
    pub(crate) fn fit(&mut self) -> Result<(), Stop> {
        let held = self.kept.saturating_add(self.allocated);
        if held > self.room { self.make_room(held) } else { Ok(()) }
    }

    /// A list that cannot grow aborts the process. So the run stops while there is still room for
    /// the record's lists to double, and for the report.
    #[cold]
    fn make_room(&mut self, held: u64) -> Result<(), Stop> {
        let headroom = 4 * PROBE_EVERY + self.kept.saturating_mul(2).min(MOST_HEADROOM);
        let mut probe = Vec::<u8>::new();
        if held > self.limits.machine_memory || probe.try_reserve_exact(headroom as usize).is_err()
        {
            return Err(Limit::Memory.into());
        }
        std::hint::black_box(probe);
        self.room = held.saturating_add(PROBE_EVERY).min(self.limits.machine_memory);
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: u64) {
        self.kept = self.kept.saturating_sub(bytes);
    }

    /// Simulated nanoseconds. On the host, a step is one.
    pub(crate) fn clock(&self) -> u64 {
        self.steps().wrapping_add(self.clock_skew)
    }

    pub(crate) fn set_clock(&mut self, nanoseconds: u64) {
        self.clock_skew = nanoseconds.wrapping_sub(self.steps());
    }
}
