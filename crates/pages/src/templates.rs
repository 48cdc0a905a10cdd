//! The pages beside the front page. Each is an HTML file in which `{{NAME}}` stands for a shared part.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{files, listing};

/// Each is a style sheet, or a folder of them that are taken in the order of their names.
type Styles = &'static [&'static str];

pub(crate) const LESSON_STYLES: Styles = &["site/styles", "site/styles/figures"];
const SHARED_MEMORY_STYLES: Styles = &[
    "site/styles",
    "site/styles/shared",
    "site/styles/figures/panels.css",
    "site/styles/figures/sectors.css",
    "site/styles/figures/speeds.css",
    "site/styles/figures/veil.css",
    "site/styles/shared-memory",
];
const LAB_STYLES: Styles = &[
    "site/styles",
    "site/styles/figures/0-launches.css",
    "site/styles/figures/explorer.css",
    "site/styles/shared",
    "site/lab/styles",
];
const NOTICE_STYLES: Styles =
    &["site/styles/0-theme.css", "site/styles/1-base.css", "site/notices/notice.css"];

const PAGES: &[(&str, Styles)] = &[
    ("site/shared-memory/shared-memory.html", SHARED_MEMORY_STYLES),
    ("site/lab/lab.html", LAB_STYLES),
    ("site/notices/building.html", NOTICE_STYLES),
    ("site/notices/offline.html", NOTICE_STYLES),
];

pub(crate) fn write_pages(root: &Path, out: &Path, shared_memory: String) -> Result<()> {
    let parts = [
        ("{{SHARED_MEMORY}}", shared_memory),
        ("{{HEAD}}", files::read(&root.join("site/head.html"))?),
        ("{{NOT_LOADED}}", files::read(&root.join("site/not-loaded.html"))?),
        ("{{EXAMPLES}}", program_links(&root.join("site/lab/examples"), "example")?),
        ("{{LISTINGS}}", program_links(&root.join(listing::PROGRAMS), "listing")?),
    ];
    for &(template, sheets) in PAGES {
        let path = root.join(template);
        let style = ("{{STYLES}}", format!("<style>{}</style>", styles(root, sheets)?));
        let fill = |html: String, (name, part): &(&str, String)| html.replace(name, part);
        let html = parts.iter().chain([&style]).fold(files::read(&path)?, fill);
        ensure!(!html.contains("{{"), "{template} names a part that does not exist");
        files::write(&out.join(format!("{}.html", files::stem(&path))), &html)?;
    }
    Ok(())
}

pub(crate) fn styles(root: &Path, sheets: Styles) -> Result<String> {
    let mut css = String::new();
    for path in sheets.iter().map(|sheet| root.join(sheet)) {
        for sheet in if path.is_dir() { files::list(&path, "css")? } else { vec![path] } {
            css += &files::read(&sheet)?;
        }
    }
    Ok(css)
}

/// A list item for each program in `folder`, which opens it in the lab.
fn program_links(folder: &Path, kind: &str) -> Result<String> {
    let names = files::list(folder, "cu")?.into_iter().map(|path| files::stem(&path));
    Ok(names.map(|name| format!("<li><a href=\"#{kind}={name}\">{name}.cu</a></li>")).collect())
}
