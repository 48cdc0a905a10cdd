//! Links into the code.

use leptos::prelude::*;
use whichthread_geometry::SourceLine;
use whichthread_protocol::Place;

use super::text::Prose;
use crate::workbench::use_workbench;

/// `line 9`, or `kernel.cuh:9` in a project. It follows its line through later edits.
#[component]
pub(crate) fn LineLink(
    /// A line of the code that ran.
    at: SourceLine,
) -> impl IntoView {
    let (workbench, at) = (use_workbench(), StoredValue::new(at));
    let words = move || {
        let SourceLine { file, line } =
            workbench.locate(&at.read_value()).unwrap_or(at.get_value());
        match workbench.project.read().files.len() {
            1 => format!("line {line}"),
            _ => format!("{file}:{line}"),
        }
    };
    view! {
        <button type="button" class="quiet line-link" on:click=move |_| workbench.reveal(&at.get_value())>
            {words}
        </button>
    }
}

/// A link to each place, with what happens there.
#[component]
pub(crate) fn Places(places: Vec<Place>) -> impl IntoView {
    let place =
        |Place { at, label, .. }| view! { <li><LineLink at /> " " <Prose text=label /></li> };
    view! { <ul class="places">{places.into_iter().map(place).collect_view()}</ul> }
}
