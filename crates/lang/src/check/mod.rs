//! The type checker, which lowers the syntax tree to IR as it goes.
//!
//! Templates, methods and the library are checked only once used, from a queue.

mod argument_order;
mod arithmetic;
mod bases;
mod body;
mod build;
mod calls;
mod casts;
mod classes;
mod constants;
mod constructors;
mod conversions;
mod declarations;
mod deduction;
mod definitions;
mod device_variables;
mod enums;
mod exceptions;
mod expressions;
mod function_pointers;
mod functions;
mod heap;
mod initialisers;
mod instances;
mod jumps;
mod kernel_limits;
mod lambdas;
mod launch;
mod library_names;
mod lifetimes;
mod linkage;
mod members;
mod mistakes;
mod operators;
mod overloads;
mod ranges;
mod resolve;
mod scopes;
mod selection;
mod spaces;
mod specialisations;
mod statements;
mod templates;
mod types;
mod unreached;
mod variables;
mod virtuals;

use std::collections::VecDeque;

use bumpalo::Bump;
use rustc_hash::FxHashSet;

use crate::fault::{Fault, Result, limit, too_deep};
use crate::ir::{self, FunctionKind};
use crate::library::Library;
use crate::preprocess::Surroundings;
use crate::syntax::Parsed;
use crate::syntax::ast::Decl;
use crate::{Limits, Loc, SourceMap};
use body::Body;
use classes::Class;
use enums::Enum;
use functions::{Func, FuncId};
use linkage::Linker;
use scopes::{ScopeId, Scopes};
use templates::Template;
use types::Types;

struct Checker<'a> {
    arena: &'a Bump,
    library: &'a Library,
    limits: Limits,
    types: Types<'a>,
    classes: Vec<Class<'a>>,
    enums: Vec<Enum<'a>>,
    funcs: Vec<Func<'a>>,
    templates: Vec<Template<'a>>,
    scopes: Scopes<'a>,
    /// Where names are looked up and declared.
    scope: ScopeId,
    /// The function being checked; outside any, the one that initialises the globals.
    body: Body,
    /// Functions that are used and not yet checked.
    queue: VecDeque<FuncId>,
    /// Functions whose address is taken.
    pointed_to: Vec<FuncId>,
    /// The call operators of `<random>`'s distributions.
    distributions: Vec<ir::FunctionId>,
    functions: Vec<Option<definitions::Definition>>,
    globals: Vec<ir::Global>,
    constants: Vec<ir::Constant>,
    strings: Vec<Vec<u8>>,
    /// Initialisers that are constant, which run before the others.
    constant_inits: ir::Block,
    /// The one constant that only a running kernel knows.
    warp_size: Option<ir::ConstantId>,
    /// The names of the functions that any file defines.
    defined_names: FxHashSet<&'a str>,
    linker: Linker,
    surroundings: Surroundings<'a>,
    /// The faults that count only if the code is reached.
    refusals: Vec<Fault>,
    has_refused_names: bool,
    /// Whether an exception could be caught, and so would destroy the variables in its way.
    has_try: bool,
    depth: usize,
    template_depth: usize,
    /// The work done, which `Limits::program_size` bounds.
    spent: usize,
}

pub(crate) fn check<'a>(
    parsed: Parsed<'a>,
    sources: &SourceMap,
    library: &'a Library,
    limits: Limits,
    arena: &'a Bump,
) -> Result<ir::Program> {
    let mut checker = Checker {
        arena,
        library,
        limits,
        types: Types::default(),
        classes: Vec::new(),
        enums: Vec::new(),
        funcs: Vec::new(),
        templates: Vec::new(),
        scopes: Scopes::default(),
        scope: ScopeId::FILE,
        body: Body::new(None, FunctionKind::Host),
        queue: VecDeque::new(),
        pointed_to: Vec::new(),
        distributions: Vec::new(),
        functions: Vec::new(),
        globals: Vec::new(),
        constants: Vec::new(),
        strings: Vec::new(),
        constant_inits: Vec::new(),
        warp_size: None,
        defined_names: parsed
            .files
            .iter()
            .flat_map(|file| file.decls)
            .filter_map(defined_name)
            .collect(),
        linker: Linker::default(),
        surroundings: Surroundings::default(),
        refusals: parsed.refusals,
        has_refused_names: false,
        has_try: parsed.has_try,
        depth: 0,
        template_depth: 0,
        spent: 0,
    };
    checker.linker.has_several_files = parsed.files.len() > 1;
    for (number, file) in parsed.files.into_iter().enumerate() {
        if number > 0 {
            checker.check_conditions(parsed.written.declarations())?;
            checker.leave_file();
        }
        checker.surroundings = file.surroundings;
        for decl in file.decls {
            checker.declare_or_refuse(decl)?;
            checker.define_queued()?;
        }
    }
    let program = checker.finish(sources.clone(), parsed.written)?;
    kernel_limits::check_memory(&program)?;
    Ok(program)
}

fn defined_name<'a>(decl: &Decl<'a>) -> Option<&'a str> {
    match decl {
        Decl::Function(function) if function.body.is_written() => Some(function.name.text),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    /// Runs `work` one level deeper.
    fn nested<T>(&mut self, loc: Loc, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter(loc)?;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn enter(&mut self, loc: Loc) -> Result<()> {
        self.spend(1, loc)?;
        if self.depth >= self.limits.nesting {
            return Err(too_deep(loc, self.limits.nesting));
        }
        self.depth += 1;
        Ok(())
    }

    fn spend(&mut self, steps: usize, loc: Loc) -> Result<()> {
        self.spent += steps;
        if self.spent > self.limits.program_size {
            return Err(limit(loc, "program size", self.limits.program_size, "parts"));
        }
        Ok(())
    }

    fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }

    fn slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }
}
