//! A class's answers to one exercise, graded into a table that this browser keeps.

mod table;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;
use whichthread_figures::dom;
use whichthread_protocol::{ClassTable, OrReason, Sheet, Upload, ask};

use self::table::ClassPanel;
use crate::host::classes;
use crate::workers::Worker;
use crate::{Lab, ui, work};

#[derive(Default)]
pub(crate) struct Class {
    /// The latest table, and the id of its exercise.
    table: RwSignal<Option<(String, Arc<ClassTable>)>>,
    progress: RwSignal<Option<String>>,
    /// Files that come during the grading wait for it, and are added to its table.
    turn: async_lock::Mutex<()>,
}

impl Class {
    pub(crate) fn is_on_show(&self, sheet: &Sheet) -> bool {
        self.progress.read_untracked().is_some()
            || self.table.read_untracked().as_ref().is_some_and(|(id, _)| *id == sheet.id)
    }
}

pub(crate) fn mount(lab: Lab) {
    let Class { table, progress, .. } = &lab.class;
    let panel = move || {
        if let Some(progress) = progress.get() {
            let grading = view! {
                <div class="panel top">
                    <p>{progress}</p>
                    <button type="button" on:click=move |_| stop(lab)>"Stop grading"</button>
                </div>
            };
            return Some(grading.into_any());
        }
        let (sheet, (id, table)) = (lab.workbench.sheet.get()?, table.get()?);
        (id == sheet.id).then(|| view! { <ClassPanel lab sheet table /> }.into_any())
    };
    ui::mount("class", panel.into_any());
}

/// Shows the table that was kept for the exercise, if there is one.
pub(crate) fn restore(lab: Lab, sheet: Arc<Sheet>) {
    dom::spawn(async move { _ = lab.notices.accept(add(lab, &sheet, Vec::new()).await) });
}

/// Adds the files to the exercise's table, and grades what is new.
pub(crate) async fn add(lab: Lab, sheet: &Sheet, uploads: Vec<Upload>) -> OrReason<()> {
    let class = &lab.class;
    let _turn = class.turn.lock().await;
    let saved = JsFuture::from(classes::load(&sheet.id)).await.ok().and_then(|it| it.as_string());
    let is_addition = !uploads.is_empty();
    if saved.is_none() && !is_addition {
        return Ok(());
    }
    class.progress.set(Some("Reading the class’s files…".to_owned()));
    let graded = grade(lab, sheet, saved, uploads).await;
    Worker::Marker.end();
    let shown = match graded {
        Ok(Some(table)) => keep(lab, sheet, table).await,
        stopped_or_failed => stopped_or_failed.map(drop),
    };
    class.progress.set(None);
    if is_addition {
        ui::focus("#class button");
    }
    shown
}

async fn keep(lab: Lab, sheet: &Sheet, table: ClassTable) -> OrReason<()> {
    let stored = JsFuture::from(classes::save(&sheet.id, &table.saved)).await;
    lab.class.table.set(Some((sheet.id.clone(), Arc::new(table))));
    let says = "This browser cannot keep the table over a reload, so download what you need.";
    stored.map(drop).map_err(|_| says.to_owned())
}

/// Gives nothing if it is stopped.
async fn grade(
    lab: Lab,
    sheet: &Sheet,
    saved: Option<String>,
    uploads: Vec<Upload>,
) -> OrReason<Option<ClassTable>> {
    let others = work::answers_to_copies(sheet).into_iter().filter_map(|(_, work)| work.exercise);
    let copies: Vec<_> = [sheet.file.clone()].into_iter().chain(others).collect();
    let (progress, mut crashed) = (lab.class.progress, Vec::new());
    loop {
        let reached = Rc::new(Cell::new(None));
        let latest = reached.clone();
        let on_progress = move |report: String| {
            let (position, count) = report.split_once('/').unwrap_or_default();
            let position: usize = position.parse().unwrap_or_default();
            latest.set(Some(position));
            progress.set(Some(format!("Grading answer {} of {count}…", position + 1)));
        };
        let question = ask::GradeClass {
            copies: copies.clone(),
            saved: saved.clone(),
            uploads: uploads.clone(),
            crashed: crashed.clone(),
        };
        match (Worker::Marker.watch(question, on_progress).await, reached.get()) {
            _ if progress.read_untracked().is_none() => return Ok(None),
            // An answer that brings the worker down spoils only its own row.
            (Err(_), Some(position)) if !crashed.contains(&position) => crashed.push(position),
            (reply, _) => return reply.map(Some),
        }
    }
}

fn stop(lab: Lab) {
    lab.class.progress.set(None);
    Worker::Marker.end();
}

fn discard(lab: Lab, sheet: &Sheet) {
    classes::remove(&sheet.id);
    lab.class.table.set(None);
    ui::focus("#run");
}

/// Takes the table off the page, for the next person at this computer.
pub(crate) fn forget(lab: Lab) {
    stop(lab);
    lab.class.table.set(None);
}
