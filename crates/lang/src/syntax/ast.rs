//! The syntax tree. It lives in an arena, so it is all `Copy`.

use crate::Loc;
use crate::arithmetic::Arith;
use crate::ir::{BinaryOp, LogicalOp, Value};

/// A class's own allocation functions, under names by which the library can call them.
pub(crate) const OPERATOR_NEW: &str = "operator_new";
pub(crate) const OPERATOR_DELETE: &str = "operator_delete";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub loc: Loc,
}

/// A name such as `x`, `::f` or `std::vector<int>::iterator`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path<'a> {
    pub is_rooted: bool,
    pub qualifiers: &'a [Segment<'a>],
    pub last: Segment<'a>,
    pub loc: Loc,
}

impl<'a> From<Name<'a>> for Path<'a> {
    fn from(name: Name<'a>) -> Self {
        Path {
            is_rooted: false,
            qualifiers: &[],
            last: Segment { name: name.text, args: None },
            loc: name.loc,
        }
    }
}

impl<'a> Path<'a> {
    /// The name, if it has no qualifier and no template arguments.
    pub(crate) fn plain(&self) -> Option<&'a str> {
        (!self.is_qualified() && self.last.args.is_none()).then_some(self.last.name)
    }

    pub(crate) fn is_qualified(&self) -> bool {
        self.is_rooted || !self.qualifiers.is_empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<'a> {
    pub name: &'a str,
    pub args: Option<&'a [TemplateArg<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TemplateArg<'a> {
    Type(&'a Type<'a>),
    Value(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TemplateParam<'a> {
    pub name: Name<'a>,
    /// `None` for one that takes a type or a template.
    pub value_type: Option<&'a Type<'a>>,
    pub default: Option<TemplateArg<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Type<'a> {
    pub kind: TypeKind<'a>,
    pub loc: Loc,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeKind<'a> {
    Void,
    Arith(Arith),
    /// `auto`, named as the template parameter that it behaves like.
    Auto(&'a str),
    Named(&'a Path<'a>),
    /// `struct Name`, which declares the struct if nothing has yet.
    Elaborated(&'a str),
    Decltype(&'a Expr<'a>),
    Const(&'a Type<'a>),
    Pointer(&'a Type<'a>),
    Reference {
        target: &'a Type<'a>,
        is_rvalue: bool,
    },
    Array(&'a Type<'a>, Option<&'a Expr<'a>>),
    Function(&'a Type<'a>, &'a [Param<'a>]),
}

impl<'a> Type<'a> {
    /// The type that this one is derived from.
    pub(crate) fn inner(&self) -> Option<&'a Type<'a>> {
        match self.kind {
            TypeKind::Const(inner)
            | TypeKind::Pointer(inner)
            | TypeKind::Reference { target: inner, .. }
            | TypeKind::Array(inner, _)
            | TypeKind::Function(inner, _) => Some(inner),
            _ => None,
        }
    }

    /// This type, the one it is derived from, and so on.
    pub(crate) fn layers(&'a self) -> impl Iterator<Item = &'a Type<'a>> {
        std::iter::successors(Some(self), |ty| ty.inner())
    }

    pub(crate) fn auto_name(&'a self) -> Option<&'a str> {
        match self.layers().last()?.kind {
            TypeKind::Auto(name) => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Specifiers<'a> {
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_inline: bool,
    /// In an unnamed namespace.
    pub is_internal: bool,
    /// In a C file, or `extern "C"`.
    pub has_c_linkage: bool,
    pub is_constexpr: bool,
    pub is_explicit: bool,
    pub is_friend: bool,
    pub is_virtual: bool,
    /// Written with `= 0`.
    pub is_pure: bool,
    /// Written with `= default` outside its class, and given an empty body in its place.
    pub is_defaulted: bool,
    pub is_mutable: bool,
    pub is_private: bool,
    pub is_global: bool,
    pub is_device: bool,
    pub is_host: bool,
    pub is_shared: bool,
    pub is_constant: bool,
    pub is_managed: bool,
    pub max_threads: Option<&'a Expr<'a>>,
    pub align: Option<&'a Expr<'a>>,
    /// The most that a struct's fields are aligned to.
    pub packing: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Decl<'a> {
    Variable(&'a Variable<'a>),
    Function(&'a Function<'a>),
    Alias(Name<'a>, &'a Type<'a>),
    Record(&'a Record<'a>),
    Enum(&'a Enum<'a>),
    Template(&'a [TemplateParam<'a>], &'a Decl<'a>),
    /// `template void f<int>(int);`, which defines an instance for other files to use.
    Instantiation(&'a Decl<'a>),
    Namespace(Name<'a>, &'a [Decl<'a>]),
    NamespaceAlias(Name<'a>, &'a Path<'a>),
    UsingNamespace(&'a Path<'a>),
    Using(&'a Path<'a>),
    StaticAssert(&'a Expr<'a>, &'a [u8]),
    /// Stands for a declaration outside the subset, with the names that it may have declared.
    Refused(&'a [Name<'a>], Refusal),
}

/// A fault that counts only if the program needs the code, by its place in the list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal(pub usize);

impl<'a> Decl<'a> {
    /// What a template declares, or else the declaration itself.
    pub(crate) fn untemplated(&self) -> &Decl<'a> {
        if let Decl::Template(_, inner) = self { inner } else { self }
    }

    pub(crate) fn names(&self) -> Vec<&'a str> {
        match *self {
            Decl::Variable(variable) => vec![variable.name.text],
            Decl::Function(function) => vec![function.name.text],
            Decl::Alias(name, _) | Decl::NamespaceAlias(name, _) | Decl::Namespace(name, _) => {
                vec![name.text]
            }
            Decl::Record(record) => vec![record.name.text],
            Decl::Enum(definition) => definition
                .items
                .iter()
                .map(|(item, _)| item.text)
                .chain([definition.name.text])
                .collect(),
            Decl::Template(_, inner) => inner.names(),
            Decl::Using(path) => vec![path.last.name],
            Decl::Refused(names, _) => names.iter().map(|name| name.text).collect(),
            Decl::UsingNamespace(_) | Decl::StaticAssert(..) | Decl::Instantiation(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable<'a> {
    pub name: Name<'a>,
    /// The class of a static member defined outside it.
    pub owner: Option<&'a Path<'a>>,
    pub ty: &'a Type<'a>,
    pub specifiers: Specifiers<'a>,
    pub init: Init<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Init<'a> {
    None,
    /// `= value`, `= {…}` or `{…}`.
    Value(&'a Expr<'a>),
    /// `(arguments)`, and where they are with their brackets.
    Args(&'a [Expr<'a>], Loc),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ordinary,
    Constructor,
    Destructor,
    /// `operator T()`
    Conversion,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function<'a> {
    /// An operator's is `operator+` or the like.
    pub name: Name<'a>,
    /// The class or namespace of a function defined outside it.
    pub owner: Option<&'a Path<'a>>,
    /// The arguments after the name of an explicit specialisation.
    pub specialises: &'a [TemplateArg<'a>],
    pub role: Role,
    pub specifiers: Specifiers<'a>,
    pub result: &'a Type<'a>,
    pub params: &'a [Param<'a>],
    pub is_variadic: bool,
    pub is_const: bool,
    pub member_inits: &'a [(&'a Path<'a>, Init<'a>)],
    pub body: Body<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body<'a> {
    Missing,
    Block(&'a Stmt<'a>),
    Refused(Refusal),
    /// `= default` inside the class.
    Defaulted,
    Deleted,
    /// `= Name;`, by which the library refers to an intrinsic or another built-in operation.
    Builtin(&'a str),
}

impl Body<'_> {
    pub(crate) fn is_written(self) -> bool {
        matches!(self, Body::Block(_) | Body::Refused(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param<'a> {
    /// Empty if there is none.
    pub name: Name<'a>,
    pub ty: &'a Type<'a>,
    pub default: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record<'a> {
    pub name: Name<'a>,
    /// The class or namespace of one that is defined outside it.
    pub owner: Option<&'a Path<'a>>,
    pub is_union: bool,
    /// The arguments of a specialisation.
    pub specialises: Option<&'a [TemplateArg<'a>]>,
    pub align: Option<&'a Expr<'a>>,
    pub packing: Option<u64>,
    pub bases: &'a [Type<'a>],
    /// `None` in a forward declaration.
    pub members: Option<&'a [Decl<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enum<'a> {
    pub name: Name<'a>,
    pub is_scoped: bool,
    pub underlying: Option<&'a Type<'a>>,
    pub items: &'a [(Name<'a>, Option<&'a Expr<'a>>)],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub loc: Loc,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    Decls(&'a [Decl<'a>]),
    Block(&'a [Stmt<'a>]),
    If {
        is_constexpr: bool,
        condition: &'a Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    },
    Loop {
        condition: Option<&'a Expr<'a>>,
        test_first: bool,
        step: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
    },
    RangeFor {
        variable: &'a Variable<'a>,
        range: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    Switch(&'a Expr<'a>, &'a Stmt<'a>),
    /// `case value:` or, with none, `default:`.
    Case(Option<&'a Expr<'a>>),
    Break,
    Continue,
    Goto(Name<'a>),
    Label(Name<'a>),
    Return(Option<&'a Expr<'a>>),
    Try(&'a Stmt<'a>, &'a [Handler<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handler<'a> {
    /// `None` for `catch (...)`.
    pub caught: Option<&'a Variable<'a>>,
    pub body: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub loc: Loc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Plus,
    Minus,
    Not,
    Complement,
    Deref,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastKind {
    C,
    Static,
    Dynamic,
    Reinterpret,
    Const,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind<'a> {
    Number(Value, Arith),
    /// Without its closing zero.
    String(&'a [u8]),
    Nullptr,
    This,
    Path(&'a Path<'a>),
    Paren(&'a Expr<'a>),
    List(&'a [Expr<'a>]),
    /// `.name = value`, in a list.
    Designated(&'a Name<'a>, &'a Expr<'a>),
    /// A field or element by its position, out of so many, for a structured binding.
    Part {
        whole: &'a Expr<'a>,
        index: usize,
        count: usize,
    },
    Prefix(Prefix, &'a Expr<'a>),
    /// `++` is `Add` and `--` is `Sub`.
    Step {
        op: BinaryOp,
        is_postfix: bool,
        operand: &'a Expr<'a>,
    },
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    Logical(LogicalOp, &'a Expr<'a>, &'a Expr<'a>),
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    Comma(&'a Expr<'a>, &'a Expr<'a>),
    Index(&'a Expr<'a>, &'a Expr<'a>),
    Member {
        object: &'a Expr<'a>,
        is_arrow: bool,
        member: &'a Path<'a>,
    },
    Call(&'a Expr<'a>, &'a [Expr<'a>]),
    Launch {
        kernel: &'a Expr<'a>,
        config: &'a [Expr<'a>],
        args: &'a [Expr<'a>],
    },
    Cast(CastKind, &'a Type<'a>, &'a Expr<'a>),
    /// `T(arguments)` or `T{…}`.
    Construct(&'a Type<'a>, &'a Init<'a>),
    SizeOf(&'a Type<'a>),
    AlignOf(&'a Type<'a>),
    New(&'a New<'a>),
    Delete {
        is_array: bool,
        pointer: &'a Expr<'a>,
    },
    Throw(Option<&'a Expr<'a>>),
    Lambda(&'a Lambda<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct New<'a> {
    pub placement: Option<&'a Expr<'a>>,
    pub ty: &'a Type<'a>,
    pub init: Init<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lambda<'a> {
    /// With `[=]` or `[&]`, every name that the body mentions is listed as implicit.
    pub captures: &'a [Capture<'a>],
    /// `operator()`, a template if a parameter is `auto`.
    pub call: &'a Decl<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture<'a> {
    pub name: Name<'a>,
    pub by_reference: bool,
    pub is_implicit: bool,
    pub value: Option<&'a Expr<'a>>,
}
