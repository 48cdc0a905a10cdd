//! Explicit conversions. Each of C++'s casts is C's one, but for what it refuses.

use super::Checker;
use super::build::converted;
use super::expressions::{Form, Operand};
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{Expr, ExprKind, FunctionKind, Scalar, TypeId};
use crate::syntax::ast::{self, CastKind, Init};

impl<'a> Checker<'a> {
    pub(super) fn cast_expr(
        &mut self,
        kind: CastKind,
        ty: &'a ast::Type<'a>,
        operand: &'a ast::Expr<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (ty, operand) = (self.resolve(ty)?, self.expr(operand)?);
        let from = self.types.decayed(operand.ty);
        if kind == CastKind::Dynamic {
            return self.dynamic_cast(operand, ty, loc);
        }
        if let Some(offset) = self.offset_between_classes(&operand, from, ty) {
            let pointer = match self.types.referent(ty) {
                Some(_) => self.as_place(operand).map(|place| self.address(place))?,
                None => self.value(operand)?,
            };
            let offset = if kind == CastKind::Reinterpret { 0 } else { offset };
            let pointer = self.shifted(pointer, offset, self.types.lower(ty));
            return Ok(self.result(pointer, ty));
        }
        if let Some(help) = self.cast_refusal(kind, from, ty.plain()).filter(|_| !operand.is_null())
        {
            let message =
                format!("this cast cannot make `{}` from `{}`", self.show(ty), self.show(from));
            return Err(error(loc, message).help(help));
        }
        self.cast(operand, ty, loc)
    }

    /// How far a cast moves a pointer or a reference, if it is between a class and its base.
    fn offset_between_classes(&self, operand: &Operand, decayed: Ty, to: Ty) -> Option<i64> {
        let (from, to) = match self.types.referent(to) {
            Some(target) => (operand.ty, target),
            None => self.types.pointee(decayed).zip(self.types.pointee(to))?,
        };
        let down = || self.base_offset(to, from).map(|offset| -offset);
        self.base_offset(from, to).or_else(down).filter(|_| !from.is(to))
    }

    /// What to write instead, if this kind of cast may not convert between these numbers or pointers.
    fn cast_refusal(&self, kind: CastKind, from: Ty, to: Ty) -> Option<&'static str> {
        const BITS: &str = "to read the same bits as another type, use `reinterpret_cast`";
        const CONST: &str = "keep the `const` in the new type, or take it off with `const_cast`";
        let is_number = |ty| self.as_arith(ty).is_some();
        let is_static = kind == CastKind::Static;
        match (self.types.pointee(from), self.types.pointee(to)) {
            _ if kind == CastKind::C || from == to => None,
            (Some(a), Some(b)) if kind == CastKind::Const => {
                (!a.is(b) && self.types.pointee(a).is_none()).then_some(BITS)
            }
            (Some(a), Some(b)) if a.is_const && !b.is_const => Some(CONST),
            (Some(a), Some(b)) => {
                let is_related =
                    a.is(b) || a.is(Ty::VOID) || b.is(Ty::VOID) || self.adds_const(a, b);
                (is_static && !is_related).then_some(BITS)
            }
            (Some(_), None) => (is_static && is_number(to) && to != Ty::BOOL).then_some(BITS),
            (None, Some(_)) => (is_static && is_number(from)).then_some(BITS),
            (None, None) => (!is_static && is_number(from) && is_number(to))
                .then_some("to convert a number, use `static_cast`"),
        }
    }

    /// `T(arguments)` and `T{…}`
    pub(super) fn construction(
        &mut self,
        written: &'a ast::Type<'a>,
        init: &Init<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        if let Init::Args([operand], _) = *init {
            return self.cast_expr(CastKind::C, written, operand, loc);
        }
        let ty = self.resolve(written)?;
        self.require_complete(ty, loc)?;
        let value = self.initial_value(ty, *init, loc)?;
        Ok(self.result(Expr { loc, ..value }, ty))
    }

    fn cast(&mut self, operand: Operand<'a>, to: Ty, loc: Loc) -> Result<Operand<'a>> {
        let lowered = self.types.lower(to);
        let value = match self.types.kind(to) {
            Kind::Void => converted(self.discard(operand)?, TypeId::VOID),
            Kind::Reference { target, .. }
                if matches!(operand.form, Form::Place { .. })
                    && (operand.ty.is(target) || !target.is_const) =>
            {
                let place = self.as_place(operand)?;
                converted(self.address(place), lowered)
            }
            Kind::Class(_) => self.construct(to.plain(), vec![operand], loc)?,
            Kind::Array(..) if operand.ty == Ty::UNTYPED => {
                return Err(unsupported(loc, "compound array literals"));
            }
            Kind::Array(..) => return Err(error(loc, "nothing can be cast to an array")),
            _ if self.rank(&operand, to, true)?.is_some() => self.convert(operand, to)?,
            _ => match self.conversion_function(&operand, Some(to), true) {
                Some(func) => self
                    .call_operator(func, vec![operand], loc)
                    .and_then(|result| self.convert(result, to))?,
                None => self.reinterpret(operand, to)?,
            },
        };
        // A cast that changes nothing leaves its operand's own location.
        let is_new = matches!(value.kind, ExprKind::Convert(_) | ExprKind::Aggregate(_));
        Ok(self.result(if is_new { Expr { loc, ..value } } else { value }, to))
    }

    /// The casts that are never implicit.
    fn reinterpret(&mut self, operand: Operand<'a>, to: Ty) -> Result<Expr> {
        let from = self.types.decayed(operand.ty);
        let is_number = |ty| matches!(self.types.kind(ty), Kind::Arith(_) | Kind::Enum(_));
        let is_pointer = |ty| matches!(self.types.kind(ty), Kind::Pointer(_) | Kind::Nullptr);
        let is_integer = |ty| {
            is_number(ty) && self.types.lower(ty).scalar().is_some_and(|scalar| !scalar.is_float())
        };
        let via = match (is_pointer(from), is_pointer(to)) {
            (true, true) => self.types.lower(to),
            (true, false) if is_integer(to) && self.types.size(to) == 8 => self.types.lower(to),
            // Only the host's compiler minds the lost bits.
            (true, false) if is_integer(to) && self.body.kind != FunctionKind::Host => {
                Scalar::U64.id()
            }
            (false, true) if is_integer(from) => Scalar::I64.id(),
            (false, false) if is_number(from) && is_number(to) => self.types.lower(to),
            _ => {
                return Err(error(
                    operand.loc,
                    format!("`{}` cannot be cast to `{}`", self.show(from), self.show(to)),
                ));
            }
        };
        Ok(converted(converted(self.value(operand)?, via), self.types.lower(to)))
    }
}
