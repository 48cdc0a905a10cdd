//! The selected thread's variables: beside their lines, and in a table across its warp.

use leptos::{html, prelude::*};
use whichthread_figures::{Indexed, dom};
use whichthread_geometry::SourceLine;
use whichthread_geometry::inspection::WarpRow;

use super::Debugger;
use crate::workbench::Annotation;

pub(super) fn annotate_the_editor(debugger: Debugger) {
    let annotations = debugger.workbench.annotations;
    Effect::new(move || {
        let paused = debugger.paused.get();
        let threads = || paused.iter().map(|paused| &paused.thread);
        let note = |(at, text): &(SourceLine, String)| Annotation {
            at: at.clone(),
            text: text.clone(),
            detail: text.clone(),
            is_warning: false,
        };
        annotations.values.set(threads().flat_map(|thread| &thread.notes).map(note).collect());
        annotations.lit.set(threads().filter_map(|thread| thread.at.clone()).collect());
    });
}

#[component]
pub(super) fn WarpTable(debugger: Debugger) -> impl IntoView {
    let paused = debugger.paused;
    let rows =
        Signal::derive(move || paused.get().map(|it| it.thread.rows.clone()).unwrap_or_default());
    let selected = Memo::new(move |_| paused.get().map(|it| it.thread.id));
    let columns =
        Memo::new(move |_| paused.get().map(|it| it.thread.columns.clone()).unwrap_or_default());
    let heading = |name: String| view! { <th scope="col">{name}</th> };

    let frame = NodeRef::<html::Div>::new();
    Effect::new(move |_: Option<_>| {
        let (frame, paused) = (frame.get()?, paused.get()?);
        let place = paused.thread.rows.iter().position(|row| row.thread == paused.thread.id)?;
        request_animation_frame(move || keep_in_sight(&frame, place));
        Some(())
    });
    view! {
        <div id="warp" node_ref=frame hidden=move || columns.read().is_empty()>
            <table class="data" aria-label=move || paused.get().map(|it| format!("The threads of warp {}", it.thread.warp))>
                <thead>
                    <tr>
                        <th scope="col">"thread"</th>
                        {move || columns.get().into_iter().map(heading).collect_view()}
                    </tr>
                </thead>
                <tbody>
                    <Indexed each=rows let:row>
                        <ThreadRow debugger row selected />
                    </Indexed>
                </tbody>
            </table>
        </div>
    }
}

/// The table is one tab stop, in which the arrow keys go from thread to thread.
#[component]
fn ThreadRow(debugger: Debugger, row: Memo<WarpRow>, selected: Memo<Option<u64>>) -> impl IntoView {
    let is_selected = move || selected.get() == Some(row.read().thread);
    let choose = move |_| {
        debugger.time.set(debugger.paused.get().map(|it| it.time));
        debugger.select(Some(row.read().thread), None);
    };
    let on_key = |event: leptos::ev::KeyboardEvent| {
        let row = dom::closest(&event, "tr");
        let next = match event.key().as_str() {
            "ArrowUp" => row.and_then(|row| row.previous_element_sibling()),
            "ArrowDown" => row.and_then(|row| row.next_element_sibling()),
            _ => return,
        };
        event.prevent_default();
        if let Some(button) = next.and_then(|row| dom::find(&row, "button")) {
            _ = button.focus();
            button.click();
        }
    };
    let cell =
        |value: String| view! { <td>{if value.is_empty() { "·".to_owned() } else { value }}</td> };
    view! {
        <tr aria-current=move || is_selected().then_some("true") on:click=choose on:keydown=on_key>
            <th scope="row">
                <button type="button" class="quiet" tabindex=move || if is_selected() { 0 } else { -1 }>
                    {move || row.read().name.clone()}
                </button>
            </th>
            {move || row.get().values.into_iter().map(cell).collect_view()}
        </tr>
    }
}

/// Scrolls the table, and not the page.
fn keep_in_sight(frame: &web_sys::Element, place: usize) {
    let Some(row) = dom::find_all(frame, "tbody tr").into_iter().nth(place) else { return };
    let (top, height) = (row.offset_top(), row.offset_height());
    let lowest = top + height - frame.client_height();
    // The heading hides the first line.
    if !(lowest..=top - height).contains(&frame.scroll_top()) {
        frame.set_scroll_top((lowest + top - height) / 2);
    }
}
