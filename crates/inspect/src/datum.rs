//! From bytes to values, by their types.

use std::ops::Range;

use whichthread_diagnose::Analysis;
use whichthread_geometry::inspection::Datum;
use whichthread_lang::ir::{Global, Scalar, Type, TypeId, Types};
use whichthread_sim::Checkpoint;

use crate::Subject;

/// A value with more parts than this is not spelt out.
const MOST_PARTS: u64 = 16;

/// Gives the bits in a range of a value's bytes, or what to show for want of them.
pub(crate) type Bits<'b> = &'b dyn Fn(Range<usize>) -> Result<u64, Datum>;

#[derive(Clone, Copy)]
pub(crate) struct Decoder<'a> {
    pub analysis: &'a Analysis,
    pub checkpoint: &'a Checkpoint,
}

impl Decoder<'_> {
    /// The value of type `ty` that starts at byte `start`.
    pub(crate) fn decode(self, ty: TypeId, start: usize, bits: Bits) -> Datum {
        let types = &self.analysis.program.types;
        let word = || bits(start..start + types.size(ty) as usize);
        match &types[ty] {
            Type::Scalar(scalar) => word().map_or_else(|lack| lack, |bits| number(*scalar, bits)),
            Type::Struct(it) if it.is_library && it.name == "__half" => {
                word().map_or_else(|lack| lack, half)
            }
            Type::Pointer(_) => word().map_or_else(|lack| lack, |bits| self.pointer(bits)),
            _ => {
                let part = |(_, ty, offset)| self.decode(ty, start + offset, bits);
                let fields: Vec<_> = parts(types, ty).into_iter().map(part).collect();
                match fields.first() {
                    None => Datum::Unknown,
                    Some(Datum::Unset) if fields.iter().all(|it| *it == Datum::Unset) => {
                        Datum::Unset
                    }
                    Some(_) => Datum::Fields(fields),
                }
            }
        }
    }

    /// The value in a step's words.
    pub(crate) fn of_words(self, ty: TypeId, words: &[u64]) -> Datum {
        self.decode(ty, 0, &|range| {
            words
                .get(range.start / 8)
                .map(|word| word >> (range.start % 8 * 8))
                .ok_or(Datum::Unknown)
        })
    }

    fn pointer(self, bits: u64) -> Datum {
        let Some(place) = self.checkpoint.place(bits) else {
            return if bits == 0 { Datum::Pointer("nullptr".to_owned()) } else { Datum::Unknown };
        };
        let buffer = self.analysis.record.buffer(place.buffer);
        let (name, size) = (&buffer.name, buffer.element.size as i64);
        Datum::Pointer(match place.offset {
            0 => name.clone(),
            offset if offset % size == 0 => format!("&{name}[{}]", offset / size),
            offset => format!("(char*){name} + {offset}"),
        })
    }
}

/// The number in the low bytes of `bits`.
pub(crate) fn number(scalar: Scalar, bits: u64) -> Datum {
    let spare = 64 - 8 * scalar.size();
    match scalar {
        Scalar::Bool => Datum::Bool(bits as u8 != 0),
        Scalar::F32 => Datum::Float(f32::from_bits(bits as u32)),
        Scalar::F64 => Datum::Double(f64::from_bits(bits)),
        _ if scalar.is_signed() => Datum::Int(((bits << spare) as i64) >> spare),
        _ => Datum::Uint(bits << spare >> spare),
    }
}

/// The library keeps a `half` as a struct of its bits.
fn half(bits: u64) -> Datum {
    let (power, digits) = ((bits >> 10 & 31) as i32, (bits & 1023) as f32);
    let size = match power {
        0 => digits * 2_f32.powi(-24),
        31 if digits == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + digits) * 2_f32.powi(power - 25),
    };
    Datum::Float(if bits >> 15 & 1 == 1 { -size } else { size })
}

pub(crate) fn little_endian(bytes: impl DoubleEndedIterator<Item = u8>) -> u64 {
    bytes.rev().fold(0, |bits, byte| bits << 8 | u64::from(byte))
}

/// A struct's fields or a short array's elements: how each is written, its type and its offset.
pub(crate) fn parts(types: &Types, ty: TypeId) -> Vec<(String, TypeId, usize)> {
    match types[ty] {
        Type::Array { element, length: length @ ..=MOST_PARTS } => (0..length)
            .map(|n| (format!("[{n}]"), element, (n * types.size(element)) as usize))
            .collect(),
        _ => types
            .fields(ty)
            .iter()
            .map(|it| (format!(".{}", it.name), it.ty, it.offset as usize))
            .collect(),
    }
}

impl<'a> Subject<'a> {
    /// The `__shared__`, `__device__` or `__constant__` variable that it is.
    pub(crate) fn variable(self) -> Option<&'a Global> {
        let (program, buffer) = (&self.analysis.program, self.buffer());
        let mut declared = program.globals.iter().filter(|it| it.loc.span == buffer.span);
        // The instances of a template share a declaration.
        let exact = declared.clone().find(|it| program.types.size(it.ty) == buffer.bytes);
        exact.or_else(|| declared.next())
    }

    /// The type of its elements, or `void` if nothing says.
    pub(crate) fn element_type(self) -> TypeId {
        let (program, element) = (&self.analysis.program, self.buffer().element);
        let parameter = self.used.parameter.map(|n| program[self.launch.kernel].params()[n].ty);
        let pointee = parameter.and_then(|ty| program.types.pointee(ty));
        let stated = self.variable().map(|it| it.ty).or(pointee).map(|mut ty| {
            while let Type::Array { element, .. } = program.types[ty] {
                ty = element;
            }
            ty
        });
        let stated = stated.filter(|&ty| program.types.size(ty) == element.size);
        element.scalar.map(Scalar::id).or(stated).unwrap_or(TypeId::VOID)
    }
}
