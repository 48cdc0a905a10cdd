//! The choice of an array, and the length of its rows.

use leptos::prelude::*;
use whichthread_geometry::inspection::BufferOutline;

use crate::workbench::{Workbench, use_workbench};

/// The row lengths that the reader has corrected, by the arrays' names so that they outlast a run.
#[derive(Clone, Copy)]
pub(crate) struct RowWidths(RwSignal<Vec<(String, u64)>>);

impl RowWidths {
    pub(crate) fn new(workbench: Workbench) -> Self {
        let widths = RwSignal::new(Vec::new());
        Effect::new(move || {
            workbench.opened.track();
            widths.set(Vec::new());
        });
        Self(widths)
    }

    /// The reader's, while that fits the array, or else the one that the program suggests.
    pub(crate) fn of(self, array: &BufferOutline) -> Option<u64> {
        let widths = self.0.read();
        let typed =
            widths.iter().find(|(name, width)| *name == array.name && *width <= array.elements);
        typed.map(|(_, width)| *width).or(array.row)
    }

    pub(super) fn set(self, array: &BufferOutline, width: Option<u64>) {
        let mut widths = self.0.write();
        widths.retain(|(name, _)| *name != array.name);
        widths.extend(width.map(|width| (array.name.clone(), width)));
    }
}

/// A button for each of the launch's arrays.
#[component]
pub(in crate::tabs) fn ArrayButtons(
    /// The one on show.
    #[prop(into)]
    shown: Signal<Option<u32>>,
    /// Called before the selection changes.
    #[prop(optional, into)]
    on_choose: Option<Callback<u32>>,
) -> impl IntoView {
    let workbench = use_workbench();
    let button = move |array: &BufferOutline| {
        let id = array.id;
        let choose = move |_| {
            on_choose.inspect(|on_choose| on_choose.run(id));
            let mut selection = workbench.selection.write();
            (selection.array, selection.element) = (Some(id), None);
        };
        view! {
            <button type="button" class="array" aria-pressed=move || (shown.get() == Some(id)).to_string() on:click=choose>
                <code>{array.name.clone()}</code>
                <span class:shared=array.is_shared>" " {array.role()}</span>
            </button>
        }
    };
    move || Some(workbench.launch.read().as_ref()?.buffers.iter().map(button).collect_view())
}
