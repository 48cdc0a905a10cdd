//! Numbers known while compiling.
//!
//! WGSL refuses a constant expression that overflows or divides by zero, even in code that never
//! runs. So every such expression is worked out here, and is left to WGSL only if it is tame.

use super::module::Section;
use super::names::Symbol;
use super::types::{BOOL, DOUBLE, UINT, carrier, carrier_name};
use super::value::{Form, Purity, Val};
use super::{Result, Writer};
use whichthread_lang::fold;
use whichthread_lang::ir::{BinaryOp, Scalar, TypeId, Value};

/// An integer that is known to fit `ty`'s carrier.
pub(super) fn integer(value: i64, ty: TypeId) -> Val {
    let text = match carrier(ty) {
        BOOL => (value != 0).to_string(),
        UINT => format!("{value}u"),
        _ if value == i32::MIN.into() => format!("i32({value})"),
        _ => value.to_string(),
    };
    number(text, Value::Int(value), ty)
}

fn number(text: String, value: Value, ty: TypeId) -> Val {
    let form = if text.starts_with('-') { Form::Unary } else { Form::Atom };
    Val { form, constant: Some(value), ..Val::atom(text, ty, Purity::Fixed) }
}

impl Writer<'_> {
    pub(super) fn literal(&mut self, value: Value, ty: TypeId) -> Result<Val> {
        match value {
            Value::Int(_) if ty.scalar().is_none() => Ok(self.null(ty)),
            Value::Int(value) if fold::wrap(value.into(), scalar(carrier(ty))) == value => {
                Ok(integer(value, ty))
            }
            Value::Int(_) => self.refuse("needs more than 32 bits, and WGSL has no wider integer"),
            Value::Float(wide) => {
                let narrow = wide as f32;
                let rounded = f64::from(narrow) != wide && !wide.is_nan();
                Ok(Val { rounded, ..self.float(narrow, value, ty) })
            }
        }
    }

    fn float(&mut self, narrow: f32, value: Value, ty: TypeId) -> Val {
        // The largest float prints as a little more than it is, which a browser refuses.
        if narrow.abs() < f32::MAX {
            return number(format!("{narrow:?}f"), value, ty);
        }
        let bits = Val::atom(format!("{:#x}u", narrow.to_bits()), UINT, Purity::Fixed);
        Val::call(self.helper("float_from_bits"), &[bits], ty)
    }

    /// The same constant, under a name.
    pub(super) fn named(&mut self, wish: &str, val: Val) -> Val {
        if val.constant.is_none() || val.ty.scalar().is_none() || val.ty == DOUBLE {
            return val;
        }
        let symbol = Symbol::Constant(wish.to_owned(), format!("{:?}{}", val.ty, val.text));
        let name = self.survey.names.of(symbol, wish);
        let text = format!("const {name}: {} = {};", carrier_name(val.ty), val.text);
        self.define(Section::Constants, &name, text);
        Val { text: name, form: Form::Atom, ..val }
    }

    /// The same value, hidden from WGSL's constant evaluation.
    pub(super) fn at_run_time(&mut self, val: Val) -> Val {
        if val.constant.is_some() { self.bind("value", val) } else { val }
    }

    /// `left op right`, if both are constants and C defines the result.
    pub(super) fn fold(&mut self, op: BinaryOp, left: &Val, right: &Val) -> Result<Option<Val>> {
        let ty = if op.is_comparison() { BOOL } else { left.ty };
        let Some((a, b)) = left.constant.zip(right.constant) else { return Ok(None) };
        let Some(value) = fold::binary(op, scalar(left.ty), a, b) else { return Ok(None) };
        let (folded, written) = (self.literal(value, ty)?, Val::infix(op, left, right, ty));
        let is_tame = written.form <= Form::Sum
            && matches!(value, Value::Int(0..=0x7fff_ffff))
            && fold::binary(op, Scalar::I64, a, b) == Some(value);
        let keeps_a_name = is_tame && (left.has_name() || right.has_name());
        Ok(Some(if keeps_a_name { Val { constant: folded.constant, ..written } } else { folded }))
    }
}

impl Val {
    /// Whether a constant is written with more than digits.
    pub(super) fn has_name(&self) -> bool {
        self.integer().is_some_and(|value| integer(value, self.ty).text != self.text)
    }
}

/// A pointer's offset counts as an `int`.
pub(super) fn scalar(ty: TypeId) -> Scalar {
    ty.scalar().unwrap_or(Scalar::I32)
}
