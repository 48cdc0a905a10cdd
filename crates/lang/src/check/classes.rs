//! Structs and classes: their members and layout.

use super::Checker;
use super::constructors::inherited_from;
use super::functions::{Callee, FuncId, Implicit};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::templates::{Argument, TemplateId};
use super::types::{Kind, Length, MAX_SIZE, Ty};
use crate::arithmetic::Arith;
use crate::fault::{Result, error, unsupported};
use crate::ir::{self};
use crate::syntax::ast::{self, Decl, Init, Name, Record, Variable};

/// The names under which a class's special members are declared.
pub(super) const CONSTRUCTOR: &str = "(constructor)";
pub(super) const DESTRUCTOR: &str = "(destructor)";
pub(super) const CONVERSION: &str = "(conversion)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClassId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldRole {
    Member,
    /// A base class, or a struct or union with no name.
    Base,
    /// Says which class the object is, for virtual functions.
    Tag,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub name: Name<'a>,
    pub role: FieldRole,
    pub ty: Ty,
    pub init: Init<'a>,
    pub align: u64,
    pub is_mutable: bool,
    pub is_private: bool,
}

impl<'a> Field<'a> {
    pub(super) fn new(name: Name<'a>, ty: Ty) -> Self {
        let (role, init) = (FieldRole::Member, Init::None);
        Field { name, role, ty, init, align: 1, is_mutable: false, is_private: false }
    }
}

pub(super) struct Class<'a> {
    pub name: Name<'a>,
    pub ty: Ty,
    pub scope: ScopeId,
    pub fields: Vec<Field<'a>>,
    pub instance: Option<(TemplateId, &'a [Argument])>,
    pub is_complete: bool,
    pub is_closure: bool,
    /// In the IR it has its first field alone, and padding. The others are reached by casts.
    pub is_union: bool,
    pub has_friends: bool,
    /// Whether it has no constructor of its own, so that braces fill its fields.
    pub is_aggregate: bool,
    /// Whether it asks for the implicit default constructor beside its own.
    pub keeps_default: bool,
    /// Whether constructing it with no arguments does anything.
    pub needs_init: bool,
    /// Whether copying it does more than copy its bytes.
    pub needs_copy: bool,
    pub destructor: Option<FuncId>,
    /// Whether it has a virtual function, its own or inherited.
    pub is_polymorphic: bool,
    pub has_virtual_destructor: bool,
    /// For one that is polymorphic, whether any code makes an object of it.
    pub is_made: bool,
    /// The most that a field is aligned to.
    packing: u64,
}

impl Class<'_> {
    /// Whether `T()` zeroes it and then runs its implicit constructor, for its bases or its tag.
    pub(super) fn starts_as_zeros(&self) -> bool {
        (self.is_aggregate || self.keeps_default)
            && self.fields.iter().any(|field| field.role != FieldRole::Member)
    }

    /// Takes away its filling by braces, but not its default constructor.
    pub(super) fn end_aggregate(&mut self) {
        self.keeps_default |= std::mem::take(&mut self.is_aggregate);
    }
}

impl<'a> Checker<'a> {
    pub(super) fn new_class(&mut self, name: Name<'a>) -> ClassId {
        let id = ClassId(self.classes.len());
        let is_library = name.loc.is_library();
        let empty = ir::Struct {
            name: name.text.to_owned(),
            fields: Vec::new(),
            size: 1,
            align: 1,
            is_library,
        };
        let lowered = self.types.add_lowered(ir::Type::Struct(empty));
        let ty = self.types.add(Kind::Class(id), lowered, 0);
        let scope = self.scopes.open(self.scope, ScopeKind::Class(id));
        self.scopes.set(scope, name.text, Entity::Type(ty), name.loc);
        self.classes.push(Class {
            name,
            ty,
            scope,
            fields: Vec::new(),
            instance: None,
            is_complete: false,
            is_closure: false,
            is_union: false,
            has_friends: false,
            is_aggregate: true,
            keeps_default: false,
            needs_init: false,
            needs_copy: false,
            destructor: None,
            is_polymorphic: false,
            has_virtual_destructor: false,
            is_made: false,
            packing: u64::MAX,
        });
        id
    }

    fn lowered_struct(&mut self, id: ClassId) -> Option<&mut ir::Struct> {
        let lowered = self.types.lower(self.classes[id.0].ty);
        match &mut self.types.lowered.0[lowered.0 as usize] {
            ir::Type::Struct(record) => Some(record),
            _ => None,
        }
    }

    pub(super) fn rename_class(&mut self, id: ClassId, name: Name<'a>) {
        self.classes[id.0].name = name;
        if let Some(record) = self.lowered_struct(id) {
            record.name = name.text.to_owned();
        }
    }

    /// The class of that name in the current scope, declared now if it is new.
    pub(super) fn forward_class(&mut self, name: Name<'a>) -> Result<ClassId> {
        if let Some(Entity::Type(known)) = self.scopes.get(self.scope, name.text)
            && let Some(id) = self.types.class(known)
        {
            return Ok(id);
        }
        let id = self.new_class(name);
        self.bind(name, Entity::Type(self.classes[id.0].ty))?;
        Ok(id)
    }

    pub(super) fn declare_record(&mut self, record: &'a Record<'a>) -> Result<()> {
        if record.members.is_some() {
            self.check_struct_name(record.name)?;
        }
        let id = self.forward_class(record.name)?;
        if record.members.is_some() && self.classes[id.0].is_complete {
            return Err(error(record.name.loc, format!("`{}` is defined twice", record.name.text))
                .label(self.classes[id.0].name.loc, "first declared here"));
        }
        self.define_class(id, record)
    }

    pub(super) fn define_class(&mut self, id: ClassId, record: &'a Record<'a>) -> Result<()> {
        let Some(members) = record.members else { return Ok(()) };
        let first_func = self.funcs.len();
        self.classes[id.0].is_union = record.is_union;
        self.classes[id.0].packing = record.packing.unwrap_or(u64::MAX);
        self.nested(record.name.loc, |checker| {
            record.bases.iter().try_for_each(|base| checker.add_base(id, base))?;
            checker.note_virtuals(id, members);
            checker.within(checker.classes[id.0].scope, |checker| {
                members.iter().try_for_each(|member| checker.declare_member(id, member))?;
                for base in members.iter().filter_map(inherited_from) {
                    checker.inherit_constructors(id, base)?;
                }
                let align = checker.alignment(record.align)?;
                checker.complete_class(id, align)
            })
        })?;
        if self.classes[id.0].instance.is_none() {
            self.queue_methods(id, first_func);
        }
        Ok(())
    }

    fn alignment(&mut self, written: Option<&'a ast::Expr<'a>>) -> Result<u64> {
        let Some(written) = written else { return Ok(1) };
        match self.constant(written, Ty::SIZE, "an alignment")?.0 as u64 {
            align @ ..=4096 if align.is_power_of_two() => Ok(align),
            _ => Err(error(written.loc, "an alignment is a power of two, up to 4096")),
        }
    }

    fn declare_member(&mut self, id: ClassId, member: &'a Decl<'a>) -> Result<()> {
        match member {
            Decl::Variable(variable) if !variable.specifiers.is_static => {
                self.declare_field(id, variable)
            }
            _ if inherited_from(member).is_some() => Ok(()),
            _ => self.declare(member),
        }
    }

    fn declare_field(&mut self, id: ClassId, variable: &'a Variable<'a>) -> Result<()> {
        let Variable { name, specifiers, init, .. } = *variable;
        if specifiers.is_shared
            || specifiers.is_device
            || specifiers.is_constant
            || specifiers.is_managed
        {
            return Err(error(
                name.loc,
                "a field lives wherever its struct does, so it takes no memory qualifier",
            ));
        }
        let ty = self.resolve(variable.ty)?;
        if matches!(self.types.kind(ty), Kind::Array(_, Length::Unknown)) {
            return Err(unsupported(name.loc, "a field that is an array of unknown length"));
        }
        self.require_complete(ty, name.loc)?;
        let (align, is_mutable, is_private) =
            (self.alignment(specifiers.align)?, specifiers.is_mutable, specifiers.is_private);
        let role = if name.text.is_empty() { FieldRole::Base } else { FieldRole::Member };
        self.add_field(id, Field { name, role, ty, init, align, is_mutable, is_private })
    }

    /// The class's scope must be the current one, as for `complete_class`.
    pub(super) fn add_field(&mut self, id: ClassId, field: Field<'a>) -> Result<()> {
        self.bind(field.name, Entity::Field(id, self.classes[id.0].fields.len()))?;
        self.classes[id.0].fields.push(field);
        Ok(())
    }

    pub(super) fn complete_class(&mut self, id: ClassId, align: u64) -> Result<()> {
        self.lay_out(id, align)?;
        self.classes[id.0].is_complete = true;
        if self.classes[id.0].is_polymorphic {
            self.classes[id.0].end_aggregate();
        }
        self.add_special_members(id)?;
        let Class { is_union, ty, name, .. } = self.classes[id.0];
        if is_union && !self.is_plain(ty) {
            return Err(unsupported(name.loc, "a union with constructors or default values"));
        }
        Ok(())
    }

    fn lay_out(&mut self, id: ClassId, mut align: u64) -> Result<()> {
        let (mut fields, mut end) = (Vec::new(), 0u64);
        let (ty, loc) = (self.classes[id.0].ty, self.classes[id.0].name.loc);
        let (is_union, mut depth) = (self.classes[id.0].is_union, self.types.depth(ty));
        let Class { fields: ref declared, packing, .. } = self.classes[id.0];
        for (index, field) in declared.iter().enumerate() {
            let lowered = self.types.lower(field.ty);
            let own = self.types.lowered.align(lowered).min(packing).max(field.align);
            let is_last = index + 1 == declared.len();
            let size =
                if self.is_empty_base(field) && !is_last { 0 } else { self.types.size(field.ty) };
            let offset = if is_union { 0 } else { end.next_multiple_of(own) };
            fields.push(ir::Field { name: field.name.text.to_owned(), ty: lowered, offset });
            (end, align) = (end.max(offset + size), align.max(own));
            depth = depth.max(self.types.depth(field.ty) + 1);
            if end > MAX_SIZE {
                return Err(error(loc, "this struct is larger than any memory"));
            }
        }
        if is_union && let Some(first) = fields.first() {
            let offset = self.types.lowered.size(first.ty);
            let rest = self.types.array(Ty::arith(Arith::UChar), Length::Fixed(end - offset));
            fields.truncate(1);
            fields.extend((end > offset).then(|| ir::Field {
                name: "rest".to_owned(),
                ty: self.types.lower(rest),
                offset,
            }));
        }
        if let Some(record) = self.lowered_struct(id) {
            (record.fields, record.size, record.align) =
                (fields, end.max(1).next_multiple_of(align), align);
        }
        self.types.set_depth(ty, depth);
        self.shallow(ty, loc).map(drop)
    }

    fn is_empty_base(&self, field: &Field) -> bool {
        field.role == FieldRole::Base
            && self
                .class_within(field.ty)
                .is_some_and(|base| base.fields.iter().all(|it| self.is_empty_base(it)))
    }

    pub(super) fn members_named(&self, id: ClassId, name: &'a str) -> &'a [Callee] {
        match self.class_member(id, name) {
            Some(Entity::Functions(callees)) => callees,
            _ => &[],
        }
    }

    /// The class that a type is, or is an array of.
    pub(super) fn class_within(&self, ty: Ty) -> Option<&Class<'a>> {
        self.types.class(self.types.innermost(ty)).map(|id| &self.classes[id.0])
    }

    /// Declares whichever of the constructors, assignment and destructor the class needs and lacks.
    fn add_special_members(&mut self, id: ClassId) -> Result<()> {
        let class = &self.classes[id.0];
        let any_field = |test: &dyn Fn(&Class) -> bool| {
            class.fields.iter().any(|field| self.class_within(field.ty).is_some_and(test))
        };
        let copies = |name| {
            self.members_named(id, name).iter().any(|callee| match *callee {
                Callee::Func(func) => match self.funcs[func.0].params {
                    [param] => self.types.referent(*param).unwrap_or(*param).is(class.ty),
                    _ => false,
                },
                Callee::Template(_) => false,
            })
        };
        let (own_copy, own_assign) = (copies(CONSTRUCTOR), copies("operator="));
        let has_default = class.is_aggregate || class.keeps_default;
        let needs_init = !has_default
            || class.is_polymorphic
            || class.fields.iter().any(|field| !matches!(field.init, Init::None))
            || any_field(&|inner| inner.needs_init);
        let needs_copy = own_copy || class.is_polymorphic || any_field(&|inner| inner.needs_copy);
        let assigns = |inner: &Class| self.scopes.get(inner.scope, "operator=").is_some();
        let needs_assign = assigns(class) || class.is_polymorphic || any_field(&assigns);
        let own_destructor = self.members_named(id, DESTRUCTOR).first().copied();
        let needs_destructor =
            class.has_virtual_destructor || any_field(&|inner| inner.destructor.is_some());
        let moves = !own_copy && !own_assign && own_destructor.is_none();

        if has_default {
            self.declare_implicit(id, Implicit::Default)?;
        }
        if needs_copy && !own_copy {
            self.declare_implicit(id, Implicit::Copy)?;
        }
        if needs_assign && !own_assign {
            self.declare_implicit(id, Implicit::Assign)?;
        }
        if moves && needs_copy {
            self.declare_implicit(id, Implicit::Move)?;
        }
        if moves && needs_assign {
            self.declare_implicit(id, Implicit::MoveAssign)?;
        }
        let destructor = match own_destructor {
            Some(Callee::Func(func)) => Some(func),
            _ if needs_destructor => Some(self.declare_implicit(id, Implicit::Destroy)?),
            _ => None,
        };
        let class = &mut self.classes[id.0];
        (class.needs_init, class.needs_copy, class.destructor) =
            (needs_init, needs_copy, destructor);
        Ok(())
    }

    pub(super) fn show_class(&self, id: ClassId) -> String {
        let class = &self.classes[id.0];
        let name = self.scopes.qualified(class.scope, class.name.text);
        name + &self.show_arguments(class.instance.map_or(&[], |(_, args)| args))
    }
}
