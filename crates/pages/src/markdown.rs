//! What the lesson adds to Markdown: linkable headings, its own blocks, and links into figures.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Result, ensure};
use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use whichthread_markup::highlight;
use whichthread_markup::markdown::{self, inside, plain_text};

use crate::blocks;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_SMART_PUNCTUATION);

/// One chapter or appendix.
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) number: Option<u32>,
    /// The heading, as HTML.
    pub(crate) title: String,
}

/// What other parts of the site need to know of a lesson.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) entries: Vec<Entry>,
    pub(crate) ids: BTreeSet<String>,
    /// Its links to other pages.
    pub(crate) outward_links: BTreeSet<String>,
}

/// Renders chapters in order, and remembers what the whole page must agree on.
pub(crate) struct Renderer<'a> {
    pub(crate) root: &'a Path,
    outline: Outline,
    linked_ids: BTreeSet<String>,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(root: &'a Path) -> Self {
        Self { root, outline: Outline::default(), linked_ids: BTreeSet::new() }
    }

    pub(crate) fn chapter(&mut self, markdown: &str) -> Result<String> {
        Ok(format!("<section>\n{}</section>\n", self.html(markdown)?))
    }

    /// The outline, once every link within the page is known to lead somewhere.
    pub(crate) fn finish(self) -> Result<Outline> {
        let broken: Vec<_> = self.linked_ids.difference(&self.outline.ids).collect();
        ensure!(broken.is_empty(), "links lead to ids that no chapter has: {broken:?}");
        Ok(self.outline)
    }

    pub(crate) fn claim_id(&mut self, id: &str) -> Result<()> {
        ensure!(self.outline.ids.insert(id.to_owned()), "the id `{id}` is used twice");
        Ok(())
    }

    pub(crate) fn fresh_id(&mut self, prefix: &str) -> String {
        let mut candidates = (1..).map(|n| format!("{prefix}-{n}"));
        candidates
            .find(|id| self.outline.ids.insert(id.clone()))
            .expect("the numbers never run out")
    }

    /// One paragraph's worth of Markdown, without the `<p>`.
    pub(crate) fn phrase(&mut self, markdown: &str) -> Result<String> {
        let html = self.html(markdown)?;
        Ok(html.trim().trim_start_matches("<p>").trim_end_matches("</p>").to_owned())
    }

    pub(crate) fn html(&mut self, markdown: &str) -> Result<String> {
        self.events(Parser::new_ext(markdown, OPTIONS).collect())
    }

    fn events(&mut self, events: Vec<Event>) -> Result<String> {
        let mut events = events.into_iter();
        let mut output = Vec::new();
        while let Some(event) = events.next() {
            let mut until = |end| inside(&mut events, end);
            let html = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    blocks::render(self, &info, &plain_text(&until(TagEnd::CodeBlock)))?
                }
                Event::Start(Tag::Heading { level, id, classes, .. }) => {
                    self.heading(level, id, &classes, until(TagEnd::Heading(level)))?
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let text = self.events(until(TagEnd::Link))?;
                    self.link(&dest_url, &text)
                }
                other => {
                    output.push(other);
                    continue;
                }
            };
            output.push(Event::InlineHtml(html.into()));
        }
        Ok(markdown::render(output))
    }

    fn heading(
        &mut self,
        level: HeadingLevel,
        id: Option<CowStr>,
        classes: &[CowStr],
        inner: Vec<Event>,
    ) -> Result<String> {
        let id = id.map_or_else(|| slug(&plain_text(&inner)), CowStr::into_string);
        self.claim_id(&id)?;
        let title = self.events(inner)?;
        let mut kicker = String::new();
        if level == HeadingLevel::H2 {
            let chapters =
                self.outline.entries.iter().filter_map(|entry| entry.number).max().unwrap_or(0);
            let number = classes.contains(&"chapter".into()).then_some(chapters + 1);
            kicker.extend(number.map(|n| format!("<span class=\"kicker\">Chapter {n}</span> ")));
            self.outline.entries.push(Entry { id: id.clone(), number, title: title.clone() });
        }
        Ok(format!("<{level} id=\"{id}\">{kicker}<a href=\"#{id}\">{title}</a></{level}>\n"))
    }

    fn link(&mut self, url: &str, text: &str) -> String {
        // `[208](=unwritten(2000,7,256))` is a worked number: plain text, which a test checks.
        if url.starts_with('=') {
            return text.to_owned();
        }
        let Some(target) = url.strip_prefix('#') else {
            self.outline.outward_links.insert(url.to_owned());
            return format!("<a href=\"{}\">{text}</a>", highlight::escape(url));
        };
        let (id, settings) = target.split_once('?').unwrap_or((target, ""));
        self.linked_ids.insert(id.to_owned());
        if settings.is_empty() {
            return format!("<a href=\"#{id}\">{text}</a>");
        }
        let href = highlight::escape(&format!("?figure={id}&{settings}&v=1#{id}"));
        format!("<a class=\"try\" href=\"{href}\">{text}</a>")
    }
}

fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(markdown: &str) -> Result<String> {
        let mut renderer = Renderer::new(Path::new("."));
        let html = renderer.html(markdown)?;
        renderer.finish().map(|_| html)
    }

    fn error(markdown: &str) -> String {
        render(markdown).unwrap_err().to_string()
    }

    #[test]
    fn chapters_are_numbered_and_headings_link_to_themselves() {
        let html = render("## One {.chapter}\n## Aside\n## Two, too {.chapter}").unwrap();
        assert!(html.ends_with(
            "<h2 id=\"two-too\"><span class=\"kicker\">Chapter 2</span> \
             <a href=\"#two-too\">Two, too</a></h2>\n"
        ));
    }

    #[test]
    fn a_link_to_a_figure_carries_its_settings_and_a_version() {
        let html = render("[go](#fig-a?n=3)\n```figure fig-a 10 20\n```").unwrap();
        assert!(html.contains("href=\"?figure=fig-a&amp;n=3&amp;v=1#fig-a\""), "{html}");
    }

    #[test]
    fn a_worked_number_is_plain_text() {
        assert_eq!(render("[8](=blocks(2000,256))").unwrap(), "<p>8</p>\n");
    }

    #[test]
    fn an_authors_slips_stop_the_build() {
        assert!(error("[go](#nowhere)").contains("nowhere"));
        assert!(error("## Same\n## Same").contains("`same` is used twice"));
        assert!(error("```figur fig-a\n```").contains("unknown block"));
        assert!(error("```predict\nWhy?\n- [ ] So\n```").contains("exactly one choice"));
    }
}
