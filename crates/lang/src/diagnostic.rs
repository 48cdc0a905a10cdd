//! Why a file did not compile, as data for an editor and as text for a terminal.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::{FileId, Position, SourceMap, Span};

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
    #[serde(default)]
    pub file: String,
    #[serde(default)]
    pub line: u32,
}

impl Label {
    /// Its file and line wait for [`Self::locate`].
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Label { span, message: message.into(), file: String::new(), line: 0 }
    }

    pub fn locate(&mut self, sources: &SourceMap) {
        (self.file, self.line) = (sources.name(self.span.file).to_owned(), sources.line(self.span));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("line {line}{}: {message}", span.file.unless_main(file))]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub message: String,
    /// Always in one of the user's files.
    pub span: Span,
    #[serde(default)]
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub help: Option<String>,
    pub labels: Vec<Label>,
}

impl Diagnostic {
    pub fn new(kind: DiagnosticKind, message: String, span: Span, sources: &SourceMap) -> Self {
        let mut diagnostic = Self::unplaced(kind, message, span);
        diagnostic.locate(sources);
        diagnostic
    }

    pub(crate) fn unplaced(kind: DiagnosticKind, message: String, span: Span) -> Self {
        let (file, labels) = Default::default();
        Diagnostic { kind, message, span, file, line: 0, column: 0, help: None, labels }
    }

    pub(crate) fn locate(&mut self, sources: &SourceMap) {
        self.file = sources.name(self.span.file).to_owned();
        Position { line: self.line, column: self.column } = sources.position(self.span);
        self.labels.iter_mut().for_each(|label| label.locate(sources));
    }

    /// The message above the offending line, with carets under the fault.
    pub fn render(&self, sources: &SourceMap, colour: bool) -> String {
        let level = match self.kind {
            DiagnosticKind::CompileError => Level::ERROR,
            DiagnosticKind::Unsupported => Level::ERROR.with_name("unsupported"),
            DiagnosticKind::Limit => Level::ERROR.with_name("limit"),
        };
        let report = level
            .primary_title(&self.message)
            .elements(snippets(sources, self.span, "", &self.labels))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[report])
    }
}

/// The marked lines of each file that a place and its related places are in, that of `span` first.
pub fn snippets<'a>(
    sources: &'a SourceMap,
    span: Span,
    label: &'a str,
    related: &'a [Label],
) -> Vec<Snippet<'a, Annotation<'a>>> {
    let label = Some(label).filter(|label| !label.is_empty());
    let related = related.iter().map(|other| {
        (other.span, AnnotationKind::Context.span(other.span.range()).label(&other.message))
    });
    let primary = (span, AnnotationKind::Primary.span(span.range()).label(label));
    let marks: Vec<_> = std::iter::once(primary).chain(related).collect();
    let snippet = |file: FileId| {
        let fits = |span: Span| sources.whole(file).contains(span);
        let own = marks.iter().filter(|(span, _)| fits(*span)).map(|(_, mark)| mark.clone());
        Snippet::source(sources.file_text(file)).path(sources.name(file)).annotations(own)
    };
    let mut files: Vec<_> = marks.iter().map(|(span, _)| span.file).collect();
    files.sort_by_key(|&file| (file != span.file, file));
    files.dedup();
    files.into_iter().map(snippet).collect()
}
