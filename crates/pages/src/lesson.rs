//! The lessons, and the body of each one's page.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use whichthread_shaders::{INDEXING, Kernel, shared_memory};

use crate::{
    contents, files, listing,
    markdown::{Outline, Renderer},
};

struct Lesson {
    title: &'static str,
    /// Its address, as seen from another page.
    url: &'static str,
    /// The folder of its chapters.
    prose: &'static str,
    kernels: &'static [Kernel],
}

const LESSONS: [Lesson; 2] = [
    Lesson { title: "Which thread?", url: "./", prose: "site/lesson", kernels: INDEXING },
    Lesson {
        title: "Threads together",
        url: "shared-memory.html",
        prose: "site/shared-memory",
        kernels: shared_memory::KERNELS,
    },
];

/// What goes in each lesson's `<body>`, in the order that they are read.
pub(crate) fn bodies(root: &Path) -> Result<[String; 2]> {
    let [first, second] = &LESSONS;
    let (first_html, first_outline) = first.chapters(root)?;
    let (second_html, second_outline) = second.chapters(root)?;
    first.check_links_from(&second_outline, &first_outline)?;
    second.check_links_from(&first_outline, &second_outline)?;
    Ok([
        first.body(root, &first_html, &first_outline, ("Next lesson", second))?,
        second.body(root, &second_html, &second_outline, ("First lesson", first))?,
    ])
}

impl Lesson {
    /// Every chapter as a `<section>`, in the order of the files' names.
    fn chapters(&self, root: &Path) -> Result<(String, Outline)> {
        let mut renderer = Renderer::new(root);
        let mut html = String::new();
        for path in files::list(&root.join(self.prose), "md")? {
            let section = renderer.chapter(&files::read(&path)?);
            html += &section.with_context(|| format!("in {}", path.display()))?;
        }
        Ok((html, renderer.finish().with_context(|| format!("in {}", self.prose))?))
    }

    fn check_links_from(&self, other: &Outline, own: &Outline) -> Result<()> {
        for url in &other.outward_links {
            let id = url.strip_prefix(self.url).and_then(|rest| rest.strip_prefix('#'));
            ensure!(
                id.is_none_or(|id| own.ids.contains(id)),
                "a link leads to {url}, an id that no chapter in {} has",
                self.prose
            );
        }
        Ok(())
    }

    fn body(
        &self,
        root: &Path,
        chapters: &str,
        outline: &Outline,
        (relation, Self { url, title, .. }): (&str, &Self),
    ) -> Result<String> {
        let other =
            format!("<a href=\"{url}\"><span class=\"kicker\">{relation}</span> {title}</a>");
        let contents = contents::render(root, self.title, &outline.entries, &other)?;
        Ok(files::read(&root.join("site/lesson-body.html"))?
            .replace("{{CONTENTS}}", &contents)
            .replace("{{NOT_LOADED}}", &files::read(&root.join("site/not-loaded.html"))?)
            .replace("{{CHAPTERS}}", chapters)
            .replace("{{KERNELS}}", &listing::kernel_templates(root, self.kernels)?))
    }
}
