//! Modal dialogs.

use leptos::{ev, html, prelude::*};
use whichthread_protocol::OrReason;

use super::text::Prose;

/// Opens as soon as it is mounted. Esc closes it, and so does a form whose method is `dialog`.
#[component]
pub(crate) fn Dialog(
    #[prop(into)] title: String,
    /// Called once it has closed, to unmount it.
    #[prop(into)]
    on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move |_| dialog.get().map(|dialog| dialog.show_modal()));
    view! {
        <dialog class="sheet" aria-label=title.clone() node_ref=dialog on:close=move |_| on_close.run(())>
            <h2>{title.clone()}</h2>
            {children()}
        </dialog>
    }
}

/// Asks for a name.
#[component]
pub(crate) fn NameDialog(
    #[prop(into)] title: String,
    /// What the field holds at first.
    #[prop(optional)]
    name: String,
    /// The words of the main button.
    verb: &'static str,
    /// Takes the name, or says why not.
    on_name: Callback<String, OrReason<()>>,
    /// Called once it has closed, to unmount it.
    #[prop(into)]
    on_close: Callback<()>,
    /// Further buttons, each of which closes it too.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (name, complaint) = (RwSignal::new(name), RwSignal::new(String::new()));
    let submit = move |event: ev::MouseEvent| {
        if let Err(why) = on_name.run(name.get_untracked()) {
            event.prevent_default();
            complaint.set(why);
        }
    };
    view! {
        <Dialog title on_close>
            <form method="dialog">
                <label class="field">
                    "Name"
                    <input
                        type="text"
                        spellcheck="false"
                        autocapitalize="off"
                        prop:value=name.get_untracked()
                        on:input:target=move |event| name.set(event.target().value())
                    />
                </label>
                <p class="faulty" role="alert">{move || view! { <Prose text=complaint.get() /> }}</p>
                <div class="buttons">
                    <button class="primary" on:click=submit>{verb}</button>
                    <button>"Cancel"</button>
                    {children.map(|children| children())}
                </div>
            </form>
        </Dialog>
    }
}
