//! Chooses the instruction for an operator or a conversion.

use whichthread_lang::ir::{BinaryOp, Scalar, TypeId, UnaryOp};

use super::{Lowering, ZERO};
use crate::code::{Builtin, Op, Reg, convert};

impl Lowering<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, ty: TypeId, value: Reg, wish: Option<Reg>) -> Reg {
        let shape = self.shape(ty);
        let flipped = match op {
            UnaryOp::Not => 1,
            UnaryOp::Complement => shape.extend(!0),
            UnaryOp::Negate if shape.scalar().is_float() => 1 << (shape.scalar().size() * 8 - 1),
            UnaryOp::Negate => return self.binary(BinaryOp::Sub, ty, ZERO, value, wish),
        };
        let flipped = self.constant(flipped);
        self.produce(Op::Xor, wish, value, flipped, 0)
    }

    /// `ty` is that of the operands.
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        ty: TypeId,
        a: Reg,
        b: Reg,
        wish: Option<Reg>,
    ) -> Reg {
        let scalar = self.shape(ty).scalar();
        if op == BinaryOp::Ne && scalar.is_float() {
            let equal = self.binary(BinaryOp::Eq, ty, a, b, None);
            return self.unary(UnaryOp::Not, Scalar::Bool.id(), equal, wish);
        }
        let (a, b) = if matches!(op, BinaryOp::Gt | BinaryOp::Ge) { (b, a) } else { (a, b) };
        self.produce(instruction(op, scalar), wish, a, b, scalar.size() as u32 * 8)
    }

    pub(super) fn convert(
        &mut self,
        value: Reg,
        from: TypeId,
        to: TypeId,
        wish: Option<Reg>,
    ) -> Reg {
        let (from, to) = (self.shape(from).scalar(), self.shape(to).scalar());
        if keeps_bits(from, to) {
            return value;
        }
        if let Some(bits) = self.known(value) {
            return self.constant(convert(bits, from, to, self.mode.device));
        }
        let op = match (from, to) {
            (Scalar::F32, Scalar::F64) => Op::F32ToF64,
            (Scalar::F64, Scalar::F32) => Op::F64ToF32,
            (Scalar::F32 | Scalar::F64, _) | (Scalar::U64, Scalar::F32 | Scalar::F64) => {
                return self.builtin(Builtin::Convert { from, to }, value, ZERO, wish);
            }
            (_, Scalar::F32) => Op::SToF32,
            (_, Scalar::F64) => Op::SToF64,
            (_, Scalar::Bool) => Op::Ne,
            _ if to.is_signed() => Op::WrapS,
            _ => Op::WrapU,
        };
        self.produce(op, wish, value, ZERO, to.size() as u32 * 8)
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, a: Reg, b: Reg, wish: Option<Reg>) -> Reg {
        self.code.builtins.push(builtin);
        self.produce(Op::Builtin, wish, a, b, self.code.builtins.len() as u32 - 1)
    }
}

/// Whether a register that holds a `from` already holds the `to` that it converts to.
fn keeps_bits(from: Scalar, to: Scalar) -> bool {
    let widens = to.size() > from.size() && (to.is_signed() || !from.is_signed());
    from == to || !from.is_float() && !to.is_float() && (widens || to.size() == 8)
}

/// For `>` and `>=`, the instruction that takes the operands swapped.
fn instruction(op: BinaryOp, scalar: Scalar) -> Op {
    use Op::*;
    let column = match scalar {
        Scalar::I32 => 0,
        Scalar::U32 => 1,
        Scalar::I64 => 2,
        Scalar::F32 => 4,
        Scalar::F64 => 5,
        _ => 3,
    };
    let integers = |signed, unsigned| [signed, unsigned, signed, unsigned, signed, signed];
    let row = match op {
        BinaryOp::Add => [AddI32, AddU32, AddI64, AddU64, AddF32, AddF64],
        BinaryOp::Sub => [SubI32, SubU32, SubI64, SubU64, SubF32, SubF64],
        BinaryOp::Mul => [MulI32, MulU32, MulI64, MulU64, MulF32, MulF64],
        BinaryOp::Div => [DivS, DivU, DivS, DivU, DivF32, DivF64],
        BinaryOp::Eq => [Eq, Eq, Eq, Eq, EqF32, EqF64],
        BinaryOp::Lt | BinaryOp::Gt => [LtS, LtU, LtS, LtU, LtF32, LtF64],
        BinaryOp::Le | BinaryOp::Ge => [LeS, LeU, LeS, LeU, LeF32, LeF64],
        BinaryOp::Ne => integers(Ne, Ne),
        BinaryOp::Rem => integers(RemS, RemU),
        BinaryOp::Shl => integers(ShlS, ShlU),
        BinaryOp::Shr => integers(ShrS, ShrU),
        BinaryOp::BitAnd => integers(And, And),
        BinaryOp::BitOr => integers(Or, Or),
        BinaryOp::BitXor => integers(Xor, Xor),
    };
    row[column]
}
