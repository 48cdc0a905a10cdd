//! A map small enough to draw every thread and every element.

use leptos::prelude::*;
use whichthread_figures::{LaunchMap, Picture, RecordedArray, Target};
use whichthread_geometry::inspection::{BufferMap, LaunchOutline};
use whichthread_geometry::{MapView, Size, ThreadCell, WARP_SIZE};

use super::MapState;
use crate::parts::Paragraph;
use crate::workbench::use_workbench;

#[component]
pub(super) fn SmallMap(state: MapState) -> impl IntoView {
    let (workbench, MapState { shown, width, pointer }) = (use_workbench(), state);
    let view = Memo::new(move |_| match shown.get() {
        Some(shown) => shown.map.whole.clone(),
        None => threads_alone(workbench.launch.read().as_ref()?),
    });
    let lit = move || {
        pointer
            .at()
            .zip(view.read().as_ref())
            .map(|(at, view)| with_partners(at, view))
            .unwrap_or_default()
    };
    let maps = move || {
        let view = view.get()?;
        let threads = (!view.threads.is_empty()).then(|| view! { <LaunchMap view=view.clone() /> });
        let elements = match shown.get() {
            Some(shown) => {
                view! { <RecordedArray view array=shown.array.clone() width /> }.into_any()
            }
            None => {
                let text =
                    "There is no array, so each thread is shown with its number in the launch.";
                view! { <Paragraph class="soft" text /> }.into_any()
            }
        };
        Some((threads, elements))
    };
    let has_warps =
        move || view.read().as_ref().is_some_and(|view| view.launch.block.x >= WARP_SIZE);
    view! {
        <div id="cells" class:warps=has_warps hidden=move || view.read().is_none()>
            <Picture pointer lit>{maps}</Picture>
        </div>
    }
}

/// For a launch that is given no array, such as one that only prints.
fn threads_alone(LaunchOutline { launch, mishap, buffers, .. }: &LaunchOutline) -> Option<MapView> {
    if !buffers.is_empty()
        || mishap.is_some()
        || launch.thread_count() > BufferMap::MOST_THREADS.into()
    {
        return None;
    }
    let cell =
        |(id, thread)| ThreadCell { thread, aim: launch.position(thread), elements: vec![id] };
    let threads: Vec<_> = (0..).zip(launch.threads()).map(cell).collect();
    let size = Size::line(threads.len() as u64);
    Some(MapView { launch: *launch, size, cells: Vec::new(), threads, worked: None })
}

/// Found from the threads, since a cell before the start has the index of one after it.
fn with_partners(target: Target, view: &MapView) -> Vec<Target> {
    let mut lit = vec![target];
    for cell in &view.threads {
        let thread = Target::thread(view.launch, cell.thread);
        for element in cell.elements.iter().copied().map(Target::Element) {
            if target == thread || target == element {
                lit.push(if target == thread { element } else { thread });
            }
        }
    }
    lit
}
