//! Words and code.

use leptos::prelude::*;
use whichthread_geometry::count;
use whichthread_markup::highlight;
use whichthread_protocol::Html;

use crate::work::Badge;

/// `512 bytes`, or `13 kB`.
pub(crate) fn file_size(bytes: usize) -> String {
    if bytes < 10_000 { count(bytes as u64, "byte") } else { format!("{} kB", bytes / 1000) }
}

/// Words within a line.
#[component]
pub(crate) fn Prose(
    /// With code between backticks.
    #[prop(into)]
    text: String,
) -> impl IntoView {
    let part = |(number, part): (usize, &str)| match number % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect_view()
}

#[component]
pub(crate) fn Paragraph(
    /// With code between backticks.
    #[prop(into)]
    text: String,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    view! { <p class=class><Prose text /></p> }
}

/// An exercise's own prose.
#[component]
pub(crate) fn Authored(
    /// The worker has escaped the author's text.
    html: Html,
) -> impl IntoView {
    view! { <div class="authored" inner_html=html.0 /> }
}

/// Coloured code, in a box that the keyboard can scroll.
#[component]
pub(crate) fn Listing(code: String) -> impl IntoView {
    view! { <div class="code" tabindex="0" inner_html=highlight::code(&code) /> }
}

#[component]
pub(crate) fn BadgeView(badge: Badge) -> impl IntoView {
    view! { <span class="badge" class:passed=badge.is_passed>{badge.words}</span> }
}
