//! What the reader must be told, above whichever screen is open.

use leptos::prelude::AnyView;

use crate::host::store;
use crate::slot::Slot;
use crate::ui::{self, button, paragraph, tag, views};
use crate::{Lab, actions};

#[derive(Default)]
pub(crate) struct Notices {
    latest: Slot<String>,
    /// Stays for as long as work cannot be saved.
    storage: Slot<&'static str>,
}

const BLOCKED: &str = "This browser blocks storage, so your work will be gone when you leave the \
                       page. Export it to keep it.";
const FULL: &str = "This browser’s storage is full, so your latest work is not saved. Export it, \
                    or delete old files under Your work.";

impl Notices {
    pub(crate) fn say(&self, words: &str) {
        self.latest.set(words.to_owned());
    }

    pub(crate) fn dismiss(&self) {
        self.latest.clear();
    }

    /// The reply, or nothing once the reader has been told why there is none.
    pub(crate) fn accept<T>(&self, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|why| self.latest.set(why)).ok()
    }

    pub(crate) fn check_storage(&self) {
        match store::trouble().as_deref() {
            Some("blocked") => self.storage.set(BLOCKED),
            Some(_) => self.storage.set(FULL),
            None => self.storage.clear(),
        }
    }
}

pub(crate) fn mount(lab: Lab) {
    lab.notices.check_storage();
    ui::fill("notices", lab, draw);
}

fn draw(lab: Lab) -> Option<Vec<AnyView>> {
    let storage = lab.notices.storage.get().map(|words| {
        let export = button("", "Export all", actions::export);
        tag("div", "message alarm", views![paragraph("", &words), export])
    });
    let latest = lab.notices.latest.get().map(|words| {
        let close = button("", "Close", move || lab.notices.dismiss());
        tag("div", "message", views![paragraph("", &words), close])
    });
    Some(views![storage, latest])
}
