//! An exercise's task, and whose code is open for it.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_protocol::Sheet;

use crate::address::{self, Address};
use crate::focus::focus;
use crate::notices::Notices;
use crate::parts::{Authored, Budgets, Button, Paragraph};
use crate::work;
use crate::workbench::use_workbench;

const KEPT: &str = "Your earlier try is kept under Your work.";

#[component]
pub(crate) fn TaskPane(
    sheet: Arc<Sheet>,
    /// The link to the next exercise.
    next: Signal<Option<String>>,
) -> impl IntoView {
    let (work, notices) = (use_workbench().work, expect_context::<Notices>());
    let address = expect_context::<Address>();
    let (topic, html, rows) = (sheet.topic.clone(), sheet.task.clone(), sheet.budgets.clone());
    let sheet = StoredValue::new(sheet);
    let is_started = Memo::new(move |_| work.saved.read().code() != sheet.read_value().starter);
    let is_answer = Memo::new(move |_| work.is_answer());
    let start_again = move || {
        work.store.keep_copy(&work.saved.get_untracked(), "earlier try");
        work.amend(|saved| saved.set_code(sheet.read_value().starter.clone()));
        notices.say(KEPT);
        focus("#editor .cm-content");
    };
    let go_to_answer = move |code: Option<&str>| {
        let (key, base) = work::answer(work.store, &sheet.read_value());
        let mut answer = base.clone();
        if let Some(code) = code.filter(|code| *code != base.code()) {
            if base.code() != sheet.read_value().starter {
                work.store.keep_copy(&base, "earlier try");
                notices.say(KEPT);
            }
            answer.set_code(code.to_owned());
        }
        work.store.save(&key, &answer, &base);
        address.visit(&address::of_saved(&key));
    };
    let actions = move || {
        match is_answer.get() {
        true => view! {
            {move || is_started.get().then(|| view! { <Button caption="Start again" on_press=start_again /> })}
            {move || next.get().map(|next| view! { <a href=next>"Next exercise →"</a> })}
        }
        .into_any(),
        false => {
            let name = move || format!("This is `{}`. Your own answer is kept apart.", work.saved.read().name);
            let adopt = move || go_to_answer(Some(work.project().code()));
            view! {
                {move || view! { <Paragraph text=name() /> }}
                <Button caption="Back to my answer" on_press=move || go_to_answer(None) />
                {move || (is_started.get() && work.project().files.len() == 1).then(|| view! { <Button caption="Make it my answer" on_press=adopt /> })}
            }
            .into_any()
        }
    }
    };
    view! {
        <section id="task" class="pane" aria-label="Task">
            <details open>
                <summary>"Task " <span class="soft">{topic}</span></summary>
                <div tabindex="0"><Authored html /> <Budgets rows /></div>
            </details>
            <div class="tools">{actions}</div>
        </section>
    }
}
