//! What the caller may adjust.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What `__FILE__` expands to.
    pub file_name: String,
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Options { file_name: "main.cu".to_owned(), limits: Limits::default() }
    }
}

/// Bounds on the front end's time, memory and stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub source_bytes: usize,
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
            nesting: 200,
            macro_tokens: 500_000,
            template_depth: 64,
            program_size: 500_000,
        }
    }
}
