//! All memory, of the host and the device.
//!
//! A pointer is an allocation's number, in its top 24 bits, plus a signed offset. So it remembers
//! what it was derived from however far it strays, and an overrun never lands in a neighbour.

mod bits;
mod contents;
mod deliveries;
mod device_copy;
mod label;
mod slots;

use std::collections::{BTreeSet, VecDeque};

use bits::Bits;
pub(crate) use contents::{Contents, widen};
pub(crate) use deliveries::{Arrival, Deliveries, Holding};
pub(crate) use label::{Label, element_of};
pub(crate) use slots::Slots;
use whichthread_lang::Span;
use whichthread_lang::ir::{self, GlobalId, Program, Scalar, StringId};

use crate::code::{Shape, float32};
use crate::world::Stop;
use crate::{Buffer, BufferId, Limit, Place, PointerFault, Space, Value};

const OFFSET_BITS: u32 = 40;
/// Each allocation counts this much more than its size against the limit.
const OVERHEAD: u64 = 256;
/// A freed allocation's number is not reused until this many more have been freed.
const QUARANTINE: usize = 4096;

/// Zeros that cost no memory until they are touched. If the system refuses them, that is a limit.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Stop> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| Limit::Memory.into())
}

/// An allocation's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    const NULL: Self = Self(0);
    /// What every `extern __shared__` array is.
    pub(crate) const DYNAMIC_SHARED: Self = Self(1);

    pub(crate) fn pointer(self) -> u64 {
        u64::from(self.0) << OFFSET_BITS
    }

    pub(crate) fn is_global(self, program: &Program) -> bool {
        (2..string_id(program, StringId(0)).0).contains(&self.0)
    }
}

/// The allocation that `base` was derived from, and the offset in it of `base + bytes`.
#[inline]
pub(crate) fn locate(base: u64, bytes: u64) -> (Id, i64) {
    let id = Id((base.wrapping_add(1 << (OFFSET_BITS - 1)) >> OFFSET_BITS) as u32);
    (id, base.wrapping_sub(id.pointer()).wrapping_add(bytes) as i64)
}

pub(crate) fn global_id(program: &Program, global: GlobalId) -> Id {
    match program[global].space {
        ir::Space::DynamicShared => Id::DYNAMIC_SHARED,
        _ => Id(2 + global.0),
    }
}

pub(crate) fn string_id(program: &Program, string: StringId) -> Id {
    Id(2 + program.globals.len() as u32 + string.0)
}

/// What host code gets when it takes the address of a `__device__` or `__constant__` variable.
pub(crate) fn stand_in_id(program: &Program, global: GlobalId) -> Id {
    string_id(program, StringId(program.strings.len() as u32 + global.0))
}

/// The inverse of [`string_id`]. Any other allocation gives a number that no string has.
pub(crate) fn string_number(program: &Program, id: Id) -> u32 {
    id.0.wrapping_sub(string_id(program, StringId(0)).0)
}

/// How an allocation came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Variable,
    Heap,
    /// A string literal or a kernel's argument: anyone may read it and nobody may write it.
    Literal,
    /// `nvcc` gives the host a copy of each device variable, which the device never sees. Here it
    /// holds nothing, and the record names the variable itself.
    StandIn(Id),
}

#[derive(Debug)]
pub(crate) struct Allocation {
    /// For a local on the device, each lane's copy in turn.
    pub contents: Contents,
    pub size: u64,
    /// Bytes from one lane's copy to the next; zero if there is only one.
    pub stride: usize,
    pub space: Space,
    pub source: Source,
    /// Once it is freed, what using it is.
    pub freed: Option<PointerFault>,
    /// Whether it is ordinary host memory that `cudaHostRegister` has pinned.
    pub registered: bool,
    pub label: Label,
    /// Whether the host may read it, or write it, with no more than a bounds check.
    pub host_reads: bool,
    pub host_writes: bool,
    pub deliveries: Deliveries,
    /// Its position among the buffers that the running launch uses.
    pub usage: Option<usize>,
    buffer: Option<BufferId>,
}

impl Allocation {
    pub(crate) fn on_host(&self) -> bool {
        matches!(self.space, Space::Host | Space::Pinned | Space::Managed)
    }

    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.space, Space::Shared | Space::DynamicShared)
    }

    /// Sends the host's reads, or its writes, through the checks for work in flight.
    pub(crate) fn guard(&mut self, reads: bool, writes: bool) {
        self.host_reads = self.on_host() && !reads;
        self.host_writes = self.on_host() && !writes && self.source != Source::Literal;
    }

    /// Whether the `size` bytes from `offset` are all inside it.
    #[inline]
    pub(crate) fn holds(&self, offset: i64, size: u64) -> bool {
        offset as u64 <= self.size && size <= self.size - offset as u64
    }

    /// How many bytes outside it an access reaches.
    pub(crate) fn overrun(&self, offset: i64, size: u64) -> u64 {
        match u64::try_from(offset) {
            Ok(offset) => offset.saturating_add(size).saturating_sub(self.size),
            Err(_) => offset.unsigned_abs(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Memory {
    allocations: Vec<Allocation>,
    freed: VecDeque<Id>,
    /// The heap allocation made last.
    newest: Id,
    used: u64,
    limit: u64,
    /// The allocations that the record mentions.
    pub buffers: Vec<Buffer>,
}

impl std::ops::Index<Id> for Memory {
    type Output = Allocation;

    fn index(&self, id: Id) -> &Allocation {
        &self.allocations[id.0 as usize]
    }
}

impl std::ops::IndexMut<Id> for Memory {
    fn index_mut(&mut self, id: Id) -> &mut Allocation {
        &mut self.allocations[id.0 as usize]
    }
}

impl Memory {
    pub(crate) fn new(limit: u64) -> Self {
        let (allocations, freed, buffers) = Default::default();
        Self { allocations, freed, newest: Id::NULL, used: 0, limit, buffers }
    }

    /// Makes the allocations whose numbers are fixed: see [`global_id`], [`string_id`] and
    /// [`stand_in_id`].
    /// Fails with the declaration that did not fit.
    pub(crate) fn load(&mut self, program: &Program) -> Result<(), (Stop, Span)> {
        let mut add = |size, space, source, label: Label| {
            let span = label.span;
            self.allocate(size, 1, space, source, label).map_err(|stop| (stop, span))
        };
        let anonymous = || Label::unnamed(Span::default());
        add(0, Space::Host, Source::Literal, anonymous())?;
        add(0, Space::DynamicShared, Source::Variable, anonymous())?;
        let mut globals = Vec::new();
        for global in &program.globals {
            let space = match global.space {
                ir::Space::Host => Space::Host,
                ir::Space::Device => Space::Global,
                ir::Space::Constant => Space::Constant,
                ir::Space::Managed => Space::Managed,
                ir::Space::Shared | ir::Space::DynamicShared => Space::Shared,
            };
            let label = Label::variable(&program.types, global.ty, &global.name, global.loc.span);
            globals.push(add(program.types.size(global.ty), space, Source::Variable, label)?);
        }
        globals.iter().for_each(|&id| self[id].contents.define_all(true));
        for string in &program.strings {
            self.literal(string).map_err(|stop| (stop, Span::default()))?;
        }
        for id in globals {
            let label = self[id].label.clone();
            let made = self.allocate(0, 1, Space::Host, Source::StandIn(id), label);
            made.map_err(|stop| (stop, self[id].label.span))?;
        }
        Ok(())
    }

    /// New memory, which reads as zeros but counts as never written.
    pub(crate) fn allocate(
        &mut self,
        size: u64,
        lanes: usize,
        space: Space,
        source: Source,
        label: Label,
    ) -> Result<Id, Stop> {
        let stride = if lanes > 1 { size.min(1 << OFFSET_BITS).next_multiple_of(8) } else { 0 };
        let contents = self.reserve(size.max(stride * lanes as u64))?;
        let mut allocation = Allocation {
            contents,
            size,
            stride: stride as usize,
            space,
            source,
            freed: None,
            registered: false,
            label,
            host_reads: false,
            host_writes: false,
            deliveries: Deliveries::default(),
            usage: None,
            buffer: None,
        };
        allocation.guard(false, false);
        let id = self.install(allocation)?;
        if source == Source::Heap {
            self.newest = id;
        }
        Ok(id)
    }

    fn reserve(&mut self, bytes: u64) -> Result<Contents, Stop> {
        let used = self.used.saturating_add(bytes).saturating_add(OVERHEAD);
        let fits = used <= self.limit && bytes < 1 << (OFFSET_BITS - 2);
        let contents = Contents::new(bytes.try_into().ok().filter(|_| fits).ok_or(Limit::Memory)?)?;
        self.used = used;
        Ok(contents)
    }

    fn install(&mut self, allocation: Allocation) -> Result<Id, Stop> {
        if self.freed.len() > QUARANTINE
            && let Some(id) = self.freed.pop_front()
        {
            self[id] = allocation;
            return Ok(id);
        }
        let is_full = self.allocations.len() >= 1 << (63 - OFFSET_BITS);
        if is_full || self.allocations.try_reserve(1).is_err() {
            return Err(Limit::Memory.into());
        }
        self.allocations.push(allocation);
        Ok(Id(self.allocations.len() as u32 - 1))
    }

    pub(crate) fn literal(&mut self, bytes: &[u8]) -> Result<Id, Stop> {
        let label = Label::unnamed(Span::default());
        let id = self.allocate(bytes.len() as u64, 1, Space::Host, Source::Literal, label)?;
        self[id].contents.write(0, bytes);
        Ok(id)
    }

    /// Gives the dynamic shared memory a launch's size and name.
    pub(crate) fn size_dynamic_shared(&mut self, size: u64, label: Label) {
        let shared = &mut self[Id::DYNAMIC_SHARED];
        if (shared.size, shared.label.span) != (size, label.span) {
            shared.contents = Contents::new(size as usize).expect("shared memory is small");
            (shared.size, shared.label, shared.buffer) = (size, label, None);
        }
    }

    /// `by` is the call that did it, if the program did.
    pub(crate) fn free(&mut self, id: Id, by: Option<Span>) {
        let allocation = &mut self[id];
        let contents = std::mem::take(&mut allocation.contents);
        (allocation.freed, allocation.label.freed) = (Some(PointerFault::Freed), by);
        self.used -= contents.bytes.len() as u64 + OVERHEAD;
        self.freed.push_back(id);
        self.refresh(id);
    }

    /// The bytes that count against the limit.
    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut Allocation> {
        self.allocations.get_mut(id.0 as usize)
    }

    /// The allocation, if there ever was one with this number.
    pub(crate) fn get(&self, id: Id) -> Option<&Allocation> {
        self.allocations.get(id.0 as usize).filter(|_| id != Id::NULL)
    }

    /// The allocation, if it is still there.
    pub(crate) fn live(&self, id: Id) -> Result<&Allocation, PointerFault> {
        match self.get(id) {
            None if id == Id::NULL => Err(PointerFault::Null),
            None => Err(PointerFault::Wild),
            Some(allocation) => allocation.freed.map_or(Ok(allocation), Err),
        }
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = Id> + use<> {
        (0..self.allocations.len() as u32).map(Id)
    }

    /// What those of these buffers that are still there hold.
    pub(crate) fn contents_of(&self, ids: &BTreeSet<BufferId>) -> impl Iterator<Item = &Contents> {
        let wanted = |it: &&Allocation| it.buffer.is_some_and(|id| ids.contains(&id));
        self.allocations.iter().filter(wanted).map(|it| &it.contents)
    }

    pub(crate) fn all_mut(&mut self) -> impl Iterator<Item = &mut Allocation> {
        self.allocations.iter_mut()
    }

    /// Copies bytes, and whether each was ever written. Both ranges must be in bounds.
    pub(crate) fn copy(&mut self, to: (Id, usize), from: (Id, usize), len: usize) {
        let range = from.1..from.1 + len;
        match self.allocations.get_disjoint_mut([to.0.0 as usize, from.0.0 as usize]) {
            Ok([target, source]) => target.contents.copy_from(to.1, &source.contents, range),
            Err(_) => self[to.0].contents.copy_within(to.1, range),
        }
    }

    /// Where a pointer points, in the record's terms.
    pub(crate) fn place(&mut self, pointer: u64) -> Option<Place> {
        let (id, offset) = locate(pointer, 0);
        self.get(id)?;
        Some(Place { buffer: self.buffer(id), offset })
    }

    /// A register's contents, in the record's terms.
    pub(crate) fn value(&mut self, bits: u64, shape: Shape) -> Value {
        match shape {
            Shape::Number(Scalar::Bool) => Value::Bool(bits != 0),
            Shape::Number(Scalar::F32) => Value::Float(float32(bits)),
            Shape::Number(Scalar::F64) => Value::Double(f64::from_bits(bits)),
            Shape::Number(scalar) if scalar.is_signed() => Value::Int(bits as i64),
            Shape::Number(_) => Value::Uint(bits),
            Shape::Pointer => Value::Pointer(self.place(bits)),
            Shape::Aggregate | Shape::Void => Value::Aggregate,
        }
    }
}
