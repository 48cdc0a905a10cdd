//! What every page of the site does: the theme switch, copy buttons, and the contents on a narrow screen.

use leptos::prelude::*;
use web_sys::{Event, Storage};

use crate::dom;

const THEME_KEY: &str = "whichthread.theme.v1";

pub fn start() {
    let chosen = storage().and_then(|storage| storage.get_item(THEME_KEY).ok().flatten());
    dom::set(&dom::root(), "data-theme", chosen.as_deref());
    dom::listen(&document(), "click", |event| {
        if dom::closest(&event, "[data-action=theme]").is_some() {
            switch_theme();
        }
        if dom::closest(&event, "[data-action=copy]").is_some() {
            copy_beside(&event);
        }
        save_beside(&event);
        let in_contents = dom::closest(&event, "#contents a, #contents button").is_some();
        if let Some(contents) = dom::closest(&event, "#contents").filter(|_| in_contents) {
            _ = contents.hide_popover();
        }
    });
}

/// A copy button lies in a `.copyable`, with the `.source` to copy and a `.copied` to report in.
fn copy_beside(event: &Event) -> Option<()> {
    let copyable = dom::closest(event, ".copyable")?;
    let text = dom::find(&copyable, ".source")?.text_content()?;
    dom::copy(&text, dom::find(&copyable, ".copied")?);
    Some(())
}

/// A link that saves the `.source` needs no server, so it works offline too.
fn save_beside(event: &Event) -> Option<()> {
    let name = dom::closest(event, ".copyable a[download]")?.get_attribute("download")?;
    let text = dom::find(&*dom::closest(event, ".copyable")?, ".source")?.text_content()?;
    event.prevent_default();
    dom::download(&name, "text/plain", &text);
    Some(())
}

/// Blocked storage only means that the choice lasts for this visit.
fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn switch_theme() {
    let dark = match dom::root().get_attribute("data-theme") {
        Some(theme) => theme == "dark",
        None => window()
            .match_media("(prefers-color-scheme: dark)")
            .is_ok_and(|query| query.is_some_and(|query| query.matches())),
    };
    let theme = if dark { "light" } else { "dark" };
    dom::set(&dom::root(), "data-theme", Some(theme));
    if let Some(storage) = storage() {
        _ = storage.set_item(THEME_KEY, theme);
    }
}
