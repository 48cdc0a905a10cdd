//! What the caller may adjust.

use serde::{Deserialize, Serialize};

use crate::lex::{TokenKind, measure};
use crate::{FileId, SourceKind, SourceMap};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub limits: Limits,
    /// Where to look for headers, as `-I` gives them.
    pub include_folders: Vec<String>,
    /// Applied in order before each compiled file.
    pub macros: Vec<MacroOption>,
    /// Takes `.c` and `.cpp` files for CUDA too, as `-x cu` does.
    pub is_all_cuda: bool,
}

impl Options {
    /// What a compiled file is taken for. With no `.cu` file beside it, C++ is CUDA.
    pub(crate) fn language(&self, sources: &SourceMap, file: FileId) -> SourceKind {
        let kind = |file| SourceKind::of(sources.name(file)).unwrap_or(SourceKind::Cuda);
        let has_cuda = sources.compiled_files().any(|file| kind(file) == SourceKind::Cuda);
        match kind(file) {
            SourceKind::C if !self.is_all_cuda => SourceKind::C,
            SourceKind::Cpp if has_cuda && !self.is_all_cuda => SourceKind::Cpp,
            _ => SourceKind::Cuda,
        }
    }
}

/// A `-D` or a `-U`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// What would follow `#define`.
    Define(String),
    Undefine(String),
}

impl MacroOption {
    /// Reads `NAME`, which stands for 1, `NAME=VALUE` or `NAME(a)=VALUE`.
    pub fn define(text: &str) -> Result<Self, String> {
        let (head, value) = text.split_once('=').unwrap_or((text, "1"));
        let (name, rest) = head.trim().split_at(head.trim().find('(').unwrap_or(head.trim().len()));
        Ok(Self::Define(format!("{}{rest} {value}", checked_name(name)?)))
    }

    pub fn undefine(name: &str) -> Result<Self, String> {
        checked_name(name.trim()).map(|name| Self::Undefine(name.to_owned()))
    }
}

pub(crate) fn checked_name(text: &str) -> Result<&str, String> {
    match measure(text) == (TokenKind::Name, text.len()) {
        true => Ok(text),
        false => Err(format!("`{text}` is not a name")),
    }
}

/// Bounds on the front end's time, memory and stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    /// Of each file.
    pub source_bytes: usize,
    /// Compiled files and headers together.
    pub files: usize,
    /// Headers that are open at once.
    pub include_depth: usize,
    /// Of all the files, a header counting each time that it is read. It is at least twice
    /// `source_bytes`.
    pub included_bytes: usize,
    /// Depth of statements, expressions, types and macro calls. Each operator of a chain such as
    /// `a + b + c` is a level. The default fits a stack of 1 MiB in a release build.
    pub nesting: usize,
    /// Tokens that macros may produce in all.
    pub macro_tokens: usize,
    /// Depth of templates that instantiate one another.
    pub template_depth: usize,
    /// Expressions, statements and steps of constant evaluation, counted again for each instance of
    /// a template.
    pub program_size: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            source_bytes: 1 << 20,
            files: 256,
            include_depth: 64,
            included_bytes: 8 << 20,
            nesting: 200,
            macro_tokens: 500_000,
            template_depth: 64,
            program_size: 500_000,
        }
    }
}
