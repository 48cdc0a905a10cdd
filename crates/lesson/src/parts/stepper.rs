//! Step, step back and play.

use std::rc::Rc;

use leptos::prelude::*;
use whichthread_figures::{Target, dom, live_text};

use super::{button, controls::any_button, group};
use crate::{figure::Figure, setting::Setting};

const MILLISECONDS_A_STEP: i32 = 600;

/// Moves `step` from 1 to `last`, pointing at `focus(step)`. Step 0 shows the finished launch.
pub(crate) fn stepper(
    figure: Figure,
    step: Setting,
    unit: &'static str,
    last: impl Fn() -> u64 + Copy + Send + Sync + 'static,
    focus: impl Fn(u64) -> Target + Copy + Send + Sync + 'static,
) -> AnyView {
    let now = move || step.get().min(last());
    let go = move |to: u64| {
        step.set(to);
        if to > 0 {
            figure.pointer.move_to(focus(to));
        }
    };
    let forward = move || go((now() + 1) % (last() + 1));

    // The number of the run that is playing, so that an earlier run's timer ends quietly.
    let playing = RwSignal::new(None);
    let runs = StoredValue::new(0u32);
    let play = move || {
        runs.update_value(|runs| *runs += 1);
        let run = Some(runs.get_value());
        playing.set(run);
        dom::spawn(async move {
            while playing.get_untracked() == run {
                untrack(forward);
                if untrack(|| now() == 0 || !figure.visible.get()) {
                    playing.set(None);
                }
                dom::pause(MILLISECONDS_A_STEP).await;
            }
        });
    };
    let by_hand = move |to: u64| {
        playing.set(None);
        go(to % (last() + 1));
    };

    let is_playing = move || playing.get().is_some();
    let play_or_pause = move || if is_playing() { playing.set(None) } else { play() };
    let progress = live_text(move || match now() {
        0 => format!("one {unit} at a time"),
        now => format!("{now} of {} done", last()),
    });
    group(
        "control stepper",
        vec![
            button("◂ Back", "b", move || by_hand(now() + last())),
            button("Step ▸", "s", move || by_hand(now() + 1)),
            any_button("Play", "p", Rc::new(move || Some(is_playing())), Rc::new(play_or_pause)),
            group("progress", vec![progress]),
        ],
    )
}
