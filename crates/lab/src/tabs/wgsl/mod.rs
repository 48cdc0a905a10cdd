//! The selected kernel in WGSL, and whether a GPU that ran it agrees with the simulator.

mod replays;

use leptos::prelude::*;
use whichthread_checks::replay::Comparison;
use whichthread_checks::{Device, Verdict};
use whichthread_figures::{CheckState, Status, VerdictLine};
use whichthread_protocol::ask;

pub(crate) use self::replays::Replays;
use crate::parts::{Button, Listing, Paragraph};
use crate::workbench::{Tab, use_workbench};

#[component]
pub(crate) fn WgslTab(replays: Replays) -> impl IntoView {
    let workbench = use_workbench();
    let wgsl = workbench.ask(move || {
        let launch = workbench.launch.get().filter(|_| workbench.tab.get() == Tab::Wgsl)?.number;
        Some(ask::Wgsl { launch })
    });
    let listing = move || {
        Some(match wgsl.get()?.reply.clone() {
            Ok(code) => view! { <Listing code /> }.into_any(),
            Err(why) => {
                view! { <Paragraph class="soft" text=format!("It has no WGSL form: {why}.") /> }
                    .into_any()
            }
        })
    };
    view! {
        <div hidden=move || workbench.launch.read().is_none()>
            <p class="soft">
                "The same kernel for WebGPU. The lab repeats each launch with it, from the \
                 simulator’s snapshot, to check the simulator against a second machine."
            </p>
            <div id="replay">{move || workbench.results.read().is_some().then(|| view! { <Replay replays /> })}</div>
            <div id="wgsl">{listing}</div>
        </div>
    }
}

#[component]
fn Replay(replays: Replays) -> impl IntoView {
    let workbench = use_workbench();
    let launches = move || workbench.results.get().map_or(0, |results| results.launches.len());
    let comparison = move || {
        let (results, number) = (workbench.results.get()?, workbench.selection.read().launch);
        let position = results.launches.iter().position(|launch| launch.number == number)?;
        replays.comparisons.read().get(position).cloned()
    };
    let verdict = move || {
        match replays.is_wanted.get() {
        true => view! { <VerdictLine status=move || status(comparison(), replays.device.get()) /> }.into_any(),
        false => view! { <Button caption="Replay through WebGPU" on_press=move || replays.is_wanted.set(true) /> }.into_any(),
    }
    };
    let differences = move || {
        let differences = comparison().filter(|it| it.verdict == Verdict::Fail)?.differences;
        let lines = differences.iter().map(|it| view! { <li>{it.to_string()}</li> }).collect_view();
        Some(view! {
            <ul class="places differences">{lines}</ul>
            <Paragraph class="soft" text="The fault may well be whichthread’s." />
        })
    };
    let tally = move || {
        let (all, comparisons) = (launches(), replays.comparisons.read());
        let count = |verdict| comparisons.iter().filter(|it| it.verdict == verdict).count();
        let [agree, differ, skipped] = [Verdict::Pass, Verdict::Fail, Verdict::Skipped].map(count);
        let text =
            format!("Of {all} launches: {agree} agree, {differ} differ, {skipped} not replayed.");
        let class = if differ > 0 { "replays faulty" } else { "replays soft" };
        (all > 1 && comparisons.len() == all && replays.device.read().is_some())
            .then(|| view! { <Paragraph class text /> })
    };
    view! { {verdict} {differences} {tally} }
}

fn status(comparison: Option<Comparison>, device: Option<Device>) -> Status {
    let Some(Comparison { verdict, reason, folded, .. }) = comparison else {
        return Status::running("Replaying…", device);
    };
    let subject = device.as_ref().map_or("", |device| device.kind.subject());
    let text = match verdict {
        Verdict::Pass => format!("{subject} agrees with the simulator"),
        Verdict::Fail => format!("{subject} disagrees with the simulator"),
        Verdict::Skipped => "Not replayed on a GPU".to_owned(),
    };
    let folded =
        if folded && verdict != Verdict::Skipped { "; folded to fit its limits" } else { "" };
    let aside = [&reason, folded].concat().replace('`', "");
    Status { state: CheckState::Judged(verdict), device, text, aside }
}
