//! `new` and `delete`.

use super::Checker;
use super::build::{converted, deref, load, product, sequence, store};
use super::expressions::Operand;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{Expr, ExprKind, Intrinsic, Scalar, TypeId};
use crate::syntax::ast::{self, Init, New, OPERATOR_DELETE, OPERATOR_NEW, TypeKind};

impl<'a> Checker<'a> {
    /// Room for `count` objects, or one.
    pub(super) fn allocate(&mut self, ty: TypeId, count: Option<Expr>, loc: Loc) -> Expr {
        let size = Expr { kind: ExprKind::SizeOf(ty), ty: Scalar::U64.id(), loc };
        let bytes = match count {
            Some(count) => product(converted(count, size.ty), size),
            None => size,
        };
        let memory = Expr {
            kind: ExprKind::Intrinsic(Intrinsic::Malloc, vec![bytes]),
            ty: self.types.lower(Ty::NULLPTR),
            loc,
        };
        converted(memory, self.types.lowered_pointer(ty))
    }

    pub(super) fn free(&self, pointer: Expr, loc: Loc) -> Expr {
        let pointer = converted(pointer, self.types.lower(Ty::NULLPTR));
        Expr { kind: ExprKind::Intrinsic(Intrinsic::Free, vec![pointer]), ty: TypeId::VOID, loc }
    }

    pub(super) fn new_expr(&mut self, new: &'a New<'a>, loc: Loc) -> Result<Operand<'a>> {
        if let TypeKind::Array(element, length) = new.ty.kind {
            let length = length
                .filter(|_| new.placement.is_none())
                .ok_or_else(|| unsupported(loc, "this form of `new[]`"))?;
            return self.new_array(new, element, length, loc);
        }
        let ty = self.resolve(new.ty)?;
        self.require_complete(ty, loc)?;
        self.require_concrete(ty, loc)?;
        if matches!(self.types.kind(ty), Kind::Array(..) | Kind::Reference { .. }) {
            return Err(unsupported(loc, "this form of `new`"));
        }
        let pointer = self.types.pointer(ty);
        let memory = match new.placement {
            Some(place) => {
                let void_pointer = self.types.pointer(Ty::VOID.const_if(true));
                converted(self.converted_expr(place, void_pointer)?, self.types.lower(pointer))
            }
            None if self.has_own(ty, OPERATOR_NEW) => {
                self.call_library_with("__own_new", Some(ty), Vec::new(), loc)?
            }
            None => self.allocate(self.types.lower(ty), None, loc),
        };
        Ok(Operand::value(self.initialise_memory(memory, ty, new.init, loc)?, pointer))
    }

    fn has_own(&self, ty: Ty, operator: &'a str) -> bool {
        self.types.class(ty).is_some_and(|id| !self.members_named(id, operator).is_empty())
    }

    /// Initialises what a pointer leads to, and yields the pointer.
    fn initialise_memory(
        &mut self,
        memory: Expr,
        ty: Ty,
        init: Init<'a>,
        loc: Loc,
    ) -> Result<Expr> {
        if matches!(init, Init::None) && !self.needs_init(ty) {
            return Ok(memory);
        }
        let pointer = self.keep(memory.ty, loc);
        let effect = self.initialise(
            deref(load(pointer.clone()), self.types.lower(ty), loc),
            ty,
            init,
            loc,
        )?;
        Ok(sequence(vec![store(pointer.clone(), memory), effect, load(pointer)], loc))
    }

    fn new_array(
        &mut self,
        new: &'a New<'a>,
        element: &'a ast::Type<'a>,
        length: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let element = self.resolve(element)?;
        self.require_complete(element, loc)?;
        if self.types.referent(element).is_some() {
            return Err(error(loc, "there are no arrays of references"));
        }
        let (pointer, lowered) = (self.types.pointer(element), self.types.lower(element));
        let items = match new.init {
            Init::Value(&ast::Expr { kind: ast::ExprKind::List(items), .. })
            | Init::Args(items @ [], _) => Some(items),
            Init::None => None,
            _ => return Err(error(loc, "`new[]` takes its values from a list in braces")),
        };
        let count = converted(self.integer(length, "an array's length")?, Scalar::U64.id());
        let value = match items {
            None if self.is_plain(element) => self.allocate(lowered, Some(count), loc),
            None | Some([]) if self.is_plain(element) || self.types.element(element).is_none() => {
                self.call_library_with(
                    "__new_array",
                    Some(element.plain()),
                    vec![Operand::value(count, Ty::SIZE)],
                    loc,
                )?
            }
            Some(items) if self.is_plain(element) => {
                let zeros = self.call_library_with(
                    "__new_array",
                    Some(element.plain()),
                    vec![Operand::value(count, Ty::SIZE)],
                    loc,
                )?;
                let given = self.fixed_array(element, items.len() as i64, loc)?;
                let memory = converted(zeros, self.types.lowered_pointer(self.types.lower(given)));
                converted(
                    self.initialise_memory(memory, given, new.init, loc)?,
                    self.types.lower(pointer),
                )
            }
            _ => {
                return Err(unsupported(loc, "this form of `new[]` for objects with constructors"));
            }
        };
        Ok(Operand::value(value, pointer))
    }

    pub(super) fn delete(
        &mut self,
        is_array: bool,
        pointer: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let pointer = self.expr(pointer)?;
        let ty = self.types.decayed(pointer.ty);
        let Some(target) = self
            .types
            .pointee(ty)
            .filter(|&target| !matches!(self.types.kind(target), Kind::Function(..)))
        else {
            return Err(error(
                pointer.loc,
                format!("only a pointer can be deleted, and this is `{}`", self.show(ty)),
            ));
        };
        let effect = match self.has_destructor(target) {
            _ if !is_array && self.has_own(target, OPERATOR_DELETE) => {
                self.call_library("__own_delete", vec![pointer], loc)?
            }
            true => self.call_library(
                if is_array { "__delete_array" } else { "__delete" },
                vec![pointer],
                loc,
            )?,
            false => self.value(pointer).map(|pointer| self.free(pointer, loc))?,
        };
        Ok(Operand::value(effect, Ty::VOID))
    }
}
