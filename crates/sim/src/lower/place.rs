//! Places: finding, reading and writing them.

use whichthread_lang::ir::{
    BinaryOp, Expr, FunctionKind, LocalId, Node, Place, PlaceKind, Scalar, Space, TypeId, Value,
    tree,
};

use super::facts::{assigns, loaded_local};
use super::fuse::Term;
use super::{Home, Lowering, Scope, ZERO, naming};
use crate::code::{Extended, Op, Reg, Shape};
use crate::{AccessKind, Probe, memory};

/// `base + index * scale + offset`, not yet added up.
#[derive(Clone, Copy)]
pub(super) struct Address {
    base: Reg,
    index: Option<(Reg, i32)>,
    offset: u64,
}

impl From<Reg> for Address {
    fn from(base: Reg) -> Self {
        Self { base, index: None, offset: 0 }
    }
}

impl Address {
    pub(super) fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(LocalId, Reg),
    Memory(Address),
}

impl<'p> Lowering<'p> {
    pub(super) fn storage(&mut self, place: &'p Place) -> Storage {
        let program = self.program;
        let size = program.types.size(place.ty) as i64;
        Storage::Memory(match &place.kind {
            PlaceKind::Local(local) => match self.home(*local) {
                Home::Register { reg, .. } => return Storage::Register(*local, reg),
                Home::Memory(address) => address.into(),
            },
            PlaceKind::Global(global) => {
                if program[*global].space != Space::Host && !self.code.globals.contains(global) {
                    self.code.globals.push(*global);
                }
                // On the host, only the code that initialises the globals reaches the device's own.
                let from_host = !self.mode.device && self.scopes[0].id != program.startup;
                let id = match program[*global].space {
                    Space::Device | Space::Constant if from_host => {
                        memory::stand_in_id(program, *global)
                    }
                    _ => memory::global_id(program, *global),
                };
                self.constant(id.pointer()).into()
            }
            PlaceKind::String(string) => {
                self.constant(memory::string_id(program, *string).pointer()).into()
            }
            PlaceKind::Deref(pointer) => self.value(pointer).into(),
            PlaceKind::Index { pointer, index } => {
                let (base, index) = (self.value(pointer), self.value(index));
                self.indexed(base.into(), index, size)
            }
            PlaceKind::Element { array, index } => {
                let (array, index) = (self.address(array), self.value(index));
                self.indexed(array, index, size)
            }
            PlaceKind::Field(record, field) => {
                self.address(record).plus(program.types.fields(record.ty)[*field].offset)
            }
            PlaceKind::After(effect, place) => {
                self.effect(effect);
                return self.storage(place);
            }
        })
    }

    pub(super) fn address(&mut self, place: &'p Place) -> Address {
        match self.storage(place) {
            Storage::Memory(address) => address,
            Storage::Register(..) => unreachable!("a local whose address is taken is in memory"),
        }
    }

    fn indexed(&mut self, address: Address, index: Reg, size: i64) -> Address {
        if let Some(index) = self.known(index) {
            return address.plus(index.wrapping_mul(size as u64));
        }
        let index = Some(i32::try_from(size).map(|scale| (index, scale)).unwrap_or_else(|_| {
            let size = self.constant(size as u64);
            (self.produce(Op::MulU64, None, index, size, 0), 1)
        }));
        Address { index, ..self.without_index(address) }
    }

    fn without_index(&mut self, address: Address) -> Address {
        let Some((index, scale)) = address.index else { return address };
        let base = self.produce(Op::Offset, None, address.base, index, scale as u32);
        Address { base, index: None, ..address }
    }

    /// The `a`, `b` and `c` of an instruction that takes an address.
    fn operands(&mut self, address: Address) -> (Reg, Reg, u32) {
        match address {
            Address { base, index: Some((index, scale)), offset: 0 } => (base, index, scale as u32),
            _ => (self.without_index(address).base, self.constant(address.offset), 1),
        }
    }

    pub(super) fn pointer(&mut self, address: Address, wish: Option<Reg>) -> Reg {
        match self.operands(address) {
            (base, ZERO, _) => base,
            (base, index, scale) => self.produce(Op::Offset, wish, base, index, scale),
        }
    }

    pub(super) fn pointee_size(&self, pointer: TypeId) -> u64 {
        self.program.types.pointee(pointer).map_or(1, |target| self.program.types.size(target))
    }

    pub(super) fn step_pointer(
        &mut self,
        base: Reg,
        ty: TypeId,
        index: Reg,
        backwards: bool,
        wish: Option<Reg>,
    ) -> Reg {
        let size = self.pointee_size(ty) as i64;
        let address = self.indexed(base.into(), index, if backwards { -size } else { size });
        self.pointer(address, wish)
    }

    pub(super) fn read(&mut self, storage: Storage, place: &'p Place, wish: Option<Reg>) -> Reg {
        self.at(Node::Place(place), |this| match storage {
            Storage::Register(local, reg) => {
                this.check_set(local);
                reg
            }
            Storage::Memory(address) => this.load(address, place.ty, wish),
        })
    }

    fn load(&mut self, address: Address, ty: TypeId, wish: Option<Reg>) -> Reg {
        let shape = self.shape(ty);
        let op = match shape.scalar() {
            Scalar::I8 => Op::LoadI8,
            Scalar::Bool | Scalar::U8 => Op::LoadU8,
            Scalar::I16 => Op::LoadI16,
            Scalar::U16 => Op::LoadU16,
            Scalar::I32 => Op::LoadI32,
            Scalar::U32 | Scalar::F32 => Op::LoadU32,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => Op::Load64,
        };
        let (a, b, c) = self.operands(address);
        let d = wish.unwrap_or_else(|| self.temporary());
        self.emit(op, d, a, b, c).site = self.site(AccessKind::Read, shape);
        d
    }

    pub(super) fn store(&mut self, address: Address, ty: TypeId, value: Reg) {
        let shape = self.shape(ty);
        let op = match shape.scalar().size() {
            1 => Op::Store8,
            2 => Op::Store16,
            4 => Op::Store32,
            _ => Op::Store64,
        };
        let (a, b, c) = self.operands(address);
        self.emit(op, value, a, b, c).site = self.site(AccessKind::Write, shape);
    }

    fn write(&mut self, storage: Storage, place: &'p Place, value: Reg) {
        match storage {
            Storage::Register(local, reg) => {
                self.copy_register(reg, value);
                self.note_set(local);
            }
            Storage::Memory(address) => {
                self.at(Node::Place(place), |this| this.store(address, place.ty, value));
            }
        }
        self.observe_place(value, place);
    }

    /// The register that says whether a local has a value, if that is in doubt here.
    fn doubt(&mut self, local: LocalId) -> Option<Reg> {
        match self.home(local) {
            Home::Register { set, .. } => set.filter(|_| !self.scope().assigned.contains(&local)),
            Home::Memory(_) => None,
        }
    }

    fn check_set(&mut self, local: LocalId) {
        if let Some(set) = self.doubt(local) {
            let local = &self.scope().function[local];
            self.extended(
                Extended::Unset { name: &local.name, declared: local.loc.span },
                set,
                ZERO,
            )
            .op = Op::Unless;
        }
    }

    pub(super) fn note_set(&mut self, local: LocalId) {
        if let Some(set) = self.doubt(local) {
            let one = self.constant(1);
            self.copy_register(set, one);
            self.scope().assigned.push(local);
        }
    }

    /// The register of a place that is simply one.
    fn register_of(&mut self, place: &Place) -> Option<Reg> {
        let PlaceKind::Local(local) = place.kind else { return None };
        match self.home(local) {
            Home::Register { reg, .. } => Some(reg),
            Home::Memory(_) => None,
        }
    }

    /// Keeps a value safe while its place is evaluated, as in `a[i++] = i`.
    fn guarded(&mut self, value: Reg, place: &Place) -> Reg {
        match assigns(Node::Place(place)) {
            true => self.produce(Op::Move, None, value, ZERO, 0),
            false => value,
        }
    }

    pub(super) fn assign(&mut self, place: &'p Place, value: &'p Expr, used: bool) -> Reg {
        if self.shape(place.ty) == Shape::Aggregate {
            return self.assign_aggregate(place, value, used);
        }
        let wish = self.register_of(place);
        let bits = self.wish(value, wish);
        let bits = self.guarded(bits, place);
        let storage = self.storage(place);
        self.write(storage, place, bits);
        if self.mode.device && matches!(storage, Storage::Memory(_)) {
            let constant = self.is_flag_value(value);
            self.code.sites.last_mut().into_iter().for_each(|site| site.constant = constant);
        }
        let (program, function) = (self.program, self.scope().function);
        self.name_new_memory(bits, value, || naming::spell(program, function, place));
        bits
    }

    /// Whether it is a truth value, or is made of constants and the kernel's parameters.
    fn is_flag_value(&mut self, value: &Expr) -> bool {
        let Scope { id, function, .. } = *self.scope();
        let facts = self.facts(id);
        let is_fixed = |local: LocalId| {
            let is_parameter =
                function.kind == FunctionKind::Kernel && local.index() < function.param_count;
            let facts = facts.locals[local.index()];
            (is_parameter || facts.is_literal) && !facts.assigned && !function[local].address_taken
        };
        let stand_in = |part: &Expr| {
            let is_integer = part.ty.scalar().is_some_and(|scalar| !scalar.is_float());
            (is_integer && loaded_local(part).is_some_and(is_fixed)).then_some(Value::Int(1))
        };
        tree::bare(value).ty == Scalar::Bool.id()
            || self.program.evaluate_with(value, &stand_in).is_some()
    }

    pub(super) fn update(
        &mut self,
        place: &'p Place,
        op: BinaryOp,
        value: &'p Expr,
        ty: TypeId,
        yields_old: bool,
    ) -> Reg {
        let operand = match self.may_fuse(op, ty) {
            true => self.term(value),
            false => {
                let bits = self.value(value);
                Term::Plain(self.guarded(bits, place))
            }
        };
        let storage = self.storage(place);
        let mut old = self.read(storage, place, None);
        self.check_range(old, place.ty);
        self.at(Node::Place(place), |this| this.observe(old, place.ty, Probe::Value));
        if yields_old {
            old = self.produce(Op::Move, None, old, ZERO, 0);
        }
        let wish = self.register_of(place);
        let new = match operand {
            Term::Plain(index) if self.shape(ty) == Shape::Pointer => {
                self.step_pointer(old, ty, index, op == BinaryOp::Sub, wish)
            }
            _ => {
                let widened = Term::Plain(self.convert(old, place.ty, ty, None));
                let result = self.sum(op, ty, widened, operand, wish.filter(|_| ty == place.ty));
                self.check_range(result, ty);
                self.convert(result, ty, place.ty, wish)
            }
        };
        self.write(storage, place, new);
        if yields_old { old } else { new }
    }
}
