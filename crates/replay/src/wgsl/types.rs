//! C's types as WGSL's.

use super::module::Section;
use super::names::{self, Symbol};
use super::value::{Purity, Val};
use super::{Result, Writer};
use whichthread_lang::ir::{Scalar, Type, TypeId, Value, tree};

/// The most numbers in one value that is moved whole.
const MOST_MEMBERS: u64 = 1000;

pub(super) const BOOL: TypeId = Scalar::Bool.id();
pub(super) const INT: TypeId = Scalar::I32.id();
pub(super) const UINT: TypeId = Scalar::U32.id();
pub(super) const FLOAT: TypeId = Scalar::F32.id();
pub(super) const DOUBLE: TypeId = Scalar::F64.id();

/// The type that holds a number or a pointer in WGSL. A short integer is kept extended.
pub(super) fn carrier(ty: TypeId) -> TypeId {
    match ty.scalar() {
        Some(Scalar::Bool) => BOOL,
        Some(scalar) if scalar.is_float() => FLOAT,
        Some(scalar) if !scalar.is_signed() => UINT,
        _ => INT,
    }
}

pub(super) fn carrier_name(ty: TypeId) -> &'static str {
    match carrier(ty) {
        BOOL => "bool",
        FLOAT => "f32",
        UINT => "u32",
        _ => "i32",
    }
}

fn is_same_struct(types: &whichthread_lang::ir::Types, a: TypeId, b: TypeId) -> bool {
    let fields = |ty| types.fields(ty).iter().map(|it| (&it.name, it.offset, types.name(it.ty)));
    matches!((&types[a], &types[b]), (Type::Struct(a), Type::Struct(b)) if (&a.name, a.size) == (&b.name, b.size))
        && fields(a).eq(fields(b))
}

/// A field of a struct or an element of an array.
pub(super) struct Member {
    /// `.x` or `[2]`.
    pub(super) path: String,
    pub(super) ty: TypeId,
    pub(super) offset: u64,
}

impl Writer<'_> {
    pub(super) fn type_name(&mut self, ty: TypeId) -> Result<String> {
        match &self.program.types[ty] {
            _ if ty == DOUBLE => self.refuse_double(),
            Type::Array { element, length } => {
                Ok(format!("array<{}, {}>", self.type_name(*element)?, length.max(&1)))
            }
            Type::Struct(record) => self.struct_name(ty, &record.name),
            _ => Ok(carrier_name(ty).to_owned()),
        }
    }

    pub(super) fn refuse_double<T>(&self) -> Result<T> {
        self.refuse(
            "computes with `double`, which WGSL lacks (`0.1` is a `double`, and `0.1f` a `float`)",
        )
    }

    fn struct_name(&mut self, ty: TypeId, wish: &str) -> Result<String> {
        // Each file that includes a struct has a type of its own for it.
        let types = &self.program.types;
        let mut earlier = (0..ty.0).map(TypeId);
        let ty = earlier.find(|&other| is_same_struct(types, other, ty)).unwrap_or(ty);
        let name = self.survey.names.of(Symbol::Struct(ty), wish);
        if !self.is_defined(&name) {
            let mut fields = String::new();
            for Member { path, ty, .. } in self.members(ty)? {
                fields += &format!("    {}: {},\n", &path[1..], self.type_name(ty)?);
            }
            if fields.is_empty() {
                fields += "    unused: u32,\n";
            }
            self.define(Section::Structs, &name, format!("struct {name} {{\n{fields}}}"));
        }
        Ok(name)
    }

    pub(super) fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], Type::Array { .. } | Type::Struct(_))
    }

    /// A struct's fields or an array's elements.
    pub(super) fn members(&self, ty: TypeId) -> Result<Vec<Member>> {
        let types = &self.program.types;
        if types.size(ty) > 4 * MOST_MEMBERS {
            return self.refuse(format!("moves a whole `{}`, which is too large", types.name(ty)));
        }
        Ok(match types[ty] {
            Type::Array { element, length } => (0..length)
                .map(|n| Member {
                    path: format!("[{n}]"),
                    ty: element,
                    offset: n * types.size(element),
                })
                .collect(),
            _ => self.fields(ty),
        })
    }

    pub(super) fn fields(&self, ty: TypeId) -> Vec<Member> {
        let mut members: Vec<Member> = Vec::new();
        for field in self.program.types.fields(ty) {
            let name =
                names::unique(&field.name, |name| members.iter().any(|m| m.path[1..] == *name));
            members.push(Member { path: format!(".{name}"), ty: field.ty, offset: field.offset });
        }
        members
    }

    /// A struct or an array, from a value for each of its members.
    pub(super) fn construct(&mut self, ty: TypeId, parts: &[Val]) -> Result<Val> {
        let mut whole = Val::call(&self.type_name(ty)?, parts, ty);
        for (member, part) in self.members(ty)?.iter().zip(parts) {
            whole.targets.extend(part.targets.iter().map(|&(at, to)| (member.offset + at, to)));
        }
        Ok(whole)
    }

    /// The value whose bytes are all zero.
    pub(super) fn zero(&mut self, ty: TypeId) -> Result<Val> {
        match self.program.types[ty] {
            Type::Void => Ok(Val::nothing()),
            Type::Scalar(scalar) if scalar.is_float() => self.literal(Value::Float(0.0), ty),
            Type::Scalar(_) => self.literal(Value::Int(0), ty),
            Type::Pointer(_) => Ok(self.null(ty)),
            _ if tree::holds_pointer(&self.program.types, ty) => {
                let parts = self.members(ty)?.into_iter().map(|member| self.zero(member.ty));
                let parts = parts.collect::<Result<Vec<_>>>()?;
                self.construct(ty, &parts)
            }
            _ => Ok(Val::atom(format!("{}()", self.type_name(ty)?), ty, Purity::Fixed)),
        }
    }
}
