//! The built-in operators on numbers and pointers.

use super::Checker;
use super::build::converted;
use super::expressions::Operand;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::arithmetic::Arith;
use crate::fault::{Result, unsupported};
use crate::ir::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::syntax::ast::Prefix;

impl<'a> Checker<'a> {
    pub(super) fn unary(
        &mut self,
        op: Prefix,
        symbol: &str,
        operand: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        if op == Prefix::Not {
            let operand = Box::new(self.truth(operand)?);
            return Ok(self.make(ExprKind::Unary(UnaryOp::Not, operand), Ty::BOOL, loc));
        }
        let operand = self.unwrap_class(operand)?;
        let Some(arith) = self
            .as_arith(operand.ty)
            .filter(|arith| op != Prefix::Complement || arith.is_integer())
        else {
            return Err(self.no_operator(symbol, &[operand], loc));
        };
        let ty = Ty::arith(arith.promoted());
        let value = self.convert(operand, ty)?;
        Ok(match op {
            Prefix::Minus => self.make(ExprKind::Unary(UnaryOp::Negate, Box::new(value)), ty, loc),
            Prefix::Complement => {
                self.make(ExprKind::Unary(UnaryOp::Complement, Box::new(value)), ty, loc)
            }
            _ => Operand::value(value, ty),
        })
    }

    /// The types to which an arithmetic operator converts its operands.
    fn operand_types(&self, op: BinaryOp, left: Ty, right: Ty) -> Option<(Ty, Ty)> {
        use BinaryOp::*;
        let (left, right) = match self.types.kind(left) {
            Kind::Enum(id) if op.is_comparison() && left.is(right) => {
                (self.enums[id.0].underlying, self.enums[id.0].underlying)
            }
            _ => (self.as_arith(left)?, self.as_arith(right)?),
        };
        let common = left.common(right);
        match op {
            Rem | BitAnd | BitOr | BitXor | Shl | Shr if !common.is_integer() => None,
            Shl | Shr => Some((Ty::arith(left.promoted()), Ty::arith(right.promoted()))),
            _ => Some((Ty::arith(common), Ty::arith(common))),
        }
    }

    fn number(&mut self, operand: Operand<'a>, ty: Ty) -> Result<Box<Expr>> {
        Ok(Box::new(converted(self.value(operand)?, self.types.lower(ty))))
    }

    pub(super) fn builtin_binary(
        &mut self,
        op: BinaryOp,
        left: Operand<'a>,
        right: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (left, right) = (self.unwrap_class(left)?, self.unwrap_class(right)?);
        let Some((left_ty, right_ty)) = self.operand_types(op, left.ty, right.ty) else {
            return self.pointer_binary(op, left, right, loc);
        };
        let kind = ExprKind::Binary(op, self.number(left, left_ty)?, self.number(right, right_ty)?);
        Ok(self.make(kind, if op.is_comparison() { Ty::BOOL } else { left_ty }, loc))
    }

    /// What a pointer or array points to, if arithmetic may move it.
    fn movable_target(&mut self, ty: Ty) -> Option<Ty> {
        let decayed = self.types.decayed(ty);
        self.types
            .pointee(decayed)
            .filter(|&target| !matches!(self.types.kind(target), Kind::Function(..)))
    }

    fn pointer_binary(
        &mut self,
        op: BinaryOp,
        left: Operand<'a>,
        right: Operand<'a>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let is_number = |operand: &Operand| self.as_arith(operand.ty).is_some();
        let numbers = (is_number(&left), is_number(&right));
        match (op, self.movable_target(left.ty), self.movable_target(right.ty), numbers) {
            (BinaryOp::Add | BinaryOp::Sub, Some(target), _, (_, true)) => {
                self.offset(left, right, target, op, loc)
            }
            (BinaryOp::Add, _, Some(target), (true, _)) => {
                self.offset(right, left, target, op, loc)
            }
            (BinaryOp::Sub, Some(a), Some(b), _) if a.is(b) => {
                if self.types.is_variable_length(a) {
                    return Err(unsupported(
                        loc,
                        "subtracting pointers to rows of variable length",
                    ));
                }
                let kind =
                    ExprKind::Distance(Box::new(self.value(left)?), Box::new(self.value(right)?));
                Ok(self.make(kind, Ty::arith(Arith::Long), loc))
            }
            _ => match self.common_type(&left, &right)? {
                Some(ty)
                    if op.is_comparison()
                        && matches!(self.types.kind(ty), Kind::Pointer(_) | Kind::Nullptr) =>
                {
                    let kind = ExprKind::Binary(
                        op,
                        Box::new(self.convert(left, ty)?),
                        Box::new(self.convert(right, ty)?),
                    );
                    Ok(self.make(kind, Ty::BOOL, loc))
                }
                _ => Err(self.no_operator(op.symbol(), &[left, right], loc)),
            },
        }
    }

    fn offset(
        &mut self,
        pointer: Operand<'a>,
        index: Operand<'a>,
        target: Ty,
        op: BinaryOp,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let ty = self.types.pointer(target);
        let (pointer, index) =
            (Box::new(self.value(pointer)?), Box::new(self.stride(index, target)?));
        Ok(self.make(ExprKind::Offset { pointer, index, backwards: op == BinaryOp::Sub }, ty, loc))
    }

    /// `target op= value`
    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        target: Operand<'a>,
        value: Operand<'a>,
        yields_old: bool,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (ty, value) = (target.ty, self.unwrap_class(value)?);
        let is_number = matches!(self.types.kind(ty), Kind::Arith(_));
        let (operand_ty, value) =
            match (self.operand_types(op, ty, value.ty), self.movable_target(ty)) {
                (Some((left, right)), _) if is_number => (left, self.number(value, right)?),
                (_, Some(element)) if matches!(op, BinaryOp::Add | BinaryOp::Sub) => {
                    (ty, Box::new(self.stride(value, element)?))
                }
                _ => {
                    return Err(self.no_operator(
                        &[op.symbol(), "="].concat(),
                        &[target, value],
                        loc,
                    ));
                }
            };
        let (place, operand_ty) =
            (Box::new(self.modifiable(target)?), self.types.lower(operand_ty));
        Ok(self.make(ExprKind::Update { place, op, value, operand_ty, yields_old }, ty, loc))
    }

    /// The type that both convert to, as the arms of `?:` do.
    pub(super) fn common_type(&mut self, a: &Operand<'a>, b: &Operand<'a>) -> Result<Option<Ty>> {
        let (a_ty, b_ty) = (self.types.decayed(a.ty), self.types.decayed(b.ty));
        if a_ty == Ty::UNTYPED || b_ty == Ty::UNTYPED {
            return Ok(None);
        }
        Ok(match (self.as_arith(a_ty), self.as_arith(b_ty)) {
            _ if a_ty == b_ty => Some(a_ty),
            (Some(a), Some(b)) => Some(Ty::arith(a.common(b))),
            _ if b_ty != Ty::BOOL && self.rank(a, b_ty, true)?.is_some() => Some(b_ty),
            _ if a_ty != Ty::BOOL && self.rank(b, a_ty, true)?.is_some() => Some(a_ty),
            _ => None,
        })
    }
}
