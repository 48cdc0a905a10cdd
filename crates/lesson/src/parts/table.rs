//! A table that scrolls sideways on a narrow screen.

use leptos::prelude::*;
use whichthread_figures::tag;

use super::text;

/// Each head is a title and a remark under it. A row's first cell names it, and a row of one cell
/// is a heading for those that follow.
pub(crate) fn table(
    class: &'static str,
    label: &'static str,
    heads: &[(&str, &str)],
    rows: Vec<Vec<AnyView>>,
) -> AnyView {
    let heading = |scope: &'static str, span: usize, content: AnyView| {
        tag("th", "").with("scope", scope).with("colspan", &span.to_string()).around(content)
    };
    let line = |cells: Vec<AnyView>| tag("tr", "").holding(cells);
    let head = heads.iter().map(|&(title, remark)| {
        heading(
            "col",
            1,
            vec![text("title", title.to_owned()), text("remark", format!(" {remark}"))].into_any(),
        )
    });
    let body = rows.into_iter().map(|row| {
        let (scope, span) = if row.len() == 1 { ("colgroup", heads.len()) } else { ("row", 1) };
        let cells = row.into_iter().enumerate().map(|(column, content)| match column {
            0 => heading(scope, span, content),
            _ => tag("td", "").around(content),
        });
        line(cells.collect())
    });
    let parts = vec![
        tag("thead", "").around(line(head.collect())),
        tag("tbody", "").holding(body.collect()),
    ];
    tag("div", "comparison")
        .with("tabindex", "0")
        .with("role", "group")
        .with("aria-label", label)
        .around(tag("table", class).holding(parts))
}
