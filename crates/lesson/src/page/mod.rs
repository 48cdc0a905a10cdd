//! The page around the figures: mounting them, opening links, printing and the other views.

mod embed;
mod fit;
mod links;
mod mounting;
mod notice;
mod place;
mod projector;

use std::time::Duration;

use leptos::{ev, prelude::*};
use web_sys::Element;
use whichthread_figures::dom;

use crate::link::Query;
use links::Links;
use projector::{Projector, SlideBar};

/// The id that a lesson's prose gives each figure, and its component.
pub(crate) type Figures = &'static [(&'static str, fn() -> AnyView)];

/// Mounts the figures into the prose, and shows what the address asks for.
#[component]
pub(crate) fn Page(
    /// The lesson's figures.
    figures: Figures,
) -> impl IntoView {
    let search = location().search().unwrap_or_default();
    let anchor = dom::find(&dom::root(), ":target").map(Element::from);
    let is_at_anchor = anchor.as_ref().is_some_and(is_on_screen);
    let projector = Projector::new();
    let mounted = figures.iter().filter_map(|&(id, draw)| mounting::mount(id, draw, projector));
    let links = Links::new(mounted.collect(), projector);
    let linked = links.open(Query(&search));

    let show = move || match (Query(&search).get("view"), linked) {
        (Some("embed"), Some(figure)) => embed::show(&figure),
        (Some("projector"), figure) => projector.enter(anchor.or(figure).as_ref()),
        _ => {
            dom::set(&dom::root(), "data-view", Some("lesson"));
            // The figures above may not have taken exactly the room that was kept for them.
            anchor.filter(|_| is_at_anchor).inspect(|anchor| anchor.scroll_into_view());
            place::mark();
        }
    };
    // The figures have their full heights once their effects have run.
    set_timeout(show, Duration::ZERO);

    links.listen();
    window_event_listener(ev::scroll, |_| place::mark());
    window_event_listener(ev::click, |event| {
        if let Some(button) = dom::closest(&event, "[data-print-only]") {
            print_only(&button.get_attribute("data-print-only").unwrap_or_default());
        }
    });
    window_event_listener(ev::afterprint, |_| dom::set(&dom::root(), "data-print", None));
    view! { <SlideBar projector /> }
}

/// Prints one part of the page. `print.css` knows the parts.
pub(crate) fn print_only(part: &str) {
    dom::set(&dom::root(), "data-print", Some(part));
    _ = window().print();
}

fn is_on_screen(element: &Element) -> bool {
    let screen = f64::from(dom::root().client_height());
    (-1.0..screen).contains(&element.get_bounding_client_rect().top())
}
