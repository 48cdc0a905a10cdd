//! The workbench: the code and its output on one side, and the views of its run on the other.

use leptos::{ev, prelude::*};

use super::class_table::ClassPanel;
use super::exercises::BuiltInExercises;
use crate::panes::{CodePane, Console, Heading, Inspector, LaunchPane, TaskPane, Verdict};
use crate::workbench::use_workbench;

/// It stays mounted, with the editor and the state of every tab.
#[component]
pub(crate) fn WorkbenchScreen(
    /// Whether it is the screen on show.
    shown: Signal<bool>,
) -> impl IntoView {
    let (workbench, built_in) = (use_workbench(), expect_context::<BuiltInExercises>());
    let sheet = Memo::new(move |_| workbench.work.sheet.get());
    let task = move || {
        let sheet = sheet.get()?;
        let key = sheet.key.clone();
        Some(view! { <TaskPane sheet next=Signal::derive(move || built_in.address_after(&key)) /> })
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            workbench.run();
        }
    };
    view! {
        <div class="screen" hidden=move || !shown.get()>
            <ClassPanel />
            <div id="bench" data-busy=move || workbench.runner.is_busy() on:keydown=on_key>
                <div class="masthead-row">
                    <Heading shown />
                    <Verdict />
                </div>
                <div class="side">
                    <CodePane shown />
                    <LaunchPane />
                    <Console />
                </div>
                <div class="side">{task} <Inspector /></div>
            </div>
        </div>
    }
}
