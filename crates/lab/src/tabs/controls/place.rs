//! Fields that show the reader's place, and go to any other that is typed.

use leptos::prelude::*;
use whichthread_geometry::inspection::{BufferOutline, LaunchOutline};
use whichthread_geometry::{Dim3, Position, Size, Thread, parse_position};
use whichthread_protocol::OrReason;

use super::RowWidths;
use crate::workbench::use_workbench;

#[component]
pub(in crate::tabs) fn PlaceFields(
    /// The thread on show, if there is one.
    #[prop(into)]
    thread: Signal<Option<u64>>,
    /// The array that an element or a row length is of.
    #[prop(into)]
    array: Signal<Option<BufferOutline>>,
    /// Called before the selection changes to an element.
    #[prop(optional, into)]
    on_element: Option<Callback<()>>,
) -> impl IntoView {
    let (workbench, widths) = (use_workbench(), expect_context::<RowWidths>());
    let selection = workbench.selection;
    let complaint = RwSignal::new(String::new());
    Effect::new(move || {
        selection.track();
        workbench.tab.track();
        complaint.set(String::new());
    });
    let who = move || workbench.launch.read().as_ref()?.launch.thread_with_id(thread.get()?);
    let spell = move |part: fn(Thread) -> Dim3| {
        let rank = workbench.launch.read().as_ref().map_or(1, |it| it.launch.rank());
        who().map(|who| part(who).as_index(rank).replace(['(', ')'], ""))
    };
    let (block_text, thread_text) = (move || spell(|it| it.block), move || spell(|it| it.thread));
    let go_to_thread = move |block: Option<String>, thread: Option<String>| {
        let outline = workbench.launch.get().ok_or("")?;
        let id = typed_thread(&outline, &block.unwrap_or_default(), &thread.unwrap_or_default())?;
        let mut selection = selection.write();
        (selection.block, selection.thread, selection.element) =
            (id / outline.launch.block.volume() as u64, Some(id), None);
        Ok(())
    };
    let go_to_element = move |typed: String| {
        let array = array.get().ok_or("")?;
        let index =
            if typed.is_empty() { None } else { Some(typed_element(&typed, widths.of(&array))?) };
        on_element.inspect(|on_element| on_element.run(()));
        let mut selection = selection.write();
        (selection.array, selection.thread, selection.element) = (Some(array.id), None, index);
        Ok(())
    };
    let set_width = move |typed: String| {
        let array = array.get().ok_or("")?;
        let width = typed
            .parse::<Size>()
            .ok()
            .map(|size| size.x)
            .filter(|it| (1..=array.elements).contains(it));
        if width.is_none() && !typed.is_empty() {
            return Err(format!("A row has from 1 to {} elements.", array.elements));
        }
        widths.set(&array, width);
        Ok(())
    };
    let has_array = move || array.read().is_some();
    view! {
        <Field label="block" value=block_text on_enter=move |typed| go_to_thread(Some(typed), thread_text()) complaint />
        <Field label="thread" value=thread_text on_enter=move |typed| go_to_thread(block_text(), Some(typed)) complaint />
        <Show when=has_array>
            <Field label="element" value=move || selection.read().element.map(|it| it.to_string()) on_enter=go_to_element complaint />
            <Field label="row width" value=move || Some(widths.of(&array.get()?)?.to_string()) on_enter=set_width complaint />
        </Show>
        <p class="complaint faulty" role="alert">{complaint}</p>
    }
}

#[component]
fn Field(
    label: &'static str,
    #[prop(into)] value: Signal<Option<String>>,
    /// Is given the text without its outer spaces, and says what is wrong with it.
    #[prop(into)]
    on_enter: Callback<(String,), OrReason<()>>,
    complaint: RwSignal<String>,
) -> impl IntoView {
    let value = Memo::new(move |_| value.get().unwrap_or_default());
    let enter = move |typed: String| {
        complaint.set(on_enter.run((typed.trim().to_owned(),)).err().unwrap_or_default())
    };
    view! {
        <label class="field">
            {label}
            <input
                type="text"
                autocomplete="off"
                style=move || format!("--length:{}", value.read().len())
                prop:value=value
                on:input=move |_| complaint.set(String::new())
                on:change:target=move |event| enter(event.target().value())
            />
        </label>
    }
}

fn position(typed: &str) -> OrReason<(Position, usize)> {
    let typed = if typed.is_empty() { "0" } else { typed };
    parse_position(typed).map_err(|error| format!("That cannot be read: {error}."))
}

fn typed_thread(outline: &LaunchOutline, block: &str, thread: &str) -> OrReason<u64> {
    let thread = outline.thread_at(position(block)?.0, position(thread)?.0)?;
    Ok(u64::try_from(outline.launch.thread_id(thread)).map_err(|_| "That thread never ran.")?)
}

/// An index, a column and a row, or subscripts such as `[2][6]`.
fn typed_element(typed: &str, width: Option<u64>) -> OrReason<i64> {
    let subscripts = typed.split_once('[').and_then(|(_, rest)| rest.strip_suffix(']'));
    let reversed = subscripts.map(|it| it.rsplit("][").collect::<Vec<_>>().join(","));
    let typed = reversed.as_deref().unwrap_or(typed);
    let (sign, digits) = typed.strip_prefix(['-', '−']).map_or((1, typed), |rest| (-1, rest));
    let index = match (position(digits)?, width) {
        ((at, 1), _) => at.x,
        ((at, 2), Some(width)) if at.x < width && sign > 0 => {
            at.y.saturating_mul(width).saturating_add(at.x)
        }
        _ => return Err("Give an index such as 1337, or in an image a column and a row.".into()),
    };
    Ok(sign * i64::try_from(index).map_err(|_| "That index is too large.")?)
}
