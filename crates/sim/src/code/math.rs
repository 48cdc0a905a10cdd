//! The pure functions that are too extended or too slow to deserve an instruction each.

use whichthread_lang::ir::{Intrinsic, Math, Scalar};

use super::compute::{double, single};
use super::{Shape, convert, float32};

/// A function of one or two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Convert {
        from: Scalar,
        to: Scalar,
    },
    Math(Math, Scalar),
    /// One of the pure intrinsics on integers.
    Integer(Intrinsic, Scalar),
}

impl Builtin {
    /// Its cost in steps.
    pub(crate) fn steps(self) -> u64 {
        use Math::{Ceil, Copysign, Fabs, Floor, Fmax, Fmin, Rsqrt, Sqrt, Trunc};
        match self {
            Self::Math(Fabs | Floor | Ceil | Trunc | Sqrt | Rsqrt | Fmin | Fmax | Copysign, _) => 6,
            Self::Math(Math::Pow | Math::Tgamma | Math::Lgamma, _) => 50,
            Self::Math(..) => 25,
            Self::Convert { .. } | Self::Integer(..) => 4,
        }
    }

    pub(crate) fn apply(self, a: u64, b: u64, device: bool) -> u64 {
        match self {
            Self::Convert { from, to } => convert(a, from, to, device),
            Self::Math(Math::Nextafter, Scalar::F32) => {
                single(libm::nextafterf(float32(a), float32(b)), a, b, device)
            }
            // Rounding the `double` result is nearer to glibc's than libm's own `float` one.
            Self::Math(function, Scalar::F32) => {
                single(real(function, float32(a).into(), float32(b).into()) as f32, a, b, device)
            }
            Self::Math(function, _) => {
                double(real(function, f64::from_bits(a), f64::from_bits(b)), a, b)
            }
            Self::Integer(function, scalar) => integer(function, scalar, a, b),
        }
    }
}

fn integer(function: Intrinsic, scalar: Scalar, a: u64, b: u64) -> u64 {
    let spare = 64 - scalar.size() as u32 * 8;
    let less = if scalar.is_signed() { (a as i64) < b as i64 } else { a < b };
    Shape::Number(scalar).extend(match function {
        Intrinsic::PopCount => (a << spare).count_ones().into(),
        Intrinsic::LeadingZeros => (a << spare).leading_zeros().min(64 - spare).into(),
        Intrinsic::ReverseBits => (a << spare).reverse_bits(),
        Intrinsic::Abs => (a as i64).unsigned_abs(),
        Intrinsic::Min if less => a,
        Intrinsic::Max if !less => a,
        _ => b,
    })
}

fn real(function: Math, x: f64, y: f64) -> f64 {
    match function {
        Math::Fabs => libm::fabs(x),
        Math::Floor => libm::floor(x),
        Math::Ceil => libm::ceil(x),
        Math::Trunc => libm::trunc(x),
        Math::Round => libm::round(x),
        Math::Rint => libm::rint(x),
        Math::Sqrt => libm::sqrt(x),
        Math::Cbrt => libm::cbrt(x),
        Math::Rsqrt => 1.0 / libm::sqrt(x),
        Math::Exp => libm::exp(x),
        Math::Exp2 => libm::exp2(x),
        Math::Exp10 => libm::exp10(x),
        Math::Expm1 => libm::expm1(x),
        Math::Log => libm::log(x),
        Math::Log2 => libm::log2(x),
        Math::Log10 => libm::log10(x),
        Math::Log1p => libm::log1p(x),
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
        Math::Sinh => libm::sinh(x),
        Math::Cosh => libm::cosh(x),
        Math::Tanh => libm::tanh(x),
        Math::Asinh => libm::asinh(x),
        Math::Acosh => libm::acosh(x),
        Math::Atanh => libm::atanh(x),
        Math::Erf => libm::erf(x),
        Math::Erfc => libm::erfc(x),
        Math::Tgamma => libm::tgamma(x),
        Math::Lgamma => libm::lgamma(x),
        Math::Pow => libm::pow(x, y),
        Math::Atan2 => libm::atan2(x, y),
        Math::Fmod => libm::fmod(x, y),
        Math::Remainder => libm::remainder(x, y),
        Math::Hypot => libm::hypot(x, y),
        Math::Fmin => libm::fmin(x, y),
        Math::Fmax => libm::fmax(x, y),
        Math::Copysign => libm::copysign(x, y),
        Math::Nextafter => libm::nextafter(x, y),
        Math::Fma => unreachable!("it has an instruction of its own"),
    }
}
