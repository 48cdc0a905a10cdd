//! A row of tabs, which is one stop for the keyboard.

use leptos::{ev, html, prelude::*};
use whichthread_figures::dom;

/// The arrow keys, Home and End choose among the [`TabButton`]s inside it.
#[component]
pub(crate) fn TabList(
    /// What a screen reader calls it.
    label: &'static str,
    children: Children,
) -> impl IntoView {
    let list = NodeRef::<html::Div>::new();
    let on_key = move |event: ev::KeyboardEvent| {
        let tabs = dom::find_all(&*list.get_untracked()?, "[role=tab]");
        let current = dom::closest(&event, "[role=tab]")?;
        let position = tabs.iter().position(|tab| *tab == current)?;
        let next = match event.key().as_str() {
            _ if event.alt_key() || event.meta_key() => return None,
            "ArrowRight" => position + 1,
            "ArrowLeft" => position + tabs.len() - 1,
            "Home" => 0,
            "End" => tabs.len() - 1,
            _ => return None,
        };
        event.prevent_default();
        let tab = &tabs[next % tabs.len()];
        tab.click();
        tab.focus().ok()
    };
    view! {
        <div role="tablist" aria-label=label node_ref=list on:keydown=move |event| _ = on_key(event)>
            {children()}
        </div>
    }
}

#[component]
pub(crate) fn TabButton(
    /// The id of the panel that it shows.
    #[prop(into)]
    panel: String,
    #[prop(into)] selected: Signal<bool>,
    #[prop(into)] on_choose: Callback<()>,
    /// Its words.
    children: Children,
) -> impl IntoView {
    view! {
        <button
            type="button"
            role="tab"
            aria-controls=panel
            aria-selected=move || selected.get().to_string()
            tabindex=move || if selected.get() { "0" } else { "-1" }
            on:click=move |_| on_choose.run(())
        >
            {children()}
        </button>
    }
}
