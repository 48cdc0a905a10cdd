//! An exercise's hints and solution, and a teacher's tools for it.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use whichthread_protocol::{Html, Sheet, ShownSolution, ask};

use crate::address;
use crate::focus::focus;
use crate::host;
use crate::notices::{MadeLink, Notices};
use crate::parts::{Authored, Button, ChooseFiles, Listing};
use crate::work::SavedWork;
use crate::workbench::{Opening, use_workbench};
use crate::workers::Worker;

#[component]
pub(super) fn Help(sheet: Arc<Sheet>) -> impl IntoView {
    let solution = sheet.solution.clone();
    let solution = solution.map(|solution| view! { <Explained sheet=sheet.clone() solution /> });
    let hints = sheet.hints.clone();
    view! { <div id="help"><Hints hints /> {solution} <ForTeachers sheet /></div> }
}

/// They open one at a time, and stay open.
#[component]
fn Hints(hints: Vec<Html>) -> impl IntoView {
    let work = use_workbench().work;
    let (open, all) = (Memo::new(move |_| work.saved.read().hints), hints.len());
    let hint = |(number, html)| {
        view! { <div class="hint"><span class="kicker">{format!("Hint {number}")}</span> <Authored html /></div> }
    };
    let open_next = move |_| {
        work.amend(|saved| saved.hints += 1);
        if open.get_untracked() == all {
            focus("#help summary");
        }
    };
    view! {
        <div class="hints">
            {move || (1..=open.get()).zip(hints.iter().cloned()).map(hint).collect_view()}
            <button type="button" hidden={move || open.get() >= all} on:click=open_next>
                {move || format!("Show hint {} of {all}", open.get() + 1)}
            </button>
        </div>
    }
}

#[component]
fn Explained(sheet: Arc<Sheet>, solution: ShownSolution) -> impl IntoView {
    let workbench = use_workbench();
    let ShownSolution { code, explanation } = solution;
    let work = SavedWork {
        exercise: Some(sheet.file.clone()),
        ..SavedWork::of_file("solution.cu", code.clone())
    };
    let run = move || {
        workbench.open(Opening {
            work: work.clone(),
            sheet: Some(sheet.clone()),
            ..Opening::default()
        });
    };
    view! {
        <details class="solution">
            <summary>"The solution, explained"</summary>
            <Listing code />
            <Authored html=explanation />
            <Button caption="Run the solution" on_press=run />
        </details>
    }
}

#[component]
fn ForTeachers(sheet: Arc<Sheet>) -> impl IntoView {
    let (notices, sheet) = (expect_context::<Notices>(), StoredValue::new(sheet));
    let hand_out = move |is_file: bool| {
        let sheet = sheet.get_value();
        spawn_local(async move {
            let question = ask::MakeHandOut { exercise: sheet.file.clone() };
            let Some(made) = notices.accept(Worker::Desk.ask(question).await) else { return };
            if is_file {
                return host::download(&format!("{}.handout.md", sheet.id), made.text.as_bytes());
            }
            let holds = "It holds the whole exercise, with no solution and no automatic fix.";
            notices.link.set(Some(MadeLink { address: address::link_to(&made.fragment), holds }));
        });
    };
    view! {
        <details>
            <summary>"For teachers"</summary>
            <p>
                "A hand-out is proved first, and has no solution and no automatic fix. To grade a \
                 class, drop their files, a folder, or the zip from Canvas or Moodle on this page. \
                 Nothing leaves this browser."
            </p>
            <div class="buttons">
                <Button caption="Hand out a link" on_press=move || hand_out(false) />
                <Button caption="Hand out a file" on_press=move || hand_out(true) />
                <ChooseFiles caption="Grade files…" input="#answer-files" />
                <ChooseFiles caption="Grade a folder…" input="#answer-folder" />
            </div>
        </details>
    }
}
