//! Findings and diagnostics, placed as an editor counts.

use whichthread_diagnose::{Analysis, Finding};
use whichthread_lang::{Diagnostic, DiagnosticKind, Label, SourceMap, Span};
use whichthread_protocol::{Focus, Note, Pick, Range, Severity};

pub(crate) fn of_diagnostic(diagnostic: &Diagnostic, code: &str) -> Note {
    Note {
        severity: Severity::Error,
        kind: kind_name(diagnostic.kind).to_owned(),
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
        places: places(code, diagnostic.span, "", &diagnostic.labels),
        focus: None,
    }
}

pub(crate) fn kind_name(kind: DiagnosticKind) -> &'static str {
    match kind {
        DiagnosticKind::CompileError => "compile-error",
        DiagnosticKind::Unsupported => "unsupported",
        DiagnosticKind::Limit => "limit",
    }
}

pub(crate) fn of_finding(finding: &Finding, analysis: &Analysis) -> Note {
    Note {
        severity: match finding.severity {
            whichthread_diagnose::Severity::Error => Severity::Error,
            whichthread_diagnose::Severity::Warning => Severity::Warning,
            whichthread_diagnose::Severity::Note => Severity::Note,
        },
        kind: finding.symptom.name().to_owned(),
        message: finding.message.clone(),
        help: finding.help.clone(),
        places: places(
            analysis.sources.file_text(whichthread_lang::FileId::MAIN),
            finding.span,
            &finding.label,
            &finding.related,
        ),
        focus: finding.launch.map(|launch| Focus { launch, pick: pick(finding, launch, analysis) }),
    }
}

/// The finding's first element if the launch has a map of it, or else its first thread.
fn pick(finding: &Finding, launch: usize, analysis: &Analysis) -> Option<Pick> {
    let launch = analysis.record.launches.get(launch)?;
    let buffer = finding.buffer_id.filter(|id| launch.uses.iter().any(|used| used.buffer == *id));
    let shape = whichthread_geometry::Launch { grid: launch.grid, block: launch.block };
    let thread = finding.threads.first().map(|&thread| shape.thread_id(thread));
    let block = thread.and_then(|id| id.checked_div(shape.block.volume())).unwrap_or(0) as u64;
    match (buffer, finding.first_index) {
        (Some(buffer), Some(index)) => Some(Pick::Element { buffer: buffer.0, index, block }),
        _ => thread.map(|id| Pick::Thread(id as u64)),
    }
}

pub(crate) fn places(code: &str, main: Span, text: &str, others: &[Label]) -> Vec<(Range, String)> {
    let others = others.iter().map(|label| (label.span, label.message.as_str()));
    let all = [(main, text)].into_iter().chain(others);
    all.filter_map(|(span, text)| Some((range(code, span)?, text.to_owned()))).collect()
}

fn range(code: &str, span: Span) -> Option<Range> {
    let units = |offset: u32| Some(code.get(..offset as usize)?.encode_utf16().count() as u32);
    let span = Some(span).filter(|span| !span.is_library())?;
    let line = SourceMap::from(code).line(span);
    Some(Range { from: units(span.start)?, to: units(span.end)?, line })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_counts_utf16_units() {
        let code = "// é😀\nint x;";
        let start = code.find('x').unwrap() as u32;
        let found = range(code, Span { start, end: start + 1, ..Span::default() });
        assert_eq!(found, Some(Range { from: 11, to: 12, line: 2 }));
    }

    #[test]
    fn library_code_has_no_range() {
        assert_eq!(range("int x;", Span::GENERATED), None);
    }
}
