//! Types and their layout.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// One byte, 0 or 1.
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    const ALL: [Scalar; 11] = {
        use Scalar::*;
        [Bool, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64]
    };

    #[inline]
    pub fn size(self) -> u64 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it is a signed integer.
    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub const fn id(self) -> TypeId {
        TypeId(self as u32 + 1)
    }

    pub fn c_name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I8 => "char",
            Self::U8 => "unsigned char",
            Self::I16 => "short",
            Self::U16 => "unsigned short",
            Self::I32 => "int",
            Self::U32 => "unsigned int",
            Self::I64 => "long long",
            Self::U64 => "size_t",
            Self::F32 => "float",
            Self::F64 => "double",
        }
    }
}

/// Two types are the same if and only if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub u32);

impl TypeId {
    pub const VOID: TypeId = TypeId(0);

    pub fn scalar(self) -> Option<Scalar> {
        Scalar::ALL.get((self.0 as usize).checked_sub(1)?).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Pointer(TypeId),
    Array { element: TypeId, length: u64 },
    Struct(Struct),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// As written, with no template arguments, so not unique.
    pub name: String,
    /// In order of offset. They never overlap, but for the one byte of an empty base class.
    pub fields: Vec<Field>,
    /// At least 1.
    pub size: u64,
    pub align: u64,
    /// Defined by the built-in library, as `dim3`, `float4` and `vector` are.
    pub is_library: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub ty: TypeId,
    pub offset: u64,
}

/// Every type of a program. No size passes 2^48 bytes.
#[derive(Clone, Debug)]
pub struct Types(pub(crate) Vec<Type>);

impl Default for Types {
    fn default() -> Self {
        Types(std::iter::once(Type::Void).chain(Scalar::ALL.map(Type::Scalar)).collect())
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.0[id.0 as usize]
    }
}

impl Types {
    /// The size in bytes, which for `void` is 1.
    pub fn size(&self, ty: TypeId) -> u64 {
        match &self[ty] {
            Type::Void => 1,
            Type::Scalar(scalar) => scalar.size(),
            Type::Pointer(_) => 8,
            Type::Array { element, length } => self.size(*element).saturating_mul(*length),
            Type::Struct(record) => record.size,
        }
    }

    pub fn align(&self, ty: TypeId) -> u64 {
        match &self[ty] {
            Type::Array { element, .. } => self.align(*element),
            Type::Struct(record) => record.align,
            _ => self.size(ty),
        }
    }

    /// What a pointer points to.
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty] {
            Type::Pointer(target) => Some(target),
            _ => None,
        }
    }

    /// A struct's fields; none for any other type.
    pub fn fields(&self, ty: TypeId) -> &[Field] {
        match &self[ty] {
            Type::Struct(record) => &record.fields,
            _ => &[],
        }
    }

    /// The type for a message, such as `float*` or `int[4][8]`.
    pub fn name(&self, ty: TypeId) -> String {
        let (mut inner, mut lengths) = (ty, String::new());
        while let Type::Array { element, length } = self[inner] {
            lengths += &format!("[{length}]");
            inner = element;
        }
        let base = match &self[inner] {
            Type::Scalar(scalar) => scalar.c_name().to_owned(),
            Type::Pointer(target) => self.name(*target) + "*",
            Type::Struct(record) => record.name.clone(),
            Type::Void | Type::Array { .. } => "void".to_owned(),
        };
        base + &lengths
    }
}
