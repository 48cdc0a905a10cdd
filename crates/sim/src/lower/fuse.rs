//! Fused multiply-add, which `nvcc` makes of `a * b + c` in device code by default.
//!
//! As measured: of two products, the left one is fused; and a product that passes through a
//! variable is fused if adding it is all that the variable is for.

use whichthread_lang::ir::{BinaryOp, Expr, ExprKind, Node, Scalar, TypeId, UnaryOp};

use super::facts::{float_product, loaded_local};
use super::{Home, Lowering};
use crate::Probe;
use crate::code::{Op, Reg};

/// An operand of a sum.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Plain(Reg),
    /// Not yet multiplied.
    Product(Reg, Reg),
}

impl<'p> Lowering<'p> {
    pub(super) fn may_fuse(&self, op: BinaryOp, ty: TypeId) -> bool {
        let is_float = ty.scalar().is_some_and(Scalar::is_float);
        self.mode.device && is_float && matches!(op, BinaryOp::Add | BinaryOp::Sub)
    }

    pub(super) fn term(&mut self, expr: &'p Expr) -> Term {
        let Some((a, b)) = self.factors(expr) else { return Term::Plain(self.value(expr)) };
        // The compiler multiplies constants itself.
        let folded = self.known(a).is_some() && self.known(b).is_some();
        if folded || self.mode.observe {
            let product = self.binary(BinaryOp::Mul, expr.ty, a, b, None);
            self.at(Node::Expr(expr), |this| this.observe(product, expr.ty, Probe::Value));
            if folded {
                return Term::Plain(product);
            }
        }
        Term::Product(a, b)
    }

    /// Evaluates an expression's two factors, if it has them.
    fn factors(&mut self, expr: &'p Expr) -> Option<(Reg, Reg)> {
        if let ExprKind::Unary(UnaryOp::Negate, operand) = &expr.kind {
            let (a, b) = self.factors(operand)?;
            return Some((self.unary(UnaryOp::Negate, expr.ty, a, None), b));
        }
        if let Some((a, b)) = float_product(expr) {
            return Some((self.value(a), self.value(b)));
        }
        match self.home(loaded_local(expr)?) {
            Home::Register { factors, .. } => factors,
            Home::Memory(_) => None,
        }
    }

    /// Initialises a variable with a product, and keeps the factors too.
    pub(super) fn keep_product(&mut self, reg: Reg, kept: (Reg, Reg), product: &'p Expr) {
        let (a, b) = self.factors(product).expect("only a product has its factors kept");
        self.copy_register(kept.0, a);
        self.copy_register(kept.1, b);
        self.binary(BinaryOp::Mul, product.ty, a, b, Some(reg));
    }

    /// `left + right` or `left - right`.
    pub(super) fn sum(
        &mut self,
        op: BinaryOp,
        ty: TypeId,
        left: Term,
        right: Term,
        wish: Option<Reg>,
    ) -> Reg {
        let signed = |this: &mut Self, reg| match op {
            BinaryOp::Sub => this.unary(UnaryOp::Negate, ty, reg, None),
            _ => reg,
        };
        let (a, b, c) = match (left, right) {
            (Term::Plain(a), Term::Plain(b)) => return self.binary(op, ty, a, b, wish),
            (Term::Plain(c), Term::Product(a, b)) => (signed(self, a), b, c),
            (Term::Product(a, b), Term::Plain(c)) => (a, b, signed(self, c)),
            (Term::Product(a, b), Term::Product(x, y)) => {
                let c = self.binary(BinaryOp::Mul, ty, x, y, None);
                (a, b, signed(self, c))
            }
        };
        self.multiply_add(ty, [a, b, c], wish)
    }

    pub(super) fn multiply_add(
        &mut self,
        ty: TypeId,
        [a, b, c]: [Reg; 3],
        wish: Option<Reg>,
    ) -> Reg {
        self.produce(if ty == Scalar::F32.id() { Op::FmaF32 } else { Op::FmaF64 }, wish, a, b, c)
    }
}
