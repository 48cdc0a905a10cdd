//! `cudaMemcpy` and `cudaMemset`.

use std::ops::Range;

use super::{Answer, Arg, error};
use crate::faults::Occurrence;
use crate::memory::{Id, locate};
use crate::world::{Stop, World};
use crate::{CopyFault, FaultKind, IndexSet, Side, Space, Transfer, TransferKind};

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
}

impl End {
    fn new(world: &World, pointer: u64) -> Self {
        let (id, offset) = locate(pointer, 0);
        Self { id, offset, space: world.memory.live(id).ok().map(|allocation| allocation.space) }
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
}

pub(super) fn memcpy(world: &mut World, args: &[Arg]) -> Answer {
    let (bytes, direction) = (args[2].bits, args[3].bits);
    // The asynchronous form, which also takes a stream, does not wait.
    let sticky = if args.len() > 4 { world.runtime.sticky() } else { world.synchronize() };
    if direction > INFERRED {
        return world.runtime.answer(error::INVALID_DIRECTION);
    }
    if bytes == 0 {
        return world.runtime.answer(sticky);
    }
    let (to, from) = (End::new(world, args[0].bits), End::new(world, args[1].bits));
    let stated = DIRECTIONS.get(direction as usize).copied();
    let kind = match (from.side().or(stated.map(|s| s.0)), to.side().or(stated.map(|s| s.1))) {
        (Some(Side::Host), Some(Side::Host)) => None,
        (Some(Side::Host), _) => Some(TransferKind::ToDevice),
        (_, Some(Side::Host)) => Some(TransferKind::ToHost),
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
    world.runtime.answer(if alive && len.is_none() { error::INVALID_VALUE } else { sticky })
}

/// Reports what is wrong with a copy. Returns how many bytes it moves, or `None` if CUDA refuses.
fn check_copy(
    world: &mut World,
    to: End,
    from: End,
    bytes: u64,
    stated: Option<(Side, Side)>,
) -> Result<Option<usize>, Stop> {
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
    if to.space == Some(Space::Host) && !world.memory[to.id].host_writes {
        let fault = FaultKind::InvalidPointer(crate::PointerFault::ReadOnly);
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
    let (to, byte, bytes) = (End::new(world, args[0].bits), args[1].bits as u8, args[2].bits);
    if bytes == 0 || world.runtime.dead.is_some() {
        return world.runtime.answer(world.runtime.sticky());
    }
    let len = if to.space == Some(Space::Host) {
        let (stated, actual) = ((Side::Device, Side::Device), (Side::Device, Side::Host));
        bad_copy(world, CopyFault::Direction { stated, actual, refused: true }, to.id)?;
        None
    } else {
        check_end(world, to, bytes)?
    };
    let mut transfer = world.transfer(TransferKind::Fill(byte), None, Some(args[0].bits), bytes);
    if let Some(len) = len {
        transfer.written = to.bytes(len);
        world.memory[to.id].contents.fill(to.range(len), byte, true);
        world.memory[to.id].deliveries.write(to.range(len));
        world.meter.charge_bytes(bytes)?;
    }
    world.record_transfer(transfer, IndexSet::default())?;
    world.runtime.answer(if len.is_some() { error::SUCCESS } else { error::INVALID_VALUE })
}

impl World<'_> {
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
        self.meter.charge(self.transfers.deliver(&mut self.memory[id], range))
    }

    /// Starts to follow what the host reads of managed or pinned memory after a launch.
    pub(crate) fn open_view(&mut self, id: Id) -> Result<(), Stop> {
        let size = self.memory[id].size;
        let transfer = self.transfer(TransferKind::HostView, Some(id.pointer()), None, size);
        self.record_transfer(transfer, self.memory[id].contents.defined(0..size as usize))?;
        self.deliver(id, 0..size as usize)
    }
}
