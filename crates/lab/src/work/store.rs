//! All the saved work. Reading it in a view or an effect follows its changes, in any tab.

use leptos::prelude::*;

use super::saved::SavedWork;
use crate::host::{self, from_js, storage, to_js};

const BLOCKED: &str = "This browser blocks storage, so your work will be gone when you leave the \
                       page. Export it to keep it.";
const FULL: &str = "This browser’s storage is full, so your latest work is not saved. Export it, \
                    or delete old files under Your work.";

#[derive(Clone, Copy)]
pub(crate) struct Store {
    changed: Trigger,
    /// Fires when another tab has changed something.
    pub(crate) changed_elsewhere: Trigger,
}

impl Store {
    pub(crate) fn new() -> Self {
        let (changed, changed_elsewhere) = (Trigger::new(), Trigger::new());
        window_event_listener_untyped("lab-work", move |_| {
            changed.notify();
            changed_elsewhere.notify();
        });
        Self { changed, changed_elsewhere }
    }

    /// Each with its key, the latest first.
    pub(crate) fn all(self) -> Vec<(String, SavedWork)> {
        self.changed.track();
        storage::keys()
            .into_iter()
            .filter_map(|key| Some((key.clone(), self.load(&key)?)))
            .collect()
    }

    /// How many items are damaged, or from a newer version.
    pub(crate) fn unreadable(self) -> u32 {
        self.changed.track();
        storage::unreadable()
    }

    /// Why some work would not outlast a reload.
    pub(crate) fn trouble(self) -> Option<&'static str> {
        self.changed.track();
        storage::trouble().map(|trouble| if trouble == "blocked" { BLOCKED } else { FULL })
    }

    pub(crate) fn load(self, key: &str) -> Option<SavedWork> {
        SavedWork::from_stored(from_js(storage::load(key))?)
    }

    /// `base` is what this tab last knew under the key. Another tab's change since is kept too.
    pub(crate) fn save(self, key: &str, work: &SavedWork, base: &SavedWork) {
        storage::save(key, to_js(&work.to_stored()), to_js(&base.to_stored()));
        self.changed.notify();
    }

    /// Saves work under a new key, and gives that.
    pub(crate) fn add(self, work: &SavedWork) -> String {
        let key = storage::new_key();
        self.save(&key, work, work);
        key
    }

    /// Saves work as a file of its own, with `why` after its name, unless there is one just like it.
    pub(crate) fn keep_copy(self, work: &SavedWork, why: &str) -> String {
        self.changed.notify();
        storage::keep_copy(to_js(&work.to_stored()), why)
    }

    pub(crate) fn remove(self, key: &str) {
        storage::remove(key);
        self.changed.notify();
    }

    /// Removes all work, and every class's table.
    pub(crate) fn clear(self) {
        storage::clear();
        storage::clear_classes();
        self.changed.notify();
    }

    pub(crate) fn export(self) {
        host::download("whichthread-work.json", storage::export_work().as_bytes());
    }

    /// Adds an export to the work here, and says how many items it held.
    pub(crate) fn import(self, text: &str) -> Result<u32, String> {
        self.changed.notify();
        storage::import_work(text).map_err(|why| why.as_string().unwrap_or_default())
    }
}
