//! The Values tab: the arrays before and after a launch, and any block from barrier to barrier.

mod arrays;
mod flows;
mod picker;
mod picture;
mod shared;
mod stepper;
mod thread;

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_geometry::inspection::{BufferOutline, PausePoint, PausedBlock, Watched};
use whichthread_protocol::ask;

use self::arrays::{BeforeAndAfter, Sides};
use self::shared::{BlockTimeline, SharedArrays};
use self::stepper::{Loops, Stepper};
use self::thread::{WarpTable, annotate_the_editor};
use super::controls::{ArrayButtons, PlaceFields};
use crate::parts::{Paragraph, Prose};
use crate::workbench::{Tab, Workbench, use_workbench};

/// What the parts of the tab share.
#[derive(Clone, Copy)]
struct Debugger {
    workbench: Workbench,
    /// Where the reader has stepped to. Without it, the worker chooses.
    time: RwSignal<Option<u32>>,
    paused: Memo<Option<Arc<PausedBlock>>>,
}

impl Debugger {
    /// Moves in time, and lets go of the element, so as to follow what the thread does next.
    fn step_to(self, time: u32) {
        self.select(self.paused.get_untracked().map(|it| it.thread.id), None);
        self.time.set(Some(time));
    }

    /// Selects a thread, an element of an array, or both.
    fn select(self, thread: Option<u64>, element: Option<(u32, i64)>) {
        // Read first, since working it out may read the selection.
        let block = self.paused.get_untracked().map(|it| it.block);
        let mut selection = self.workbench.selection.write();
        selection.block = block.unwrap_or(selection.block);
        (selection.thread, selection.element) = (thread, element.map(|(_, index)| index));
        selection.array = element.map(|(array, _)| array).or(selection.array);
    }

    fn array(self, id: u32) -> Option<BufferOutline> {
        self.workbench.launch.read().as_ref()?.buffer(id).cloned()
    }
}

#[component]
pub(crate) fn ValuesTab() -> impl IntoView {
    let workbench = use_workbench();
    let (time, sides, wants_shuffles) =
        (RwSignal::new(None), Sides::default(), RwSignal::new(false));
    let launch = move || {
        Some(workbench.launch.read().as_ref()?.number)
            .filter(|_| workbench.tab.get() == Tab::Values)
    };
    let number = Memo::new(move |_| workbench.selection.read().launch);
    Effect::new(move || {
        workbench.results.track();
        number.track();
        time.set(None);
        sides.forget();
    });
    // A place that is chosen in another tab has a time of its own.
    Effect::new(move || {
        workbench.selection.track();
        if workbench.tab.get_untracked() != Tab::Values {
            time.set(None);
            sides.forget();
        }
    });
    let asked = workbench.ask(move || {
        let selection = workbench.selection.read();
        // An element with no array named is one of the launch's first.
        let array = selection
            .array
            .or(selection.element.and(workbench.array.read().as_ref().map(|it| it.id)));
        let point = PausePoint {
            launch: launch()?,
            block: selection.block,
            thread: selection.thread,
            watched: if wants_shuffles.get() && selection.element.is_none() {
                Some(Watched::Shuffles)
            } else {
                array.map(Watched::Array)
            },
            index: selection.element,
            time: time.get(),
        };
        Some(ask::Pause { point })
    });
    let reply = move || {
        Some(asked.get().filter(|it| Some(it.question.point.launch) == launch())?.reply.clone())
    };
    let paused = Memo::new(move |_| reply()?.ok().map(Arc::new));
    let debugger = Debugger { workbench, time, paused };
    annotate_the_editor(debugger);

    // A launch whose blocks never ran still has arrays to show.
    let watched = Memo::new(move |_| match paused.get() {
        Some(paused) => paused.watched,
        None => Some(Watched::Array(workbench.array.get().filter(|_| reply().is_some())?.id)),
    });
    let array = Memo::new(move |_| match watched.get()? {
        Watched::Array(id) => debugger.array(id),
        Watched::Shuffles => None,
    });
    let choose_array = move |id| {
        let is_shared = |array: Option<BufferOutline>| array.is_some_and(|it| it.is_shared);
        if !(is_shared(array.get()) && is_shared(debugger.array(id))) {
            time.set(None);
        }
        wants_shuffles.set(false);
        sides.forget();
    };
    let choose_shuffles = move |_| {
        wants_shuffles.set(true);
        time.set(None);
        workbench.selection.write().element = None;
    };
    let trouble = move || {
        let mishap = workbench.launch.read().as_ref()?.mishap.clone();
        mishap.or(reply()?.err()).map(|text| view! { <Paragraph class="faulty headline" text /> })
    };
    view! {
        <div id="values" hidden=move || workbench.launch.read().is_none()>
            <div class="strip">
                <ArrayButtons shown=move || Some(array.read().as_ref()?.id) on_choose=choose_array />
                <button
                    type="button"
                    class="array"
                    hidden=move || !paused.get().is_some_and(|it| it.has_shuffles)
                    aria-pressed=move || (watched.get() == Some(Watched::Shuffles)).to_string()
                    on:click=choose_shuffles
                >
                    "shuffles"
                </button>
                <Stepper debugger />
            </div>
            <div class="strip place">
                <PlaceFields thread=move || Some(paused.get()?.thread.id) array on_element=move || time.set(None) />
            </div>
            {trouble}
            <Show when=move || launch().is_some() && reply().is_none()>
                <p class="soft waiting">"Running the block again to record it…"</p>
            </Show>
            <BeforeAndAfter debugger array sides />
            <BlockTimeline debugger />
            <SharedArrays debugger />
            <Account debugger />
            <Loops debugger />
            <WarpTable debugger />
        </div>
    }
}

/// What has just happened, in words.
#[component]
fn Account(debugger: Debugger) -> impl IntoView {
    let words = move || {
        let paused = debugger.paused.get()?;
        Some(view! {
            {paused.warning.clone().map(|text| view! { <Paragraph class="warning" text /> })}
            <p><strong><Prose text=paused.headline.clone() /></strong> " " <Prose text=paused.remarks.join(" ") /></p>
        })
    };
    view! { <div id="account" aria-live="polite">{words}</div> }
}
