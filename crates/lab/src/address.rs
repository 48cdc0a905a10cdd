//! The address after the `#`, which says what is on show.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// Fires when there is a new address to open.
    visited: Trigger,
}

impl Address {
    /// `on_leave` is called when the reader goes to another address.
    pub(crate) fn new(on_leave: impl Fn() + 'static) -> Self {
        let visited = Trigger::new();
        window_event_listener(ev::hashchange, move |_| {
            on_leave();
            visited.notify();
        });
        Self { visited }
    }

    /// What follows the `#`.
    pub(crate) fn fragment(self) -> String {
        self.visited.track();
        window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
    }

    /// Opens another address, as a new page of the history.
    pub(crate) fn visit(self, fragment: &str) {
        if let Ok(history) = window().history() {
            _ = history.push_state_with_url(&JsValue::NULL, "", Some(&format!("#{fragment}")));
        }
        self.visited.notify();
    }

    /// Opens another address in place of this one.
    pub(crate) fn redirect(self, fragment: &str) {
        self.rewrite(fragment);
        self.visited.notify();
    }

    /// Changes the address of what is already on show.
    pub(crate) fn rewrite(self, fragment: &str) {
        if let Ok(history) = window().history() {
            _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{fragment}")));
        }
    }
}

/// The fragment that opens saved work.
pub(crate) fn of_saved(key: &str) -> String {
    format!("file={key}")
}

/// The fragment that opens a built-in exercise.
pub(crate) fn of_exercise(id: &str) -> String {
    format!("v=1&exercise={id}")
}

/// A whole link to the lab.
pub(crate) fn link_to(fragment: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", here.split('#').next().unwrap_or_default())
}
