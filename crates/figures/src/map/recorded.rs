//! The elements of an array in a recorded launch.

use leptos::prelude::*;
use whichthread_geometry::inspection::BufferOutline;
use whichthread_geometry::{Cell, MapView, Mark};

use super::faces::{self, Look};
use super::grid::Face;
use super::lay_out;
use super::layout::{Group, Map};

/// The array, between whatever was touched before its start and past its end.
#[component]
pub fn RecordedArray(
    /// The elements to draw.
    #[prop(into)]
    view: Signal<MapView>,
    /// Whose they are.
    array: BufferOutline,
    /// The elements in a row, if it is drawn in rows.
    #[prop(into)]
    width: Signal<Option<u64>>,
) -> impl IntoView {
    let layout = move || {
        let view = view.read();
        let face = |cell: &Cell| {
            let face = faces::element(&view, cell, Look::default());
            if array.subscripts.len() < 2 || cell.has(Mark::Underrun) {
                return face;
            }
            let name = array.name_element(cell.index as i64);
            let number = name[array.name.len()..].to_owned();
            Face { label: format!("{name}{}, {}", face.note, face.label), number, ..face }
        };
        let (before, rest) =
            view.cells.split_at(view.cells.partition_point(|it| it.has(Mark::Underrun)));
        let (inside, past) = rest.split_at(rest.len().min(array.elements as usize));
        let runs = [
            ("run", "before the start", before),
            ("run", &array.name, inside),
            ("run beyond", "past the end", past),
        ];
        let runs = runs.into_iter().filter(|(.., cells)| !cells.is_empty());
        let groups =
            runs.map(|(class, label, cells)| Group::of(class, label, cells.iter().map(face)));
        let mut layout = lay_out(&view, "strip", "the elements", groups.collect());
        if let Some(last) = inside.last().filter(|_| array.subscripts.len() > 1) {
            layout.style += &format!(";--digits:{}", face(last).number.len());
        }
        layout
    };
    view! {
        <div class:image=move || width.get().is_some() style=move || width.get().map(|it| format!("--width:{it}"))>
            <Map layout />
        </div>
    }
}
