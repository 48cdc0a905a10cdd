//! What a value on the host has to do with the device's results.

use whichthread_lang::ir::{Intrinsic, Math, Scalar};

use crate::code::{Builtin, Op, float32};
use crate::{BufferId, Launch, Mismatch, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Nothing: the host made it.
    Own,
    /// One result, perhaps converted or scaled.
    Element,
    /// Some bits or digits of one result, such as whether it is even.
    Part,
    /// It is made of several results, as a checksum is.
    Digest,
    /// A result less another value, or, `reversed`, the other way round.
    Difference { reversed: bool },
    /// The size of a difference.
    Error,
    /// Several differences together. The rest of the tag is that of the greatest.
    Errors,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    pub kind: Kind,
    /// The result on the device, or the last of several.
    pub place: Place,
    /// That result's size; 0 if there are several, or it is not known which.
    pub size: u8,
    /// The last launch that wrote to its buffer.
    pub launch: Option<u32>,
    /// For a difference, its operands, and whether `expected` comes from an earlier kernel.
    pub actual: f64,
    pub expected: f64,
    pub expects_results: bool,
}

/// A register's tag and its value.
pub(super) type Operand<'a> = (&'a Tag, f64);

impl Default for Tag {
    fn default() -> Self {
        let place = Place { buffer: BufferId(0), offset: 0 };
        let (actual, expected, expects_results) = Default::default();
        Tag { kind: Kind::Own, place, size: 0, launch: None, actual, expected, expects_results }
    }
}

impl Tag {
    /// The tag of what lies where a result from this buffer would, had it been copied.
    pub(crate) fn stale(place: Place) -> Tag {
        Tag { kind: Kind::Element, place, ..Tag::default() }
    }

    /// The tag for a value at this offset of an array whose last value had this one.
    pub(crate) fn somewhere(self, offset: usize) -> Tag {
        let kind = if self.is_difference() { Kind::Part } else { self.kind };
        Tag { kind, place: Place { offset: offset as i64, ..self.place }, size: 0, ..self }
    }

    pub(super) fn is_own(&self) -> bool {
        self.kind == Kind::Own
    }

    pub(super) fn is_difference(&self) -> bool {
        matches!(self.kind, Kind::Difference { .. } | Kind::Error | Kind::Errors)
    }

    pub(super) fn error(&self) -> f64 {
        distance(self.actual, self.expected)
    }

    /// Of two equal errors, the one at the lower index counts as the worse.
    pub(super) fn is_worse_than(&self, other: &Tag) -> bool {
        (self.error(), other.place.offset) > (other.error(), self.place.offset)
    }

    pub(super) fn mismatch(&self) -> Mismatch {
        Mismatch {
            source: (self.size > 0).then_some((self.place, self.size.into())),
            launch: self.launch.map(|launch| launch as usize),
            actual: self.actual,
            expected: self.expected,
        }
    }

    /// `a - b`, if one is a result and the other is the host's own or an earlier kernel's.
    pub(super) fn difference(a: Operand, b: Operand, launches: &[Launch]) -> Option<Tag> {
        let reversed = (!a.0.is_own(), a.0.launch) < (!b.0.is_own(), b.0.launch);
        let ((result, actual), (other, expected)) = if reversed { (b, a) } else { (a, b) };
        let kernel = |tag: &Tag| tag.launch.map(|launch| launches[launch as usize].kernel);
        let is_apart = other.is_own() || !other.is_difference() && kernel(other) != kernel(result);
        (matches!(result.kind, Kind::Element | Kind::Digest) && is_apart).then_some(Tag {
            kind: Kind::Difference { reversed },
            actual,
            expected,
            expects_results: !other.is_own() && other.launch.is_some(),
            ..*result
        })
    }

    /// The tag of `value`, which an operation made from operands that are not both the host's own.
    pub(super) fn after(
        operation: Operation,
        a: Operand,
        b: Operand,
        value: f64,
        launches: &[Launch],
    ) -> Tag {
        if operation == Operation::Subtract
            && let Some(difference) = Tag::difference(a, b, launches)
        {
            return difference;
        }
        let rank = |tag: &Tag| (tag.is_difference(), !tag.is_own(), tag.launch);
        let (&(mut tag), other) = if rank(a.0) >= rank(b.0) { (a.0, b.0) } else { (b.0, a.0) };
        let is_another = !other.is_own() && other.place != tag.place;
        match (tag.kind, operation) {
            _ if other.is_difference() && is_another => {
                tag = if other.is_worse_than(&tag) { *other } else { tag };
                if operation != Operation::Greater {
                    tag.kind = Kind::Errors;
                }
            }
            (Kind::Difference { .. }, Operation::Magnitude) => tag.kind = Kind::Error,
            (Kind::Difference { .. }, _) if other.is_difference() => tag.kind = Kind::Error,
            // As in `c - a - b`.
            (Kind::Difference { reversed }, Operation::Add | Operation::Subtract)
                if a.0.is_difference() =>
            {
                tag.expected = implied_expected(tag.actual, value, reversed);
            }
            (Kind::Element | Kind::Part, _) if is_another => {
                (tag.kind, tag.size) = (Kind::Digest, 0)
            }
            (Kind::Element, Operation::Extract) => tag.kind = Kind::Part,
            _ => {}
        }
        tag
    }
}

/// What was expected of a result, from the difference between the two.
#[inline]
pub(super) fn implied_expected(actual: f64, difference: f64, reversed: bool) -> f64 {
    if reversed { actual + difference } else { actual - difference }
}

/// How far apart two numbers lie. A NaN is as far as can be.
#[inline]
pub(super) fn distance(actual: f64, expected: f64) -> f64 {
    let error = if actual == expected { 0.0 } else { actual - expected };
    if error.is_nan() { f64::INFINITY } else { error.abs() }
}

/// What an instruction does, as far as tags care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Add,
    Subtract,
    Magnitude,
    Greater,
    Extract,
    Equal,
    /// Whether `a` is below `b`.
    Less,
    LessOrEqual,
    Other,
}

impl Operation {
    /// With the type as which it takes its operands.
    #[inline]
    pub(super) fn of(op: Op, builtin: Option<&Builtin>) -> (Self, Scalar) {
        use Scalar::{F32, F64, I64, U64};
        match op {
            Op::AddF32 => (Self::Add, F32),
            Op::AddF64 => (Self::Add, F64),
            Op::AddI32 | Op::AddI64 => (Self::Add, I64),
            Op::SubF32 => (Self::Subtract, F32),
            Op::SubF64 => (Self::Subtract, F64),
            Op::SubI32 | Op::SubI64 | Op::SubU32 | Op::SubU64 => (Self::Subtract, I64),
            Op::And | Op::RemS | Op::RemU | Op::ShrS | Op::ShrU | Op::DivS | Op::DivU => {
                (Self::Extract, I64)
            }
            Op::Eq | Op::Ne | Op::JumpEq | Op::JumpNe => (Self::Equal, I64),
            Op::EqF32 => (Self::Equal, F32),
            Op::EqF64 => (Self::Equal, F64),
            Op::LtS | Op::JumpLtS => (Self::Less, I64),
            Op::LtU | Op::JumpLtU => (Self::Less, U64),
            Op::LtF32 => (Self::Less, F32),
            Op::LtF64 => (Self::Less, F64),
            Op::LeS | Op::JumpLeS => (Self::LessOrEqual, I64),
            Op::LeU | Op::JumpLeU => (Self::LessOrEqual, U64),
            Op::LeF32 => (Self::LessOrEqual, F32),
            Op::LeF64 => (Self::LessOrEqual, F64),
            // This is how a float is negated.
            Op::Xor => (Self::Magnitude, I64),
            Op::Builtin => match builtin {
                Some(
                    Builtin::Math(Math::Fabs | Math::Pow, _) | Builtin::Integer(Intrinsic::Abs, _),
                ) => (Self::Magnitude, I64),
                Some(&(Builtin::Math(Math::Fmax, ty) | Builtin::Integer(Intrinsic::Max, ty))) => {
                    (Self::Greater, ty)
                }
                _ => (Self::Other, I64),
            },
            _ => (Self::Other, I64),
        }
    }
}

#[inline]
pub(super) fn number(bits: u64, ty: Scalar) -> f64 {
    match ty {
        Scalar::F32 => float32(bits).into(),
        Scalar::F64 => f64::from_bits(bits),
        Scalar::U64 => bits as f64,
        _ => bits as i64 as f64,
    }
}
