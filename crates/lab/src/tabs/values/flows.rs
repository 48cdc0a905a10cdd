//! Arrows over the shared arrays, from what was read to what was written.

use std::fmt::Write;

use leptos::{prelude::*, svg};
use web_sys::Element;
use whichthread_figures::dom;
use whichthread_geometry::inspection::{self, Flow};

use super::Debugger;
use super::picker::target_of;

/// An arrowhead's length and half its width, in pixels.
const HEAD: [f64; 2] = [7.0, 3.0];

/// Lies over the grids that are beside it in its parent.
#[component]
pub(super) fn Flows(debugger: Debugger) -> impl IntoView {
    let (sheet, moved) = (NodeRef::<svg::Svg>::new(), Trigger::new());
    let paths = RwSignal::new([String::new(), String::new()]);
    Effect::new(move |_: Option<_>| {
        moved.track();
        let (frame, paused) = (sheet.get()?.parent_element()?, debugger.paused.get()?);
        // The cells are measured once the grids have been drawn.
        request_animation_frame(move || {
            let path = |races| {
                paused
                    .flows
                    .iter()
                    .filter(|it| it.races == races)
                    .filter_map(|it| arrow(&frame, it))
                    .collect()
            };
            paths.try_set([false, true].map(path));
        });
        Some(())
    });
    sheet.on_load(move |sheet| {
        sheet.parent_element().into_iter().for_each(|frame| {
            dom::on_resize(&frame, move || moved.notify());
            for grid in dom::find_all(&frame, ".map") {
                dom::listen(&grid, "scroll", move |_| moved.notify());
            }
        })
    });
    view! {
        <svg class="flows" aria-hidden="true" node_ref=sheet>
            <path d=move || paths.read()[0].clone() />
            <path class="racing" d=move || paths.read()[1].clone() />
        </svg>
    }
}

/// From edge to edge, bowed a little so that arrows along one row can be told apart.
fn arrow(frame: &Element, flow: &Flow) -> Option<String> {
    let origin = frame.get_bounding_client_rect();
    let centre = |element: inspection::Element| {
        let cell = dom::find(frame, &format!("[data-index='{}']", target_of(element)))?;
        let (cell, grid) = (
            cell.get_bounding_client_rect(),
            cell.closest(".map").ok()??.get_bounding_client_rect(),
        );
        let (x, y) = (cell.x() + cell.width() / 2.0, cell.y() + cell.height() / 2.0);
        let is_in_sight =
            (grid.left()..grid.right()).contains(&x) && (grid.top()..grid.bottom()).contains(&y);
        is_in_sight.then(|| ([x - origin.x(), y - origin.y()], cell.height() * 0.42))
    };
    let (([x0, y0], _), ([x1, y1], reach)) =
        (centre(flow.from)?, centre(flow.to).filter(|_| flow.from != flow.to)?);
    let [xm, ym] = [(x0 + x1) / 2.0 + (y1 - y0) * 0.15, (y0 + y1) / 2.0 - (x1 - x0).abs() * 0.15];
    let towards = |x: f64, y: f64| {
        [xm - x, ym - y].map(|part| part / ((xm - x).powi(2) + (ym - y).powi(2)).sqrt())
    };
    let ([dx0, dy0], [dx, dy], [length, side]) = (towards(x0, y0), towards(x1, y1), HEAD);
    let [x1, y1] = [x1 + dx * reach, y1 + dy * reach];
    let points = [
        ('M', x0 + dx0 * reach, y0 + dy0 * reach),
        ('Q', xm, ym),
        (' ', x1, y1),
        ('M', x1 + dx * length - dy * side, y1 + dy * length + dx * side),
        ('L', x1, y1),
        ('L', x1 + dx * length + dy * side, y1 + dy * length - dx * side),
    ];
    Some(points.into_iter().fold(String::new(), |mut path, (command, x, y)| {
        _ = write!(path, "{command}{} {}", x as i32, y as i32);
        path
    }))
}
