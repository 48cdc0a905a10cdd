//! What the launch did to the array, and a button for each kind of fault in it.

use std::ops::Range;

use leptos::prelude::*;
use whichthread_figures::Target;
use whichthread_geometry::Mark;

use super::MapState;
use crate::parts::{Button, Paragraph};

#[component]
pub(super) fn Legend(state: MapState) -> impl IntoView {
    let key = move |(mark, runs): &(Mark, Vec<Range<i64>>)| {
        let count: i64 = runs.iter().map(|run| run.end - run.start).sum();
        let (class, meaning) = match mark {
            Mark::Unwritten => ("key missed", "never written"),
            Mark::Unread => ("key missed", "never read"),
            Mark::Contested => ("key", "written by several threads"),
            Mark::Overrun => ("key", "past the end"),
            Mark::Underrun => ("key", "before the start"),
            Mark::Uninitialized => ("key", "read while unset"),
        };
        let first = runs.first().map(|run| Target::Element(run.start as u64));
        view! { <Button class caption=format!("{count} {meaning}") on_press=move || state.pointer.place(first, first) /> }
    };
    move || {
        let map = &state.shown.get()?.map;
        Some(view! {
            <div id="legend">
                <Paragraph class="soft" text=map.summary.clone() />
                {map.marks.iter().map(key).collect_view()}
            </div>
        })
    }
}
