//! What is wrong with the program, each fix beside its finding; or an answer's grade.

mod finding;
mod fix;
mod grade;
mod help;
mod other_sizes;

use leptos::prelude::*;
use whichthread_protocol::{RunStatus, Severity};

use self::finding::Finding;
use self::fix::{AppliedFix, FixOffer, FixSearch};
use self::grade::GradeView;
use self::help::Help;
use self::other_sizes::OtherSizes;
use crate::parts::Paragraph;
use crate::workbench::{Phase, use_workbench};

#[component]
pub(crate) fn FindingsTab() -> impl IntoView {
    let workbench = use_workbench();
    provide_context(FixSearch::new(workbench));
    let sheet = Memo::new(move |_| workbench.work.sheet.get());
    view! {
        <AppliedFix />
        {move || match sheet.get() {
            Some(sheet) => view! { <GradeView /> <Help sheet /> }.into_any(),
            None => view! { <Findings /> }.into_any(),
        }}
    }
}

#[component]
fn Findings() -> impl IntoView {
    let (workbench, search) = (use_workbench(), expect_context::<FixSearch>());
    let findings = move || {
        let results = workbench.results.get()?;
        let first_fault = results.notes.iter().position(|note| note.severity != Severity::Note);
        let finding = |(position, note)| {
            let has_fix = Memo::new(move |_| search.note().or(first_fault) == Some(position));
            view! { <Finding note>{move || has_fix.get().then(|| view! { <FixOffer /> })}</Finding> }
        };
        let clean = results.scope.clone().map(|text| {
            view! {
                <div class="finding is-passed">
                    <Paragraph class="headline" text="No indexing, memory or race fault was found in this run." />
                    <Paragraph class="soft" text />
                </div>
            }
        });
        let can_resize = matches!(results.status, RunStatus::Ok | RunStatus::Findings)
            && !results.launches.is_empty();
        Some(view! {
            {clean}
            {results.notes.iter().cloned().enumerate().map(finding).collect_view()}
            {can_resize.then(|| view! { <OtherSizes /> })}
        })
    };
    let excuse = Memo::new(move |_| match *workbench.runner.phase.read() {
        _ if workbench.results.read().is_some() => None,
        Phase::Busy(_) => Some("Running…"),
        Phase::Stopped(_) => Some("It was stopped before its end, so nothing was checked."),
        _ => Some("Faults in indexing, memory and barriers are listed here, each with its fix."),
    });
    view! {
        <div id="findings">{findings}</div>
        {move || excuse.get().map(|text| view! { <Paragraph class="empty" text /> })}
    }
}
