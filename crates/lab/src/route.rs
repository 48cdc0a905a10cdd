//! The address after the `#` says what is on show. Opening one never changes saved work.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use whichthread_figures::dom;
use whichthread_protocol::{OrReason, Shared, ask};

use crate::ticket::Tickets;
use crate::work::{self, SavedWork};
use crate::workbench::{self, Opening};
use crate::workers::Worker;
use crate::{Lab, host, run, screens, ui};

const FIRST_EXAMPLE: &str = "missing-block";

#[derive(Default)]
pub(crate) struct Router {
    tickets: Tickets,
}

pub(crate) fn start(lab: Lab) {
    dom::listen(&window(), "hashchange", move |_| {
        lab.notices.dismiss();
        follow(lab);
    });
    follow(lab);
}

/// The address of saved work, after the `#`.
pub(crate) fn of_saved(key: &str) -> String {
    ["file=", key].concat()
}

/// Goes to an address, keeping any notice on show.
pub(crate) fn go(lab: Lab, fragment: &str) {
    record(fragment, true);
    follow(lab);
}

/// Changes the address of what is already on show.
pub(crate) fn record(fragment: &str, is_new_page: bool) {
    let (Ok(history), address) = (window().history(), ["#", fragment].concat()) else { return };
    let change = match is_new_page {
        true => web_sys::History::push_state_with_url,
        false => web_sys::History::replace_state_with_url,
    };
    _ = change(&history, &JsValue::NULL, "", Some(&address));
}

pub(crate) fn follow(lab: Lab) {
    let hash = window().location().hash().unwrap_or_default();
    let ticket = lab.router.tickets.renew();
    _ = ui::element("examples").hide_popover();
    dom::spawn(async move {
        let fragment = hash.trim_start_matches('#');
        if matches!(fragment, "exercises" | "work") {
            run::stop(lab);
            screens::refresh(lab);
            return show(fragment, fragment);
        }
        let Some(found) = ticket.admit(find(fragment).await) else { return };
        match lab.notices.accept(found) {
            Some(opening) => workbench::open(lab, opening),
            None if fragment.is_empty() => workbench::open(lab, Opening::blank()),
            None => {
                record("", false);
                follow(lab);
            }
        }
    });
}

/// Shows one screen, and marks one of the links in the bar.
pub(crate) fn show(screen: &str, marked: &str) {
    let is_first = !ui::element("loading").hidden();
    for id in ["loading", "bench", "exercises", "work"] {
        ui::show(id, id == screen);
    }
    for link in dom::find_all(&dom::root(), "[data-screen]") {
        let is_here = link.get_attribute("data-screen").as_deref() == Some(marked);
        dom::set(&link, "aria-current", is_here.then_some("page"));
    }
    if !is_first {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        ui::focus(".screen:not([hidden]) h1");
    }
}

async fn find(fragment: &str) -> OrReason<Opening> {
    match fragment.split_once('=') {
        Some(("listing", name)) => fetch("listings/", name).await,
        Some(("example", name)) => fetch("lab/examples/", name).await,
        Some(("file", key)) => saved(key).await,
        _ if fragment.is_empty() => {
            match SavedWork::all().into_iter().find(|(_, work)| work.exercise.is_none()) {
                Some((key, _)) => saved(&key).await,
                None => fetch("lab/examples/", FIRST_EXAMPLE).await,
            }
        }
        _ => linked(Worker::Desk.ask(ask::ReadLink { fragment: fragment.to_owned() }).await?).await,
    }
}

async fn fetch(folder: &str, name: &str) -> OrReason<Opening> {
    let file = [name.trim_end_matches(".cu"), ".cu"].concat();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    let text = match is_plain {
        true => JsFuture::from(host::fetch_text(&[folder, &file].concat())).await.ok(),
        false => None,
    };
    match text.and_then(|text| text.as_string()) {
        Some(code) => Ok(Opening { work: SavedWork::file(&file, code), ..Opening::default() }),
        None => Err(format!("The program `{file}` could not be loaded.")),
    }
}

async fn saved(key: &str) -> OrReason<Opening> {
    let missing = "That file is not in this browser. To show code to someone, use Share a link.";
    let work = SavedWork::load(key).ok_or(missing)?;
    let sheet = match work.exercise.clone() {
        Some(exercise) => Some(Worker::Desk.ask(ask::Open { exercise }).await?.into()),
        None => None,
    };
    Ok(Opening { key: Some(key.to_owned()), work, sheet, ..Opening::default() })
}

/// Code from a link has no key, so that the first edit saves it as a new file.
async fn linked(Shared { exercise, code, form, size, focus }: Shared) -> OrReason<Opening> {
    let sheet = match exercise.clone() {
        Some(exercise) => Some(Worker::Desk.ask(ask::Open { exercise }).await?),
        None => None,
    };
    let (key, work) = match (code, &sheet) {
        (Some(code), _) => {
            (None, SavedWork { exercise, form, ..SavedWork::file("from-a-link.cu", code) })
        }
        (None, Some(sheet)) => {
            let (key, work) = work::answer(sheet);
            (Some(key), work)
        }
        (None, None) => return Err("This link holds no code and no exercise.".to_owned()),
    };
    Ok(Opening { key, work, sheet: sheet.map(Into::into), wish: run::Wish { size, focus } })
}
