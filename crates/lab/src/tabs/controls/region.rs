//! Some elements of an array, lit on a small picture of it.

use std::fmt::Write;
use std::ops::Range;

use leptos::prelude::*;
use whichthread_geometry::inspection::{BufferOutline, ElementSet};

use super::RowWidths;

/// An array that is longer than this along a side is drawn only near what is lit.
const WHOLE: i64 = 64;
const MARGIN: i64 = 6;

#[component]
pub(in crate::tabs) fn Region(array: BufferOutline, set: ElementSet) -> impl IntoView {
    let row = expect_context::<RowWidths>().of(&array);
    let elements = array.elements as i64;
    let width = row.map_or((elements.isqrt() as u64).next_power_of_two().max(32), |row| row) as i64;
    let (width, near) = (width.min(elements), |lit: Range<i64>, all: i64| match all {
        ..=WHOLE => 0..all,
        _ => (lit.start - MARGIN).max(0)..(lit.end + MARGIN).min(all),
    });
    let [columns, rows] = set.bounds(width).unwrap_or([0..1, 0..1]);
    let [columns, rows] = match [&columns, &rows].map(|lit| lit.end - lit.start <= WHOLE) {
        [true, true] => [near(columns, width), near(rows, (elements - 1) / width + 1)],
        _ => [0..width, 0..(elements - 1) / width + 1],
    };
    let (across, down) = (columns.end - columns.start, rows.end - rows.start);
    let whole = ElementSet { buffer: array.id, runs: std::iter::once(0..elements).collect() };
    let mut lines = String::new();
    if across.max(down) <= WHOLE + 2 * MARGIN {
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
