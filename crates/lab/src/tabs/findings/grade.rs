//! The grader's verdict on one answer.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_protocol::{Grade, SizeGrade, Standing, WrongElement};

use super::finding::open_map;
use super::fix::FixOffer;
use crate::parts::{Budgets, Paragraph, Places, Prose};
use crate::workbench::{Wish, Workbench, use_workbench};

#[component]
pub(super) fn GradeView() -> impl IntoView {
    let workbench = use_workbench();
    // A failure still helps while the code is being mended, but a pass is no longer true of it.
    let grade = Memo::new(move |_| {
        let grade = workbench.runner.grade.get()?;
        (grade.standing != Standing::Passed || !workbench.is_outdated.get()).then_some(grade)
    });
    view! { <div id="grade">{move || grade.get().map(|grade| view! { <Verdict grade /> })}</div> }
}

#[component]
fn Verdict(grade: Arc<Grade>) -> impl IntoView {
    let help = grade.note.as_ref().and_then(|note| note.help.clone());
    let places = grade.note.as_ref().map(|note| note.places.clone());
    let remark = |text: &String| view! { <Paragraph class="soft" text=text.clone() /> };
    let sizes = (!grade.sizes.is_empty()).then(|| {
        let sizes = grade.sizes.iter().map(|size| view! { <SizeButton size=size.clone() /> });
        view! { <div class="sizes"><span class="soft">"Draw it at"</span> {sizes.collect_view()}</div> }
    });
    view! {
        <div class=format!("finding is-{}", grade.standing.name())>
            <Paragraph class="headline" text=grade.message.clone() />
            {help.map(|text| view! { <Paragraph text /> })}
            {places.map(|places| view! { <Places places /> })}
            {grade.remarks.iter().map(remark).collect_view()}
            <Budgets rows=grade.budgets.clone() is_graded=true />
            {sizes}
            <WrongElements grade=grade.clone() />
            <FixOffer />
        </div>
    }
}

#[component]
fn SizeButton(size: SizeGrade) -> impl IntoView {
    let workbench = use_workbench();
    let SizeGrade { size, name, standing, .. } = size;
    view! {
        <button
            type="button"
            class=standing.name()
            aria-pressed=move || (workbench.runner.size() == Some(size)).to_string()
            on:click=move |_| draw(workbench, Wish { size: Some(size), selection: None })
        >
            {name}
            <span class="unseen">{format!(" {}", standing.name())}</span>
        </button>
    }
}

#[component]
fn WrongElements(grade: Arc<Grade>) -> impl IntoView {
    let workbench = use_workbench();
    let size = grade.sizes.iter().find(|size| Some(size.size) == grade.shown);
    let size = size.filter(|_| !grade.wrong.is_empty())?;
    let mut title = format!("At {}, {} wrong", size.full_name, grade.wrong_count);
    if grade.wrong_count > grade.wrong.len() as u64 {
        title += &format!(". The first {}", grade.wrong.len());
    }
    let size = grade.shown;
    let row = move |WrongElement { name, problem, selection }| {
        let name = view! { <code>{name}</code> };
        let Some(selection) = selection else {
            return view! { <li>{name} " " <Prose text=problem /></li> }.into_any();
        };
        let show = move |_| draw(workbench, Wish { size, selection: Some(selection.clone()) });
        view! { <li><button type="button" class="quiet" on:click=show>{name}</button> " " <Prose text=problem /></li> }
            .into_any()
    };
    Some(view! {
        <Paragraph text={title + ":"} />
        <ul class="places wrong">{grade.wrong.iter().cloned().map(row).collect_view()}</ul>
    })
}

/// Shows the answer on the map, running it at that size first if need be.
fn draw(workbench: Workbench, wish: Wish) {
    if untrack(|| workbench.runner.size()) != wish.size {
        workbench.runner.show_size(wish);
    } else if let Some(selection) = wish.selection {
        workbench.selection.set(selection);
    }
    open_map(workbench);
}
