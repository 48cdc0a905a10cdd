//! The title of the open work, and what can be done to it as a whole.

use js_sys::{Map, Uint8Array};
use leptos::{prelude::*, task::spawn_local};
use whichthread_protocol::{FileRole, Project, Shared, ask};

use crate::address::{self, Address};
use crate::host;
use crate::notices::{MadeLink, Notices};
use crate::parts::{BadgeView, Button, ChooseFiles, NameDialog};
use crate::work::{SavedWork, file_name};
use crate::workbench::{OpenWork, Workbench, use_workbench};
use crate::workers::Worker;

#[component]
pub(crate) fn Heading(
    /// Whether the workbench is on show, and so names the browser's tab.
    shown: Signal<bool>,
) -> impl IntoView {
    let (workbench, address) = (use_workbench(), expect_context::<Address>());
    let (work, notices) = (workbench.work, expect_context::<Notices>());
    let title = Memo::new(move |_| match work.sheet.get() {
        Some(sheet) => sheet.title.clone(),
        None => work.saved.read().name.clone(),
    });
    Effect::new(move || {
        if shown.get() {
            document().set_title(&format!("{} · Which thread?", title.get()));
        }
    });
    let badge = move || work.saved.read().badge().filter(|_| work.is_answer());
    let (is_renaming, set_renaming) = signal(false);
    let can_rename = Memo::new(move |_| work.sheet.read().is_none() && work.key.read().is_some());
    let on_name = Callback::new(move |typed: String| {
        let name = Some(typed.trim()).filter(|name| !name.is_empty()).ok_or("Give it a name.")?;
        work.amend(|saved| {
            saved.rename(name);
            saved.is_name_provisional = false;
        });
        Ok(())
    });
    let renaming = move || {
        let (name, on_close) = (title.get_untracked(), move || set_renaming.set(false));
        view! { <NameDialog title="Rename this work" name verb="Rename" on_name on_close /> }
    };
    let rename =
        move || view! { <Button caption="Rename…" on_press=move || set_renaming.set(true) /> };
    let new_file =
        move || address.visit(&address::of_saved(&work.store.add(&SavedWork::default())));
    view! {
        <div id="heading">
            <h1 tabindex="-1">{title}</h1>
            {move || badge().map(|badge| view! { <BadgeView badge /> })}
            <div class="tools">
                <button type="button" popovertarget="examples">"Examples"</button>
                <Button caption="New" on_press=new_file />
                <ChooseFiles caption="Open…" input="#any-files" />
                <ChooseFiles caption="Open a folder…" input="#any-folder" />
                {move || can_rename.get().then(rename)}
                <Button caption="Download" on_press=move || download(work) />
                <Button caption="Share a link" on_press=move || share(workbench, notices) />
            </div>
            {move || is_renaming.get().then(renaming)}
        </div>
    }
}

/// One file as it is, and several as a zip.
fn download(work: OpenWork) {
    let saved = work.saved.get_untracked();
    if let [only] = &saved.project.files[..] {
        let name = match work.sheet.get_untracked() {
            Some(sheet) if untrack(|| work.is_answer()) => format!("{}.cu", sheet.id),
            _ => file_name(&only.path),
        };
        return host::download(&name, only.contents.bytes());
    }
    let files = Map::new();
    for file in &saved.project.files {
        files.set(&file.path.as_str().into(), &Uint8Array::from(file.contents.bytes()));
    }
    host::download_zip(&format!("{}.zip", saved.name.trim_end_matches(".cu")), &files);
}

/// The project, its exercise or launch, and the reader's place in its run.
fn share(workbench: Workbench, notices: Notices) {
    let shared = untrack(|| {
        let mut project = Project::clone(&workbench.project.get());
        // A link opens at its first file, and of several with a `main` that one runs.
        let shown = workbench.work.shown.get();
        if let Some(position) = project.position(&shown)
            && FileRole::of(&shown) == FileRole::Source
        {
            project.files[..=position].rotate_right(1);
        }
        let has_place = workbench.launch.read().is_some();
        let mut selection = workbench.selection.get();
        selection.array = workbench.array.get().map(|array| array.id);
        Shared {
            exercise: workbench.work.sheet.get().map(|sheet| sheet.file.clone()),
            project: Some(project),
            form: workbench.forms.current.get(),
            size: workbench.runner.size(),
            selection: has_place.then_some(selection),
            tab: has_place.then(|| workbench.tab.get()),
        }
    });
    let holds = match shared.exercise {
        Some(_) => "It holds your code, the exercise, the size on show and your place in the run.",
        None => "It holds your files, their arguments and input, and your place in the run.",
    };
    spawn_local(async move {
        if let Some(fragment) = notices.accept(Worker::Desk.ask(ask::MakeLink { shared }).await) {
            notices.link.set(Some(MadeLink { address: address::link_to(&fragment), holds }));
        }
    });
}
