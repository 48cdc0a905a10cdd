//! Expressions.
//!
//! Each takes a *wish*: the register in which its caller would like the result. Only an
//! expression's last instruction may write there, since the others may still read it.

use whichthread_lang::ir::{
    Axis, BinaryOp, Expr, ExprKind, LogicalOp, Node, Scalar, Special, TypeId, Value,
};

use super::facts::loaded_local;
use super::{Lowering, ZERO};
use crate::Probe;
use crate::code::{Extended, Op, Reg, Shape};

impl<'p> Lowering<'p> {
    pub(super) fn value(&mut self, expr: &'p Expr) -> Reg {
        self.wish(expr, None)
    }

    pub(super) fn value_in(&mut self, reg: Reg, expr: &'p Expr) {
        let value = self.wish(expr, Some(reg));
        self.copy_register(reg, value);
    }

    /// Evaluates an expression whose value is not wanted.
    pub(super) fn effect(&mut self, expr: &'p Expr) {
        match &expr.kind {
            // `(void)x` is no read of `x`.
            _ if loaded_local(expr).is_some() => {}
            ExprKind::Convert(operand) => self.effect(operand),
            ExprKind::Sequence(parts) => parts.iter().for_each(|part| self.effect(part)),
            _ => _ = self.at(Node::Expr(expr), |this| this.evaluate(expr, None, false)),
        }
    }

    pub(super) fn wish(&mut self, expr: &'p Expr, wish: Option<Reg>) -> Reg {
        self.at(Node::Expr(expr), |this| {
            let reg = this.evaluate(expr, wish, true);
            this.check_range(reg, expr.ty);
            this.check_float_range(reg, expr);
            if !matches!(expr.kind, ExprKind::Literal(_)) {
                this.observe(reg, expr.ty, Probe::Value);
            }
            reg
        })
    }

    pub(super) fn check_range(&mut self, reg: Reg, ty: TypeId) {
        if let (true, Some(scalar @ (Scalar::I64 | Scalar::U64))) =
            (self.mode.check_range, ty.scalar())
        {
            self.extended(Extended::CheckRange { shape: Shape::Number(scalar) }, reg, ZERO);
        }
    }

    /// Only where an infinity or a NaN is likely to arise, to keep sums and products fast.
    fn check_float_range(&mut self, reg: Reg, expr: &Expr) {
        let is_likely =
            matches!(expr.kind, ExprKind::Binary(BinaryOp::Div, ..) | ExprKind::Intrinsic(..));
        if self.mode.check_range && is_likely && expr.ty == Scalar::F32.id() {
            self.extended(Extended::CheckRange { shape: Shape::Number(Scalar::F32) }, reg, ZERO);
        }
    }

    fn evaluate(&mut self, expr: &'p Expr, wish: Option<Reg>, used: bool) -> Reg {
        let program = self.program;
        match &expr.kind {
            ExprKind::Literal(value) => self.literal(*value, expr.ty),
            ExprKind::Constant(id) => self.literal(program[*id].value, expr.ty),
            ExprKind::SizeOf(ty) => self.constant(program.types.size(*ty)),
            ExprKind::Special(special, axis) => self.special(*special, *axis),
            ExprKind::Aggregate(_) => self.temporary_copy(expr),
            ExprKind::Load(_) if self.shape(expr.ty) == Shape::Aggregate => {
                self.temporary_copy(expr)
            }
            ExprKind::Load(place) => {
                let storage = self.storage(place);
                self.read(storage, place, wish)
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => {
                let address = self.address(place);
                self.pointer(address, wish)
            }
            ExprKind::Convert(operand) if expr.ty == TypeId::VOID => {
                self.effect(operand);
                ZERO
            }
            ExprKind::Convert(operand) => {
                let value = self.value(operand);
                self.watch_widening(operand, value, expr.ty);
                self.type_new_memory(value, operand, expr.ty);
                self.convert(value, operand.ty, expr.ty, wish)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.value(operand);
                self.unary(*op, expr.ty, value, wish)
            }
            ExprKind::Binary(op, left, right) if self.may_fuse(*op, left.ty) => {
                let (a, b) = (self.term(left), self.term(right));
                self.sum(*op, left.ty, a, b, wish)
            }
            ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.value(left), self.value(right));
                self.watch_comparison(expr, [a, b], false);
                self.binary(*op, left.ty, a, b, wish)
            }
            ExprKind::Logical(op, left, right) => self.logical(*op, left, right),
            ExprKind::Conditional { condition, then, otherwise } => {
                let result = self.temporary();
                self.picks = true;
                self.choose(condition, then, Some(otherwise), |this, arm| {
                    this.value_in(result, arm)
                });
                result
            }
            ExprKind::Offset { pointer, index, backwards } => {
                let (base, index) = (self.value(pointer), self.value(index));
                self.step_pointer(base, pointer.ty, index, *backwards, wish)
            }
            ExprKind::Distance(left, right) => {
                let (a, b) = (self.value(left), self.value(right));
                let bytes = self.produce(Op::SubU64, None, a, b, 0);
                let size = self.constant(self.pointee_size(left.ty).max(1));
                self.binary(BinaryOp::Div, Scalar::I64.id(), bytes, size, wish)
            }
            ExprKind::Assign(place, value) => self.assign(place, value, used),
            ExprKind::Update { place, op, value, operand_ty, yields_old } => {
                self.update(place, *op, value, *operand_ty, *yields_old && used)
            }
            ExprKind::Sequence(parts) => {
                let (last, earlier) = parts.split_last().expect("a sequence is never empty");
                earlier.iter().for_each(|part| self.effect(part));
                self.wish(last, wish)
            }
            ExprKind::Call(function, args) => self.call(*function, args),
            ExprKind::Intrinsic(which, args) => self.intrinsic(*which, args, expr.ty, used),
            ExprKind::Launch(launch) => self.launch(launch),
        }
    }

    fn literal(&mut self, value: Value, ty: TypeId) -> Reg {
        self.constant(match value {
            Value::Int(value) => value as u64,
            Value::Float(value) if ty == Scalar::F32.id() => (value as f32).to_bits().into(),
            Value::Float(value) => value.to_bits(),
        })
    }

    fn special(&mut self, special: Special, axis: Axis) -> Reg {
        let known = self.code.specials.iter().find(|known| (known.0, known.1) == (special, axis));
        known.map(|known| known.2).unwrap_or_else(|| {
            let reg = self.fresh(0);
            self.code.specials.push((special, axis, reg));
            reg
        })
    }

    fn logical(&mut self, op: LogicalOp, left: &'p Expr, right: &'p Expr) -> Reg {
        let (result, end) = (self.temporary(), self.target());
        self.value_in(result, left);
        self.jump_if(if op == LogicalOp::Or { Op::JumpNe } else { Op::JumpEq }, result, ZERO, end);
        self.perhaps(|this| this.value_in(result, right));
        self.place_target(end);
        result
    }
}
