//! The few things that are done to the page directly, and not through a view.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, EventTarget, HtmlElement, ResizeObserver};

/// The `<html>` element.
pub fn root() -> Element {
    document().document_element().expect("a page has a root")
}

pub fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn find_all(within: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(list) = within.query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|n| list.get(n)).map(JsCast::unchecked_into).collect()
}

/// The event's target, or its nearest ancestor, that matches `selector`.
pub fn closest(event: &Event, selector: &str) -> Option<HtmlElement> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(selector).ok().flatten().map(JsCast::unchecked_into)
}

/// Sets an attribute, or removes it for `None`.
pub fn set(element: &Element, name: &str, value: Option<&str>) {
    // These fail only for a malformed name, and every name is a literal.
    _ = match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    };
}

/// Listens to the page's static HTML, for as long as the page lives.
pub fn listen(target: &EventTarget, name: &str, handler: impl Fn(Event) + 'static) {
    let handler: Closure<dyn Fn(Event)> = Closure::wrap(Box::new(handler));
    _ = target.add_event_listener_with_callback(name, handler.into_js_value().unchecked_ref());
}

/// Calls `handler` now, and whenever the element changes size.
pub fn on_resize(element: &Element, handler: impl Fn() + 'static) {
    let handler: Closure<dyn Fn()> = Closure::wrap(Box::new(handler));
    if let Ok(observer) = ResizeObserver::new(handler.into_js_value().unchecked_ref()) {
        observer.observe(element);
    }
}

pub use leptos::task::spawn_local as spawn;

/// Waits, which lets the browser paint and handle input. Dropping it clears its timer.
pub fn pause(milliseconds: u32) -> TimeoutFuture {
    TimeoutFuture::new(milliseconds)
}

/// Puts `text` on the clipboard, and says in `notice` for a moment whether that worked.
pub(crate) fn copy(text: &str, notice: HtmlElement) {
    // A page on plain HTTP, as on a classroom's network, has no clipboard at all.
    let clipboard = window().is_secure_context().then(|| window().navigator().clipboard());
    let written = clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(text)));
    spawn(async move {
        let copied = match written {
            Some(written) => written.await.is_ok(),
            None => false,
        };
        let message =
            if copied { "Copied" } else { "The browser refused: select the text instead" };
        notice.set_text_content(Some(message));
        pause(if copied { 2000 } else { 8000 }).await;
        notice.set_text_content(None);
    });
}

/// Offers `text` as a file to save.
pub fn download(name: &str, media_type: &str, text: &str) {
    let Ok(link) = document().create_element("a") else { return };
    let encoded = String::from(js_sys::encode_uri_component(text));
    set(&link, "href", Some(&format!("data:{media_type};charset=utf-8,{encoded}")));
    set(&link, "download", Some(name));
    link.unchecked_into::<HtmlElement>().click();
}
