//! A table that scrolls sideways on a narrow screen.

use leptos::prelude::*;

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
        view! { <th scope=scope colspan=span.to_string()>{content}</th> }.into_any()
    };
    let line = |cells: Vec<AnyView>| view! { <tr>{cells}</tr> }.into_any();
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
            _ => view! { <td>{content}</td> }.into_any(),
        });
        line(cells.collect())
    });
    view! {
        <div class="comparison" tabindex="0" role="group" aria-label=label>
            <table class=class>
                <thead>{line(head.collect())}</thead>
                <tbody>{body.collect::<Vec<_>>()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
