//! Why a file did not compile, as data for an editor and as text for a terminal.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::{Position, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosticKind {
    /// The program is wrong: `nvcc` would refuse it too.
    CompileError,
    /// The program may be right, but is outside the supported subset.
    Unsupported,
    /// One of the [`Limits`](crate::Limits) was reached; the message names it.
    Limit,
}

/// A second place that helps to explain a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub message: String,
    /// Always in the user's file.
    pub span: Span,
    pub line: u32,
    pub column: u32,
    pub help: Option<String>,
    pub labels: Vec<Label>,
}

impl Diagnostic {
    pub fn new(kind: DiagnosticKind, message: String, span: Span, source: &str) -> Self {
        let Position { line, column } = Position::of(source, span.start);
        Diagnostic { kind, message, span, line, column, help: None, labels: Vec::new() }
    }

    /// The message above the offending line, with carets under the fault.
    pub fn render(&self, source: &str, file_name: &str, colour: bool) -> String {
        let level = match self.kind {
            DiagnosticKind::CompileError => Level::ERROR,
            DiagnosticKind::Unsupported => Level::ERROR.with_name("unsupported"),
            DiagnosticKind::Limit => Level::ERROR.with_name("limit"),
        };
        let within = |span: Span| source.get(span.range()).map_or(0..0, |_| span.range());
        let labels = self
            .labels
            .iter()
            .map(|label| AnnotationKind::Context.span(within(label.span)).label(&label.message));
        let snippet = Snippet::source(source)
            .path(file_name)
            .annotation(AnnotationKind::Primary.span(within(self.span)))
            .annotations(labels);
        let report = level
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[report])
    }
}
