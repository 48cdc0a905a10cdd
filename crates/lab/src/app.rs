//! The whole page: its state, as context, and the screen that the address names.

use leptos::prelude::*;
use whichthread_figures::dom;

use crate::address::Address;
use crate::class::Class;
use crate::files::Receiver;
use crate::focus::focus;
use crate::notices::Notices;
use crate::routing::{self, Route, Screen};
use crate::screens::{
    BuiltInExercises, ExercisesScreen, NoticeBoard, SavedWorkScreen, WorkbenchScreen,
};
use crate::work::Store;
use crate::workbench::Workbench;

#[component]
pub(crate) fn App() -> impl IntoView {
    let notices = Notices::default();
    let (store, address) = (Store::new(), Address::new(move || notices.dismiss()));
    let workbench = Workbench::new(store, address);
    let class = Class::new(workbench.work, notices);
    let Route { screen, is_opening } = routing::follow(address, workbench, notices);
    Receiver { work: workbench.work, class, notices, address, screen }.listen();
    provide_context(notices);
    provide_context(store);
    provide_context(address);
    provide_context(workbench);
    provide_context(class);
    provide_context(BuiltInExercises::new());

    Effect::new(move || {
        store.changed_elsewhere.track();
        if !untrack(|| workbench.catch_up()) {
            workbench.close();
            class.forget();
            if screen.get_untracked() == Screen::Workbench {
                notices.say("What was open here has been removed in another tab.");
                address.visit("work");
            }
        }
    });
    Effect::new(move |before: Option<Screen>| {
        workbench.opened.track();
        mark_in_header(screen.get(), workbench.work.sheet.read_untracked().is_some());
        if before.is_some_and(|before| before != Screen::Loading) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus(".screen:not([hidden]) h1");
        }
        screen.get()
    });

    let list = Memo::new(move |_| screen.get());
    view! {
        <WorkbenchScreen shown=Signal::derive(move || screen.get() == Screen::Workbench) />
        {move || match list.get() {
            Screen::Exercises => view! { <ExercisesScreen /> }.into_any(),
            Screen::SavedWork => view! { <SavedWorkScreen /> }.into_any(),
            Screen::Loading | Screen::Workbench => ().into_any(),
        }}
        <NoticeBoard />
        <div id="opening" hidden=move || !is_opening.get() />
    }
}

/// Brings the fixed parts of `lab.html` up to date.
fn mark_in_header(screen: Screen, is_exercise: bool) {
    let marked = match screen {
        Screen::Loading => return,
        Screen::Workbench if !is_exercise => "bench",
        Screen::Workbench | Screen::Exercises => "exercises",
        Screen::SavedWork => "work",
    };
    for link in dom::find_all(&dom::root(), "[data-screen]") {
        let is_here = link.get_attribute("data-screen").as_deref() == Some(marked);
        dom::set(&link, "aria-current", is_here.then_some("page"));
    }
    if let Some(examples) = dom::find(&dom::root(), "#examples") {
        _ = examples.hide_popover();
    }
    dom::spawn(async {
        // The workbench takes the editor out of it first.
        dom::pause(0).await;
        dom::find(&dom::root(), "#loading").inspect(|loading| loading.remove());
    });
}
