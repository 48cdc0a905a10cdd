//! What the program prints, what it reads, and the files that it writes.

use leptos::prelude::*;
use whichthread_protocol::ProjectFile;

use crate::focus::focus;
use crate::host;
use crate::parts::{Button, Paragraph, TabButton, TabList, file_size};
use crate::workbench::use_workbench;

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Output,
    Input,
}

#[component]
pub(crate) fn Console() -> impl IntoView {
    let workbench = use_workbench();
    let (work, runner) = (workbench.work, workbench.runner);
    let (stream, set_stream) = signal(Stream::Output);
    Effect::new(move || {
        workbench.opened.track();
        runner.attempted.track();
        // Ctrl+Enter in the input is about to hide what has the focus.
        if document().active_element().is_some_and(|it| it.matches("#input textarea") == Ok(true)) {
            focus("#output");
        }
        set_stream.set(Stream::Output);
    });
    let is_shown = move |wanted| stream.get() == wanted;
    let takes_input = Memo::new(move |_| work.sheet.read().is_none());
    let input_tab = move || {
        view! {
            <TabButton
                panel="input"
                selected=move || is_shown(Stream::Input)
                on_choose=move || set_stream.set(Stream::Input)
            >
                <span class:has-text=move || !workbench.project.read().input.is_empty()>"Input"</span>
            </TabButton>
        }
    };
    let written = move || {
        let files = workbench.results.get()?.written.clone();
        Some(files.into_iter().map(|file| view! { <WrittenFile file /> }).collect_view())
    };
    let set_input = move |typed| work.amend(|saved| saved.project_mut().input = typed);
    view! {
        <section id="console" class="pane" aria-label="Output and input">
            <div class="pane-bar">
                <TabList label="Streams">
                    <TabButton
                        panel="output"
                        selected=move || is_shown(Stream::Output)
                        on_choose=move || set_stream.set(Stream::Output)
                    >
                        "Output"
                    </TabButton>
                    {move || takes_input.get().then(input_tab)}
                </TabList>
                <div id="written">{written}</div>
            </div>
            <div id="output" role="tabpanel" aria-label="Output" tabindex="0" hidden=move || !is_shown(Stream::Output)>
                <Output />
            </div>
            <div id="input" role="tabpanel" aria-label="Input" hidden=move || !is_shown(Stream::Input)>
                <textarea
                    aria-label="Standard input"
                    placeholder="What the program reads with scanf or std::cin"
                    spellcheck="false"
                    prop:value=move || workbench.project.read().input.clone()
                    on:input:target=move |event| set_input(event.target().value())
                />
            </div>
        </section>
    }
}

/// A run that is under way, or was stopped, shows what it has printed so far.
#[component]
fn Output() -> impl IntoView {
    let workbench = use_workbench();
    move || {
        let Some(results) = workbench.results.get() else {
            return view! { <pre>{workbench.runner.printed}</pre> }.into_any();
        };
        let errors = (!results.stderr.is_empty()).then(|| {
            view! {
                <span class="kicker">"Standard error"</span>
                <pre class="faulty">{results.stderr.clone()}</pre>
            }
        });
        let remark = |text: &String| view! { <Paragraph class="soft" text=text.clone() /> };
        let remarks = results.remarks.iter().map(remark).collect_view();
        let silence = (results.stdout.is_empty() && results.stderr.is_empty())
            .then(|| view! { <Paragraph class="soft" text="Nothing was printed." /> });
        view! { <pre>{results.stdout.clone()}</pre> {silence} {errors} {remarks} }.into_any()
    }
}

#[component]
fn WrittenFile(file: ProjectFile) -> impl IntoView {
    let caption = format!("Download {} ({})", file.path, file_size(file.contents.bytes().len()));
    let on_press = move || {
        host::download(file.path.rsplit('/').next().unwrap_or_default(), file.contents.bytes());
    };
    view! { <Button caption on_press /> }
}
