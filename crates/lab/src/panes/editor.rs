//! The editor, which is CodeMirror (`site/lab/editor`), and all that is drawn in it.

use leptos::{html, prelude::*};
use serde::{Deserialize, Serialize};
use web_sys::CustomEvent;
use whichthread_figures::dom;
use whichthread_geometry::SourceLine;
use whichthread_protocol::{Note, Program, ask};

use crate::host::{editor, from_js, to_js};
use crate::parts::{Paragraph, file_size};
use crate::workbench::{Annotation, Tab, Workbench, use_workbench};
use crate::workers::{Worker, spawn_for_effect};

/// How long typing must pause before the code is compiled, in milliseconds.
const TYPING_PAUSE: u32 = 400;

/// An underline.
#[derive(Clone, Serialize)]
pub(super) struct Mark {
    pub(super) file: String,
    from: u32,
    to: u32,
    pub(super) severity: &'static str,
    message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Edit {
    path: String,
    text: String,
    is_rewrite: bool,
}

#[derive(Serialize)]
struct Annotated {
    gutter: Vec<Annotation>,
    values: Vec<Annotation>,
    lit: Vec<SourceLine>,
}

#[component]
pub(super) fn Editor(
    /// Whether the workbench is on show. Until it is, the editor stays where the page loaded it.
    shown: Signal<bool>,
    marks: Signal<Vec<Mark>>,
) -> impl IntoView {
    let workbench = use_workbench();
    let (work, annotations) = (workbench.work, workbench.annotations);
    let home = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(home) = home.get().filter(|home| shown.get() && home.child_element_count() == 0)
        {
            dom::spawn(async move {
                // It can keep the focus only once the workbench is no longer hidden.
                leptos::task::tick().await;
                editor::attach(&home);
            });
        }
    });
    Effect::new(move || editor::mark(to_js(&*marks.read())));
    Effect::new(move || {
        let mut lit = annotations.lit.get();
        lit.extend(workbench.selection.read().line.clone());
        let (gutter, values) = (annotations.gutter.get(), annotations.values.get());
        editor::annotate(to_js(&Annotated { gutter, values, lit }));
    });

    let on_edit = move |event: CustomEvent| {
        if let Some(Edit { path, text, is_rewrite }) = from_js(event.detail()) {
            work.note_edit(&path, text, is_rewrite);
        }
    };
    let on_show =
        move |event: CustomEvent| work.show(&event.detail().as_string().unwrap_or_default());
    let on_count = move |event: CustomEvent| {
        workbench.selection.write().line = from_js(event.detail());
        workbench.tab.set(Tab::Cost);
    };
    let data_bytes = Memo::new(move |_| {
        let project = workbench.project.get();
        let contents = &project.files[project.position(&work.shown.read())?].contents;
        contents.text().is_none().then(|| contents.bytes().len())
    });
    let data = move |bytes| {
        let (size, path) = (file_size(bytes), work.shown.get());
        let text = format!("{size} of data, which the program can open as `{path}`.");
        view! { <Paragraph class="empty" text /> }
    };
    view! {
        <div id="panel-file" role="tabpanel" aria-label=work.shown>
            <div
                id="editor"
                class="editor"
                node_ref=home
                hidden=move || data_bytes.read().is_some()
                on:lab-edit=on_edit
                on:lab-show=on_show
                on:lab-count=on_count
            />
            {move || data_bytes.get().map(data)}
        </div>
    }
}

/// What the run found or, after an edit, what the compiler says when typing pauses.
pub(super) fn marks(workbench: Workbench) -> Signal<Vec<Mark>> {
    let (work, runner) = (workbench.work, workbench.runner);
    let (error, set_error) = signal(None::<Note>);
    let is_as_run =
        Memo::new(move |_| runner.attempted.read().is_some() && !workbench.is_outdated.get());
    Effect::new(move || {
        workbench.opened.track();
        is_as_run.track();
        set_error.set(None);
    });
    Effect::new(move |is_started: Option<()>| {
        work.edited.track();
        if is_started.is_none() {
            return;
        }
        spawn_for_effect(async move {
            let (project, shown) = (work.project(), work.shown.get_untracked());
            dom::pause(TYPING_PAUSE).await;
            let program =
                Program { project: (*project).clone(), shown, exercise: None, form: None };
            if let Ok(checked) = Worker::Desk.ask(ask::Check { program }).await
                && project == work.project()
            {
                workbench.forms.offer(&checked);
                set_error.set(checked.error);
            }
        });
    });
    Signal::derive(move || {
        let notes = match (runner.grade.get(), workbench.results.get()) {
            _ if !is_as_run.get() => Vec::from_iter(error.get()),
            (Some(grade), _) => Vec::from_iter(grade.note.clone()),
            (_, Some(results)) => results.notes.clone(),
            _ => Vec::new(),
        };
        notes.into_iter().filter_map(Mark::of).collect()
    })
}

impl Mark {
    fn of(note: Note) -> Option<Self> {
        let place = note.places.into_iter().next()?;
        Some(Self {
            file: place.at.file,
            from: place.range.start,
            to: place.range.end,
            severity: note.severity.name(),
            message: note.message.replace('`', ""),
        })
    }
}
