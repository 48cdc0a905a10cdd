//! The page around the figures: mounting them, opening links, printing and the other views.

mod notice;
mod place;
mod projector;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, Event, IntersectionObserver, IntersectionObserverEntry, MouseEvent};
use whichthread_figures::dom;

use crate::{figure::Figure, figures::FIGURES, link::Query};

pub(crate) fn start() {
    let search = window().location().search().unwrap_or_default();
    let query = Query(&search);
    let anchor = dom::find(&dom::root(), ":target").filter(|anchor| is_on_screen(anchor));
    let figures: Vec<Figure> = FIGURES.iter().filter_map(|&(id, draw)| mount(id, draw)).collect();

    let linked = open(&figures, query).inspect_err(|reason| notice::show(reason));
    let linked = linked.ok().flatten().and_then(|figure| element_of(figure.id));
    projector::listen();
    match (query.get("view"), linked) {
        (Some("embed"), Some(figure)) => projector::embed(&figure),
        (Some("projector"), figure) => projector::enter(figure.or(anchor).as_deref()),
        _ => {
            dom::set(&dom::root(), "data-view", Some("lesson"));
            // The figures above may not have taken exactly the room that was kept for them.
            anchor.inspect(|anchor| anchor.scroll_into_view());
        }
    }

    place::follow();
    dom::listen(&document(), "click", move |event| {
        try_link(&figures, &event);
        if let Some(button) = dom::closest(&event, "[data-print-only]") {
            print_only(&button.get_attribute("data-print-only").unwrap_or_default());
        }
    });
    dom::listen(&window(), "afterprint", |_| dom::set(&dom::root(), "data-print", None));
}

/// Prints one part of the page. `print.css` knows the parts.
pub(crate) fn print_only(part: &str) {
    dom::set(&dom::root(), "data-print", Some(part));
    _ = window().print();
}

fn element_of(id: &str) -> Option<web_sys::HtmlElement> {
    dom::find(&dom::root(), &format!("#{id}"))
}

fn mount(id: &'static str, draw: fn(Figure) -> AnyView) -> Option<Figure> {
    let stage = dom::find(&*element_of(id)?, ".stage")?;
    let figure = Figure::new(id);
    watch(&stage, figure);
    leptos::mount::mount_to(stage, move || draw(figure)).forget();
    Some(figure)
}

/// Keeps `figure.visible` true to the screen.
fn watch(stage: &Element, figure: Figure) {
    let changed = Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
        let latest: IntersectionObserverEntry = entries.pop().unchecked_into();
        figure.visible.set(latest.is_intersecting());
    });
    if let Ok(observer) = IntersectionObserver::new(changed.into_js_value().unchecked_ref()) {
        observer.observe(stage);
    }
}

/// Sets up the figure that a link names, if it names one.
fn open(figures: &[Figure], query: Query) -> Result<Option<Figure>, String> {
    let Some(id) = query.figure()? else { return Ok(None) };
    let figure = figures.iter().find(|figure| figure.id == id);
    let figure = figure.ok_or("it names a figure that the lesson does not have")?;
    figure.apply(query)?;
    Ok(Some(*figure))
}

/// A link in the prose sets its figure up in place, without loading the page again.
fn try_link(figures: &[Figure], event: &Event) -> Option<()> {
    let href = dom::closest(event, "a.try")?.get_attribute("href")?;
    let click: &MouseEvent = event.unchecked_ref();
    if click.ctrl_key() || click.meta_key() || click.shift_key() {
        return None;
    }
    event.prevent_default();
    let opened = open(figures, Query(href.split('#').next()?));
    let figure = element_of(opened.inspect_err(|reason| notice::show(reason)).ok()??.id)?;
    let rect = figure.get_bounding_client_rect();
    if rect.top() < 0.0 || rect.bottom() > screen_height() {
        figure.scroll_into_view();
    }
    Some(())
}

fn screen_height() -> f64 {
    dom::root().client_height().into()
}

fn is_on_screen(element: &Element) -> bool {
    (-1.0..screen_height()).contains(&element.get_bounding_client_rect().top())
}
