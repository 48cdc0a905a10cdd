//! The ways to move in time: from stop to stop, and among a loop's rounds.

use leptos::prelude::*;
use whichthread_figures::Indexed;
use whichthread_geometry::inspection::{LoopRounds, Stop};

use super::Debugger;

#[component]
pub(super) fn Stepper(debugger: Debugger) -> impl IntoView {
    // From the time that was asked for, so that a quick second press is not lost.
    let stop = move |offset: isize| -> Option<Stop> {
        let paused = debugger.paused.get()?;
        let asked =
            debugger.time.get().map(|time| paused.stops.partition_point(|stop| stop.time < time));
        let present = asked.map_or(paused.stop, |stop| stop.min(paused.stops.len() - 1));
        paused.stops.get(present.checked_add_signed(offset)?).cloned()
    };
    let button = move |offset: isize, label: &'static str, sign: &'static str| {
        view! {
            <button
                type="button"
                aria-label=label
                aria-disabled=move || stop(offset).is_none().then_some("true")
                on:click=move |_| stop(offset).into_iter().for_each(|stop| debugger.step_to(stop.time))
            >
                {sign}
            </button>
        }
    };
    let shown = move || debugger.paused.get().map(|paused| paused.stops[paused.stop].clone());
    view! {
        <div id="stepper" hidden=move || debugger.paused.get().is_none_or(|it| it.stops.len() < 2)>
            {button(-1, "Step back", "◀\u{fe0e}")}
            <output class:faulty=move || shown().is_some_and(|it| it.is_faulty)>{move || shown().map(|it| it.label)}</output>
            {button(1, "Step forward", "▶\u{fe0e}")}
        </div>
    }
}

/// A slider for each loop that the thread is in, or has just run.
#[component]
pub(super) fn Loops(debugger: Debugger) -> impl IntoView {
    let loops = Signal::derive(move || {
        debugger.paused.get().map(|it| it.thread.loops.clone()).unwrap_or_default()
    });
    view! {
        <div id="loops" class="strip">
            <Indexed each=loops let:rounds>
                <LoopSlider debugger rounds />
            </Indexed>
        </div>
    }
}

#[component]
fn LoopSlider(debugger: Debugger, rounds: Memo<LoopRounds>) -> impl IntoView {
    let choose = move |typed: String| {
        let time = typed
            .parse()
            .ok()
            .and_then(|round: usize| rounds.read().times.get(round.checked_sub(1)?).copied());
        time.into_iter().for_each(|time| debugger.step_to(time));
    };
    view! {
        <label class="field">
            {move || format!("loop on line {}", rounds.read().at.line)}
            <input
                type="range"
                min="1"
                max=move || rounds.read().times.len()
                prop:value=move || (rounds.read().round + 1).to_string()
                on:input:target=move |event| choose(event.target().value())
            />
            <strong aria-hidden="true">{move || rounds.with(|it| format!("round {} of {}", it.round + 1, it.times.len()))}</strong>
        </label>
    }
}
