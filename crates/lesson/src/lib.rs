//! The lessons' wasm. The prose is already in the page: this mounts the figures into it.
//!
//! Each lesson is a binary of its own, so a reader downloads only its figures.

#![expect(unreachable_pub, reason = "`#[component]` makes a `pub` function beside each component")]

mod device;
mod figure;
mod figures;
mod link;
mod page;
mod parts;
mod reports;
mod request;
mod scene;
mod setting;
mod shared_memory;
mod speeds;
mod words;

use leptos::prelude::*;

use page::{Figures, Page};

/// Starts the first lesson.
pub fn indexing() {
    start(figures::FIGURES);
}

/// Starts the second lesson.
pub fn shared_memory() {
    start(shared_memory::FIGURES);
}

fn start(figures: Figures) {
    whichthread_figures::shell::start();
    mount_to_body(move || view! { <Page figures /> });
}
