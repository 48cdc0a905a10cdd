//! Temporaries, copies and destructors.

use super::Checker;
use super::body::Temporary;
use super::build::{after, conditional, converted, literal, load, nothing, run, sequence, store};
use super::classes::FieldRole;
use super::expressions::{Form, Operand};
use super::functions::{Func, Implicit};
use super::types::Ty;
use crate::Loc;
use crate::fault::Result;
use crate::ir::{Expr, LocalId, Node, Place, PlaceKind, Scalar, Stmt, StmtKind, TypeId};

impl<'a> Checker<'a> {
    pub(super) fn has_destructor(&self, ty: Ty) -> bool {
        self.class_within(ty).is_some_and(|class| class.destructor.is_some())
    }

    /// Whether it is made, copied and destroyed as plain bytes.
    pub(super) fn is_plain(&self, ty: Ty) -> bool {
        self.class_within(ty).is_none_or(|class| {
            !class.needs_init
                && !class.needs_copy
                && class.destructor.is_none()
                && self.scopes.get(class.scope, "operator=").is_none()
        })
    }

    /// The operand's place. A value is put in a temporary, which lasts for the full expression.
    pub(super) fn as_place(&mut self, operand: Operand<'a>) -> Result<Place> {
        let loc = operand.loc;
        let (ty, value) = match operand.form {
            Form::Place { place, .. } => return Ok(*place),
            Form::Value(value) => (operand.ty, *value),
            _ => (self.types.decayed(operand.ty), self.value(operand)?),
        };
        self.require_complete(ty, loc)?;
        let local = self.temporary(ty, loc);
        let place = self.body.place(local, loc);
        let mut effect = self.put(place.clone(), value);
        if let Some(destroy) = self.destroy(place.clone(), ty)? {
            let flag = self.body.in_branch.then(|| self.temporary(Ty::BOOL, loc));
            if let Some(flag) = flag {
                effect = sequence(vec![effect, self.set_flag(flag, true)], loc);
            }
            self.body.temporaries.push(Temporary { destroy, flag });
        }
        Ok(after(effect, place))
    }

    fn set_flag(&self, flag: LocalId, value: bool) -> Expr {
        store(
            self.body.place(flag, Loc::GENERATED),
            literal(value.into(), Scalar::Bool.id(), Loc::GENERATED),
        )
    }

    /// Checks an expression that is part of no other, and destroys its temporaries after it.
    pub(super) fn full_expression(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (outer, in_branch) =
            (self.body.temporaries.len(), std::mem::take(&mut self.body.in_branch));
        let is_unevaluated = std::mem::take(&mut self.body.is_unevaluated);
        let value = work(self);
        (self.body.in_branch, self.body.is_unevaluated) = (in_branch, is_unevaluated);
        Ok(self.destroy_temporaries(value?, outer))
    }

    pub(super) fn destroy_temporaries(&mut self, value: Expr, outer: usize) -> Expr {
        let (temporaries, loc) = (self.body.temporaries.split_off(outer), value.loc);
        if temporaries.is_empty() {
            return value;
        }
        let flags = temporaries.iter().filter_map(|temporary| temporary.flag);
        let mut parts: Vec<Expr> = flags.map(|flag| self.set_flag(flag, false)).collect();
        let result = (value.ty != TypeId::VOID).then(|| self.keep(value.ty, loc));
        parts.push(match &result {
            Some(result) => store(result.clone(), value),
            None => value,
        });
        parts.extend(temporaries.into_iter().rev().map(|Temporary { destroy, flag }| match flag {
            Some(flag) => conditional(load(self.body.place(flag, loc)), destroy, nothing(loc), loc),
            None => destroy,
        }));
        parts.extend(result.map(load));
        sequence(parts, loc)
    }

    /// A new local to hold a value for a moment.
    pub(super) fn keep(&mut self, ty: TypeId, loc: Loc) -> Place {
        let local = self.temporary(Ty::INT, loc);
        self.body.locals[local.index()].ty = ty;
        self.body.place(local, loc)
    }

    /// What destroys the object in a place, if anything does.
    pub(super) fn destroy(&mut self, place: Place, ty: Ty) -> Result<Option<Expr>> {
        let Some(destructor) = self.class_within(ty).and_then(|class| class.destructor) else {
            return Ok(None);
        };
        if self.types.element(ty).is_some() {
            return self.for_each_element("__destroy_each", vec![place], ty).map(Some);
        }
        let (loc, object) = (place.loc, self.address(place));
        self.emit_call(destructor, vec![object], loc).map(Some)
    }

    /// Calls a library function with each array's first element and the number of elements.
    pub(super) fn for_each_element(
        &mut self,
        name: &'a str,
        arrays: Vec<Place>,
        ty: Ty,
    ) -> Result<Expr> {
        let (element, loc) = (self.types.innermost(ty).plain(), arrays[0].loc);
        let pointer = self.types.pointer(element);
        let first = |place| {
            Operand::value(converted(self.address(place), self.types.lower(pointer)), pointer)
        };
        let mut args: Vec<Operand> = arrays.into_iter().map(first).collect();
        let count = self.types.size(ty) / self.types.size(element);
        args.push(Operand::value(literal(count as i64, Scalar::U64.id(), loc), Ty::SIZE));
        self.call_library(name, args, loc)
    }

    pub(super) fn destroy_on_exit(&mut self, local: LocalId, ty: Ty) -> Result<()> {
        let place = self.body.place(local, self.body.locals[local.index()].loc);
        let Some(destroy) = self.destroy(place, ty)? else { return Ok(()) };
        self.body.cleanups.push((local, destroy.clone()));
        self.destroy_on_throw(ty, destroy)
    }

    /// Destroys the variables from `first` on, newest first, except one that is moved away.
    pub(super) fn emit_cleanups(&mut self, first: usize, moved: Option<LocalId>) -> Result<()> {
        let due =
            self.body.cleanups[first..].iter().rev().filter(|(local, _)| Some(*local) != moved);
        let due: Vec<Stmt> = due.map(|(_, destroy)| run(destroy.clone())).collect();
        for stmt in due {
            let mut size = 0;
            Node::Stmt(&stmt).walk(&mut |_| size += 1);
            self.spend(size, stmt.loc)?;
            self.body.emit(stmt);
        }
        Ok(())
    }

    pub(super) fn leave_scope(&mut self, first: usize) -> Result<()> {
        let last = self.body.block.last().map(|stmt| &stmt.kind);
        if !matches!(last, Some(StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue)) {
            self.emit_cleanups(first, None)?;
        }
        self.body.cleanups.truncate(first);
        Ok(())
    }

    /// The body of an implicit copy constructor or assignment.
    pub(super) fn copy_fields(&mut self, func: &Func<'a>, which: Implicit) -> Result<()> {
        let loc = Loc::GENERATED;
        let (own, other) =
            (self.own_object(loc)?, self.stored(self.body.place(LocalId(1), loc), func.params[0]));
        let fields =
            self.class_within(own.ty).map(|class| class.fields.clone()).unwrap_or_default();
        let (own, other) = (self.as_place(own)?, self.as_place(other)?);
        for (index, field) in fields.iter().enumerate().filter(|(_, it)| it.role != FieldRole::Tag)
        {
            let ty = self.types.lower(field.ty);
            let [to, from] = [&own, &other].map(|whole| Place {
                kind: PlaceKind::Field(Box::new(whole.clone()), index),
                ty,
                loc,
            });
            let effect = self
                .full_expression(|checker| checker.copy_field(to, from, field.ty.plain(), which))?;
            self.body.emit(run(effect));
        }
        if matches!(which, Implicit::Assign | Implicit::MoveAssign) {
            let this = self.address(own);
            self.body.emit(Stmt { kind: StmtKind::Return(Some(this)), loc });
            return Ok(());
        }
        self.set_tags()
    }

    fn copy_field(&mut self, to: Place, from: Place, ty: Ty, which: Implicit) -> Result<Expr> {
        let is_copy = matches!(which, Implicit::Copy | Implicit::Move);
        if self.is_plain(ty) {
            return Ok(store(to, load(from)));
        }
        if self.types.element(ty).is_some() {
            return self.for_each_element(
                if is_copy { "__copy_each" } else { "__assign_each" },
                vec![to, from],
                ty,
            );
        }
        let moves = matches!(which, Implicit::Move | Implicit::MoveAssign);
        let from = Operand::place_expiring(from, ty.const_if(!moves), moves);
        if is_copy {
            let value = self.value(from)?;
            return Ok(self.put(to, value));
        }
        let assigned = self.assign(Operand::place(to, ty), from, Loc::GENERATED)?;
        self.discard(assigned)
    }
}
