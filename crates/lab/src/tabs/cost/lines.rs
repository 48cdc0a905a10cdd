//! One launch's lines, with their counts.

use leptos::prelude::*;
use whichthread_geometry::costs::{Amount, LaunchCosts, LineCosts, Unit};

use crate::workbench::use_workbench;

/// A row for each line that touches memory, divides a warp or waits at a barrier.
#[component]
pub(super) fn LineTable(
    launch: LaunchCosts,
    /// The line whose detail is on show.
    chosen: Memo<Option<LineCosts>>,
) -> impl IntoView {
    let workbench = use_workbench();
    let totals = launch.counts.amounts();
    // The detail gives the requests.
    let in_columns = |amounts: Vec<Amount>| {
        let used = amounts.into_iter().zip(&totals);
        let used = used.filter(|(_, total)| total.value > 0 && total.unit != Unit::Requests);
        used.map(|(amount, _)| amount).collect::<Vec<_>>()
    };
    let heading = |amount: Amount| view! { <th scope="col">{amount.name}</th> };
    let several_files = launch.lines.iter().any(|line| line.at.file != launch.lines[0].at.file);
    let project = workbench.simulated.get_untracked();
    let row = |line: &LineCosts| {
        let amounts = in_columns(line.counts.amounts());
        amounts.iter().find(|it| it.value > 0 && it.unit != Unit::Percent)?;
        let source = project.as_ref().and_then(|project| project.text(&line.at.file));
        let code = source.and_then(|text| text.lines().nth(line.at.line as usize - 1));
        let file = if several_files { format!("{}:", line.at.file) } else { String::new() };
        let at = StoredValue::new(line.at.clone());
        let is_chosen = move || chosen.read().as_ref().is_some_and(|it| it.at == *at.read_value());
        Some(view! {
            <tr class:chosen=is_chosen class:wasteful=line.waste().is_some()>
                <th scope="row">
                    <button
                        type="button"
                        aria-current=move || is_chosen().to_string()
                        on:click=move |_| workbench.selection.write().line = Some(at.get_value())
                    >
                        <span class="number">{format!("{file}{}", line.at.line)}</span>
                        " "
                        <code>{code.unwrap_or_default().trim().to_owned()}</code>
                    </button>
                </th>
                {amounts.into_iter().map(|amount| view! { <td><Count amount /></td> }).collect_view()}
            </tr>
        })
    };
    view! {
        <div class="cost-lines">
            <table class="data" aria-label="Costs of each line">
                <thead>
                    <tr><th scope="col">"line"</th> {in_columns(totals.clone()).into_iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{launch.lines.iter().filter_map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// A count, over the fewest that would do.
#[component]
pub(super) fn Count(amount: Amount) -> impl IntoView {
    let fewest = amount.fewest.map(|fewest| format!("{} would do", amount.unit.show(fewest)));
    view! {
        {if amount.value > 0 { amount.show() } else { "·".to_owned() }}
        {fewest.map(|fewest| view! { " " <span class="fewest">{fewest}</span> })}
    }
}
