//! A lesson's table of contents.

use std::path::Path;

use anyhow::Result;

use crate::{files, markdown::Entry};

/// Fills in `site/contents.html`. `other_lesson` is the link to the other lesson, as HTML.
pub(crate) fn render(
    root: &Path,
    title: &str,
    entries: &[Entry],
    other_lesson: &str,
) -> Result<String> {
    let links = |numbered: bool| -> String {
        entries.iter().filter(|entry| entry.number.is_some() == numbered).map(link).collect()
    };
    Ok(files::read(&root.join("site/contents.html"))?
        .replace("{{TITLE}}", title)
        .replace("{{CHAPTERS}}", &links(true))
        .replace("{{APPENDICES}}", &links(false))
        .replace("{{OTHER_LESSON}}", other_lesson))
}

fn link(Entry { id, number, title }: &Entry) -> String {
    let number = number.map(|n| format!("<span class=\"number\">{n}</span> ")).unwrap_or_default();
    format!("<li><a href=\"#{id}\">{number}{title}</a></li>\n")
}
