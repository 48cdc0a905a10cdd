//! Some elements of an array, lit on a small picture of it.

use std::fmt::Write;
use std::ops::Range;

use leptos::prelude::*;
use whichthread_geometry::inspection::{BufferOutline, ElementSet};

/// An array that is longer than this along a side is drawn only near what is lit.
const WHOLE: i64 = 64;
const MARGIN: i64 = 6;

#[component]
pub(in crate::tabs) fn Region(
    array: BufferOutline,
    /// The elements in one of its rows, if it has rows.
    row: Option<u64>,
    set: ElementSet,
) -> impl IntoView {
    let elements = array.elements as i64;
    let width = row.map_or((elements.isqrt() as u64).next_power_of_two().max(32), |row| row) as i64;
    let width = width.min(elements);
    let height = (elements - 1) / width + 1;
    let near = |lit: Range<i64>, all: i64| (lit.start - MARGIN).max(0)..(lit.end + MARGIN).min(all);
    let [columns, rows] = set.bounds(width).unwrap_or([0..1, 0..1]);
    let is_speck = (columns.end - columns.start).max(rows.end - rows.start) <= WHOLE / 2;
    let [columns, rows] = match is_speck && width.max(height) > WHOLE {
        true => [near(columns, width), near(rows, height)],
        false => [0..width, 0..height],
    };
    let (across, down) = (columns.end - columns.start, rows.end - rows.start);
    let whole = ElementSet { buffer: array.id, runs: std::iter::once(0..elements).collect() };
    let mut lines = String::new();
    if across.max(down) <= WHOLE / 2 + 2 * MARGIN {
        columns.clone().for_each(|x| _ = write!(lines, "M{x} {}v{down}", rows.start));
        rows.clone().for_each(|y| _ = write!(lines, "M{} {y}h{across}", columns.start));
    }
    view! {
        <figure class="region">
            <svg
                aria-hidden="true"
                viewBox=format!("{} {} {across} {down}", columns.start, rows.start)
                preserveAspectRatio="none"
                style=format!("--across:{across};--down:{down}")
            >
                <path class="all" d=outline_of(&whole, width) />
                <path class="lit" d=outline_of(&set, width) />
                <path class="lines" d=lines />
            </svg>
            <figcaption><code>{array.name}</code> " " {set.describe(row, array.elements)}</figcaption>
        </figure>
    }
}

/// An SVG path that covers the elements, where each is a unit square in rows of `width`.
pub(in crate::tabs) fn outline_of(set: &ElementSet, width: i64) -> String {
    let mut path = String::new();
    for Range { mut start, end } in set.runs.iter().cloned() {
        while start < end {
            let (x, y) = (start % width, start / width);
            let across = (width - x).min(end - start);
            let down = if across == width { (end - start) / width } else { 1 };
            _ = write!(path, "M{x} {y}h{across}v{down}h-{across}z");
            start += across * down;
        }
    }
    path
}
