//! An array from barrier to barrier, with arrows from what was read to what was written.

use std::fmt::Write;

use leptos::prelude::*;
use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::inspection::{Datum, Timeline, TimelineCell};

use super::grid::Face;
use super::layout::{Group, Layout, Map};
use super::values::ValueCell;

/// The arrows are drawn in hundredths of a column and of a row, of which a cell takes the top part.
const CELL_HEIGHT: usize = 46;

/// Where the reader is in a timeline.
struct Focus {
    current: usize,
    selected: Option<(usize, usize)>,
    /// The cells that led to the selected one, ascending.
    ancestors: Vec<(usize, usize)>,
}

/// Goes inside a [`Picture`](crate::Picture). A cell is the `Target::Element` that is
/// `first_target + row * columns + column`. A timeline that is wider than a warp has no room for
/// numbers, and there neighbours that look alike are one cell.
#[component]
pub fn Rounds(
    /// The rows.
    #[prop(into)]
    timeline: Signal<Timeline>,
    /// The row that has just been made. Later ones are faint.
    #[prop(into)]
    current: Signal<usize>,
    /// The cell whose history stands out.
    #[prop(into)]
    selected: Signal<Option<u64>>,
    /// The target of the first cell.
    #[prop(optional)]
    first_target: u64,
) -> impl IntoView {
    let focus = move |timeline: &Timeline| {
        let place = selected
            .get()
            .and_then(|target| usize::try_from(target.checked_sub(first_target)?).ok());
        let selected = place.and_then(|place| {
            Some((place.checked_div(timeline.columns())?, place % timeline.columns()))
        });
        let ancestors = selected.map(|(row, column)| timeline.ancestors(row, column));
        Focus { current: current.get(), selected, ancestors: ancestors.unwrap_or_default() }
    };
    let layout =
        move || timeline.with(|timeline| lay_out(timeline, &focus(timeline), first_target));
    let arrows = Memo::new(move |_| timeline.with(|timeline| arrows(timeline, &focus(timeline))));
    let size =
        Memo::new(move |_| timeline.with(|timeline| [timeline.columns(), timeline.rows.len()]));
    let style = move || {
        let timeline = timeline.read();
        let cells =
            timeline.rows.iter().flat_map(|row| &row.cells).filter(|_| !is_dense(&timeline));
        let digits = cells.map(|cell| cell.value.short().chars().count()).max().unwrap_or(0);
        format!("--columns:{};--digits:{digits}", timeline.columns())
    };
    let view_box = move || {
        format!(
            "0 0 {} {}",
            100 * size.get()[0],
            (100 * size.get()[1]).saturating_sub(100 - CELL_HEIGHT)
        )
    };
    let layer = move |(layer, class): (usize, &'static str)| view! { <path class=class d=move || arrows.read()[layer].clone() /> };
    view! {
        <div class="rounds" class:dense=move || is_dense(&timeline.read()) style=style>
            <div>
                <svg aria-hidden="true" viewBox=view_box preserveAspectRatio="none">
                    {LAYERS.into_iter().enumerate().map(layer).collect_view()}
                </svg>
                <Map layout />
            </div>
        </div>
    }
}

fn is_dense(timeline: &Timeline) -> bool {
    timeline.columns() > WARP_SIZE as usize
}

fn lay_out(timeline: &Timeline, focus: &Focus, first_target: u64) -> Layout {
    let sources =
        focus.selected.and_then(|(row, column)| timeline.rows.get(row)?.cells.get(column));
    let sources = sources.map_or(&[][..], |cell| &cell.from);
    let group = |row: usize| {
        let cell = |(column, TimelineCell { value, writer, from }): (usize, &TimelineCell)| {
            let target = first_target + (row * timeline.columns() + column) as u64;
            let is_source =
                sources.iter().any(|it| (it.row as usize, it.column as usize) == (row, column));
            let value = if is_dense(timeline) && *value != Datum::Unset && !value.is_nan() {
                &Datum::Unknown
            } else {
                value
            };
            ValueCell::of(target, timeline.name_column(column), value)
                .marked(writer.is_some(), "written")
                .marked(from.iter().any(|arrow| arrow.races), "racing")
                .marked(focus.ancestors.binary_search(&(row, column)).is_ok(), "contributing")
                .marked(is_source, "source")
                .marked(focus.selected == Some((row, column)), "selected")
        };
        let cells: Vec<_> = timeline.rows[row].cells.iter().enumerate().map(cell).collect();
        let faces: Vec<_> = match is_dense(timeline) {
            true => cells.chunk_by(|one, next| one.class == next.class).map(merged).collect(),
            false => cells.into_iter().map(ValueCell::into_face).collect(),
        };
        let time = ["past", "present", "later"][(row.cmp(&focus.current) as i8 + 1) as usize];
        let fault = if timeline.rows[row].is_faulty { " faulty" } else { "" };
        Group::of(&format!("round {time}{fault}"), &timeline.rows[row].label, faces.into_iter())
    };
    let groups = (0..timeline.rows.len()).map(group).collect();
    Layout { class: "timeline".to_owned(), label: "the rounds", groups, ..Layout::default() }
}

fn merged(cells: &[ValueCell]) -> Face {
    let label = format!("{} from {}", cells.len(), cells[0].name);
    let style = Some(format!("grid-column:span {}", cells.len()));
    Face { label, style, number: String::new(), ..cells[0].clone().into_face() }
}

/// The classes of the arrows' paths, from the bottom up.
const LAYERS: [&str; 5] = ["later", "past", "contributing", "racing", "direct"];

fn arrows(timeline: &Timeline, focus: &Focus) -> [String; LAYERS.len()] {
    let mut paths = LAYERS.map(|_| String::new());
    for (row, cells) in timeline.rows.iter().map(|row| &row.cells).enumerate() {
        for (column, arrow) in cells
            .iter()
            .enumerate()
            .flat_map(|(column, it)| it.from.iter().map(move |arrow| (column, arrow)))
        {
            let layer = match arrow.races {
                true => "racing",
                _ if focus.selected == Some((row, column)) => "direct",
                _ if focus.ancestors.binary_search(&(row, column)).is_ok() => "contributing",
                _ if row > focus.current => "later",
                _ => "past",
            };
            let (x0, y0) =
                (100 * arrow.column as usize + 50, 100 * arrow.row as usize + CELL_HEIGHT);
            let (x1, y1) = (100 * column + 50, 100 * row);
            let (bend, path) = (
                y1.saturating_sub((100 - CELL_HEIGHT) / 2),
                LAYERS.iter().position(|&it| it == layer),
            );
            _ = write!(paths[path.unwrap_or(0)], "M{x0} {y0}C{x0} {bend} {x1} {bend} {x1} {y1}");
        }
    }
    paths
}
