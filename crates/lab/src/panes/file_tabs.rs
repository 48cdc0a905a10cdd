//! A tab for each of the project's files, and the dialogs that add, rename and delete them.

use leptos::prelude::*;
use whichthread_figures::dom;
use whichthread_protocol::{FileRole, OrReason, Project, ProjectFile};

use super::editor::Mark;
use crate::focus::focus;
use crate::notices::Notices;
use crate::parts::{NameDialog, TabButton, TabList};
use crate::work::checked_path;
use crate::workbench::{OpenWork, use_workbench};

#[component]
pub(super) fn FileTabs(
    /// A file with an error or a warning says so on its tab.
    marks: Signal<Vec<Mark>>,
) -> impl IntoView {
    let workbench = use_workbench();
    let work = workbench.work;
    let paths = Memo::new(move |_| {
        Vec::from_iter(workbench.project.read().files.iter().map(|file| file.path.clone()))
    });
    let tab = move |path: String| {
        let path = StoredValue::new(path);
        let is_faulty = move || {
            let is_here = |mark: &Mark| mark.file == *path.read_value() && mark.severity != "note";
            paths.read().len() > 1 && marks.read().iter().any(is_here)
        };
        view! {
            <TabButton
                panel="panel-file"
                selected=move || *work.shown.read() == *path.read_value()
                on_choose=move || work.show(&path.get_value())
            >
                <span class:has-fault=is_faulty>{path.get_value()}</span>
            </TabButton>
        }
    };
    let ((is_adding, set_adding), (is_changing, set_changing)) = (signal(false), signal(false));
    view! {
        <TabList label="Files">{move || paths.get().into_iter().map(tab).collect_view()}</TabList>
        <button type="button" class="icon" aria-label="Add a file" title="Add a file" on:click=move |_| set_adding.set(true)>
            "+"
        </button>
        <button
            type="button"
            class="icon"
            aria-label="Rename or delete this file"
            title="Rename or delete this file"
            on:click=move |_| set_changing.set(true)
        >
            "…"
        </button>
        {move || is_adding.get().then(|| view! { <AddFile on_close=move || set_adding.set(false) /> })}
        {move || is_changing.get().then(|| view! { <ChangeFile on_close=move || set_changing.set(false) /> })}
    }
}

#[component]
fn AddFile(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let work = use_workbench().work;
    let on_name = Callback::new(move |typed: String| {
        let path = free_path(&work.project(), &typed)?;
        work.amend(|saved| {
            saved.project_mut().files.push(ProjectFile::of_text(&path, String::new()))
        });
        work.show(&path);
        focus("#editor .cm-content");
        Ok(())
    });
    let choose = |_| dom::find(&dom::root(), "#more-files").into_iter().for_each(|it| it.click());
    view! {
        <NameDialog title="Add a source, a header or a data file" verb="Add" on_name on_close>
            <button class="apart" on:click=choose>"From this computer…"</button>
        </NameDialog>
    }
}

#[component]
fn ChangeFile(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (work, notices) = (use_workbench().work, expect_context::<Notices>());
    let (name, project) = (work.shown.get_untracked(), work.project());
    let position = project.position(&name).unwrap_or(0);
    let can_delete = position > 0 || project.files[1..].iter().any(is_source);
    let on_name = Callback::new(move |typed: String| rename(work, position, &typed));
    let on_delete = move |_| delete(work, notices, position);
    view! {
        <NameDialog title=format!("Rename or delete {name}") name verb="Rename" on_name on_close>
            {can_delete.then(|| view! { <button class="danger apart" on:click=on_delete>"Delete"</button> })}
        </NameDialog>
    }
}

fn is_source(file: &ProjectFile) -> bool {
    FileRole::of(&file.path) == FileRole::Source && file.contents.text().is_some()
}

fn free_path(project: &Project, typed: &str) -> OrReason<String> {
    let path = checked_path(typed)?;
    match project.position(&path) {
        Some(_) => Err(format!("There is a file called `{path}` already.")),
        None => Ok(path),
    }
}

fn rename(work: OpenWork, position: usize, typed: &str) -> OrReason<()> {
    let project = work.project();
    let file = project.files.get(position).ok_or("That file has been deleted in another tab.")?;
    if file.path == typed.trim() {
        return Ok(());
    }
    let path = free_path(&project, typed)?;
    if position == 0 && FileRole::of(&path) != FileRole::Source {
        return Err(
            "This file is compiled, so its name must end in `.cu`, `.cpp` or `.c`.".to_owned()
        );
    }
    work.amend(|saved| {
        if position == 0 && saved.name == file.path {
            (saved.name, saved.is_name_provisional) = (path.clone(), false);
        }
        saved.project_mut().files[position].path = path;
    });
    Ok(())
}

fn delete(work: OpenWork, notices: Notices, position: usize) {
    let Some(file) = work.project().files.get(position).cloned() else { return };
    work.amend(|saved| {
        let files = &mut saved.project_mut().files;
        files.remove(position);
        if let Some(source) = files.iter().position(is_source).filter(|_| position == 0) {
            files[..=source].rotate_right(1);
        }
    });
    let key = work.key.get_untracked();
    notices.offer_undo(format!("Deleted `{}`.", file.path), move || {
        if key == work.key.get_untracked() && work.project().position(&file.path).is_none() {
            work.amend(|saved| {
                let files = &mut saved.project_mut().files;
                files.insert(position.min(files.len()), file.clone());
            });
            work.show(&file.path);
        }
    });
}
