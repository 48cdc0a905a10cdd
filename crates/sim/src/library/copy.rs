//! `cudaMemcpy` and `cudaMemset`.

use std::ops::Range;

use super::{Answer, Arg, error};
use crate::faults::Occurrence;
use crate::memory::{Id, Source, locate};
use crate::streams::Footprint;
use crate::world::{Stop, World};
use crate::{
    AccessKind, CallFault, CopyFault, FaultKind, IndexSet, OperationKind, PointerFault, Side,
    Space, Transfer, TransferKind,
};

/// For each `cudaMemcpyKind` but the inferred one, where the source and the destination are.
const DIRECTIONS: [(Side, Side); 4] = [
    (Side::Host, Side::Host),
    (Side::Host, Side::Device),
    (Side::Device, Side::Host),
    (Side::Device, Side::Device),
];
const INFERRED: u64 = 4;

/// One end of a copy.
#[derive(Clone, Copy)]
struct End {
    id: Id,
    offset: i64,
    /// `None` if the pointer is to nothing.
    space: Option<Space>,
    /// Whether it is the host's address of a device variable.
    is_stand_in: bool,
}

impl End {
    fn new(world: &World, pointer: u64) -> Self {
        let (id, offset) = locate(pointer, 0);
        let allocation = world.memory.live(id).ok();
        let is_stand_in = allocation.is_some_and(|it| matches!(it.source, Source::StandIn(_)));
        Self { id, offset, space: allocation.map(|it| it.space), is_stand_in }
    }

    fn is_device_only(self) -> bool {
        matches!(self.space, Some(Space::Global | Space::Constant))
    }

    fn side(self) -> Option<Side> {
        let on_host = matches!(self.space?, Space::Host | Space::Pinned);
        Some(if on_host { Side::Host } else { Side::Device })
    }

    /// Whether a copy may call it that. Pinned and managed memory pass for either side.
    fn passes_for(self, side: Side) -> bool {
        self.side() == Some(side) || matches!(self.space, Some(Space::Pinned | Space::Managed))
    }

    fn range(self, len: usize) -> Range<usize> {
        self.offset as usize..self.offset as usize + len
    }

    fn bytes(self, len: usize) -> IndexSet {
        (self.offset..self.offset + len as i64).into()
    }

    fn footprint(self, kind: AccessKind, len: usize) -> (Id, Footprint) {
        (self.id, Footprint::of(kind, self.bytes(len)))
    }
}

pub(super) fn memcpy(world: &mut World, args: &[Arg]) -> Answer {
    let (to, from) = (End::new(world, args[0].bits), End::new(world, args[1].bits));
    let waits = match args.get(4) {
        None => !(to.is_device_only() && from.is_device_only()),
        // Only the CPU can fill pageable memory, or copy within the host.
        Some(_) => {
            to.space == Some(Space::Host) || [to.side(), from.side()] == [Some(Side::Host); 2]
        }
    };
    world.in_stream(OperationKind::Copy, args.get(4), waits, |world| {
        let (code, len) = copy(world, args, to, from)?;
        // A pageable source is staged before the call returns.
        let staged = !waits && from.space == Some(Space::Host);
        let read = (!staged).then(|| from.footprint(AccessKind::Read, len));
        Ok((code, read.into_iter().chain([to.footprint(AccessKind::Write, len)]).collect()))
    })
}

/// Returns the copy's error, and how many bytes it moved.
fn copy(world: &mut World, args: &[Arg], to: End, from: End) -> Result<(i32, usize), Stop> {
    let (bytes, direction) = (args[2].bits, args[3].bits);
    if direction > INFERRED {
        return Ok((world.fail(CallFault::Direction)? as i32, 0));
    }
    if bytes == 0 || world.options.skips(bytes) {
        return Ok((error::SUCCESS, 0));
    }
    let stated = DIRECTIONS.get(direction as usize).copied();
    let kind = match (from.side().or(stated.map(|s| s.0)), to.side().or(stated.map(|s| s.1))) {
        (Some(Side::Host), Some(Side::Host)) => None,
        (Some(Side::Host), _) => Some(TransferKind::ToDevice),
        (_, Some(Side::Host)) => Some(TransferKind::ToHost),
        _ if from.is_device_only() && to.space == Some(Space::Managed) => {
            Some(TransferKind::ToHost)
        }
        _ => Some(TransferKind::OnDevice),
    };
    let alive = world.runtime.dead.is_none();
    let len = if alive { check_copy(world, to, from, bytes, stated)? } else { None };
    if let Some(kind) = kind {
        let mut transfer = world.transfer(kind, Some(args[1].bits), Some(args[0].bits), bytes);
        let mut defined = IndexSet::default();
        if let Some(len @ 1..) = len {
            (transfer.read, transfer.written) = (from.bytes(len), to.bytes(len));
            defined = world.memory[from.id].contents.defined(from.range(len));
        }
        world.record_transfer(transfer, defined)?;
    }
    if let Some(len @ 1..) = len {
        world.memory.copy((to.id, to.offset as usize), (from.id, from.offset as usize), len);
        world.memory[to.id].deliveries.write(to.range(len));
        if kind == Some(TransferKind::ToHost) {
            world.deliver(to.id, to.range(len))?;
        }
        world.meter.charge_bytes(len as u64)?;
    }
    Ok((
        if alive && len.is_none() { error::INVALID_VALUE } else { error::SUCCESS },
        len.unwrap_or(0),
    ))
}

/// Reports what is wrong with a copy. Returns how many bytes it moves, or `None` if CUDA refuses.
fn check_copy(
    world: &mut World,
    to: End,
    from: End,
    bytes: u64,
    stated: Option<(Side, Side)>,
) -> Result<Option<usize>, Stop> {
    for (end, side) in [(to, stated.map(|it| it.1)), (from, stated.map(|it| it.0))] {
        if end.is_stand_in {
            world.host_fault(
                FaultKind::InvalidPointer(PointerFault::DeviceVariable),
                end.id,
                end.offset,
                0,
            )?;
            // Unless it was called device memory, CUDA takes it for the host's and says nothing.
            return Ok((side != Some(Side::Device)).then_some(0));
        }
    }
    let (Some(from_side), Some(to_side)) = (from.side(), to.side()) else {
        return check_end(world, if to.space.is_none() { to } else { from }, bytes).map(|_| None);
    };
    if let Some(stated) = stated
        && !(from.passes_for(stated.0) && to.passes_for(stated.1))
    {
        let refuses = |end: End, side| side == Side::Device && !end.passes_for(side);
        let refused = refuses(from, stated.0) || refuses(to, stated.1);
        let fault = CopyFault::Direction { stated, actual: (from_side, to_side), refused };
        bad_copy(world, fault, if to_side == Side::Device { to.id } else { from.id })?;
        if refused {
            return Ok(None);
        }
    }
    if world.memory[to.id].source == Source::Literal {
        let fault = FaultKind::InvalidPointer(PointerFault::ReadOnly);
        return world.host_fault(fault, to.id, to.offset, 0).map(|()| None);
    }
    let (room, supply) = (check_end(world, to, bytes)?, check_end(world, from, bytes)?);
    Ok(room.zip(supply).map(|(room, supply)| room.min(supply)))
}

/// How many of the bytes one end has, or `None` if CUDA refuses. It cannot know the size of
/// ordinary host memory, so that it overruns.
fn check_end(world: &mut World, end: End, bytes: u64) -> Result<Option<usize>, Stop> {
    let allocation = match world.memory.live(end.id) {
        Ok(allocation) if allocation.holds(end.offset, bytes) => return Ok(Some(bytes as usize)),
        Ok(allocation) => allocation,
        Err(fault) => {
            let fault = FaultKind::InvalidPointer(fault);
            return world.host_fault(fault, end.id, end.offset, 0).map(|()| None);
        }
    };
    let available = allocation.size.saturating_sub(end.offset as u64);
    bad_copy(world, CopyFault::TooLong { bytes, available }, end.id)?;
    Ok((end.space == Some(Space::Host)).then_some(available as usize))
}

fn bad_copy(world: &mut World, fault: CopyFault, id: Id) -> Result<(), Stop> {
    let occurrence = Occurrence::new(FaultKind::BadCopy(fault), world.here.span);
    let buffer = Some(world.memory.buffer(id));
    world.report(Occurrence { buffer, ..occurrence })
}

pub(super) fn memset(world: &mut World, args: &[Arg]) -> Answer {
    let to = End::new(world, args[0].bits);
    let waits = args.get(3).is_none() && matches!(to.space, Some(Space::Pinned | Space::Managed));
    world.in_stream(OperationKind::Fill, args.get(3), waits, |world| {
        let (code, len) = fill(world, args, to)?;
        Ok((code, vec![to.footprint(AccessKind::Write, len)]))
    })
}

/// Returns the fill's error, and how many bytes it set.
fn fill(world: &mut World, args: &[Arg], to: End) -> Result<(i32, usize), Stop> {
    let (byte, bytes) = (args[1].bits as u8, args[2].bits);
    if bytes == 0 || world.options.skips(bytes) || world.runtime.dead.is_some() {
        return Ok((error::SUCCESS, 0));
    }
    let len = if to.is_stand_in {
        world.host_fault(
            FaultKind::InvalidPointer(PointerFault::DeviceVariable),
            to.id,
            to.offset,
            0,
        )?;
        None
    } else if to.space == Some(Space::Host) {
        let (stated, actual) = ((Side::Device, Side::Device), (Side::Device, Side::Host));
        bad_copy(world, CopyFault::Direction { stated, actual, refused: true }, to.id)?;
        None
    } else {
        check_end(world, to, bytes)?
    };
    let mut transfer =
        world.transfer(TransferKind::Fill(args[1].bits as i32), None, Some(args[0].bits), bytes);
    if let Some(len) = len {
        transfer.written = to.bytes(len);
        world.memory[to.id].contents.fill(to.range(len), byte, true);
        world.memory[to.id].deliveries.write(to.range(len));
        world.meter.charge_bytes(bytes)?;
    }
    world.record_transfer(transfer, IndexSet::default())?;
    Ok(len.map_or((error::INVALID_VALUE, 0), |len| (error::SUCCESS, len)))
}

impl World<'_> {
    /// Does some `work` in the order of a stream, or of the default one. It gives its error, and
    /// what it touched.
    fn in_stream(
        &mut self,
        kind: OperationKind,
        stream: Option<&Arg>,
        host_waits: bool,
        work: impl FnOnce(&mut Self) -> Result<(i32, Vec<(Id, Footprint)>), Stop>,
    ) -> Answer {
        self.with_stream(stream.map_or(0, |handle| handle.bits), |world, stream| {
            let (code, touched) = work(world)?;
            let queued = world.enqueue(kind, stream, 0);
            for (id, footprint) in touched {
                world.leave_in_flight(&queued, id, footprint)?;
            }
            if host_waits {
                world.wait_for(&queued.end)?;
            }
            if code == error::SUCCESS { world.runtime.done() } else { world.runtime.answer(code) }
        })
    }

    /// A transfer, made here and now, that has moved nothing yet.
    fn transfer(
        &mut self,
        kind: TransferKind,
        from: Option<u64>,
        to: Option<u64>,
        bytes: u64,
    ) -> Transfer {
        let [from, to] = [from, to].map(|pointer| self.memory.place(pointer?));
        let (span, launches_before) = (self.here.span, self.launches.len());
        let [read, written, undefined, looked_at] = Default::default();
        Transfer {
            kind,
            span,
            launches_before,
            from,
            to,
            bytes,
            read,
            written,
            undefined,
            looked_at,
        }
    }

    fn record_transfer(&mut self, transfer: Transfer, defined: IndexSet) -> Result<(), Stop> {
        self.meter.keep(self.transfers.push(transfer, defined))?;
        self.meter.charge(5000)
    }

    fn deliver(&mut self, id: Id, range: Range<usize>) -> Result<(), Stop> {
        self.meter.charge(self.transfers.deliver(&mut self.memory[id], range)?)
    }

    /// Starts to follow what the host reads of managed or pinned memory after a launch.
    pub(crate) fn open_view(&mut self, id: Id) -> Result<(), Stop> {
        let size = self.memory[id].size;
        let transfer = self.transfer(TransferKind::HostView, Some(id.pointer()), None, size);
        self.record_transfer(transfer, self.memory[id].contents.defined(0..size as usize))?;
        self.deliver(id, 0..size as usize)
    }
}
