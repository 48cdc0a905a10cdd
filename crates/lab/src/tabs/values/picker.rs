//! Grids of values in which a click or a key picks a cell.

use leptos::{ev, prelude::*};
use whichthread_figures::{Picture, Pointer, Target, ValueCell, ValueTable, dom};
use whichthread_geometry::inspection::{BufferOutline, Element, ElementSet, GridCell, NumberGrid};

/// A target has the array above this many bits of the index.
const INDEX_BITS: u32 = 40;

pub(super) fn target_of(element: Element) -> u64 {
    u64::from(element.buffer) << INDEX_BITS | element.index as u64
}

pub(super) fn element_at(target: u64) -> Element {
    Element { buffer: (target >> INDEX_BITS) as u32, index: (target % (1 << INDEX_BITS)) as i64 }
}

/// `lit` are the elements to mark as inputs.
pub(super) fn table(
    grid: &NumberGrid,
    array: &BufferOutline,
    lit: &[ElementSet],
    is_indexed: bool,
) -> ValueTable {
    let lit = lit.iter().find(|set| set.buffer == array.id);
    let cell = |GridCell { element, value, writer, is_racing }: &GridCell| {
        let cell = ValueCell::of(target_of(*element), array.name_element(element.index), value)
            .marked(writer.is_some(), "written")
            .marked(*is_racing, "racing")
            .marked(lit.is_some_and(|set| set.contains(element.index)), "read");
        ValueCell {
            note: if is_indexed { format!("[{}]", element.index) } else { String::new() },
            ..cell
        }
    };
    ValueTable {
        label: grid.label.clone(),
        columns: grid.columns,
        cells: grid.cells.iter().map(cell).collect(),
    }
}

#[component]
pub(super) fn Picker(
    /// The target of the selected cell.
    #[prop(into)]
    selected: Signal<Option<u64>>,
    /// Called with a cell's target.
    #[prop(into)]
    on_pick: Callback<u64>,
    children: Children,
) -> impl IntoView {
    let pointer = Pointer::default();
    // The picture has seen the event first, and has moved the pointer.
    let pick = move |event: &ev::Event| {
        if let Some(Target::Element(target)) =
            pointer.at().filter(|_| dom::closest(event, ".cell").is_some())
        {
            pointer.place(pointer.at(), None);
            on_pick.run(target);
        }
    };
    let lit = move || selected.get().map(Target::Element).into_iter().collect::<Vec<_>>();
    view! {
        <div on:click=move |event| pick(&event) on:keydown=move |event| if event.default_prevented() { pick(&event) }>
            <Picture pointer lit>{children()}</Picture>
        </div>
    }
}
