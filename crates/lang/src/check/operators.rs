//! Operators: assignment, logic, and those that a class overloads. Arithmetic is in `arithmetic`.

use super::Checker;
use super::build::{after, conditional, converted, deref, is_pure, literal, sequence};
use super::expressions::{Form, Operand, Overloads};
use super::scopes::Entity;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{BinaryOp, Expr, ExprKind, LogicalOp, Node, Place, PlaceKind};
use crate::syntax::ast::{self, Prefix};

/// The outcome of looking for an overloaded operator: its result, or the operands back.
type Attempt<'a> = std::result::Result<Operand<'a>, Vec<Operand<'a>>>;

/// What an operator does to one or two operands when no overload applies.
type Builtin<'f, 'a, C> =
    dyn Fn(&mut C, Operand<'a>, Option<Operand<'a>>) -> Result<Operand<'a>> + 'f;

impl<'a> Checker<'a> {
    fn try_overloaded(
        &mut self,
        symbol: &str,
        operands: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Attempt<'a>> {
        let is_own = |operand: &Operand| match self.types.kind(operand.ty) {
            Kind::Class(_) => true,
            Kind::Enum(id) => self.enums[id.0].is_scoped || !loc.is_library(),
            _ => false,
        };
        if !operands.iter().any(is_own) {
            return Ok(Err(operands));
        }
        let name = self.arena.alloc_str(&["operator", symbol].concat());
        let methods = self
            .types
            .class(operands[0].ty)
            .map_or(&[][..], |class| self.members_named(class, name));
        let mut found = Some(Entity::Functions(methods));
        if !matches!(symbol, "=" | "[]" | "()") {
            let namespace = self.scopes.namespace_of(self.scope);
            let visible = self.within(namespace, |checker| checker.find(name))?;
            let associated = self.associated_functions(name, &operands)?;
            found = self.merge(self.merge(found, visible), associated);
        }
        let Some(Entity::Functions(callees)) = found else { return Ok(Err(operands)) };
        let overloads = Overloads::of(name, callees);
        match self.choose_operator(&overloads, &operands, loc)? {
            Some(func) => self.call_operator(func, operands, loc).map(Ok),
            None => Ok(Err(operands)),
        }
    }

    /// An operator that has no built-in meaning for these operands.
    pub(super) fn overloaded(
        &mut self,
        symbol: &str,
        operands: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        self.try_overloaded(symbol, operands, loc)?
            .map_err(|operands| self.no_operator(symbol, &operands, loc))
    }

    fn overloaded_or(
        &mut self,
        symbol: &str,
        operands: Vec<Operand<'a>>,
        loc: Loc,
        builtin: &Builtin<'_, 'a, Self>,
    ) -> Result<Operand<'a>> {
        self.try_overloaded(symbol, operands, loc)?.or_else(|mut operands| {
            let first = operands.remove(0);
            builtin(self, first, operands.pop())
        })
    }

    pub(super) fn prefix(
        &mut self,
        op: Prefix,
        operand: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let operand = self.expr(operand)?;
        self.apply_prefix(op, operand, loc)
    }

    pub(super) fn apply_prefix(
        &mut self,
        op: Prefix,
        operand: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let symbol = ["+", "-", "!", "~", "*", "&"][op as usize];
        self.overloaded_or(symbol, vec![operand], loc, &|checker, operand, _| match op {
            Prefix::Deref => checker.dereference(operand, loc),
            Prefix::AddressOf => checker.address_of(operand, loc),
            _ => checker.unary(op, symbol, operand, loc),
        })
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let left = self.expr(left)?;
        let right = self.expr(right)?;
        self.apply_binary(op, left, right, loc)
    }

    pub(super) fn apply_binary(
        &mut self,
        op: BinaryOp,
        left: Operand<'a>,
        right: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        match self.try_overloaded(op.symbol(), vec![left, right], loc)? {
            Ok(result) => Ok(result),
            Err(mut operands) => {
                self.builtin_binary(op, operands.remove(0), operands.remove(0), loc)
            }
        }
    }

    pub(super) fn step(
        &mut self,
        op: BinaryOp,
        is_postfix: bool,
        operand: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let operand = self.expr(operand)?;
        self.apply_step(op, is_postfix, operand, loc)
    }

    pub(super) fn apply_step(
        &mut self,
        op: BinaryOp,
        is_postfix: bool,
        operand: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        if operand.ty.is(Ty::BOOL) {
            let fault =
                || error(loc, "a `bool` has no `++` or `--`").help("set it to `true` or `false`");
            self.forbid(super::spaces::Side::Host, fault)?;
        }
        let one = Operand::value(literal(1, self.types.lower(Ty::INT), loc), Ty::INT);
        let operands = std::iter::once(operand).chain(is_postfix.then(|| one.clone())).collect();
        self.overloaded_or(&op.symbol().repeat(2), operands, loc, &|checker, target, _| {
            checker.update(op, target, one.clone(), is_postfix, loc)
        })
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (left, right) = (self.expr(left)?, self.expr(right)?);
        let Some(op) = op else { return self.assign(left, right, loc) };
        match self.try_overloaded(&[op.symbol(), "="].concat(), vec![left, right], loc)? {
            Ok(result) => Ok(result),
            Err(mut operands) => {
                self.update(op, operands.remove(0), operands.remove(0), false, loc)
            }
        }
    }

    pub(super) fn assign(
        &mut self,
        target: Operand<'a>,
        value: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let ty = target.ty;
        if self
            .types
            .class(ty)
            .is_some_and(|class| !self.members_named(class, "operator=").is_empty())
        {
            return self.overloaded("=", vec![target, value], loc);
        }
        let fields = self.class_within(ty).map_or(&[][..], |class| &class.fields);
        if let Some(field) = fields.iter().find(|field| field.ty.is_const) {
            let message =
                format!("this cannot be assigned, because its `{}` is `const`", field.name.text);
            return Err(error(loc, message));
        }
        let place = self.modifiable(target)?;
        if self.class_within(ty).is_some_and(|class| class.needs_copy || class.destructor.is_some())
        {
            // Assignment copies the bytes and runs neither the copy constructor nor the destructor.
            let reference = self.types.reference(ty.const_if(true), false);
            let source = deref(self.convert(value, reference)?, place.ty, loc);
            let value = super::build::load(source);
            return Ok(Operand::value(super::build::store(place, value), Ty::VOID));
        }
        let value = self.convert(value, ty)?;
        Ok(self.make(ExprKind::Assign(Box::new(place), Box::new(value)), ty, loc))
    }

    pub(super) fn modifiable(&mut self, target: Operand<'a>) -> Result<Place> {
        let fault = |problem: &str| {
            error(target.loc, format!("this cannot be changed, because it is {problem}"))
        };
        match target.form {
            _ if self.types.element(target.ty).is_some() => {
                Err(fault("a whole array").help("change its elements one by one"))
            }
            Form::Place { .. } if target.ty.is_const => Err(fault("`const`")),
            Form::Place { place, is_expiring: false, .. } => {
                if let Some(global) = self.constant_memory(&place) {
                    let message =
                        format!("`{global}` is `__constant__`, so device code cannot change it");
                    self.forbid(super::spaces::Side::Device, || error(target.loc, message))?;
                }
                Ok(*place)
            }
            Form::Value(value)
                if matches!(
                    value.kind,
                    ExprKind::Assign(..) | ExprKind::Update { yields_old: false, .. }
                ) =>
            {
                Err(unsupported(target.loc, "changing the result of an assignment"))
            }
            Form::Value(value) if matches!(value.kind, ExprKind::Special(..)) => {
                Err(fault("set by the launch"))
            }
            Form::Value(value)
                if matches!(value.kind, ExprKind::Constant(_) | ExprKind::Literal(_)) =>
            {
                Err(fault("a constant"))
            }
            _ => Err(fault("a value, not a variable").help("to compare two values, write `==`")),
        }
    }

    /// The name of the `__constant__` variable that a place is part of.
    fn constant_memory(&self, place: &Place) -> Option<&str> {
        match &place.kind {
            PlaceKind::Global(id) => {
                let global = &self.globals[id.index()];
                (global.space == crate::ir::Space::Constant).then_some(&global.name)
            }
            PlaceKind::Element { array: whole, .. } | PlaceKind::Field(whole, _) => {
                self.constant_memory(whole)
            }
            _ => None,
        }
    }

    pub(super) fn condition(&mut self, expr: &'a ast::Expr<'a>) -> Result<Expr> {
        let operand = self.expr(expr)?;
        self.truth(operand)
    }

    pub(super) fn truth(&mut self, operand: Operand<'a>) -> Result<Expr> {
        match self.conversion_function(&operand, Some(Ty::BOOL), true) {
            Some(func) => self
                .call_operator(func, vec![operand], Loc::GENERATED)
                .and_then(|result| self.convert(result, Ty::BOOL)),
            None => self.convert(operand, Ty::BOOL),
        }
    }

    /// Checks something that may not run.
    fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.body.in_branch, true);
        let result = work(self);
        self.body.in_branch = outer;
        result
    }

    pub(super) fn logical(
        &mut self,
        op: LogicalOp,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let left = self.condition(left)?;
        let right = self.branch(|checker| checker.condition(right))?;
        Ok(self.make(ExprKind::Logical(op, Box::new(left), Box::new(right)), Ty::BOOL, loc))
    }

    pub(super) fn conditional(
        &mut self,
        test: &'a ast::Expr<'a>,
        then: &'a ast::Expr<'a>,
        otherwise: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let test = self.condition(test)?;
        self.branch(|checker| {
            let (then, otherwise) = (checker.expr(then)?, checker.expr(otherwise)?);
            checker.choose_arm(test, then, otherwise, loc)
        })
    }

    pub(super) fn choose_arm(
        &mut self,
        test: Expr,
        then: Operand<'a>,
        otherwise: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let is_variable = |arm: &Operand| {
            matches!(arm.form, Form::Place { is_expiring: false, constant: None, .. })
        };
        if is_variable(&then)
            && is_variable(&otherwise)
            && then.ty.is(otherwise.ty)
            && self.types.element(then.ty).is_none()
        {
            // `value` undoes this where only a value is wanted.
            let ty = then.ty.const_if(otherwise.ty.is_const);
            let (then, otherwise) = (self.as_place(then)?, self.as_place(otherwise)?);
            let address = |checker: &mut Self, place: Place| Expr {
                ty: checker.types.lowered_pointer(place.ty),
                loc: place.loc,
                kind: ExprKind::AddressOf(Box::new(place)),
            };
            let pointer = conditional(test, address(self, then), address(self, otherwise), loc);
            return Ok(Operand::place(deref(pointer, self.types.lower(ty), loc), ty));
        }
        let ty = self.common_type(&then, &otherwise)?.ok_or_else(|| {
            let types = self.show_list(&mut [then.ty, otherwise.ty].into_iter());
            error(loc, format!("the two sides of `?:` have types that do not mix: {types}"))
        })?;
        let (then, otherwise) = (self.convert(then, ty)?, self.convert(otherwise, ty)?);
        Ok(Operand::value(conditional(test, then, otherwise, loc), ty))
    }

    pub(super) fn comma(
        &mut self,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let left = self.expr(left)?;
        let left = self.discard(left)?;
        let right = self.expr(right)?;
        if self.types.class(right.ty).is_some() && right.is_lvalue() {
            let ty = right.ty;
            return Ok(Operand::place(after(left, self.as_place(right)?), ty));
        }
        let ty = self.types.decayed(right.ty);
        Ok(Operand::value(sequence(vec![left, self.value(right)?], loc), ty))
    }

    /// Evaluates an operand only for its effects.
    pub(super) fn discard(&mut self, operand: Operand<'a>) -> Result<Expr> {
        match operand.form {
            Form::Value(value) if !self.has_destructor(operand.ty) => Ok(*value),
            Form::Value(_) | Form::Place { .. } => {
                let place = self.as_place(operand)?;
                Ok(match place.kind {
                    _ if is_pure(Node::Place(&place)) => super::build::nothing(place.loc),
                    PlaceKind::After(effect, rest) if is_pure(Node::Place(&rest)) => *effect,
                    _ => self.address(place),
                })
            }
            _ => self.value(operand).map(|value| converted(value, crate::ir::TypeId::VOID)),
        }
    }
}
