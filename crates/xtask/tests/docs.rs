//! Every link between the documents leads to a file, and to a heading that it has.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The anchor that GitHub gives each heading.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut events, mut anchors) = (Parser::new(markdown), Vec::new());
    while events.any(|event| matches!(event, Event::Start(Tag::Heading { .. }))) {
        let inside = events.by_ref().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
        let words = inside.filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
            _ => None,
        });
        let is_kept = |c: &char| c.is_alphanumeric() || ['-', '_'].contains(c);
        anchors.push(words.collect::<String>().chars().filter(is_kept).collect());
    }
    anchors
}

/// The links of a document at `path` that lead nowhere.
fn dead_links(path: &Path, markdown: &str) -> Vec<String> {
    let links = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.to_string())
        }
        _ => None,
    });
    let is_dead = |link: &String| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { path.to_owned() } else { path.with_file_name(file) };
        let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
        !target.exists() || !anchor.is_empty() && !fs::read_to_string(target).is_ok_and(has_anchor)
    };
    links.filter(|link| !link.contains("://")).filter(is_dead).collect()
}

#[test]
fn no_link_is_dead() {
    let files = [root(), root().join("docs")].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let mut documents: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    documents.retain(|path| path.extension().is_some_and(|it| it == "md"));
    assert!(documents.len() > 10);
    let mut dead = Vec::new();
    for path in documents {
        let links = dead_links(&path, &fs::read_to_string(&path).unwrap());
        dead.extend(links.iter().map(|link| format!("{}: {link}", path.display())));
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn a_missing_file_and_a_missing_heading_are_both_caught() {
    let links = "[a](docs/companion.md#exit-status) [b](docs/gone.md) [c](docs/companion.md#gone)";
    let dead = dead_links(&root().join("README.md"), links);
    assert_eq!(dead, ["docs/gone.md", "docs/companion.md#gone"]);
}
