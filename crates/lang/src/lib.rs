//! Compiles a CUDA program's files to a checked IR.
//!
//! Each compiled file goes through `lex`, `preprocess` and `syntax`; `check` makes one [`ir`] of
//! them all. The C, C++ and CUDA libraries are in `library`, written in the same subset. Nothing here does I/O.

mod arithmetic;
mod check;
mod decode;
mod diagnostic;
mod fault;
pub mod fold;
pub mod ir;
mod lex;
mod library;
mod options;
mod overrides;
mod paths;
mod preprocess;
mod project;
mod source_map;
mod span;
mod syntax;
pub mod written;

use bumpalo::Bump;
pub use decode::{bytes_to_read, decode};
pub use diagnostic::{Diagnostic, DiagnosticKind, Label, snippets};
pub use lex::{Token, TokenKind, tokens};
pub use options::{Limits, MacroOption, Options};
pub use overrides::Override;
pub use paths::{SourceKind, normalised};
pub use preprocess::{FoundHeader, HeaderReader};
pub use project::included_names;
pub use source_map::SourceMap;
pub use span::{FileId, Loc, Position, Span};

/// The host functions through which a program may be run.
pub const ENTRY_POINTS: [&str; 3] = ["main", "solve", "solution"];

/// Compiles a program, which need not have a `main`, and stops at its first fault.
pub fn compile(sources: &SourceMap, options: &Options) -> Result<ir::Program, Box<Diagnostic>> {
    translate(sources, options).map_err(|mut fault| {
        if fault.span.is_library() {
            fault.span = Span::default();
        }
        fault.locate(sources);
        fault
    })
}

/// Adds the headers that the compiled files include, as `reader` gives them. A header that is
/// missing or refused is left for [`compile`] to report.
pub fn read_headers(sources: SourceMap, options: &Options, reader: &mut HeaderReader) -> SourceMap {
    let Ok(library) = library::Library::shared() else { return sources };
    let mut inputs = preprocess::Inputs::new(sources, Some(reader));
    let _ = parse(&mut inputs, library, options, &Bump::new());
    inputs.sources
}

fn translate(sources: &SourceMap, options: &Options) -> fault::Result<ir::Program> {
    sources.check_file_count(options.limits, Loc::default())?;
    let (library, arena) = (library::Library::shared()?, Bump::new());
    let mut inputs = preprocess::Inputs::new(sources.clone(), None);
    let parsed = parse(&mut inputs, library, options, &arena)?;
    check::check(parsed, sources, library, options.limits, &arena)
}

/// Only a first reading can tell where the constants are that a second is to replace.
fn parse<'a>(
    inputs: &mut preprocess::Inputs,
    library: &library::Library,
    options: &Options,
    arena: &'a Bump,
) -> fault::Result<syntax::Parsed<'a>> {
    let parsed = parse_once(inputs, library, options, arena)?;
    if inputs.sources.overrides().is_empty() {
        return Ok(parsed);
    }
    inputs.read_again_with(overrides::resolve(&inputs.sources, &parsed.written)?);
    let mut parsed = parse_once(inputs, library, options, arena)?;
    for constant in &mut parsed.written.constants {
        if let Some(set) = inputs.set_constants.iter().find(|set| set.is(constant)) {
            constant.clone_from(set);
        }
    }
    Ok(parsed)
}

fn parse_once<'a>(
    inputs: &mut preprocess::Inputs,
    library: &library::Library,
    options: &Options,
    arena: &'a Bump,
) -> fault::Result<syntax::Parsed<'a>> {
    let mut parsed = syntax::Parsed::default();
    for file in Vec::from_iter(inputs.sources.compiled_files()) {
        let whole = inputs.sources.whole(file);
        let file = preprocess::preprocess(inputs, whole, &library.macros, options, arena)?;
        parsed.add(file, Some(&library.names), options.limits.nesting, arena)?;
    }
    parsed.written.spell_constants(&inputs.sources);
    Ok(parsed)
}
