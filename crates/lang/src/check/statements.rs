//! Checking statements, which are added to the open block.

use rustc_hash::FxHashSet;

use super::Checker;
use super::body::Breakable;
use super::build::{converted, literal, load, run, store};
use super::expressions::{Form, Operand};
use super::scopes::ScopeKind;
use super::spaces::Side;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{self, Block, Case, Expr, LocalId, PlaceKind, StmtKind as Lowered};
use crate::syntax::ast::{self, Stmt, StmtKind};

impl<'a> Checker<'a> {
    pub(super) fn statement(&mut self, stmt: &'a Stmt<'a>) -> Result<()> {
        let loc = stmt.loc;
        self.nested(loc, |checker| match stmt.kind {
            StmtKind::Empty => Ok(()),
            StmtKind::Expr(expr) => {
                checker.effect(expr).map(|effect| checker.emit(Lowered::Expr(effect), loc))
            }
            StmtKind::Decls(decls) => checker.local_declarations(decls, loc),
            StmtKind::Block(statements) => checker.block(statements, loc),
            StmtKind::If { is_constexpr: true, condition, then, otherwise } => {
                checker.constexpr_if(condition, then, otherwise)
            }
            StmtKind::If { condition, then, otherwise, .. } => {
                checker.if_statement(condition, then, otherwise, loc)
            }
            StmtKind::Loop { condition, test_first, step, body } => {
                checker.loop_statement(condition, test_first, step, body, loc)
            }
            StmtKind::RangeFor { variable, range, body } => {
                let block =
                    checker.scoped(&mut |checker| checker.range_for(variable, range, body, loc));
                block.map(|block| checker.emit(Lowered::Block(block), loc))
            }
            StmtKind::Switch(value, body) => checker.switch(value, body, loc),
            StmtKind::Case(_) if checker.body.breakables.iter().all(|outer| outer.is_loop) => {
                Err(error(loc, "this label is outside any `switch`"))
            }
            StmtKind::Case(_) => Err(unsupported(loc, "a `case` inside a nested block")),
            StmtKind::Break | StmtKind::Continue => {
                checker.jump(matches!(stmt.kind, StmtKind::Continue), loc)
            }
            StmtKind::Goto(label) => checker.goto(label, loc),
            StmtKind::Label(_) => {
                Err(unsupported(loc, "a label here").help("put `{ }` around it and what follows"))
            }
            StmtKind::Try(body, handlers) => checker.try_statement(body, handlers, loc),
            StmtKind::Return(value) => checker.return_statement(value, loc),
        })
    }

    pub(super) fn emit(&mut self, kind: Lowered, loc: Loc) {
        self.body.emit(ir::Stmt { kind, loc });
    }

    fn effect(&mut self, expr: &'a ast::Expr<'a>) -> Result<Expr> {
        self.full_expression(|checker| {
            let operand = checker.expr(expr)?;
            let effect = checker.discard(operand)?;
            // Nothing need be kept while the temporaries are destroyed.
            Ok(if checker.body.temporaries.is_empty() {
                effect
            } else {
                converted(effect, ir::TypeId::VOID)
            })
        })
    }

    fn test(&mut self, condition: &'a ast::Expr<'a>) -> Result<Expr> {
        self.full_expression(|checker| checker.condition(condition))
    }

    fn local_declarations(&mut self, decls: &'a [ast::Decl<'a>], loc: Loc) -> Result<()> {
        let first = self.body.block.len();
        decls.iter().try_for_each(|decl| self.declare(decl))?;
        self.body.block[first..].iter_mut().for_each(|stmt| stmt.loc = loc);
        Ok(())
    }

    /// Collects what `work` emits, in a scope of its own.
    pub(super) fn scoped(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<Block> {
        let (outer, cleanups) = (std::mem::take(&mut self.body.block), self.body.cleanups.len());
        let scope = self.scopes.open(self.scope, ScopeKind::Block);
        self.within(scope, work)?;
        self.leave_scope(cleanups)?;
        Ok(std::mem::replace(&mut self.body.block, outer))
    }

    fn arm(&mut self, stmt: &'a Stmt<'a>) -> Result<Block> {
        self.scoped(&mut |checker| checker.statement(stmt))
    }

    fn block(&mut self, statements: &'a [Stmt<'a>], loc: Loc) -> Result<()> {
        let block = self.scoped(&mut |checker| checker.statements(statements))?;
        self.emit(Lowered::Block(block), loc);
        Ok(())
    }

    fn if_statement(
        &mut self,
        condition: &'a ast::Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
        loc: Loc,
    ) -> Result<()> {
        let (condition, then) = (self.test(condition)?, self.arm(then)?);
        let otherwise = otherwise.map_or(Ok(Vec::new()), |stmt| self.arm(stmt))?;
        self.emit(Lowered::If { condition, then, otherwise }, loc);
        Ok(())
    }

    fn constexpr_if(
        &mut self,
        condition: &'a ast::Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    ) -> Result<()> {
        let holds = self.constant(condition, Ty::BOOL, "the condition of `if constexpr`")?.0 != 0;
        if let Some(chosen) = if holds { Some(then) } else { otherwise } {
            let block = self.arm(chosen)?;
            self.body.block.extend(block);
        }
        Ok(())
    }

    pub(super) fn breakable(
        &mut self,
        is_loop: bool,
        work: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<Block> {
        self.body.breakables.push(Breakable { is_loop, cleanups: self.body.cleanups.len() });
        let block = self.scoped(work);
        self.body.breakables.pop();
        block
    }

    fn loop_statement(
        &mut self,
        condition: Option<&'a ast::Expr<'a>>,
        test_first: bool,
        step: Option<&'a ast::Expr<'a>>,
        body: &'a Stmt<'a>,
        loc: Loc,
    ) -> Result<()> {
        let condition = condition.map(|condition| self.test(condition)).transpose()?;
        let step = step.map(|step| self.effect(step)).transpose()?;
        let body = self.breakable(true, &mut |checker| checker.statement(body))?;
        self.emit(Lowered::Loop { condition, test_first, body, step }, loc);
        Ok(())
    }

    fn switch(&mut self, written: &'a ast::Expr<'a>, body: &'a Stmt<'a>, loc: Loc) -> Result<()> {
        let operand = self.expr(written)?;
        let (label_ty, value) = match self.types.kind(operand.ty) {
            Kind::Enum(id) if self.enums[id.0].is_scoped => {
                let promoted = self.enums[id.0].underlying.promoted().scalar().id();
                (operand.ty, converted(self.value(operand)?, promoted))
            }
            _ => {
                let promoted =
                    self.as_arith(operand.ty).map_or(Ty::INT, |arith| Ty::arith(arith.promoted()));
                let value = self.promoted_integer(operand, "the value of a `switch`")?;
                (promoted, converted(value, self.types.lower(promoted)))
            }
        };
        let value = self.destroy_temporaries(value, 0);
        let StmtKind::Block(statements) = body.kind else {
            return Err(unsupported(loc, "a `switch` without braces"));
        };
        let mut cases = Vec::new();
        self.breakable(false, &mut |checker| {
            checker.cases(statements, label_ty).map(|found| cases = found)
        })?;
        self.emit(Lowered::Switch { value, cases }, loc);
        Ok(())
    }

    fn cases(&mut self, statements: &'a [Stmt<'a>], label_ty: Ty) -> Result<Vec<Case>> {
        let (mut cases, mut seen, cleanups) =
            (Vec::<Case>::new(), FxHashSet::default(), self.body.cleanups.len());
        let mut initialised = None;
        for stmt in statements {
            initialised = initialised.or(initialised_local(stmt));
            let StmtKind::Case(label) = stmt.kind else {
                self.statement(stmt)?;
                if self.body.cleanups.len() > cleanups {
                    return Err(unsupported(stmt.loc, "declaring this directly in a `switch`")
                        .help("put `{ }` around the case's statements"));
                }
                let emitted = std::mem::take(&mut self.body.block);
                cases
                    .last_mut()
                    .into_iter()
                    .zip([emitted])
                    .for_each(|(case, emitted)| case.body.extend(emitted));
                continue;
            };
            if let Some(name) = initialised {
                self.forbid(Side::Host, || {
                    error(
                        stmt.loc,
                        format!("a jump here would skip giving `{}` its value", name.text),
                    )
                    .label(name.loc, "declared here")
                    .help("put `{ }` around the statements of that case")
                })?;
            }
            let value = label
                .map(|label| self.constant(label, label_ty, "a `case` value"))
                .transpose()?
                .map(|(value, _)| value);
            if !seen.insert(value) {
                return Err(error(stmt.loc, "this `switch` already has this label"));
            }
            let empty = Case { values: Vec::new(), is_default: false, body: Vec::new() };
            let mut case = cases.pop_if(|case| case.body.is_empty()).unwrap_or(empty);
            case.values.extend(value);
            case.is_default |= value.is_none();
            cases.push(case);
        }
        Ok(cases)
    }

    fn jump(&mut self, is_continue: bool, loc: Loc) -> Result<()> {
        let target = self.body.breakables.iter().rfind(|outer| outer.is_loop || !is_continue);
        let target = target.ok_or_else(|| {
            error(loc, "this is outside any loop")
                .help("to leave a function or a kernel, use `return`")
        })?;
        self.emit_cleanups(target.cleanups, None)?;
        self.emit(if is_continue { Lowered::Continue } else { Lowered::Break }, loc);
        Ok(())
    }

    fn return_statement(&mut self, written: Option<&'a ast::Expr<'a>>, loc: Loc) -> Result<()> {
        let operand = written.map(|value| self.expr(value)).transpose()?;
        let result = self.result_type(operand.as_ref())?;
        let moved = operand.as_ref().and_then(|operand| self.movable_local(operand, result));
        let mut value = match operand {
            None if self.body.func.is_some_and(|id| self.is_main(&self.funcs[id.0])) => {
                Some(literal(0, self.types.lower(result), loc))
            }
            None if result != Ty::VOID => {
                return Err(unsupported(loc, "leaving out a function's result")
                    .help(format!("this function must return a `{}`", self.show(result))));
            }
            Some(operand) if result == Ty::VOID && operand.ty != Ty::VOID => {
                return Err(error(
                    operand.loc,
                    "this function is `void`, so it cannot return a value",
                ));
            }
            Some(operand) if moved.is_some() => Some(load(self.as_place(operand)?)),
            Some(operand) => Some(
                self.convert(operand, result).map(|value| self.destroy_temporaries(value, 0))?,
            ),
            None => None,
        };
        if let Some(effect) = value.take_if(|_| result == Ty::VOID) {
            self.body.emit(run(effect));
        }
        // The value is worked out before anything is destroyed.
        let is_due = self.body.cleanups.iter().any(|(local, _)| Some(*local) != moved);
        if let Some(computed) =
            value.take_if(|value| is_due && !matches!(value.kind, ir::ExprKind::Literal(_)))
        {
            let kept = self.keep(computed.ty, loc);
            self.body.emit(run(store(kept.clone(), computed)));
            value = Some(load(kept));
        }
        self.emit_cleanups(0, moved)?;
        self.emit(Lowered::Return(value), loc);
        Ok(())
    }

    /// The function's result type, which the first `return` settles if it is `auto`.
    fn result_type(&mut self, returned: Option<&Operand<'a>>) -> Result<Ty> {
        let Some(id) = self.body.func else { return Ok(Ty::VOID) };
        let result = match (self.funcs[id.0].result, self.funcs[id.0].source, returned) {
            (Some(known), ..) => known,
            (None, super::functions::Source::Written(written), Some(returned))
                if returned.ty != Ty::VOID =>
            {
                let ty = self.deduce_auto(written.result, returned)?.plain();
                if self.types.is_variably_modified(ty) {
                    return Err(unsupported(returned.loc, "returning rows of variable length"));
                }
                ty
            }
            _ => Ty::VOID,
        };
        self.funcs[id.0].result = Some(result);
        Ok(result)
    }

    /// A local object that is returned is moved out: neither copied nor destroyed.
    fn movable_local(&self, returned: &Operand, result: Ty) -> Option<LocalId> {
        let Form::Place { place, .. } = &returned.form else { return None };
        let PlaceKind::Local(local) = place.kind else { return None };
        (returned.ty.is(result) && self.types.class(result).is_some()).then_some(local)
    }
}

fn initialised_local<'a>(stmt: &Stmt<'a>) -> Option<ast::Name<'a>> {
    let StmtKind::Decls(decls) = stmt.kind else { return None };
    decls.iter().find_map(|decl| match decl {
        ast::Decl::Variable(it)
            if !it.specifiers.is_static && !matches!(it.init, ast::Init::None) =>
        {
            Some(it.name)
        }
        _ => None,
    })
}
