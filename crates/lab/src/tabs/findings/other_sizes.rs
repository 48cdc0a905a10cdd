//! Runs the program at other sizes, where one that works at 1024 may fail at 1000.

use leptos::prelude::*;
use whichthread_protocol::{Note, OrReason, SizeTrialRow, ask};

use crate::parts::{Paragraph, Places};
use crate::workbench::use_workbench;
use crate::workers::Worker;

const NO_SIZES: &str = "No size was found to change. A size is a constant, macro or variable that is \
                        set from numbers alone, and gives a device array its length.";

/// It belongs to one run, and ends its worker when it goes.
#[component]
pub(super) fn OtherSizes() -> impl IntoView {
    let runner = use_workbench().runner;
    let (is_wanted, set_wanted) = signal(false);
    let (trials, set_trials) = signal(None::<OrReason<Vec<SizeTrialRow>>>);
    Effect::new(move || {
        set_trials.set(None);
        if let Some(simulation) = runner.simulation.get_untracked().filter(|_| is_wanted.get()) {
            let question = ask::TrySizes { program: simulation.program.clone() };
            Worker::Resizer.employ(async move {
                set_trials.set(Some(Worker::Resizer.ask(question).await));
                Worker::Resizer.end();
            });
        }
    });
    let is_trying = move || is_wanted.get() && trials.read().is_none();
    let outcome = move || match trials.get() {
        None if is_wanted.get() => {
            view! { <Paragraph class="soft" text="Running it at other sizes…" /> }.into_any()
        }
        None => ().into_any(),
        Some(Err(text)) => view! { <Paragraph class="soft" text /> }.into_any(),
        Some(Ok(trials)) if trials.is_empty() => {
            view! { <Paragraph class="soft" text=NO_SIZES /> }.into_any()
        }
        Some(Ok(trials)) => {
            let rows = trials.into_iter().map(|trial| view! { <Trial trial /> });
            view! { <ul class="trials">{rows.collect_view()}</ul> }.into_any()
        }
    };
    view! {
        <div id="sizes">
            <div class="top">
                <p class="soft">"A program that works at 1024 may fail at 1000."</p>
                <button type="button" on:click=move |_| set_wanted.set(!untrack(is_trying))>
                    {move || if is_trying() { "Stop trying" } else { "Try other sizes" }}
                </button>
            </div>
            <div aria-live="polite">{outcome}</div>
        </div>
    }
}

#[component]
fn Trial(trial: SizeTrialRow) -> impl IntoView {
    let SizeTrialRow { size, faults, stopped } = trial;
    let is_clean = faults.is_empty() && stopped.is_none();
    let class = if is_clean {
        "passed"
    } else if faults.is_empty() {
        ""
    } else {
        "failed"
    };
    let stopped = stopped.map(|why| format!("Not run to its end: {why}"));
    let remark = stopped.or(is_clean.then(|| "No faults found.".to_owned()));
    let fault =
        |Note { message, places, .. }| view! { <Paragraph text=message /> <Places places /> };
    view! {
        <li>
            <span class=format!("badge {class}")>{size}</span>
            <div>
                {faults.into_iter().map(fault).collect_view()}
                {remark.map(|text| view! { <Paragraph class="soft" text /> })}
            </div>
        </li>
    }
}
