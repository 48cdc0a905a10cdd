//! Marks the lit and pinned cells, and finds the wires between a thread and its elements.

use web_sys::{Element, HtmlElement};

use super::target::Target;
use crate::dom;

/// Gives the path of the wires.
pub(super) fn light(picture: &Element, lit: &[Target], pin: Option<Target>) -> String {
    let cells: Vec<_> =
        lit.iter().map(|target| dom::find_all(picture, &target.selector())).collect();
    // Measure before changing anything, so that the browser lays the page out only once.
    scroll_to(&cells);
    let path = wire_path(picture, &cells);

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
    path
}

/// Scrolls each map to its first lit cell if that is out of sight, and leaves the page where it is.
fn scroll_to(cells: &[Vec<HtmlElement>]) {
    let mut seen = Vec::new();
    for cell in cells.iter().flatten() {
        // A map under the mouse is the reader's to scroll.
        let Ok(Some(map)) = cell.closest(".map:is(.crowded, .tiles):not(:hover)") else { continue };
        if seen.contains(&map) {
            continue;
        }
        let (outer, inner) = (map.get_bounding_client_rect(), cell.get_bounding_client_rect());
        let to_middle = |start: f64, length: f64, room: f64| {
            let in_sight = start >= 0.0 && start + length <= room + 1.0;
            if in_sight { 0.0 } else { start + (length - room) / 2.0 }
        };
        let across = to_middle(inner.x() - outer.x(), inner.width(), outer.width());
        let down = to_middle(inner.y() - outer.y(), inner.height(), outer.height());
        map.scroll_by_with_x_and_y(across, down);
        seen.push(map);
    }
}

/// A curve from each lit thread down to each lit element, where the maps are small enough to follow.
fn wire_path(picture: &Element, cells: &[Vec<HtmlElement>]) -> String {
    let Some((first, partners)) = cells.split_first() else { return String::new() };
    if dom::find(picture, ".blocks,.wired").is_none() || dom::find(picture, ".crowded").is_some() {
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
