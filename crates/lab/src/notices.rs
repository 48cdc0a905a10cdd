//! What the reader must be told, over whichever screen is open.

use leptos::prelude::*;
use whichthread_protocol::OrReason;

#[derive(Clone, Copy, Default)]
pub(crate) struct Notices {
    pub(crate) latest: RwSignal<Option<Notice>>,
    /// A link for the reader to copy.
    pub(crate) link: RwSignal<Option<MadeLink>>,
}

#[derive(Clone)]
pub(crate) struct Notice {
    pub(crate) text: String,
    /// Takes back what the notice tells of.
    pub(crate) undo: Option<std::sync::Arc<dyn Fn() + Send + Sync>>,
}

#[derive(Clone)]
pub(crate) struct MadeLink {
    pub(crate) address: String,
    /// What it holds, as a sentence.
    pub(crate) holds: &'static str,
}

impl Notices {
    pub(crate) fn say(self, text: impl Into<String>) {
        self.latest.set(Some(Notice { text: text.into(), undo: None }));
    }

    pub(crate) fn offer_undo(self, text: String, undo: impl Fn() + Send + Sync + 'static) {
        self.latest.set(Some(Notice { text, undo: Some(std::sync::Arc::new(undo)) }));
    }

    pub(crate) fn dismiss(self) {
        self.latest.set(None);
    }

    /// The reply, or nothing once the reader has been told why there is none.
    pub(crate) fn accept<T>(self, reply: OrReason<T>) -> Option<T> {
        reply.map_err(|why| self.say(why)).ok()
    }
}
