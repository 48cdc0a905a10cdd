//! Notices, and the dialog that hands over a link.

use leptos::{html, prelude::*};

use crate::notices::{MadeLink, Notice, Notices};
use crate::parts::{Button, Dialog, Paragraph};
use crate::work::Store;

#[component]
pub(crate) fn NoticeBoard() -> impl IntoView {
    let (notices, store) = (expect_context::<Notices>(), expect_context::<Store>());
    let trouble = Memo::new(move |_| store.trouble());
    let alarm = move |text| {
        view! {
            <div class="message alarm">
                <Paragraph text />
                <Button caption="Export all" on_press=move || store.export() />
            </div>
        }
    };
    let message = move |Notice { text, undo }| {
        let undo = undo.map(|undo| {
            let on_press = move || {
                notices.dismiss();
                undo();
            };
            view! { <Button caption="Undo" on_press /> }
        });
        view! {
            <div class="message">
                <Paragraph text />
                {undo}
                <Button caption="Close" on_press=move || notices.dismiss() />
            </div>
        }
    };
    view! {
        <div id="notices" role="status">
            {move || trouble.get().map(alarm)} {move || notices.latest.get().map(message)}
        </div>
        {move || notices.link.get().map(|link| view! { <LinkDialog link /> })}
    }
}

/// A link holds someone's code, so it stays in the page only while this is open.
#[component]
fn LinkDialog(link: MadeLink) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let field = NodeRef::<html::Textarea>::new();
    view! {
        <Dialog title="Your link" on_close=move || notices.link.set(None)>
            <p>{link.holds}</p>
            <form method="dialog" class="copyable">
                <textarea
                    class="source"
                    readonly
                    rows="4"
                    aria-label="The link"
                    node_ref=field
                    on:focus=move |_| field.get_untracked().into_iter().for_each(|it| it.select())
                >
                    {link.address}
                </textarea>
                <div class="buttons">
                    <button type="button" class="primary" data-action="copy">"Copy"</button>
                    <button>"Close"</button>
                    <span class="copied" role="status" />
                </div>
            </form>
        </Dialog>
    }
}
