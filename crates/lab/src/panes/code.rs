//! The editor, under Run, the files' tabs and the arguments.

use leptos::prelude::*;

use super::editor::{Editor, marks};
use super::file_tabs::FileTabs;
use crate::host::editor;
use crate::parts::Button;
use crate::workbench::use_workbench;

#[component]
pub(crate) fn CodePane(
    /// Whether the workbench is on show.
    shown: Signal<bool>,
) -> impl IntoView {
    let workbench = use_workbench();
    let (work, runner, marks) = (workbench.work, workbench.runner, marks(workbench));
    let is_exercise = Memo::new(move |_| work.sheet.read().is_some());
    let is_lone_answer = move || is_exercise.get() && workbench.project.read().files.len() == 1;
    let set_arguments = move |typed| work.amend(|saved| saved.project_mut().arguments = typed);
    let run = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        workbench.run();
    };
    view! {
        <section id="code" class="pane" aria-label="Code">
            <div class="pane-bar">
                <button type="button" id="run" class="primary" on:click=move |_| workbench.run()>
                    {move || if is_exercise.get() { "Grade" } else { "Run" }}
                </button>
                <button
                    type="button"
                    id="stop"
                    aria-disabled=move || (!runner.is_busy()).then_some("true")
                    on:click=move |_| runner.stop()
                >
                    "Stop"
                </button>
                <div class="files" hidden=is_lone_answer><FileTabs marks /></div>
                <form class="arguments" hidden=is_exercise on:submit=run>
                    <input
                        type="text"
                        aria-label="Arguments"
                        placeholder="arguments"
                        spellcheck="false"
                        autocapitalize="off"
                        prop:value=move || workbench.project.read().arguments.clone()
                        on:input:target=move |event| set_arguments(event.target().value())
                    />
                </form>
            </div>
            <Editor shown marks />
            <div class="keys">
                <p id="editor-keys">
                    <kbd>"Ctrl"</kbd> " " <kbd>"Enter"</kbd> " runs. " <kbd>"F8"</kbd> " goes to an error. "
                    <kbd>"Esc"</kbd> " then " <kbd>"Tab"</kbd> " leaves the editor."
                </p>
                <Button caption="Find and replace" class="quiet" on_press=editor::search />
            </div>
        </section>
    }
}
