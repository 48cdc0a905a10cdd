//! Every saved file, project and answer.

use leptos::prelude::*;
use whichthread_geometry::count;

use crate::address::{self, Address};
use crate::class::Class;
use crate::focus::focus;
use crate::host::format_date;
use crate::notices::Notices;
use crate::parts::{BadgeView, Button, ChooseFiles, Dialog, Paragraph};
use crate::work::{self, Badge, SavedWork, Store};
use crate::workbench::use_workbench;

#[component]
pub(crate) fn SavedWorkScreen() -> impl IntoView {
    let (store, address) = (expect_context::<Store>(), expect_context::<Address>());
    let (is_clearing, set_clearing) = signal(false);
    document().set_title("Your work · Which thread?");
    let list = move || match store.all() {
        all if all.is_empty() => {
            view! { <Paragraph class="empty" text="Nothing is saved in this browser." /> }
                .into_any()
        }
        all => {
            let rows = all.into_iter().map(|(key, work)| view! { <Row key work /> });
            view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any()
        }
    };
    let unreadable = move || {
        let items =
            count(Some(store.unreadable()).filter(|&items| items > 0)?.into(), "saved item");
        let text = format!("Not shown, as damaged or from a newer version: {items}.");
        Some(view! { <Paragraph class="soft" text /> })
    };
    let new_file = move || address.visit(&address::of_saved(&store.add(&SavedWork::default())));
    view! {
        <div id="work" class="screen">
            <h1 tabindex="-1">"Your work"</h1>
            <p class="lede">
                "Everything is saved in this browser as you type, and is sent nowhere. A browser may \
                 clear it, though: in a private window, when short of space, or after some days away. \
                 Export it to keep a copy, or to carry it to another computer."
            </p>
            <div class="buttons">
                <Button caption="New file" on_press=new_file />
                <Button caption="Export all" on_press=move || store.export() />
                <ChooseFiles caption="Import…" input="#any-files" />
                <Button caption="Clear this browser…" class="clear" on_press=move || set_clearing.set(true) />
            </div>
            <div id="saved">{list} {unreadable}</div>
            {move || is_clearing.get().then(|| view! { <ClearDialog on_close=move || set_clearing.set(false) /> })}
        </div>
    }
}

#[component]
fn Row(key: String, work: SavedWork) -> impl IntoView {
    let (workbench, notices) = (use_workbench(), expect_context::<Notices>());
    let store = workbench.work.store;
    let badge = work.badge().unwrap_or(Badge::plain(match work.exercise {
        Some(_) if work::is_answer_key(&key) => "Answer",
        Some(_) => "For an exercise",
        None if work.project.files.len() > 1 => "Project",
        None => "File",
    }));
    let (name, href) = (work.name.clone(), format!("#{}", address::of_saved(&key)));
    let date = (work.saved > 0.0).then(|| format_date(work.saved));
    let delete = move || {
        store.remove(&key);
        if !workbench.catch_up() {
            workbench.close();
        }
        let (key, work) = (key.clone(), work.clone());
        notices.offer_undo(format!("Deleted {}.", work.name), move || {
            store.save(&key, &work, &work);
            focus("#saved a");
        });
        focus("#notices .message:last-child button");
    };
    view! {
        <li>
            <a href=href>{name}</a>
            <BadgeView badge />
            <time class="soft">{date}</time>
            <Button caption="Delete" class="quiet" on_press=delete />
        </li>
    }
}

#[component]
fn ClearDialog(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (workbench, class) = (use_workbench(), expect_context::<Class>());
    let (store, notices) = (workbench.work.store, expect_context::<Notices>());
    let clear = move |_| {
        store.clear();
        workbench.close();
        class.forget();
        notices.say("All your work has been cleared from this browser.");
    };
    view! {
        <Dialog title="Clear this browser?" on_close>
            <p>"This removes all your files, answers, progress and classes’ tables from it, for good."</p>
            <form method="dialog" class="buttons">
                <button>"Cancel"</button>
                <Button caption="Export first" on_press=move || store.export() />
                <button class="danger" on:click=clear>"Clear everything"</button>
            </form>
        </Dialog>
    }
}
