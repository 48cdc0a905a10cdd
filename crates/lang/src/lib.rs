//! Compiles a CUDA program's files to a checked IR.
//!
//! The text goes through `lex`, `preprocess`, `syntax` and `check`, which produces the [`ir`]. The
//! C, C++ and CUDA libraries are in `library`, written in the same subset. Nothing here does I/O.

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
mod paths;
mod preprocess;
mod project;
mod source_map;
mod span;
mod syntax;
pub mod written;

pub use decode::{bytes_to_read, decode};
pub use diagnostic::{Diagnostic, DiagnosticKind, Label, snippets};
pub use lex::{Token, TokenKind, tokens};
pub use options::{Limits, MacroOption, Options};
pub use paths::{FileKind, normalised};
pub use preprocess::{FoundHeader, HeaderReader};
pub use source_map::SourceMap;
pub use span::{FileId, Loc, Position, Span};
pub use syntax::is_keyword;

/// The host functions through which a program may be run.
const ENTRY_POINTS: [&str; 3] = ["main", "solve", "solution"];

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
    let compiled: Vec<_> = sources.compiled_files().collect();
    let mut inputs = preprocess::Inputs::new(sources, Some(reader));
    for file in compiled {
        let (whole, arena) = (inputs.sources.whole(file), bumpalo::Bump::new());
        if preprocess::preprocess(&mut inputs, whole, &library.macros, options, &arena).is_err() {
            break;
        }
    }
    inputs.sources
}

fn translate(sources: &SourceMap, options: &Options) -> fault::Result<ir::Program> {
    let limits = options.limits;
    sources.check_file_count(limits, Loc::default())?;
    if sources.compiled_files().count() > 1 {
        return Err(fault::unsupported(Loc::default(), "linking several files"));
    }
    let (library, arena) = (library::Library::shared()?, bumpalo::Bump::new());
    let mut inputs = preprocess::Inputs::new(sources.clone(), None);
    let main = sources.whole(FileId::MAIN);
    let file = preprocess::preprocess(&mut inputs, main, &library.macros, options, &arena)?;
    let file = syntax::parse_file(file, Some(&library.names), limits.nesting, &arena)?;
    check::check(file, sources, library, limits, &arena)
}
