//! C++ types, which say more than the IR's, and the IR type of each.

use rustc_hash::FxHashMap;

use super::Checker;
use super::classes::ClassId;
use super::enums::EnumId;
use crate::arithmetic::Arith;
use crate::ir::{self, LocalId, Scalar, TypeId};

/// The largest object, in bytes.
pub(super) const MAX_SIZE: u64 = 1 << 48;

/// An array's `const` is held here, never on its element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ty {
    id: u32,
    pub is_const: bool,
}

impl Ty {
    pub(super) const VOID: Ty = Ty { id: Arith::ALL.len() as u32, is_const: false };
    pub(super) const NULLPTR: Ty = Ty { id: Self::VOID.id + 1, is_const: false };
    /// Stands in for the type of a braced list or of a set of overloads.
    pub(super) const UNTYPED: Ty = Ty { id: Self::VOID.id + 2, is_const: false };
    pub(super) const BOOL: Ty = Ty::arith(Arith::Bool);
    pub(super) const INT: Ty = Ty::arith(Arith::Int);
    pub(super) const SIZE: Ty = Ty::arith(Arith::ULong);

    pub(super) const fn arith(arith: Arith) -> Ty {
        Ty { id: arith as u32, is_const: false }
    }

    pub(super) fn plain(self) -> Ty {
        Ty { is_const: false, ..self }
    }

    pub(super) fn const_if(self, is_const: bool) -> Ty {
        Ty { is_const: self.is_const || is_const, ..self }
    }

    /// Whether they differ in no more than `const`.
    pub(super) fn is(self, other: Ty) -> bool {
        self.id == other.id
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind<'a> {
    Arith(Arith),
    Void,
    Nullptr,
    Untyped,
    Enum(EnumId),
    Class(ClassId),
    Pointer(Ty),
    Reference { target: Ty, is_rvalue: bool },
    Array(Ty, Length),
    Function(Ty, &'a [Ty]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Length {
    Fixed(u64),
    Unknown,
    /// Held in this local. In the IR, such an array has the type of its first element.
    Variable(LocalId),
}

struct Entry<'a> {
    kind: Kind<'a>,
    lowered: TypeId,
    depth: usize,
}

pub(super) struct Types<'a> {
    entries: Vec<Entry<'a>>,
    ids: FxHashMap<Kind<'a>, u32>,
    pub lowered: ir::Types,
    /// Pointers, which have no length, and arrays.
    derived: FxHashMap<(TypeId, Option<u64>), TypeId>,
}

impl Default for Types<'_> {
    fn default() -> Self {
        let (entries, ids, lowered, derived) = Default::default();
        let mut types = Types { entries, ids, lowered, derived };
        for (arith, scalar, _) in Arith::ALL {
            types.add(Kind::Arith(arith), scalar.id(), 0);
        }
        let void_pointer = types.lowered_pointer(TypeId::VOID);
        types.add(Kind::Void, TypeId::VOID, 0);
        types.add(Kind::Nullptr, void_pointer, 0);
        types.add(Kind::Untyped, TypeId::VOID, 0);
        types
    }
}

impl<'a> Types<'a> {
    pub(super) fn add(&mut self, kind: Kind<'a>, lowered: TypeId, depth: usize) -> Ty {
        let id = *self.ids.entry(kind).or_insert(self.entries.len() as u32);
        if id as usize == self.entries.len() {
            self.entries.push(Entry { kind, lowered, depth });
        }
        Ty { id, is_const: false }
    }

    pub(super) fn add_lowered(&mut self, ty: ir::Type) -> TypeId {
        self.lowered.0.push(ty);
        TypeId(self.lowered.0.len() as u32 - 1)
    }

    fn derive(&mut self, from: TypeId, length: Option<u64>) -> TypeId {
        if let Some(&known) = self.derived.get(&(from, length)) {
            return known;
        }
        let array = |length| ir::Type::Array { element: from, length };
        let id = self.add_lowered(length.map_or(ir::Type::Pointer(from), array));
        self.derived.insert((from, length), id);
        id
    }

    pub(super) fn lowered_pointer(&mut self, target: TypeId) -> TypeId {
        self.derive(target, None)
    }

    pub(super) fn kind(&self, ty: Ty) -> Kind<'a> {
        self.entries[ty.id as usize].kind
    }

    pub(super) fn lower(&self, ty: Ty) -> TypeId {
        self.entries[ty.id as usize].lowered
    }

    /// How many types lie inside one another here.
    pub(super) fn depth(&self, ty: Ty) -> usize {
        self.entries[ty.id as usize].depth
    }

    pub(super) fn set_depth(&mut self, ty: Ty, depth: usize) {
        self.entries[ty.id as usize].depth = depth;
    }

    pub(super) fn pointer(&mut self, target: Ty) -> Ty {
        self.indirect(Kind::Pointer(target), target)
    }

    /// References to references collapse.
    pub(super) fn reference(&mut self, target: Ty, is_rvalue: bool) -> Ty {
        match self.kind(target) {
            Kind::Reference { target, is_rvalue: both } => {
                self.reference(target, is_rvalue && both)
            }
            _ => self.indirect(Kind::Reference { target, is_rvalue }, target),
        }
    }

    fn indirect(&mut self, kind: Kind<'a>, target: Ty) -> Ty {
        let lowered = match self.kind(target) {
            Kind::Function(..) => Scalar::U64.id(),
            _ => self.lowered_pointer(self.lower(target)),
        };
        self.add(kind, lowered, self.depth(target) + 1)
    }

    pub(super) fn array(&mut self, element: Ty, length: Length) -> Ty {
        let lowered = match length {
            Length::Fixed(length) => self.derive(self.lower(element), Some(length)),
            Length::Unknown => self.derive(self.lower(element), Some(0)),
            Length::Variable(_) => self.lower(element),
        };
        let depth = self.depth(element) + 1;
        self.add(Kind::Array(element.plain(), length), lowered, depth).const_if(element.is_const)
    }

    pub(super) fn function(&mut self, result: Ty, params: &'a [Ty]) -> Ty {
        let depth = params.iter().fold(self.depth(result), |most, &ty| most.max(self.depth(ty)));
        self.add(Kind::Function(result, params), Scalar::U64.id(), depth + 1)
    }

    /// The type of a value: arrays and functions become pointers, and `const` goes.
    pub(super) fn decayed(&mut self, ty: Ty) -> Ty {
        match (self.element(ty), self.kind(ty)) {
            (Some(element), _) => self.pointer(element),
            (_, Kind::Function(..)) => self.pointer(ty),
            _ => ty.plain(),
        }
    }

    pub(super) fn element(&self, ty: Ty) -> Option<Ty> {
        match self.kind(ty) {
            Kind::Array(element, _) => Some(element.const_if(ty.is_const)),
            _ => None,
        }
    }

    /// What an array of any number of dimensions holds; any other type itself.
    pub(super) fn innermost(&self, ty: Ty) -> Ty {
        self.element(ty).map_or(ty, |element| self.innermost(element))
    }

    pub(super) fn pointee(&self, ty: Ty) -> Option<Ty> {
        match self.kind(ty) {
            Kind::Pointer(target) => Some(target),
            _ => None,
        }
    }

    pub(super) fn referent(&self, ty: Ty) -> Option<Ty> {
        match self.kind(ty) {
            Kind::Reference { target, .. } => Some(target),
            _ => None,
        }
    }

    pub(super) fn class(&self, ty: Ty) -> Option<ClassId> {
        match self.kind(ty) {
            Kind::Class(class) => Some(class),
            _ => None,
        }
    }

    pub(super) fn is_variable_length(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), Kind::Array(_, Length::Variable(_)))
    }

    /// Whether it is, or leads to, an array whose length only one function knows.
    pub(super) fn is_variably_modified(&self, ty: Ty) -> bool {
        let inner = self.pointee(ty).or(self.referent(ty)).or(self.element(ty));
        self.is_variable_length(ty) || inner.is_some_and(|inner| self.is_variably_modified(inner))
    }

    pub(super) fn size(&self, ty: Ty) -> u64 {
        self.lowered.size(self.lower(ty))
    }
}

impl Checker<'_> {
    /// The arithmetic type that it is or, as a plain enum, converts to.
    pub(super) fn as_arith(&self, ty: Ty) -> Option<Arith> {
        match self.types.kind(ty) {
            Kind::Arith(arith) => Some(arith),
            Kind::Enum(id) if !self.enums[id.0].is_scoped => Some(self.enums[id.0].underlying),
            _ => None,
        }
    }

    /// The type as a message shows it.
    pub(super) fn show(&self, ty: Ty) -> String {
        let constant = if ty.is_const { "const " } else { "" };
        match self.types.kind(ty) {
            Kind::Arith(arith) => format!("{constant}{}", arith.name()),
            Kind::Void => format!("{constant}void"),
            Kind::Nullptr => "nullptr".to_owned(),
            Kind::Untyped => "{…}".to_owned(),
            Kind::Enum(id) => format!("{constant}{}", self.enums[id.0].name),
            Kind::Class(id) => format!("{constant}{}", self.show_class(id)),
            Kind::Pointer(target) if self.types.element(target).is_some() => {
                self.show(target).replacen('[', " (*)[", 1)
            }
            Kind::Pointer(target) => self.show(target) + "*",
            Kind::Reference { target, is_rvalue } => {
                self.show(target) + if is_rvalue { "&&" } else { "&" }
            }
            Kind::Array(element, length) => {
                let mut shown = self.show(element.const_if(ty.is_const));
                let length =
                    if let Length::Fixed(n) = length { format!("[{n}]") } else { "[]".into() };
                shown.insert_str(shown.find('[').unwrap_or(shown.len()), &length);
                shown
            }
            Kind::Function(..) => "function".to_owned(),
        }
    }

    pub(super) fn show_list(&self, types: &mut dyn Iterator<Item = Ty>) -> String {
        types.map(|ty| self.show(ty)).collect::<Vec<_>>().join(", ")
    }
}
