//! The views that show one thing at a time: an embedded figure, and slides for lecturing.
//!
//! Both mark what to show with `data-shown`, and the styles hide the rest.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};
use whichthread_figures::dom;

const SLIDES: &str = "section > :is(.figure, .predict, .listing)";

pub(super) fn embed(figure: &Element) {
    dom::set(&dom::root(), "data-view", Some("embed"));
    dom::set(figure, "data-shown", Some(""));
}

/// Starts at `from`, or else at the first slide that the reader has not scrolled past.
pub(super) fn enter(from: Option<&Element>) {
    let top = from.map_or(0.0, |from| from.get_bounding_client_rect().top());
    let slides = slides();
    let next = slides.iter().position(|slide| slide.get_bounding_client_rect().bottom() > top);
    dom::set(&dom::root(), "data-view", Some("projector"));
    show(&slides, next.unwrap_or(0));
}

pub(super) fn listen() {
    dom::listen(&document(), "click", |event| {
        let button = dom::closest(&event, "[data-projector]");
        match button.and_then(|button| button.get_attribute("data-projector")).as_deref() {
            Some("enter") => enter(None),
            Some("previous") => turn(-1),
            Some("next") => turn(1),
            Some("reveal") => reveal(!dom::root().has_attribute("data-revealed")),
            Some("leave") => leave(),
            _ => {}
        }
    });
    dom::listen(&document(), "keydown", |event| _ = press(&event));
}

/// Clicks the button, on the slide or in the bar, whose `data-key` lists the key pressed.
fn press(event: &Event) -> Option<()> {
    dom::root().get_attribute("data-view").filter(|view| view == "projector")?;
    let event: &KeyboardEvent = event.dyn_ref()?;
    let key = event.key().to_ascii_lowercase();
    let typing = dom::closest(event, "input").is_some() && key.starts_with("arrow");
    if typing
        || event.default_prevented()
        || event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
    {
        return None;
    }
    let has_key = |button: &HtmlElement| {
        button.get_attribute("data-key").is_some_and(|keys| keys.split(' ').any(|one| one == key))
    };
    let buttons = dom::find_all(&dom::root(), ":is([data-shown], #projector) [data-key]");
    buttons.into_iter().find(has_key)?.click();
    event.prevent_default();
    Some(())
}

fn slides() -> Vec<HtmlElement> {
    dom::find_all(&dom::root(), SLIDES)
}

fn turn(by: isize) {
    let slides = slides();
    let now = slides.iter().position(|slide| slide.has_attribute("data-shown")).unwrap_or(0);
    show(&slides, now.saturating_add_signed(by).min(slides.len() - 1));
}

fn show(slides: &[HtmlElement], chosen: usize) {
    for (place, slide) in slides.iter().enumerate() {
        dom::set(slide, "data-shown", (place == chosen).then_some(""));
    }
    let count = format!("{} / {}", chosen + 1, slides.len());
    dom::find(&dom::root(), "#projector .count")
        .inspect(|label| label.set_text_content(Some(&count)));
    reveal(false);
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

fn reveal(revealed: bool) {
    dom::set(&dom::root(), "data-revealed", revealed.then_some(""));
    for button in dom::find_all(&dom::root(), "[data-projector=reveal]") {
        dom::set(&button, "aria-pressed", Some(if revealed { "true" } else { "false" }));
    }
    for working in dom::find_all(&dom::root(), "[data-shown] details") {
        dom::set(&working, "open", revealed.then_some(""));
    }
}

fn leave() {
    reveal(false);
    dom::set(&dom::root(), "data-view", Some("lesson"));
    if let Some(slide) = dom::find(&dom::root(), "[data-shown]") {
        dom::set(&slide, "data-shown", None);
        slide.scroll_into_view();
    }
}
