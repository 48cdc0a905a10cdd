//! Compiles a beginner's CUDA file to a checked IR, and its kernels to WGSL.

mod diagnostic;
pub mod ir;
mod options;
mod span;
pub mod wgsl;

pub use diagnostic::{Diagnostic, DiagnosticKind, Label};
pub use options::{Limits, Options};
pub use span::{Loc, Position, Span};

/// Compiles a whole `.cu` file, which need not have a `main`, and stops at its first fault.
pub fn compile(source: &str, _options: &Options) -> Result<ir::Program, Box<Diagnostic>> {
    let message = "the front end is not written yet".to_owned();
    Err(Box::new(Diagnostic::new(DiagnosticKind::Unsupported, message, Span::default(), source)))
}
