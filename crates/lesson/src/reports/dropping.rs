//! The box that takes a report, by drop or by the file picker.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File, HtmlInputElement};
use whichthread_figures::{dom, live, tag};

use super::{Report, Speeds, digests, reading};
use crate::parts::{announced, text};

const INVITATION: &str = "Have an NVIDIA card? Drop a report from <code>whichthread check --json</code> \
    or <code>bench --json</code> here, to compare it. \
    <input type='file' accept='.json,application/json'>";
/// A real report is a few kilobytes.
const LARGEST_FILE: f64 = 200_000.0;

/// A `check` report is compared below the box. A `bench` report goes to `take_speeds`, which says
/// what became of it.
pub(crate) fn drop_zone(
    take_speeds: impl Fn(Report<Speeds>) -> &'static str + Copy + 'static,
) -> AnyView {
    let (message, checks) = (RwSignal::new(String::new()), RwSignal::new(None));
    let take = move |file: Option<File>| {
        let Some(file) = file else { return };
        dom::spawn(async move {
            let outcome = read(&file).await.map(|json| match json.speeds() {
                Some(speeds) => take_speeds(speeds),
                None => {
                    checks.set(json.digests());
                    "Its checks are compared below."
                }
            });
            message.set(format!(
                "{}: {}",
                file.name(),
                outcome.as_deref().unwrap_or_else(|problem| problem)
            ));
        });
    };
    let zone = tag("label", "drop-zone").on_load(move |zone| {
        dom::listen(&zone, "dragover", |event| event.prevent_default());
        dom::listen(&zone, "drop", move |event| {
            event.prevent_default();
            take(
                event
                    .unchecked_ref::<DragEvent>()
                    .data_transfer()
                    .and_then(|dropped| dropped.files()?.get(0)),
            );
        });
        dom::listen(&zone, "change", move |event| {
            let input: HtmlInputElement = event_target(&event);
            take(input.files().and_then(|files| files.get(0)));
            // Or choosing the same file again would raise no event.
            input.set_value("");
        });
    });
    vec![
        zone.markup(INVITATION),
        announced("dropped", live(move || text("remark", message.get()))),
        live(move || checks.get().map_or_else(|| ().into_any(), digests::compare)),
    ]
    .into_any()
}

async fn read(file: &File) -> Result<reading::Json, String> {
    if file.size() > LARGEST_FILE {
        return Err("That file is too large to be a report (over 200 kB).".to_owned());
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    reading::read(&text.ok_or("That file could not be read.")?)
}
