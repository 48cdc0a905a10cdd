//! A map of any size, in the lesson's explorer.

use leptos::prelude::*;
use whichthread_figures::{Explorer, ExplorerMap, Pointer, Sheet, Target};
use whichthread_geometry::inspection::BufferMap;
use whichthread_geometry::{MapView, Mark, Size, WARP_SIZE, count};

use super::MapState;
use super::story::Following;

/// Of each mark, this many runs are drawn even where they fall between the samples.
const MOST_RUNS: usize = 500;

#[component]
pub(super) fn LargeMap(state: MapState, asked: Following) -> impl IntoView {
    let shown = move || state.shown.get().filter(|shown| shown.map.whole.is_none());
    let explorer = linked_explorer(state, asked);
    Effect::new(move |_: Option<_>| {
        shown().map(|shown| explorer.show(sheet(&shown.map, state.width.get())))
    });
    let size = move |sheet: Sheet| match state.width.get() {
        Some(_) => Size::plane(sheet.columns, sheet.rows()),
        None => Size::line(sheet.elements),
    };
    let view = Signal::derive(move || {
        let (map, window) = (&shown()?.map, explorer.window());
        let mut cells: Vec<_> = window.samples().map(|index| map.cell(index)).collect();
        if window.step > 1 {
            let on_sheet = marked_ends(map).filter(|&index| index < window.sheet.elements);
            cells.extend(on_sheet.map(|index| map.cell(index)));
        }
        Some(MapView {
            launch: map.launch,
            size: size(window.sheet),
            cells,
            threads: Vec::new(),
            worked: None,
        })
    });
    // From far away, neighbouring blocks share a colour.
    let scale = move || {
        let (launch, window) = (shown()?.map.launch, explorer.window());
        let patch = match window.patch(size(window.sheet), launch.block) {
            [1, 1] => "one block".to_owned(),
            [blocks, _] if launch.grid.rank() == 1 => count(blocks, "block"),
            [across, down] => format!("{across} × {down} blocks"),
        };
        Some(format!("In rows of {}. Each patch of colour is {patch}.", window.sheet.columns))
    };
    view! {
        <div id="explorer" hidden=move || shown().is_none()>
            <ExplorerMap explorer view />
            <p class="soft">{scale}</p>
        </div>
    }
}

/// The canvas has only elements, so it has a pointer of its own, which for a thread is at that
/// thread's first element.
fn linked_explorer(state: MapState, asked: Following) -> Explorer {
    let (canvas, pointer) = (Pointer::default(), state.pointer);
    let explorer = Explorer::new(Sheet { columns: 1, elements: 0 }, canvas);
    let element = move |target: Option<Target>| match target? {
        Target::Thread(thread) => {
            let (asked, buffer) = (asked.get()?, state.shown.get()?.array.id);
            let mut accesses = asked.reply.as_ref().ok()?.stories.first()?.accesses();
            let first = accesses.find(|it| (it.element.buffer, it.thread) == (buffer, thread))?;
            Some(Target::Element(first.element.index as u64))
        }
        element => Some(element),
    };
    let wanted = Memo::new(move |_| (element(pointer.at()), element(pointer.pinned())));
    let place = Memo::new(move |_| (canvas.at(), canvas.pinned()));
    Effect::new(move || {
        let (at, pin) = wanted.get();
        if (at, pin) != place.get_untracked() {
            canvas.place(at, pin);
            if let Some(Target::Element(index)) = pin {
                explorer.look_at(index);
            }
        }
    });
    let lead = move |&(at, pin): &_, _: Option<&_>, _| {
        let (old_at, old_pin) = wanted.get_untracked();
        if (at, pin) != (old_at, old_pin) {
            let pin = if pin == old_pin { untrack(|| pointer.pinned()) } else { pin };
            pointer.place(if at == old_pin { pin.or(at) } else { at }, pin);
        }
    };
    Effect::watch(move || place.get(), lead, false);
    explorer
}

/// Fits the buffer, and a near overrun of it.
fn sheet(map: &BufferMap, width: Option<u64>) -> Sheet {
    let near = map.elements + map.elements.max(4096) / 4;
    let overruns = map.marks.iter().filter(|(mark, _)| *mark == Mark::Overrun);
    let ends = overruns.flat_map(|(_, runs)| runs).filter(|run| (run.start as u64) < near);
    let elements = ends.fold(map.elements, |most, run| most.max(near.min(run.end as u64)));
    let wrapped = (elements * 3 / 4).isqrt().next_power_of_two().max(WARP_SIZE.into());
    Sheet { columns: width.unwrap_or(wrapped).clamp(1, elements.max(1)), elements }
}

fn marked_ends(map: &BufferMap) -> impl Iterator<Item = u64> {
    let runs = map.marks.iter().flat_map(|(_, runs)| runs.iter().take(MOST_RUNS));
    runs.flat_map(|run| [run.start as u64, (run.end - 1) as u64])
}
