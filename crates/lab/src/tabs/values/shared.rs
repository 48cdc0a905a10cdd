//! A block's own values at one stop: a timeline, and its shared arrays.

use leptos::prelude::*;
use whichthread_figures::{Indexed, Rounds, ValueGrid};
use whichthread_geometry::inspection::{NumberGrid, Watched};

use super::Debugger;
use super::flows::Flows;
use super::picker::{Picker, element_at, table, target_of};

#[component]
pub(super) fn BlockTimeline(debugger: Debugger) -> impl IntoView {
    let paused = debugger.paused;
    let timeline = Memo::new(move |_| {
        paused.get().and_then(|it| Some(it.timeline.clone()?.0)).unwrap_or_default()
    });
    let current = move || paused.get().and_then(|it| Some(it.timeline.as_ref()?.1)).unwrap_or(0);
    let selected = move || {
        let paused = paused.get()?;
        let (timeline, _, cell) = paused.timeline.as_ref()?;
        cell.map(|[row, column]| (row * timeline.columns() + column) as u64)
    };
    let on_pick = move |target: u64| {
        let (Some(paused), timeline) = (paused.get(), timeline.read()) else { return };
        let (row, column) =
            (target as usize / timeline.columns(), target as usize % timeline.columns());
        let (row, warp) = (&timeline.rows[row], &paused.thread.rows);
        match paused.watched {
            Some(Watched::Array(array)) => debugger
                .select(row.cells[column].writer, Some((array, timeline.first + column as i64))),
            _ => debugger.select(warp.get(column).map(|it| it.thread), None),
        }
        debugger.time.set(Some(row.time));
    };
    view! {
        <Show when=move || !timeline.read().rows.is_empty()>
            <div id="timeline">
                <Picker selected on_pick><Rounds timeline current selected /></Picker>
            </div>
        </Show>
    }
}

#[component]
pub(super) fn SharedArrays(debugger: Debugger) -> impl IntoView {
    let paused = debugger.paused;
    let tables = Signal::derive(move || {
        let Some(paused) = paused.get() else { return Vec::new() };
        let table = |grid: &NumberGrid| {
            let array = debugger.array(grid.cells.first()?.element.buffer)?;
            Some(table(grid, &array, &paused.lit, !array.is_shared))
        };
        paused.grids.iter().filter_map(table).collect()
    });
    let on_pick = move |target: u64| {
        let (Some(paused), element) = (paused.get(), element_at(target)) else { return };
        let cell =
            paused.grids.iter().flat_map(|grid| &grid.cells).find(|cell| cell.element == element);
        // Any other array is seen whole, before and after.
        let is_shared = debugger.array(element.buffer).is_some_and(|it| it.is_shared);
        debugger.time.set(Some(paused.time).filter(|_| is_shared));
        debugger.select(cell.and_then(|it| it.writer), Some((element.buffer, element.index)));
    };
    let selected = move || paused.get()?.element.filter(|it| it.index >= 0).map(target_of);
    view! {
        <Show when=move || paused.get().is_some_and(|it| !it.grids.is_empty())>
            <div id="shared">
                <Picker selected on_pick>
                    <Indexed each=tables let:table>
                        <ValueGrid table />
                    </Indexed>
                </Picker>
                <Flows debugger />
            </div>
        </Show>
    }
}
