//! How the run went, in one line that is always in sight and that a screen reader announces.

use leptos::prelude::*;
use whichthread_protocol::Standing;

use crate::parts::{LineLink, Paragraph};
use crate::workbench::{Phase, Whereabouts, use_workbench};

#[component]
pub(crate) fn Verdict() -> impl IntoView {
    let workbench = use_workbench();
    let runner = workbench.runner;
    let state = |class: &str, words: &str| {
        view! { <p class=format!("state {class}")>{words.to_owned()}</p> }.into_any()
    };
    let verdict = move || {
        let is_exercise = workbench.work.sheet.read().is_some();
        match (runner.phase.get(), runner.grade.get(), workbench.results.get()) {
            (Phase::Stopped(whereabouts), ..) => view! { <Stopped whereabouts /> }.into_any(),
            (Phase::Refused(text), ..) => {
                view! { <Paragraph class="state refused" text /> }.into_any()
            }
            // A failure still helps while the code is being mended, but a pass is no longer true.
            (_, Some(grade), _)
                if grade.standing == Standing::Passed && workbench.is_outdated.get() =>
            {
                state("idle", "The code has changed. Grade it again.")
            }
            (_, Some(grade), _) => state(grade.standing.name(), &grade.headline),
            (Phase::Busy(Whereabouts { stage: Some(stage), .. }), ..) => {
                state("busy", &format!("Running: {stage}…"))
            }
            (Phase::Busy(_), ..) => {
                state("busy", if is_exercise { "Grading…" } else { "Running…" })
            }
            (.., Some(results)) => state(results.status.name(), &results.headline),
            _ if is_exercise => state("idle", "Press Grade when you are ready."),
            _ => state("idle", "Type, paste or drop a CUDA file, and press Run."),
        }
    };
    let is_stale = Memo::new(move |_| {
        let has_passed = runner.grade.get().is_some_and(|grade| grade.standing == Standing::Passed);
        workbench.is_outdated.get() && *runner.phase.read() == Phase::Done && !has_passed
    });
    let staleness = || view! { <Paragraph class="soft" text="The code has changed since then." /> };
    view! {
        <div id="status" role="status" class:is-stale=is_stale>
            {verdict} {move || is_stale.get().then(staleness)}
        </div>
    }
}

#[component]
fn Stopped(whereabouts: Whereabouts) -> impl IntoView {
    let Whereabouts { stage, at } = whereabouts;
    view! {
        <p class="state stopped">
            "Stopped"
            {at.map(|at| view! { " near " <LineLink at /> })}
            {stage.map(|stage| format!(" ({stage})"))}
            "."
        </p>
    }
}
