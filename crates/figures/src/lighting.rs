//! Marks the lit and pinned cells, and draws the wires between a thread and its elements.

use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, HtmlElement, ResizeObserver};

use crate::{Target, dom, keys};

pub(crate) fn light(picture: &Element, lit: &[Target], pin: Option<Target>) {
    let cells: Vec<_> =
        lit.iter().map(|target| dom::find_all(picture, &target.selector())).collect();
    // Measure before changing anything, so that the browser lays the page out only once.
    let path = wires(picture, &cells);
    if let Some(wires) = dom::find(picture, ".wires path") {
        dom::set(&wires, "d", Some(&path));
    }

    for cell in dom::find_all(picture, "[data-lit],[aria-selected]") {
        dom::set(&cell, "data-lit", None);
        dom::set(&cell, "aria-selected", None);
    }
    // Backwards, since a pixel is its own partner.
    for (place, cells) in cells.iter().enumerate().rev() {
        let role = if place == 0 { "target" } else { "partner" };
        cells.iter().for_each(|cell| dom::set(cell, "data-lit", Some(role)));
    }
    if let Some(cell) = pin.and_then(|pin| dom::find(picture, &pin.selector())) {
        dom::set(&cell, "aria-selected", Some("true"));
    }
    keys::ensure_tab_stops(picture);
}

/// A curve from each lit thread down to each lit element, where the maps are small enough to follow.
fn wires(picture: &Element, cells: &[Vec<HtmlElement>]) -> String {
    let Some((first, partners)) = cells.split_first() else { return String::new() };
    if dom::find(picture, ".blocks").is_none() || dom::find(picture, ".crowded").is_some() {
        return String::new();
    }
    let origin = picture.get_bounding_client_rect();
    let edges = |cell: &HtmlElement| {
        let rect = cell.get_bounding_client_rect();
        let x = rect.left() + rect.width() / 2.0 - origin.left();
        [x, rect.top() - origin.top(), rect.bottom() - origin.top()].map(|length| length as i32)
    };
    let Some(one) = first.first().map(edges) else { return String::new() };
    let curves = partners.iter().filter_map(|cells| cells.first()).map(edges).map(|other| {
        let ([x0, _, y0], [x1, y1, _]) =
            if one[1] < other[1] { (one, other) } else { (other, one) };
        let middle = (y0 + y1) / 2;
        format!("M{x0} {y0}C{x0} {middle} {x1} {middle} {x1} {y1}")
    });
    curves.collect()
}

/// Calls `handler` whenever the picture changes size, since wires are drawn in pixels.
pub(crate) fn on_resize(picture: &Element, handler: impl Fn() + 'static) {
    let handler: Closure<dyn Fn()> = Closure::wrap(Box::new(handler));
    if let Ok(observer) = ResizeObserver::new(handler.into_js_value().unchecked_ref()) {
        observer.observe(picture);
    }
}
