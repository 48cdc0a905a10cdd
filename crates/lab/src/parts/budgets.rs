//! An exercise's budgets on the counts.

use leptos::prelude::*;
use whichthread_protocol::BudgetRow;

/// Nothing, for an exercise that has none.
#[component]
pub(crate) fn Budgets(
    rows: Vec<BudgetRow>,
    /// Whether the learner's counts stand beside them.
    #[prop(optional)]
    is_graded: bool,
) -> impl IntoView {
    let row = move |BudgetRow { name, size, most, count, is_over }| {
        let (class, yours) = match count {
            Some(count) if is_over => ("failed", format!("{count}, over")),
            Some(count) => ("passed", count),
            None => ("", "not counted yet".to_owned()),
        };
        view! {
            <tr>
                <td>{name} <span class="soft">{format!(", at {size}")}</span></td>
                {is_graded.then(|| view! { <td><span class=format!("badge {class}")>{yours}</span></td> })}
                <td>{most}</td>
            </tr>
        }
    };
    (!rows.is_empty()).then(|| {
        view! {
            <table class="data budgets">
                <thead>
                    <tr><th>"Budget"</th> {is_graded.then(|| view! { <th>"Yours"</th> })} <th>"At most"</th></tr>
                </thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    })
}
