//! One row of a bar chart.

use leptos::prelude::*;
use whichthread_figures::tag;

use super::{group, text};

/// A label, a bar that is `share` of the full length, and the figure that it stands for.
pub(crate) fn bar(class: &'static str, label: String, share: f64, figure: String) -> AnyView {
    let style = format!("--permille:{}", (share * 1000.0) as u32);
    let track = tag("div", "track").with("style", &style).empty();
    group(class, vec![text("label", label), track, text("amount", format!(" {figure}"))])
}

/// `4,294,968,320`.
pub(crate) fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        above => format!("{},{:03}", thousands(above), number % 1000),
    }
}
