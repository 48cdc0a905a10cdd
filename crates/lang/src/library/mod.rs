//! The C, C++ and CUDA libraries, written in the subset over the IR's intrinsics.
//!
//! They are parsed once per process and indexed by name; the checker declares only what a program
//! looks up. A function whose body is `= Name;` is the [`Intrinsic`](crate::ir::Intrinsic) of that
//! name. Every program sees all of it, whatever it includes.

mod refusals;

use std::sync::OnceLock;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

pub(crate) use refusals::{Header, is_reserved, refusal, standard_header};

use crate::fault::Result;
use crate::preprocess::{Inputs, Macros, preprocess};
use crate::syntax::ast::Decl;
use crate::syntax::{KnownNames, Parsed};
use crate::{FileId, Options, SourceMap};

/// The macros that programs see, with which `SOURCE` starts. Later ones are the library's own.
const MACROS: &str = include_str!("macros.cuh");

/// Each part may use the types of those before it.
pub(crate) const SOURCE: &str = concat!(
    include_str!("macros.cuh"),
    include_str!("core.cuh"),
    include_str!("math.cuh"),
    include_str!("stdio.cuh"),
    include_str!("time.cuh"),
    include_str!("cstring.cuh"),
    include_str!("stdlib.cuh"),
    include_str!("stdarg.cuh"),
    include_str!("vector_types.cuh"),
    include_str!("device.cuh"),
    include_str!("rounding.cuh"),
    include_str!("half.cuh"),
    include_str!("runtime.cuh"),
    include_str!("traits.cuh"),
    include_str!("utility.cuh"),
    include_str!("functional.cuh"),
    include_str!("algorithm.cuh"),
    include_str!("sorting.cuh"),
    include_str!("containers.cuh"),
    include_str!("string.cuh"),
    include_str!("exceptions.cuh"),
    include_str!("streams.cuh"),
    include_str!("file_streams.cuh"),
    include_str!("chrono.cuh"),
    include_str!("random.cuh"),
);

#[derive(Default)]
struct Namespace {
    declarations: FxHashMap<&'static str, Vec<&'static Decl<'static>>>,
    inner: FxHashMap<&'static str, usize>,
}

pub(crate) struct Library {
    pub macros: Macros<'static>,
    pub names: KnownNames<'static>,
    /// The global one is first.
    namespaces: Vec<Namespace>,
}

impl Library {
    pub(crate) fn shared() -> Result<&'static Library> {
        static LIBRARY: OnceLock<Result<Library>> = OnceLock::new();
        LIBRARY.get_or_init(Library::parse).as_ref().map_err(Clone::clone)
    }

    fn parse() -> Result<Library> {
        let (arena, options) = (&*Box::leak(Box::new(Bump::new())), Options::default());
        let inputs = &mut Inputs::new(SourceMap::from(""), None);
        let whole = inputs.sources.whole(FileId::LIBRARY);
        let shared = whole.with_range(0..MACROS.len());
        let macros = preprocess(inputs, shared, &Macros::default(), &options, arena)?.macros;
        let file = preprocess(inputs, shared.between(whole.after()), &macros, &options, arena)?;
        let mut parsed = Parsed::default();
        let names = parsed.add(file, None, options.limits.nesting, arena)?;
        let mut library = Library { macros, names, namespaces: vec![Namespace::default()] };
        library.index(0, parsed.files[0].decls);
        Ok(library)
    }

    fn index(&mut self, namespace: usize, decls: &'static [Decl<'static>]) {
        for decl in decls {
            let Decl::Namespace(name, inner) = *decl else {
                for name in decl.names() {
                    self.namespaces[namespace].declarations.entry(name).or_default().push(decl);
                }
                continue;
            };
            let next = self.namespaces.len();
            let id = *self.namespaces[namespace].inner.entry(name.text).or_insert(next);
            self.namespaces.resize_with(next.max(id + 1), Namespace::default);
            self.index(id, inner);
        }
    }

    pub(crate) fn namespace(&self, outer: usize, name: &str) -> Option<usize> {
        self.namespaces[outer].inner.get(name).copied()
    }

    pub(crate) fn declarations(&self, namespace: usize, name: &str) -> &[&'static Decl<'static>] {
        self.namespaces[namespace].declarations.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn std_names(&self) -> impl Iterator<Item = &str> {
        let std = self.namespace(0, "std").map(|id| &self.namespaces[id]);
        std.into_iter().flat_map(|std| std.declarations.keys().chain(std.inner.keys())).copied()
    }

    /// The global names and macros and, if asked for, those of `std`.
    pub(crate) fn names(&self, with_std: bool) -> impl Iterator<Item = &str> {
        let global = self.namespaces[0].declarations.keys().chain(self.macros.keys()).copied();
        global.chain(self.std_names().filter(move |_| with_std))
    }
}
