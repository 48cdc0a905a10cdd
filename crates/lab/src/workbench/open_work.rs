//! The work that is open. Every change is saved at once, and the editor is kept in step.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_protocol::{Project, Sheet};

use crate::address::{self, Address};
use crate::host::editor;
use crate::work::{self, SavedWork, Store};

#[derive(Clone, Copy)]
pub(crate) struct OpenWork {
    /// As this tab last saved or loaded it.
    pub(crate) saved: ReadSignal<SavedWork>,
    /// Nothing until it is first saved.
    pub(crate) key: RwSignal<Option<String>>,
    pub(crate) sheet: RwSignal<Option<Arc<Sheet>>>,
    /// The path of the file on show.
    pub(crate) shown: RwSignal<String>,
    /// Fires when the project changes, but not when other work is opened.
    pub(crate) edited: Trigger,
    pub(crate) store: Store,
    set_saved: WriteSignal<SavedWork>,
    address: Address,
}

impl OpenWork {
    pub(super) fn new(store: Store, address: Address) -> Self {
        let (saved, set_saved) = signal(SavedWork::default());
        let (key, sheet, shown) = Default::default();
        Self { saved, key, sheet, shown, edited: Trigger::new(), store, set_saved, address }
    }

    pub(super) fn open(self, key: Option<String>, work: SavedWork, sheet: Option<Arc<Sheet>>) {
        let first = &work.project.files[0].path;
        editor::open(first, work.code());
        for file in &work.project.files[1..] {
            if let Some(text) = file.contents.text() {
                editor::set_text(&file.path, text);
            }
        }
        // A new tab, or a reload, finds the same file even after another has been edited.
        if let Some(key) = key.as_ref().filter(|_| sheet.is_none()) {
            self.address.rewrite(&address::of_saved(key));
        }
        self.shown.set(first.clone());
        self.key.set(key);
        self.sheet.set(sheet);
        self.set_saved.set(work);
    }

    /// Whether this is the reader's own answer, and not other code for the exercise.
    pub(crate) fn is_answer(self) -> bool {
        self.key.read().as_deref().is_some_and(work::is_answer_key)
    }

    pub(crate) fn project(self) -> Arc<Project> {
        self.saved.read_untracked().project.clone()
    }

    pub(crate) fn show(self, path: &str) {
        editor::show(path);
        self.shown.set(path.to_owned());
    }

    /// Changes the work and saves it. Work that has no key yet becomes a new file.
    pub(crate) fn amend(self, change: impl FnOnce(&mut SavedWork)) {
        let mut work = self.saved.get_untracked();
        change(&mut work);
        self.save(work);
    }

    fn save(self, work: SavedWork) {
        match self.key.get_untracked() {
            Some(key) => self.store.save(&key, &work, &self.saved.read_untracked()),
            None => {
                let key = self.store.add(&work);
                self.address.rewrite(&address::of_saved(&key));
                self.key.set(Some(key));
            }
        }
        self.take_up(work);
    }

    /// Shows a changed version of the work, without saving it.
    pub(super) fn take_up(self, work: SavedWork) {
        let (old, new) = (self.project(), work.project.clone());
        self.set_saved.set(work);
        if old != new {
            self.update_editor(&old, &new);
            self.edited.notify();
        }
    }

    fn update_editor(self, old: &Project, new: &Project) {
        let mut shown = self.shown.get_untracked();
        for (position, file) in old.files.iter().enumerate() {
            if new.position(&file.path).is_some() {
                continue;
            }
            match new.files.get(position).filter(|it| old.position(&it.path).is_none()) {
                Some(renamed) => {
                    editor::rename(&file.path, &renamed.path);
                    if shown == file.path {
                        shown.clone_from(&renamed.path);
                    }
                }
                None => editor::remove_file(&file.path),
            }
        }
        for file in &new.files {
            match file.contents.text() {
                Some(text) if old.text(&file.path) != Some(text) => {
                    editor::set_text(&file.path, text)
                }
                _ => {}
            }
        }
        self.show(if new.position(&shown).is_some() { &shown } else { &new.files[0].path });
    }

    /// After the reader has typed in a file. `is_rewrite` if that replaced all of it.
    pub(crate) fn note_edit(self, path: &str, text: String, is_rewrite: bool) {
        self.amend(|work| {
            work.project_mut().set_text(path, text);
            if is_rewrite && work.is_name_provisional && work.is_named_after_its_file() {
                work.rename(&work::name_for_code(work.code()));
            }
        });
    }

    /// Progress belongs to the reader's own answer alone.
    pub(super) fn note_grade(self, has_passed: bool) {
        let work = self.saved.get_untracked();
        let is_known_to_pass = work.passed_code.as_deref() == Some(work.code());
        if untrack(|| self.is_answer()) && has_passed != is_known_to_pass {
            self.amend(|work| {
                work.passed |= has_passed;
                work.passed_code =
                    Some(if has_passed { work.code().into() } else { String::new() });
            });
        }
    }
}
