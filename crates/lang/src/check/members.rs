//! Reaching into things: `.`, `->`, `[]`, `*`, `&` and `this`.

use super::Checker;
use super::build::{converted, deref, literal, load, product};
use super::classes::ClassId;
use super::expressions::{Form, Operand};
use super::scopes::Entity;
use super::spaces::Side;
use super::types::{Kind, Length, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{Expr, ExprKind, LocalId, Place, PlaceKind, Scalar};
use crate::syntax::ast::{self, Path};

impl<'a> Checker<'a> {
    /// The object of the method being checked, which in a lambda is the closure.
    pub(super) fn own_object(&mut self, loc: Loc) -> Result<Operand<'a>> {
        let this = self.body.func.and_then(|func| self.funcs[func.0].this);
        let this =
            this.ok_or_else(|| error(loc, "this needs an object, and there is none here"))?;
        Ok(Operand::place(
            deref(load(self.body.place(LocalId(0), loc)), self.types.lower(this), loc),
            this,
        ))
    }

    /// From a closure, the object whose `this` it captured.
    fn captured_object(&mut self, closure: Operand<'a>, loc: Loc) -> Result<Operand<'a>> {
        let field =
            self.class_within(closure.ty).and_then(|class| self.scopes.get(class.scope, "this"));
        let Some(Entity::Field(_, index)) = field else {
            return Err(error(
                loc,
                "this belongs to an enclosing object or lambda, and is not captured",
            ));
        };
        let pointer = self.field(closure, index, loc)?;
        self.dereference(pointer, loc)
    }

    /// The object whose members are meant by bare names of this class.
    pub(super) fn object_of(&mut self, class: ClassId, loc: Loc) -> Result<Operand<'a>> {
        let object = self.own_object(loc)?;
        if self.is_or_inherits(object.ty, self.classes[class.0].ty) {
            return Ok(object);
        }
        let outer = self.captured_object(object, loc)?;
        if self.is_or_inherits(outer.ty, self.classes[class.0].ty) {
            Ok(outer)
        } else {
            Err(error(loc, "this is not captured"))
        }
    }

    pub(super) fn this(&mut self, loc: Loc) -> Result<Operand<'a>> {
        let mut object = self.own_object(loc)?;
        if self.class_within(object.ty).is_some_and(|class| class.is_closure) {
            object = self.captured_object(object, loc)?;
        }
        self.address_of(object, loc)
    }

    pub(super) fn check_access(
        &self,
        class: ClassId,
        is_private: bool,
        name: &str,
        loc: Loc,
    ) -> Result<()> {
        let class = &self.classes[class.0];
        let is_inside = |scope| {
            let lineage = self.class_of_scope(scope).map(|own| self.lineage(own));
            lineage.into_iter().flatten().any(|it| self.classes[it.0].name.text == class.name.text)
        };
        // A virtual call may reach a private override.
        let is_generated = loc == Loc::GENERATED;
        if !is_private
            || class.has_friends
            || is_generated
            || self.scopes.outwards(self.scope).any(is_inside)
        {
            return Ok(());
        }
        Err(error(loc, format!("`{name}` is private to `{}`", class.name.text))
            .help("the members of a `class` are private until `public:`"))
    }

    pub(super) fn member(
        &mut self,
        object: &'a ast::Expr<'a>,
        is_arrow: bool,
        member: &'a Path<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let mut object = self.expr(object)?;
        if is_arrow {
            if self.types.class(object.ty).is_some() {
                object = self.arrow(object, member)?;
            }
            let object_loc = object.loc;
            object = self.dereference(object, object_loc)?;
        }
        self.member_of(object, member, loc)
    }

    fn arrow(&mut self, object: Operand<'a>, member: &Path) -> Result<Operand<'a>> {
        if self
            .types
            .class(object.ty)
            .is_some_and(|id| !self.members_named(id, "operator->").is_empty())
        {
            return self.overloaded("->", vec![object], member.loc);
        }
        Err(error(member.loc, format!("`{}` is not a pointer", self.show(object.ty)))
            .help("write `.` instead of `->`"))
    }

    pub(super) fn member_of(
        &mut self,
        object: Operand<'a>,
        member: &Path<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let Some(class) = self.types.class(object.ty) else {
            let fault = error(
                member.loc,
                format!("`{}` has no member `{}`", self.show(object.ty.plain()), member.last.name),
            );
            let points_to_class = self
                .types
                .pointee(object.ty)
                .is_some_and(|target| self.types.class(target).is_some());
            return Err(if points_to_class {
                fault.help("it is a pointer: write `->` instead of `.`")
            } else {
                fault
            });
        };
        self.require_complete(object.ty, member.loc)?;
        let entity = match member.is_qualified() {
            true => {
                let (path, scope) = (&*self.arena.alloc(*member), self.classes[class.0].scope);
                self.within(scope, |checker| checker.find_path(path))?
            }
            false => self.class_member(class, member.last.name),
        };
        match entity {
            Some(entity) => self.entity(entity, member, Some(object), loc),
            None => Err(self.unknown_member(class, member)),
        }
    }

    pub(super) fn field(
        &mut self,
        object: Operand<'a>,
        index: usize,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let field = self.class_within(object.ty).and_then(|class| class.fields.get(index).copied());
        let field = field.ok_or_else(|| error(loc, "this has no such field"))?;
        if let Form::Value(value) = &object.form
            && let ExprKind::Aggregate(parts) = &value.kind
            && parts.len() == 3
            && parts.iter().all(|part| matches!(part.kind, ExprKind::Special(..)))
            && let Some(part) = parts.get(index)
        {
            return Ok(Operand::value(Expr { loc, ..part.clone() }, field.ty));
        }
        let (is_expiring, is_const) =
            (!object.is_lvalue(), object.ty.is_const && !field.is_mutable);
        let is_overlaid =
            index > 0 && self.class_within(object.ty).is_some_and(|class| class.is_union);
        let lowered = &self.types.lowered;
        if lowered.align(self.types.lower(object.ty)) < lowered.align(self.types.lower(field.ty)) {
            self.forbid(Side::Device, || {
                unsupported(loc, "a packed struct's wider fields in device code")
            })?;
        }
        let (whole, ty) = (self.as_place(object)?, self.types.lower(field.ty));
        let place = match is_overlaid {
            true => deref(converted(self.address(whole), self.types.lowered_pointer(ty)), ty, loc),
            false => Place { kind: PlaceKind::Field(Box::new(whole), index), ty, loc },
        };
        Ok(match self.types.referent(field.ty) {
            Some(_) => self.stored(place, field.ty),
            None => Operand::place_expiring(place, field.ty.const_if(is_const), is_expiring),
        })
    }

    pub(super) fn part(
        &mut self,
        whole: &'a ast::Expr<'a>,
        index: usize,
        count: usize,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let mut whole = self.expr(whole)?;
        if self
            .class_within(whole.ty)
            .is_some_and(|class| class.name.loc.is_library() && class.name.text == "array")
        {
            whole = self.field(whole, 0, loc)?;
        }
        match self.types.kind(whole.ty) {
            Kind::Array(_, length) if length == Length::Fixed(count as u64) => {
                let index = literal(index as i64, Scalar::I32.id(), loc);
                self.subscript(whole, Operand::value(index, Ty::INT), loc)
            }
            Kind::Class(id) if self.classes[id.0].fields.len() == count => {
                self.field(whole, index, loc)
            }
            _ => Err(error(loc, format!("`{}` does not have {count} parts", self.show(whole.ty)))),
        }
    }

    /// What a pointer or array leads to, which must be an object.
    fn target_of(&mut self, pointer: &Operand, action: &str) -> Result<Ty> {
        let decayed = self.types.decayed(pointer.ty);
        match self.types.pointee(decayed) {
            Some(target) if target.is(Ty::VOID) => {
                Err(error(pointer.loc, format!("a `void*` cannot be {action}"))
                    .help("cast it to a pointer to the elements' type, such as `float*`"))
            }
            Some(target) => Ok(target),
            None => Err(error(
                pointer.loc,
                format!(
                    "this is `{}`, not a pointer or an array, so it cannot be {action}",
                    self.show(decayed)
                ),
            )),
        }
    }

    pub(super) fn dereference(&mut self, pointer: Operand<'a>, loc: Loc) -> Result<Operand<'a>> {
        let pointer = self.unwrap_class(pointer)?;
        let target = self.target_of(&pointer, "dereferenced")?;
        if matches!(self.types.kind(target), Kind::Function(..)) {
            return Ok(pointer);
        }
        Ok(Operand::place(deref(self.value(pointer)?, self.types.lower(target), loc), target))
    }

    pub(super) fn index(
        &mut self,
        base: &'a ast::Expr<'a>,
        index: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let is_second_index = matches!(base.kind, ast::ExprKind::Index(..));
        let (base, index) = (self.expr(base)?, self.expr(index)?);
        let has_own = self
            .types
            .class(base.ty)
            .is_some_and(|id| !self.members_named(id, "operator[]").is_empty());
        let base = if has_own { base } else { self.unwrap_class(base)? };
        if self.types.class(base.ty).is_some() {
            return self.overloaded("[]", vec![base, index], loc);
        }
        let decayed = self.types.decayed(index.ty);
        let is_reversed = self.as_arith(base.ty).is_some() && self.types.pointee(decayed).is_some();
        let (base, index) = if is_reversed { (index, base) } else { (base, index) };
        self.subscript(base, index, loc).map_err(|fault| match fault.help {
            None if is_second_index && fault.message.ends_with("indexed") => {
                fault.help("a flat buffer takes one index: write `[row * width + col]`")
            }
            _ => fault,
        })
    }

    pub(super) fn subscript(
        &mut self,
        base: Operand<'a>,
        index: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let element = self.target_of(&base, "indexed")?;
        let index = Box::new(self.stride(index, element)?);
        let kind =
            if self.types.element(base.ty).is_some() && !self.types.is_variable_length(base.ty) {
                PlaceKind::Element { array: Box::new(self.as_place(base)?), index }
            } else {
                PlaceKind::Index { pointer: Box::new(self.value(base)?), index }
            };
        Ok(Operand::place(Place { kind, ty: self.types.lower(element), loc }, element))
    }

    /// An index among elements of this type, as the IR counts them.
    pub(super) fn stride(&mut self, index: Operand<'a>, element: Ty) -> Result<Expr> {
        let loc = index.loc;
        if !element.is(Ty::VOID) {
            self.require_complete(element, loc)?;
        }
        let index = self.promoted_integer(index, "an index")?;
        if !self.types.is_variable_length(element) {
            return Ok(index);
        }
        let row = self.variable_count(element, loc);
        Ok(product(converted(index, Scalar::I64.id()), converted(row, Scalar::I64.id())))
    }

    pub(super) fn address_of(&mut self, operand: Operand<'a>, loc: Loc) -> Result<Operand<'a>> {
        match operand.form {
            Form::Functions(_) => Ok(operand),
            Form::Place { place, is_expiring: false, .. } => {
                let ty = self.types.pointer(operand.ty);
                Ok(Operand::value(Expr { loc, ..self.address(*place) }, self.shallow(ty, loc)?))
            }
            _ => Err(error(loc, "`&` needs a variable or an element, but this is only a value")),
        }
    }

    pub(super) fn address(&mut self, place: Place) -> Expr {
        match place.kind {
            PlaceKind::Deref(pointer) => *pointer,
            _ => Expr {
                ty: self.types.lowered_pointer(place.ty),
                loc: place.loc,
                kind: ExprKind::AddressOf(Box::new(place)),
            },
        }
    }
}
