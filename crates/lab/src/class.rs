//! A class's answers to one exercise, graded into a table that this browser keeps.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use async_lock::Mutex;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use whichthread_protocol::{ClassTable, DroppedFile, OrReason, Progress, Sheet, ask};

use crate::host::storage;
use crate::notices::Notices;
use crate::work::{self, Store};
use crate::workbench::OpenWork;
use crate::workers::Worker;

#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// The latest table, and the id of its exercise.
    table: RwSignal<Option<(String, Arc<ClassTable>)>>,
    /// What is being done, while answers are graded.
    pub(crate) progress: RwSignal<Option<String>>,
    /// Files that come during the grading wait for it, and are added to its table.
    turn: StoredValue<Arc<Mutex<()>>>,
    store: Store,
}

impl Class {
    /// Whenever another exercise is opened, the table that was kept for it comes back.
    pub(crate) fn new(work: OpenWork, notices: Notices) -> Self {
        let (table, progress, turn) = Default::default();
        let class = Self { table, progress, turn, store: work.store };
        let sheet = Memo::new(move |_| work.sheet.get());
        Effect::new(move || {
            if let Some(sheet) = sheet.get() {
                spawn_local(async move { _ = notices.accept(class.add(&sheet, Vec::new()).await) });
            }
        });
        class
    }

    pub(crate) fn table_for(self, sheet: &Sheet) -> Option<Arc<ClassTable>> {
        self.table.get().filter(|(id, _)| *id == sheet.id).map(|(_, table)| table)
    }

    pub(crate) fn is_on_show(self, sheet: &Sheet) -> bool {
        untrack(|| self.progress.read().is_some() || self.table_for(sheet).is_some())
    }

    /// Adds the files to the exercise's table, and grades what is new.
    pub(crate) async fn add(self, sheet: &Sheet, uploads: Vec<DroppedFile>) -> OrReason<()> {
        let turn = self.turn.get_value();
        let _turn = turn.lock().await;
        let saved = JsFuture::from(storage::load_class(&sheet.id)).await;
        let saved = saved.ok().and_then(|it| it.as_string());
        if saved.is_none() && uploads.is_empty() {
            return Ok(());
        }
        self.progress.set(Some("Reading the class’s files…".to_owned()));
        let graded = self.grade(sheet, saved, uploads).await;
        Worker::Marker.end();
        let shown = match graded {
            Ok(Some(table)) => self.keep(sheet, table).await,
            stopped_or_failed => stopped_or_failed.map(drop),
        };
        self.progress.set(None);
        shown
    }

    async fn keep(self, sheet: &Sheet, table: ClassTable) -> OrReason<()> {
        let stored = JsFuture::from(storage::save_class(&sheet.id, &table.saved)).await;
        self.table.set(Some((sheet.id.clone(), Arc::new(table))));
        let says = "This browser cannot keep the table over a reload, so download what you need.";
        stored.map(drop).map_err(|_| says.to_owned())
    }

    /// Gives nothing if it is stopped.
    async fn grade(
        self,
        sheet: &Sheet,
        saved: Option<String>,
        uploads: Vec<DroppedFile>,
    ) -> OrReason<Option<ClassTable>> {
        let answers = work::answers_to_copies(self.store, sheet).into_iter();
        let others = answers.filter_map(|(_, work)| work.exercise);
        let copies = [sheet.file.clone()].into_iter().chain(others).collect();
        let mut question = ask::GradeClass { copies, saved, uploads, crashed: Vec::new() };
        loop {
            let reached = Rc::new(Cell::new(None));
            let latest = reached.clone();
            let on_progress = move |progress| {
                if let Progress::Grading { position, count } = progress {
                    latest.set(Some(position));
                    self.progress.set(Some(format!("Grading answer {} of {count}…", position + 1)));
                }
            };
            match (Worker::Marker.watch(question.clone(), on_progress).await, reached.get()) {
                _ if self.progress.read_untracked().is_none() => return Ok(None),
                // An answer that brings the worker down spoils only its own row.
                (Err(_), Some(position)) if !question.crashed.contains(&position) => {
                    question.crashed.push(position);
                }
                (reply, _) => return reply.map(Some),
            }
        }
    }

    pub(crate) fn stop(self) {
        self.progress.set(None);
        Worker::Marker.end();
    }

    pub(crate) fn discard(self, sheet: &Sheet) {
        storage::remove_class(&sheet.id);
        self.table.set(None);
    }

    /// Takes the table off the page, for the next person at this computer.
    pub(crate) fn forget(self) {
        self.stop();
        self.table.set(None);
    }
}
