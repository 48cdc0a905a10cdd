//! What a register's bits mean, and conversions between types.

use whichthread_lang::ir::{Scalar, Type, TypeId, Types};

use super::compute::{wrap_signed, wrap_unsigned};

/// How to read a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Number(Scalar),
    Pointer,
    /// The address of a struct or an array.
    Aggregate,
    Void,
}

impl Shape {
    pub(crate) fn of(types: &Types, ty: TypeId) -> Self {
        match types[ty] {
            Type::Void => Self::Void,
            Type::Scalar(scalar) => Self::Number(scalar),
            Type::Pointer(_) => Self::Pointer,
            Type::Array { .. } | Type::Struct(_) => Self::Aggregate,
        }
    }

    /// The scalar that the register behaves as.
    pub(crate) fn scalar(self) -> Scalar {
        match self {
            Self::Number(scalar) => scalar,
            Self::Pointer | Self::Aggregate | Self::Void => Scalar::U64,
        }
    }

    /// Whether a value is anything but a 64-bit integer too large for 32 bits.
    #[inline]
    pub(crate) fn fits_32_bits(self, bits: u64) -> bool {
        match self {
            Self::Number(Scalar::I64) => i32::try_from(bits as i64).is_ok(),
            Self::Number(Scalar::U64) => u32::try_from(bits).is_ok(),
            _ => true,
        }
    }

    /// A register's contents, from the bits that memory holds.
    #[inline]
    pub(crate) fn extend(self, bits: u64) -> u64 {
        let scalar = self.scalar();
        let width = scalar.size() as u32 * 8;
        if scalar.is_signed() { wrap_signed(bits, width) } else { wrap_unsigned(bits, width) }
    }
}

/// The `float` in a register.
#[inline]
pub(crate) fn float32(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

/// The register for a `double`.
#[inline]
pub(crate) fn float64(value: f64) -> u64 {
    value.to_bits()
}

/// Converts between any two scalars.
pub(crate) fn convert(bits: u64, from: Scalar, to: Scalar, device: bool) -> u64 {
    let real = match from {
        Scalar::F32 => float32(bits).into(),
        Scalar::F64 => f64::from_bits(bits),
        Scalar::U64 => bits as f64,
        _ => bits as i64 as f64,
    };
    match (to, from.is_float()) {
        (Scalar::Bool, _) => (real != 0.0).into(),
        (Scalar::F64, _) => float64(real),
        (Scalar::F32, true) => (real as f32).to_bits().into(),
        // Straight from the integer, so as to round once.
        (Scalar::F32, false) if from == Scalar::U64 => (bits as f32).to_bits().into(),
        (Scalar::F32, false) => (bits as i64 as f32).to_bits().into(),
        (_, false) => Shape::Number(to).extend(bits),
        (_, true) if device => Shape::Number(to).extend(saturate(real, from, to)),
        (_, true) => Shape::Number(to).extend(truncate_as_x86(real, to)),
    }
}

/// As measured on an H200. Types narrower than `int` go through 32 bits, and then wrap.
fn saturate(real: f64, from: Scalar, to: Scalar) -> u64 {
    match (to.size(), to.is_signed()) {
        (8, _) if real.is_nan() => 1 << 63,
        _ if real.is_nan() && from == Scalar::F64 => 1 << 31,
        (8, true) => real as i64 as u64,
        (8, false) => real as u64,
        (_, true) => real as i32 as u64,
        (_, false) => (real as u32).into(),
    }
}

/// A value out of range gives the lowest integer of the instruction's width.
fn truncate_as_x86(real: f64, to: Scalar) -> u64 {
    let bits = if to.size() == 8 || to == Scalar::U32 { 64 } else { 32 };
    let bound = (1_u64 << (bits - 1)) as f64;
    if to == Scalar::U64 && real >= bound {
        real as u64
    } else if real.abs() < bound {
        real as i64 as u64
    } else {
        1 << (bits - 1)
    }
}
