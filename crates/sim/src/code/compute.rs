//! What each arithmetic operation means, written once for the host and the device.

use whichthread_lang::ir::Scalar;

use super::{Builtin, Instr, Op, float32, float64};
use crate::ArithmeticFault;

/// A result, and what was undefined about it if anything was.
pub(crate) type Checked = (u64, Option<ArithmeticFault>);

/// Something that applies an instruction to its registers: once, or for many lanes.
pub(crate) trait Lanes {
    const DEVICE: bool;

    /// `d = f(a, b)`
    fn map(&mut self, f: impl Fn(u64, u64) -> u64);

    /// `d = f(a, b)`, which may fault.
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> Checked);

    /// `d = f(a, b, c)`
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64);
}

/// Carries out an arithmetic instruction. It is inlined so that its `match` joins the caller's.
#[inline(always)]
pub(crate) fn compute<L: Lanes>(instr: &Instr, builtins: &[Builtin], lanes: &mut L) {
    let c = instr.c;
    let (f, d) = (float32, f64::from_bits);
    match instr.op {
        Op::Move => lanes.map(|a, _| a),
        Op::AddI32 => lanes.map_checked(|a, b| int32((a as i32).overflowing_add(b as i32))),
        Op::SubI32 => lanes.map_checked(|a, b| int32((a as i32).overflowing_sub(b as i32))),
        Op::MulI32 => lanes.map_checked(|a, b| int32((a as i32).overflowing_mul(b as i32))),
        Op::AddI64 => lanes.map_checked(|a, b| int64((a as i64).overflowing_add(b as i64))),
        Op::SubI64 => lanes.map_checked(|a, b| int64((a as i64).overflowing_sub(b as i64))),
        Op::MulI64 => lanes.map_checked(|a, b| int64((a as i64).overflowing_mul(b as i64))),
        Op::AddU32 => lanes.map(|a, b| (a as u32).wrapping_add(b as u32).into()),
        Op::SubU32 => lanes.map(|a, b| (a as u32).wrapping_sub(b as u32).into()),
        Op::MulU32 => lanes.map(|a, b| (a as u32).wrapping_mul(b as u32).into()),
        Op::AddU64 => lanes.map(u64::wrapping_add),
        Op::SubU64 => lanes.map(u64::wrapping_sub),
        Op::MulU64 => lanes.map(u64::wrapping_mul),
        Op::DivS => lanes.map_checked(|a, b| divide_signed(a, b, c).0),
        Op::RemS => lanes.map_checked(|a, b| divide_signed(a, b, c).1),
        Op::DivU => lanes.map_checked(|a, b| divided(a.checked_div(b), wrap_unsigned(!0, c))),
        Op::RemU => lanes.map_checked(|a, b| divided(a.checked_rem(b), a)),
        Op::ShlS => lanes.map_checked(|a, b| shift::<L>(b, c, 0, |n| wrap_signed(a << n, c))),
        Op::ShlU => lanes.map_checked(|a, b| shift::<L>(b, c, 0, |n| wrap_unsigned(a << n, c))),
        Op::ShrU => lanes.map_checked(|a, b| shift::<L>(b, c, 0, |n| a >> n)),
        Op::ShrS => lanes.map_checked(|a, b| {
            let shifted = |n: u64| (a as i64 >> n) as u64;
            shift::<L>(b, c, shifted(63), shifted)
        }),
        Op::And => lanes.map(|a, b| a & b),
        Op::Or => lanes.map(|a, b| a | b),
        Op::Xor => lanes.map(|a, b| a ^ b),
        Op::Eq => lanes.map(|a, b| (a == b).into()),
        Op::Ne => lanes.map(|a, b| (a != b).into()),
        Op::LtS => lanes.map(|a, b| ((a as i64) < b as i64).into()),
        Op::LeS => lanes.map(|a, b| (a as i64 <= b as i64).into()),
        Op::LtU => lanes.map(|a, b| (a < b).into()),
        Op::LeU => lanes.map(|a, b| (a <= b).into()),
        Op::AddF32 => lanes.map(|a, b| single(f(a) + f(b), a, b, L::DEVICE)),
        Op::SubF32 => lanes.map(|a, b| single(f(a) - f(b), a, b, L::DEVICE)),
        Op::MulF32 => lanes.map(|a, b| single(f(a) * f(b), a, b, L::DEVICE)),
        Op::DivF32 => lanes.map(|a, b| single(f(a) / f(b), a, b, L::DEVICE)),
        Op::EqF32 => lanes.map(|a, b| (f(a) == f(b)).into()),
        Op::LtF32 => lanes.map(|a, b| (f(a) < f(b)).into()),
        Op::LeF32 => lanes.map(|a, b| (f(a) <= f(b)).into()),
        Op::AddF64 => lanes.map(|a, b| double(d(a) + d(b), a, b)),
        Op::SubF64 => lanes.map(|a, b| double(d(a) - d(b), a, b)),
        Op::MulF64 => lanes.map(|a, b| double(d(a) * d(b), a, b)),
        Op::DivF64 => lanes.map(|a, b| double(d(a) / d(b), a, b)),
        Op::EqF64 => lanes.map(|a, b| (d(a) == d(b)).into()),
        Op::LtF64 => lanes.map(|a, b| (d(a) < d(b)).into()),
        Op::LeF64 => lanes.map(|a, b| (d(a) <= d(b)).into()),
        Op::FmaF32 => lanes.map3(|a, b, c| single(fused(f(a), f(b), f(c)), a, c, L::DEVICE)),
        Op::FmaF64 => lanes.map3(|a, b, c| double(libm::fma(d(a), d(b), d(c)), a, c)),
        Op::WrapS => lanes.map(|a, _| wrap_signed(a, c)),
        Op::WrapU => lanes.map(|a, _| wrap_unsigned(a, c)),
        Op::SToF32 => lanes.map(|a, _| (a as i64 as f32).to_bits().into()),
        Op::SToF64 => lanes.map(|a, _| float64(a as i64 as f64)),
        Op::F32ToF64 => lanes.map(|a, _| float64(f(a).into())),
        Op::F64ToF32 => lanes.map(|a, _| (d(a) as f32).to_bits().into()),
        Op::Offset => lanes.map(|a, b| a.wrapping_add(instr.scaled(b))),
        Op::Builtin => lanes.map(|a, b| builtins[c as usize].apply(a, b, L::DEVICE)),
        _ => unreachable!("each interpreter does its own memory and control"),
    }
}

/// The device's sum of two `float`s or two `double`s.
pub(crate) fn add_real(scalar: Scalar, a: u64, b: u64) -> u64 {
    match scalar {
        Scalar::F32 => single(float32(a) + float32(b), a, b, true),
        _ => double(f64::from_bits(a) + f64::from_bits(b), a, b),
    }
}

impl Instr {
    /// An index, in bytes.
    #[inline]
    pub(crate) fn scaled(&self, index: u64) -> u64 {
        index.wrapping_mul(self.c as i32 as u64)
    }
}

#[inline]
pub(super) fn wrap_signed(value: u64, bits: u32) -> u64 {
    ((value << (64 - bits)) as i64 >> (64 - bits)) as u64
}

#[inline]
pub(super) fn wrap_unsigned(value: u64, bits: u32) -> u64 {
    value << (64 - bits) >> (64 - bits)
}

#[inline]
fn int32((value, overflowed): (i32, bool)) -> Checked {
    int64((value.into(), overflowed))
}

#[inline]
fn int64((value, overflowed): (i64, bool)) -> Checked {
    (value as u64, overflowed.then_some(ArithmeticFault::Overflow))
}

/// By zero, an H200's quotient is all ones and its remainder is the dividend.
#[inline]
fn divided(result: Option<u64>, by_zero: u64) -> Checked {
    result.map_or((by_zero, Some(ArithmeticFault::DivisionByZero)), |result| (result, None))
}

/// The quotient and the remainder.
#[inline]
fn divide_signed(a: u64, b: u64, bits: u32) -> (Checked, Checked) {
    match b as i64 {
        0 => (divided(None, !0), divided(None, a)),
        -1 => {
            let negated = wrap_signed(a.wrapping_neg(), bits);
            (int64((negated as i64, a != 0 && negated == a)), (0, None))
        }
        // Narrow division is several times quicker on some processors.
        b if bits == 32 => {
            (int32((a as i32 / b as i32, false)), int32((a as i32 % b as i32, false)))
        }
        b => (int64((a as i64 / b, false)), int64((a as i64 % b, false))),
    }
}

/// Past the width, the device shifts everything out and an x86 host wraps the count.
#[inline]
fn shift<L: Lanes>(count: u64, bits: u32, all_out: u64, by: impl Fn(u64) -> u64) -> Checked {
    if count < bits.into() {
        return (by(count), None);
    }
    (if L::DEVICE { all_out } else { by(count % u64::from(bits)) }, Some(ArithmeticFault::Shift))
}

/// A `float` result's bits. Which NaN comes out shows in `printf` and differs among the machines
/// that we run on, so it is chosen here, as an NVIDIA GPU or an x86 host chooses it.
#[inline]
pub(super) fn single(result: f32, a: u64, b: u64, device: bool) -> u64 {
    match result.is_nan() {
        false => result.to_bits().into(),
        true if device => 0x7fff_ffff,
        true => [a, b].into_iter().find(|&bits| float32(bits).is_nan()).unwrap_or(0xffc0_0000),
    }
}

/// A `double` result's bits, likewise. Here the two agree.
#[inline]
pub(super) fn double(result: f64, a: u64, b: u64) -> u64 {
    if !result.is_nan() {
        return result.to_bits();
    }
    [a, b].into_iter().find(|&bits| f64::from_bits(bits).is_nan()).unwrap_or(0xfff8 << 48)
}

/// `a * b + c` in `float`s, with one rounding.
#[inline]
fn fused(a: f32, b: f32, c: f32) -> f32 {
    let (result, doubt) = through_double(a, b, c);
    if doubt < 0 { libm::fmaf(a, b, c) } else { result }
}

/// The device's [`Op::FmaF32`] in a form that vectorises, and a number that is negative if the
/// result may be wrong.
#[inline(always)]
pub(crate) fn quickly_fused(a: u64, b: u64, c: u64) -> (u64, i64) {
    let (result, doubt) = through_double(float32(a), float32(b), float32(c));
    (result.to_bits().into(), doubt)
}

/// Going through `double` rounds twice. That leaves a doubt only when the first rounding lands
/// halfway between two floats or among the subnormals, and for a NaN. Each test is the sign of a
/// difference, since SSE2 cannot compare 64-bit integers.
#[inline(always)]
fn through_double(a: f32, b: f32, c: f32) -> (f32, i64) {
    let wide = f64::from(a) * f64::from(b) + f64::from(c);
    let magnitude = |value: f64| value.abs().to_bits() as i64;
    let bits = magnitude(wide);
    let halfway = (bits & 0x1fff_ffff ^ 0x1000_0000) - 1;
    let subnormal = -bits & (bits - magnitude(f32::MIN_POSITIVE.into()));
    let nan = magnitude(f64::INFINITY) - bits;
    (wide as f32, halfway | subnormal | nan)
}
