//! The parts that figures are put together from.

mod bar;
mod confirm;
mod controls;
mod experiment;
mod explain;
mod footer;
mod latest;
mod stepper;
mod summary;
mod table;

use leptos::prelude::*;
use whichthread_figures::{live, tag};

pub(crate) use bar::{bar, thousands};
pub(crate) use confirm::{confirm, owners, status_of};
pub(crate) use controls::{button, choice, presets, shortcuts, slider, toggle, typed};
pub(crate) use experiment::{Experiment, Trial};
pub(crate) use explain::{Explanation, explain, explain_unguarded, owner_of};
pub(crate) use footer::{Tool, footer};
use latest::latest;
pub(crate) use stepper::stepper;
pub(crate) use summary::{Summary, count, coverage, no_picture, summary};
pub(crate) use table::table;

/// A box of `children`, laid out by the styles of `class`.
pub(crate) fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    tag("div", class).holding(children)
}

/// A run of text, set by the styles of `class`.
pub(crate) fn text(class: &'static str, text: String) -> AnyView {
    tag("span", class).text(&text)
}

/// A box whose changes a screen reader announces.
pub(crate) fn announced(class: &'static str, content: AnyView) -> AnyView {
    tag("div", class).with("role", "status").around(content)
}

/// The figure's one `<output>`, which a screen reader announces as it changes.
pub(crate) fn readout(lines: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    tag("output", "readout").around(live(lines))
}
