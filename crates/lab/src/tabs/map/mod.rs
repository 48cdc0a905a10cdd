//! The Map tab: which thread touches which element of one array, under one launch.

mod large;
mod legend;
mod small;
mod story;

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_figures::{Pointer, Target};
use whichthread_geometry::inspection::{BufferMap, BufferOutline};
use whichthread_protocol::{Pick, Selection, ask};

use self::large::LargeMap;
use self::legend::Legend;
use self::small::SmallMap;
use self::story::{Inputs, Stories};
use super::controls::{ArrayButtons, PlaceFields, RowWidths};
use crate::parts::Paragraph;
use crate::workbench::{Tab, Workbench, use_workbench};

/// The map on show, with its array.
#[derive(PartialEq)]
struct ArrayMap {
    array: BufferOutline,
    /// Whose copy it is, if the array is shared.
    block: u64,
    map: BufferMap,
}

/// What the parts of the tab share.
#[derive(Clone, Copy)]
struct MapState {
    shown: Memo<Option<Arc<ArrayMap>>>,
    /// The length of a row, where the array is drawn in rows.
    width: Memo<Option<u64>>,
    /// An element's index is signed, and wraps round in a [`Target`]. The pin is the selection.
    pointer: Pointer,
}

#[component]
pub(crate) fn MapTab() -> impl IntoView {
    let (workbench, widths) = (use_workbench(), expect_context::<RowWidths>());
    let launch = move || {
        Some(workbench.launch.read().as_ref()?.number).filter(|_| workbench.tab.get() == Tab::Map)
    };
    let asked = workbench.ask(move || {
        let array = workbench.array.get()?;
        let block = if array.is_shared { workbench.selection.read().block } else { 0 };
        Some(ask::Map { launch: launch()?, buffer: array.id, block })
    });
    let shown = Memo::new(move |_| {
        let asked = asked.get().filter(|asked| Some(asked.question.launch) == launch())?;
        let array = workbench.launch.read().as_ref()?.buffer(asked.question.buffer)?.clone();
        Some(Arc::new(ArrayMap {
            array,
            block: asked.question.block,
            map: asked.reply.clone().ok()?,
        }))
    });
    let width = Memo::new(move |_| widths.of(&shown.get()?.array));
    let state = MapState { shown, width, pointer: Pointer::default() };
    state.follow_the_selection(workbench);

    let asked = workbench
        .ask(move || Some(ask::Follow { launch: launch()?, pick: state.pick(workbench)? }));
    let mishap = move || workbench.launch.read().as_ref()?.mishap.clone();
    let thread = move || workbench.selection.read().thread;
    view! {
        <div id="map" hidden=move || workbench.launch.read().is_none()>
            <div class="strip"><ArrayButtons shown=move || Some(workbench.array.read().as_ref()?.id) /></div>
            <div class="strip place"><PlaceFields thread array=workbench.array /></div>
            {move || mishap().map(|text| view! { <Paragraph class="faulty headline" text /> })}
            <SmallMap state />
            <LargeMap state asked />
            <Legend state />
            <Inputs asked />
            <Stories state asked />
        </div>
    }
}

impl MapState {
    /// Keeps the pin and the selection the same, whichever of them moves.
    fn follow_the_selection(self, workbench: Workbench) {
        let (pointer, selection) = (self.pointer, workbench.selection);
        let wanted = Memo::new(move |_| selected(&selection.read()));
        Effect::new(move || {
            let opening = match self.shown.get() {
                Some(shown) => first_to_see(&shown.map),
                None => Some(Target::Thread(0)).filter(|_| workbench.array.read().is_none()),
            };
            pointer.place(wanted.get().or(opening), wanted.get());
        });
        let pinned = Memo::new(move |_| pointer.pinned());
        Effect::watch(
            move || pinned.get(),
            move |&pin, _, _| {
                if pin != wanted.get_untracked() {
                    select(workbench, self.shown.get_untracked().map(|it| it.array.id), pin);
                }
            },
            false,
        );
    }

    /// Where following a thread is slow, only a pinned cell is followed.
    fn pick(self, workbench: Workbench) -> Option<Pick> {
        let is_quick = workbench.launch.read().as_ref()?.is_quick;
        Some(match if is_quick { self.pointer.at() } else { self.pointer.pinned() }? {
            Target::Thread(thread) => Pick::Thread(thread),
            Target::Element(index) => {
                let shown = self.shown.get()?;
                Pick::Element { buffer: shown.array.id, index: index as i64, block: shown.block }
            }
        })
    }
}

fn selected(selection: &Selection) -> Option<Target> {
    selection
        .element
        .map(|index| Target::Element(index as u64))
        .or(selection.thread.map(Target::Thread))
}

/// Selects a thread, an element of this array, or nothing.
fn select(workbench: Workbench, array: Option<u32>, target: Option<Target>) {
    let threads =
        workbench.launch.read_untracked().as_ref().map_or(1, |it| it.launch.block.volume() as u64);
    let mut selection = workbench.selection.write();
    (selection.array, selection.thread, selection.element) =
        (array.or(selection.array), None, None);
    match target {
        Some(Target::Thread(thread)) => {
            (selection.block, selection.thread) = (thread / threads, Some(thread))
        }
        Some(Target::Element(index)) => selection.element = Some(index as i64),
        None => {}
    }
}

/// An element a little way in, whose arithmetic is not all zeros.
fn first_to_see(map: &BufferMap) -> Option<Target> {
    let stretch = map.stretches.get(map.stretches.len() / 2)?;
    Some(Target::Element(stretch.indices.start.midpoint(stretch.indices.end)))
}
