//! The table of contents, which every page of the site shares.

use std::path::Path;

use anyhow::Result;

use crate::files;

/// One chapter or appendix.
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) number: Option<u32>,
    /// The heading, as HTML.
    pub(crate) title: String,
}

/// Fills in `site/contents.html`. `lesson` is the lesson's URL as seen from the page being made.
pub(crate) fn render(root: &Path, entries: &[Entry], lesson: &str) -> Result<String> {
    let links = |numbered: bool| -> String {
        let chosen = entries.iter().filter(|entry| entry.number.is_some() == numbered);
        chosen.map(|entry| link(entry, lesson)).collect()
    };
    Ok(files::read(&root.join("site/contents.html"))?
        .replace("{{lesson}}", lesson)
        .replace("{{chapters}}", &links(true))
        .replace("{{appendices}}", &links(false)))
}

fn link(Entry { id, number, title }: &Entry, lesson: &str) -> String {
    let number = number.map(|n| format!("<span class=\"number\">{n}</span> ")).unwrap_or_default();
    format!("<li><a href=\"{lesson}#{id}\">{number}{title}</a></li>\n")
}
