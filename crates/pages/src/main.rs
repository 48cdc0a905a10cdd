//! Trunk's `pre_build` hook: turns `site/` into the HTML and styles of every page, in
//! `target/pages/`. Trunk then adds the lessons' scripts, and `site/lab/build/` the lab's.

mod blocks;
mod contents;
mod files;
mod lesson;
mod listing;
mod markdown;
mod source;
mod templates;

use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let out = root.join("target/pages");

    // Trunk puts the front page together itself.
    let [front_page, shared_memory] = lesson::bodies(&root)?;
    files::write(&out.join("lesson.html"), &front_page)?;
    files::write(&out.join("style.css"), &templates::styles(&root, templates::LESSON_STYLES)?)?;
    templates::write_pages(&root, &out, shared_memory)?;
    listing::write_programs(&root, &out.join("listings"))
}
