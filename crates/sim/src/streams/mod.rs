//! Work that runs beside the host.
//!
//! A launch or a copy is carried out as soon as it is queued, but stays *in flight* until the host
//! waits for it. Whatever then touches the same bytes, with no order between the two, is a race.

mod clock;
mod in_flight;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

pub(crate) use clock::{Clocks, DEFAULT_STREAM, Milestone};
use in_flight::{Conflict, InFlight};
pub(crate) use in_flight::{Footprint, Queued};

use crate::faults::Occurrence;
use crate::memory::{Id, Source};
use crate::world::{Stop, World};
use crate::{AccessKind, FaultKind, Operation, OperationKind};

#[derive(Debug, Default)]
pub(crate) struct Streams {
    pub clocks: Clocks,
    in_flight: BTreeMap<Id, InFlight>,
    callback: Option<Callback>,
}

/// A host function that is running as work of a stream.
#[derive(Debug)]
struct Callback {
    queued: Rc<Queued>,
    /// The allocation that it was handed.
    data: Id,
    touched: BTreeMap<Id, Footprint>,
}

impl Streams {
    pub(crate) fn in_callback(&self) -> bool {
        self.callback.is_some()
    }

    /// Stops following an allocation that is going away.
    pub(crate) fn forget(&mut self, id: Id) {
        self.in_flight.remove(&id);
        self.callback.iter_mut().for_each(|callback| _ = callback.touched.remove(&id));
    }
}

impl World<'_> {
    /// Queues the call being executed, which takes `duration` simulated nanoseconds.
    pub(crate) fn enqueue(
        &mut self,
        kind: OperationKind,
        stream: u32,
        duration: u64,
    ) -> Rc<Queued> {
        let due = self.meter.clock().saturating_add(duration);
        let end = self.streams.clocks.enqueue(stream, &Milestone::default(), due);
        Rc::new(Queued { operation: Operation { kind, span: self.here.span, stream }, end })
    }

    /// Checks what an operation does to an allocation against the work in flight, and adds it.
    pub(crate) fn leave_in_flight(
        &mut self,
        queued: &Rc<Queued>,
        id: Id,
        footprint: Footprint,
    ) -> Result<(), Stop> {
        if footprint.runs() == 0 || self.memory.live(id).is_err() {
            return Ok(());
        }
        let in_flight = self.streams.in_flight.entry(id).or_default();
        let (mut conflicts, steps) = in_flight.conflicts(&footprint, &queued.end);
        self.meter.charge(steps + queued.end.steps() + 20 * footprint.runs())?;
        in_flight.add(queued.clone(), footprint);
        self.memory[id].guard(in_flight.writes(), true);
        // The driver calls one host function at a time.
        let is_callback = |it: &Queued| it.operation.kind == OperationKind::Callback;
        conflicts.retain(|conflict| !(is_callback(queued) && is_callback(&conflict.pending)));
        conflicts
            .into_iter()
            .try_for_each(|it| self.report_conflict(id, Some(queued.operation), it))
    }

    /// Checks an access of the host's against the work in flight.
    pub(crate) fn check_in_flight(
        &mut self,
        id: Id,
        bytes: Range<i64>,
        kind: AccessKind,
    ) -> Result<(), Stop> {
        if let Some(callback) = &mut self.streams.callback {
            // Its locals are its own, though later calls use the same allocations.
            let allocation = &self.memory[id];
            let is_global = id.is_global(self.program) && !allocation.label.span.is_library();
            if is_global || allocation.source == Source::Heap || id == callback.data {
                callback.touched.entry(id).or_default().0[kind as usize].insert(bytes);
            }
            return Ok(());
        }
        let conflicts = self.conflicts_with_host(id, bytes, kind)?;
        conflicts.into_iter().try_for_each(|conflict| self.report_conflict(id, None, conflict))
    }

    /// The host spins on these bytes until queued work writes them, which is a way to wait for it.
    pub(crate) fn await_flag(&mut self, id: Id, bytes: Range<i64>) -> Result<(), Stop> {
        let writers = self.conflicts_with_host(id, bytes, AccessKind::Read)?;
        writers.iter().try_for_each(|writer| self.wait_for(&writer.pending.end))
    }

    fn conflicts_with_host(
        &mut self,
        id: Id,
        bytes: Range<i64>,
        kind: AccessKind,
    ) -> Result<Vec<Conflict>, Stop> {
        let Some(in_flight) = self.streams.in_flight.get(&id) else { return Ok(Vec::new()) };
        let access = Footprint::of(kind, bytes.into());
        let (conflicts, steps) = in_flight.conflicts(&access, &Milestone::default());
        self.meter.charge(40 + steps).map(|()| conflicts)
    }

    fn report_conflict(
        &mut self,
        id: Id,
        by: Option<Operation>,
        conflict: Conflict,
    ) -> Result<(), Stop> {
        let Conflict { pending, access, pending_access, bytes } = conflict;
        let kind =
            FaultKind::Unsynchronized { access, by, pending: pending.operation, pending_access };
        let buffer = self.memory.buffer(id);
        let indices = bytes.coarsened(self.memory[id].label.element().size);
        let occurrence = Occurrence::new(kind, by.map_or(self.here.span, |by| by.span));
        self.report(Occurrence {
            buffer: Some(buffer),
            index: indices.first(),
            indices: indices.runs().to_vec(),
            ..occurrence
        })
    }

    /// The host waits for some of the device's work, and so gets its output and learns of its death.
    pub(crate) fn wait_for(&mut self, milestone: &Milestone) -> Result<(), Stop> {
        self.console.deliver();
        self.runtime.notice();
        let Streams { clocks, in_flight, .. } = &mut self.streams;
        clocks.reach(milestone);
        let mut steps = milestone.steps();
        in_flight.retain(|&id, work| {
            steps += work.retire(clocks);
            self.memory[id].guard(work.writes(), !work.is_empty());
            !work.is_empty()
        });
        self.meter.charge(steps)
    }

    /// Waits for every stream.
    pub(crate) fn synchronize(&mut self) -> Result<(), Stop> {
        self.wait_for(&self.streams.clocks.end_of_all())?;
        self.meter.charge(self.streams.clocks.stream_count())
    }

    /// From here to [`Self::end_callback`], what the host touches is touched by a stream.
    pub(crate) fn begin_callback(&mut self, stream: u32, data: Id) -> Result<(), Stop> {
        let queued = self.enqueue(OperationKind::Callback, stream, 0);
        self.streams.callback = Some(Callback { queued, data, touched: BTreeMap::new() });
        self.memory.all_mut().for_each(|allocation| allocation.guard(true, true));
        self.meter.charge(4 * self.memory.ids().len() as u64)
    }

    pub(crate) fn end_callback(&mut self) -> Result<(), Stop> {
        self.memory.all_mut().for_each(|allocation| allocation.guard(false, false));
        for (&id, work) in &self.streams.in_flight {
            self.memory[id].guard(work.writes(), true);
        }
        let Some(Callback { queued, touched, .. }) = self.streams.callback.take() else {
            return Ok(());
        };
        touched.into_iter().try_for_each(|(id, touched)| self.leave_in_flight(&queued, id, touched))
    }
}
