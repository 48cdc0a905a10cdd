//! Maps of elements.

use std::ops::Range;

use leptos::prelude::*;
use whichthread_geometry::MapView;

use super::faces::{self, Look};
use super::lay_out;
use super::layout::{Group, Map};

/// Neighbouring elements under one label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub label: String,
    /// Positions in [`MapView::cells`].
    pub cells: Range<usize>,
}

/// The array, and beside it whatever the view holds from past its end.
#[component]
pub fn ArrayStrip(
    /// The elements to draw.
    #[prop(into)]
    view: Signal<MapView>,
) -> impl IntoView {
    let stretches = move || {
        let view = view.read();
        let end = view.cells.partition_point(|cell| cell.index < view.size.elements());
        [("the array", 0..end), ("the next buffer", end..view.cells.len())]
            .map(|(label, cells)| Stretch { label: label.to_owned(), cells })
            .to_vec()
    };
    view! { <GroupedStrip view stretches /> }
}

/// Stretches of elements, each under its own label.
#[component]
pub fn GroupedStrip(
    /// The elements to draw.
    #[prop(into)]
    view: Signal<MapView>,
    /// How to group them. An empty stretch is left out.
    #[prop(into)]
    stretches: Signal<Vec<Stretch>>,
) -> impl IntoView {
    let layout = move || {
        let view = view.read();
        let groups = stretches.get().into_iter().filter_map(|Stretch { label, cells }| {
            let cells = view.cells.get(cells)?;
            let beyond = cells.first()?.index >= view.size.elements();
            let faces = cells.iter().map(|cell| faces::element(&view, cell, Look::default()));
            Some(Group::of(if beyond { "run beyond" } else { "run" }, &label, faces))
        });
        lay_out(&view, "strip", "the elements", groups.collect())
    };
    view! { <Map layout /> }
}

/// The pixels of a [`TileMap`](super::TileMap) once more, in the order that memory holds them.
#[component]
pub fn MemoryStrip(
    /// The pixels to draw.
    #[prop(into)]
    view: Signal<MapView>,
    /// Their colours.
    #[prop(into)]
    look: Signal<Look>,
) -> impl IntoView {
    let layout = move || {
        let (view, look) = (view.read(), look.get());
        let pixels = view.cells.iter().map(|cell| faces::echo(&view, cell, look));
        let run = Group::of("run", "the same pixels in memory", pixels);
        lay_out(&view, "strip memory", "memory", vec![run])
    };
    view! { <Map layout /> }
}
