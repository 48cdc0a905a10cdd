//! An array with its values in its cells.

use leptos::prelude::*;
use whichthread_geometry::inspection::Datum;

use super::grid::Face;
use super::layout::{Group, Layout, Map};

/// Cells in rows, under a label.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueTable {
    pub label: String,
    pub columns: u64,
    pub cells: Vec<ValueCell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueCell {
    /// It is this [`Target::Element`](crate::Target::Element) to the `Picture` around it.
    pub target: u64,
    /// What a screen reader says after its text, such as `As[2][6]`. A cell with none is a gap.
    pub name: String,
    pub text: String,
    /// A small second line.
    pub note: String,
    /// Any of `written`, `faint`, `outlined`, `racing`, `unset`, `nan` and `tint-0` to `tint-6`.
    pub class: String,
}

impl ValueCell {
    pub fn of(target: u64, name: String, value: &Datum) -> Self {
        let (class, name) = match value {
            Datum::Unset => ("unset", format!("{name}, unset")),
            _ if value.is_nan() => ("nan", name),
            _ => ("", name),
        };
        Self { target, name, text: value.short(), note: String::new(), class: class.to_owned() }
    }

    /// Adds a class if it applies, and says so to a screen reader.
    pub fn marked(mut self, applies: bool, class: &str) -> Self {
        if applies {
            self.class = format!("{} {class}", self.class);
            self.name = format!("{}, {class}", self.name);
        }
        self
    }

    pub(super) fn into_face(self) -> Face {
        let Self { target, name, text, note, class } = self;
        if name.is_empty() {
            return Face { class, ..Face::default() };
        }
        let class = format!("cell {class}");
        Face { class, label: name, index: Some(target), number: text, note, ..Face::default() }
            .named_as_shown()
    }
}

/// Goes inside a [`Picture`](crate::Picture), which several may share.
#[component]
pub fn ValueGrid(
    /// What to draw.
    #[prop(into)]
    table: Signal<ValueTable>,
) -> impl IntoView {
    let layout = move || {
        let ValueTable { label, columns, cells } = table.get();
        let digits = cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(1);
        Layout {
            class: if cells.len() > super::CROWD { "values crowded" } else { "values" }.to_owned(),
            label: "the values",
            style: format!("--columns:{columns};--digits:{digits}"),
            in_a_line: false,
            groups: vec![Group::of("array", &label, cells.into_iter().map(ValueCell::into_face))],
        }
    };
    view! { <Map layout /> }
}
