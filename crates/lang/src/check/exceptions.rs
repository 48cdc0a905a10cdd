//! `throw`, `try` and `catch`. The back end makes the jump, and the library keeps what was thrown,
//! under the name of its type and of each base.

use super::Checker;
use super::build::{converted, declare, deref, literal, load, run, sequence, store};
use super::expressions::Operand;
use super::spaces::Side;
use super::templates::Argument;
use super::types::Ty;
use super::variables::Typed;
use crate::Loc;
use crate::fault::{Result, error};
use crate::ir::{Block, Expr, ExprKind, FunctionKind, Intrinsic, Scalar, StmtKind, TypeId};
use crate::syntax::ast::{self, Handler};

/// True only when an exception comes back to it.
fn enter_try(catches: bool, loc: Loc) -> Expr {
    let ty = Scalar::Bool.id();
    Expr {
        kind: ExprKind::Intrinsic(Intrinsic::EnterTry, vec![literal(catches.into(), ty, loc)]),
        ty,
        loc,
    }
}

impl<'a> Checker<'a> {
    /// With nothing `thrown`, throws the latest exception again.
    pub(super) fn throw(
        &mut self,
        thrown: Option<&'a ast::Expr<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        self.forbid(Side::Device, || error(loc, "device code cannot `throw`"))?;
        let mut parts = Vec::new();
        if let Some(thrown) = thrown {
            let thrown = self.expr(thrown)?;
            let ty = self.types.decayed(thrown.ty);
            let name = self.type_name(ty, loc)?;
            let copy =
                self.call_library_with("__new_exception", Some(ty), vec![thrown, name], loc)?;
            let kept = self.keep(copy.ty, loc);
            parts.push(store(kept.clone(), copy));
            let classes = self.types.class(ty).map(|id| self.lineage(id));
            let types = classes
                .map_or(vec![ty], |all| all.iter().map(|it| self.classes[it.0].ty).collect());
            for part in types {
                let (offset, pointer) =
                    (self.base_offset(ty, part).unwrap_or(0), self.types.pointer(part));
                let address = self.shifted(load(kept.clone()), offset, self.types.lower(pointer));
                let args = vec![self.type_name(part, loc)?, Operand::value(address, pointer)];
                parts.push(self.call_library("__throw_as", args, loc)?);
            }
        }
        parts.push(self.call_library("__throw", Vec::new(), loc)?);
        Ok(Operand::value(sequence(parts, loc), Ty::VOID))
    }

    /// The same in every file. A pointer is caught whether or not it points to `const`.
    fn type_name(&mut self, ty: Ty, loc: Loc) -> Result<Operand<'a>> {
        let ty = self.types.pointee(ty).map_or(ty, |target| self.types.pointer(target.plain()));
        let is_standard =
            self.types.class(ty).is_some_and(|id| self.classes[id.0].name.loc.is_library());
        let name = [if is_standard { "std::" } else { "" }, &self.linked_name(ty)].concat();
        self.string(name.as_bytes(), loc)
    }

    pub(super) fn try_statement(
        &mut self,
        body: &'a ast::Stmt<'a>,
        handlers: &'a [Handler<'a>],
        loc: Loc,
    ) -> Result<()> {
        self.forbid(Side::Device, || error(loc, "device code cannot use `try`"))?;
        let otherwise = self.scoped(&mut |checker| {
            checker.leave_try_on_exit();
            checker.statement(body)
        })?;
        let then = self.handlers(handlers)?;
        self.emit(
            StmtKind::If { condition: enter_try(true, Loc::GENERATED), then, otherwise },
            loc,
        );
        Ok(())
    }

    fn leave_try_on_exit(&mut self) {
        let (kind, loc) = (ExprKind::Intrinsic(Intrinsic::LeaveTry, Vec::new()), Loc::GENERATED);
        let owner = self.temporary(Ty::BOOL, loc);
        self.body.cleanups.push((owner, Expr { kind, ty: TypeId::VOID, loc }));
    }

    /// Runs the first that takes the exception, or else throws it on.
    fn handlers(&mut self, handlers: &'a [Handler<'a>]) -> Result<Block> {
        let Some((&Handler { caught, body }, later)) = handlers.split_first() else {
            return Ok(vec![run(self.call_library("__throw", Vec::new(), Loc::GENERATED)?)]);
        };
        let Some(variable) = caught else {
            return self.scoped(&mut |checker| checker.statement(body));
        };
        let (declared, loc) = (self.resolve(variable.ty)?, variable.name.loc);
        let ty = self.types.referent(declared).unwrap_or(declared).plain();
        let (pointer, name) = (self.types.pointer(ty), self.type_name(ty, loc)?);
        let found = converted(
            self.call_library("__thrown_as", vec![name], loc)?,
            self.types.lower(pointer),
        );
        let local = self.temporary(pointer, loc);
        let address = load(self.body.place(local, loc));
        let then = self.scoped(&mut |checker| {
            let object = Operand::place(deref(address.clone(), checker.types.lower(ty), loc), ty);
            checker.declare_local(variable, Typed::Deduced(declared, object), 0)?;
            checker.statement(body)
        })?;
        let otherwise = self.nested(loc, |checker| checker.handlers(later))?;
        let kind =
            StmtKind::If { condition: converted(address, Scalar::Bool.id()), then, otherwise };
        Ok(vec![declare(local, Some(found), loc), crate::ir::Stmt { kind, loc }])
    }

    /// Has an exception that passes a variable `destroy` it, if the program could tell.
    pub(super) fn destroy_on_throw(&mut self, ty: Ty, destroy: Expr) -> Result<()> {
        let is_users =
            |ty: Ty| self.class_within(ty).is_some_and(|class| !class.name.loc.is_library());
        let held =
            self.class_within(ty).and_then(|class| class.instance).map_or(&[][..], |it| it.1);
        let matters =
            is_users(ty) || held.iter().any(|it| matches!(*it, Argument::Type(ty) if is_users(ty)));
        if self.has_try && matters && self.body.kind == FunctionKind::Host {
            let loc = Loc::GENERATED;
            let then = vec![run(destroy), run(self.call_library("__throw", Vec::new(), loc)?)];
            self.emit(
                StmtKind::If { condition: enter_try(false, loc), then, otherwise: Vec::new() },
                loc,
            );
            self.leave_try_on_exit();
        }
        Ok(())
    }
}
