//! The checked program: a small, structured, fully typed tree with no C++ left in it.
//!
//! Templates are instantiated; methods, operators and lambdas are plain functions; references are
//! pointers; enums are integers; constructors and destructors are explicit calls; function pointers
//! are numbers that a generated function switches on; `new` and variable-length arrays are calls.
//!
//! # Evaluation
//!
//! - An [`Expr`] yields a value and a [`Place`] names storage. Only `Load`, `Assign` and `Update`
//!   read or write a place, and an intrinsic what its pointers point to.
//! - Operands and arguments are evaluated once, left to right, except that `Assign` and `Update`
//!   evaluate their value before their place, as C++17 does.
//! - Every conversion is a `Convert`. Types that must agree do, so that an operation needs only the
//!   type of its operands.
//! - Integers are two's complement and wrap. What C leaves undefined (signed overflow, division by
//!   zero, a shift by the width or more, a float too large for its integer) is left to the back end.
//!   Floats are IEEE 754, rounded to their own type after each operation. Nothing is fused.
//! - A value may be a struct, or an array on its way into a place. Values move bit for bit.
//! - Layout is C's on 64-bit Linux: `long` and pointers take 8 bytes, and `char` is signed.
//! - A function's locals exist for the whole call, whatever block declares them. They start
//!   uninitialised, and `Declare` without a value makes one so again.
//! - Globals start as zeros. Then [`Program::startup`] runs, then [`Program::main`].
//! - Reaching the end of a function that returns a value is undefined, except in `main`, which
//!   always ends in a `Return`.
//! - Device code never calls a host function, launches, or names a [`Space::Host`] global. Host code
//!   never uses `Special` or a device intrinsic. It may name a device global, as `nvcc` allows:
//!   taking the address is how the symbol copies work, and an access is a fault of the program.
//! - The tree is at most a small multiple of [`Limits::nesting`](crate::Limits) deep.

mod code;
mod intrinsic;
pub mod tree;
mod types;
mod visit;

pub use code::{
    Axis, BinaryOp, Block, Case, Expr, ExprKind, Launch, LogicalOp, Place, PlaceKind, Special,
    Stmt, StmtKind, UnaryOp, Value,
};
pub use intrinsic::{Atomic, Intrinsic, Math, Shuffle};
pub use types::{Field, Scalar, Struct, Type, TypeId, Types};
pub use visit::Node;

use crate::written::Syntax;
use crate::{FileId, Loc, SourceMap, Span};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident: $owner:ident . $list:ident -> $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$name> for $owner {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

ids! {
    FunctionId: Program.functions -> Function;
    GlobalId: Program.globals -> Global;
    ConstantId: Program.constants -> Constant;
    StringId: Program.strings -> Vec<u8>;
    LocalId: Function.locals -> Local;
}

/// Index it by id: `program[function]`, `program.types[ty]`, `function[local]`.
#[derive(Clone, Debug)]
pub struct Program {
    /// The files that every span points into.
    pub sources: SourceMap,
    pub syntax: Syntax,
    pub types: Types,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    pub(crate) constants: Vec<Constant>,
    /// String literals, each with its closing zero. Host and device may both read them.
    pub strings: Vec<Vec<u8>>,
    /// Initialises the globals. It runs on the host, yet may write a global of any space but the
    /// shared ones. Run it first, even where there is no `main`.
    pub startup: FunctionId,
    /// Takes no parameters (`argc` and `argv` are locals) and returns an `I32`.
    pub main: Option<FunctionId>,
}

impl Program {
    pub fn text(&self, span: Span) -> &str {
        self.sources.text(span)
    }

    /// The user's own functions: no library code, and each instance of a template.
    pub fn user_functions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        (0..).map(FunctionId).zip(&self.functions).filter(|(_, f)| !f.loc.is_library())
    }

    /// Whether what is declared at one place has been read by the time that another is. Of another
    /// file, only one that this one includes first, directly or not, is sure to have been.
    pub fn is_read_before(&self, declared: Span, at: Span) -> bool {
        let mut reached = vec![at.with_range(0..at.start as usize)];
        let mut next = 0;
        while let Some(&part) = reached.get(next) {
            let includes = self.syntax.includes().iter().filter(|it| part.contains(it.span));
            for file in includes.filter_map(|it| it.file) {
                if reached.iter().all(|known| known.file != file) {
                    reached.push(self.sources.whole(file));
                }
            }
            next += 1;
        }
        reached.iter().any(|part| part.overlaps(declared))
    }

    /// The first of the user's functions with this name.
    pub fn function_named(&self, name: &str) -> Option<FunctionId> {
        self.user_functions().find(|(_, function)| function.name == name).map(|(id, _)| id)
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    /// As written, with no namespace, class or template arguments, so not unique.
    pub name: String,
    /// With its namespaces and template arguments, as in `sums::reduce<float, 256>`.
    pub qualified_name: String,
    /// The file that it was compiled in, even if it is written in a header.
    pub compiled_file: FileId,
    pub kind: FunctionKind,
    /// The first `param_count` locals are the parameters; a method's first is `this`.
    pub param_count: usize,
    pub locals: Vec<Local>,
    pub result: TypeId,
    pub body: Block,
    /// The name in the definition, or [`Loc::GENERATED`].
    pub loc: Loc,
    /// The body, with its braces.
    pub body_loc: Loc,
    /// The first argument of `__launch_bounds__`: a launch with larger blocks is rejected.
    pub max_threads: Option<u32>,
    /// The value of a pointer to it.
    pub address: u64,
}

impl Function {
    pub fn params(&self) -> &[Local] {
        &self.locals[..self.param_count]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Host,
    Device,
    HostDevice,
    Kernel,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// As written, so not unique; empty for a temporary or an unnamed parameter.
    pub name: String,
    pub ty: TypeId,
    /// Whether `AddressOf` or `Decay` is applied to it or a part of it. `Element` does not count.
    pub address_taken: bool,
    /// Written as a reference: `ty` is a pointer, and each use is a `Deref`.
    pub is_reference: bool,
    /// A pointer or reference to `const`.
    pub points_to_const: bool,
    /// The name in the declaration.
    pub loc: Loc,
    /// The type before the name, such as `const int`, without any `*` or `&`.
    pub type_loc: Loc,
}

/// A variable outside any call, which includes `static` and `__shared__` ones declared in a function.
#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    /// With its namespaces.
    pub qualified_name: String,
    pub ty: TypeId,
    pub space: Space,
    /// The name in the declaration.
    pub loc: Loc,
    /// For an array, each length as written, outermost first.
    pub length_locs: Vec<Loc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Host,
    Device,
    Constant,
    Managed,
    /// One per block, uninitialised.
    Shared,
    /// `extern __shared__`: an array of length 0. All of them start at the launch's dynamic bytes.
    DynamicShared,
}

/// A `const` or `constexpr` global, an enumerator or a template's value parameter.
#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    pub value: Value,
    /// The initialiser, to explain the value. It is never run.
    pub definition: Option<Expr>,
    pub loc: Loc,
}
