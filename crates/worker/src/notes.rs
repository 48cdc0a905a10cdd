//! Findings, diagnostics and output, as the page shows them.

use whichthread_diagnose::{Analysis, Finding};
use whichthread_geometry::SourceLine;
use whichthread_lang::{Diagnostic, DiagnosticKind, Label, SourceMap, Span};
use whichthread_protocol::{Note, Place, Selection, Severity};

/// A page with more text than this is slow to lay out.
const SHOWN_BYTES: usize = 100_000;

pub(crate) fn of_diagnostic(diagnostic: &Diagnostic, sources: &SourceMap) -> Note {
    let kind = match diagnostic.kind {
        DiagnosticKind::CompileError => "compile-error",
        DiagnosticKind::Unsupported => "unsupported",
        DiagnosticKind::Limit => "limit",
    };
    Note {
        severity: Severity::Error,
        kind: kind.to_owned(),
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
        places: places(sources, diagnostic.span, "", &diagnostic.labels),
        selection: None,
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
        places: places(&analysis.sources, finding.span, &finding.label, &finding.related),
        selection: selection(finding, analysis),
    }
}

/// The finding's first element if the launch has a map of it, or else its first thread.
fn selection(finding: &Finding, analysis: &Analysis) -> Option<Selection> {
    let number = finding.launch?;
    let launch = analysis.record.launches.get(number)?;
    let buffer = finding.buffer_id.filter(|id| launch.uses.iter().any(|used| used.buffer == *id));
    let shape = launch.shape();
    let thread = finding.threads.first().map(|&thread| shape.thread_id(thread));
    let element = buffer.and(finding.first_index);
    Some(Selection {
        launch: number,
        array: buffer.map(|buffer| buffer.0),
        block: thread.and_then(|id| id.checked_div(shape.block.volume())).unwrap_or(0) as u64,
        thread: thread.filter(|_| element.is_none()).map(|id| id as u64),
        element,
        line: None,
    })
}

pub(crate) fn places(sources: &SourceMap, main: Span, text: &str, others: &[Label]) -> Vec<Place> {
    let others = others.iter().map(|label| (label.span, label.message.as_str()));
    let all = [(main, text)].into_iter().chain(others);
    all.filter_map(|(span, label)| place(sources, span, label)).collect()
}

/// Nothing for code that the user did not write.
pub(crate) fn line(sources: &SourceMap, span: Span) -> Option<SourceLine> {
    let line = || SourceLine { file: sources.name(span.file).to_owned(), line: sources.line(span) };
    sources.is_users(span).then(line)
}

fn place(sources: &SourceMap, span: Span, label: &str) -> Option<Place> {
    let at = line(sources, span)?;
    let units = |offset: u32| {
        let before = sources.file_text(span.file).get(..offset as usize)?;
        Some((before.encode_utf16().count() - before.matches("\r\n").count()) as u32)
    };
    Some(Place { at, range: units(span.start)?..units(span.end)?, label: label.to_owned() })
}

/// A long text's start and end.
pub(crate) fn shortened(text: &str) -> String {
    if text.len() <= SHOWN_BYTES {
        return text.to_owned();
    }
    let boundary = |at: usize| (at..).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let (cut, resume) = (boundary(SHOWN_BYTES / 2), boundary(text.len() - SHOWN_BYTES / 2));
    format!("{}\n… {} bytes left out …\n{}", &text[..cut], resume - cut, &text[resume..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_both_ends_and_whole_characters() {
        let text = format!("first{}last", "é".repeat(SHOWN_BYTES));
        let short = shortened(&text);
        assert!(short.starts_with("firsté") && short.ends_with("élast"));
        assert!(short.contains("bytes left out") && short.len() < SHOWN_BYTES + 100);
    }

    #[test]
    fn a_place_counts_utf16_units_and_one_for_each_line_end() {
        let code = "// é😀\r\nint x;";
        let start = code.find('x').unwrap() as u32;
        let span = Span { start, end: start + 1, ..Span::default() };
        let found = place(&SourceMap::new("a.cu", code), span, "").unwrap();
        assert_eq!((found.range, found.at.line), (11..12, 2));
    }

    #[test]
    fn library_code_has_no_place() {
        assert_eq!(place(&"int x;".into(), Span::GENERATED, ""), None);
    }
}
