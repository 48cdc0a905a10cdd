//! The launches side by side, and what has changed since the last run.

use leptos::prelude::*;
use whichthread_geometry::costs::{Amount, Column, LaunchCosts, Unit};
use whichthread_protocol::Selection;

use super::lines::Count;
use crate::workbench::{Workbench, use_workbench};

/// The line at the top names at most this many changes.
const MOST_CHANGES: usize = 3;

/// Whether the launch menu has it. Of thousands, it has only some.
pub(super) fn is_listed(workbench: Workbench, column: &Column) -> bool {
    workbench
        .results
        .get()
        .is_some_and(|it| it.launches.iter().any(|it| it.number == column.launch))
}

/// The last run's column of the same kernel, and in the same place among that kernel's.
fn counterpart<'a>(n: usize, columns: &[Column], earlier: &'a [Column]) -> Option<&'a LaunchCosts> {
    let is_kin = |it: &&Column| it.costs.kernel == columns[n].costs.kernel;
    let place = columns[..n].iter().filter(is_kin).count();
    earlier.iter().filter(is_kin).nth(place).map(|it| &it.costs)
}

/// The class and the arrow of an amount that reads differently from before.
fn trend(now: Amount, before: Amount) -> Option<(&'static str, &'static str)> {
    let has_risen = now.value > before.value;
    let class = if has_risen == (now.unit == Unit::Percent) { "better" } else { "worse" };
    (now.show() != before.show()).then_some((class, if has_risen { "▲" } else { "▼" }))
}

/// The chosen launch's greatest changes.
#[component]
pub(super) fn Change(
    launch: Memo<Option<LaunchCosts>>,
    columns: Memo<Vec<Column>>,
    /// Those of the last run.
    earlier: Memo<Vec<Column>>,
) -> impl IntoView {
    move || {
        let (launch, columns, earlier) = (launch.get()?, columns.read(), earlier.read());
        let is_alike =
            |it: &Column| it.costs.kernel == launch.kernel && it.costs.counts == launch.counts;
        let before = counterpart(columns.iter().position(is_alike)?, &columns, &earlier)?;
        let pairs = launch.amounts().into_iter().zip(before.amounts());
        let mut changes: Vec<_> =
            pairs.filter_map(|(now, before)| Some((now, before, trend(now, before)?.0))).collect();
        changes.sort_by_key(|(now, before, _)| {
            1000 * now.value.min(before.value) / now.value.max(before.value)
        });
        let change = |&(now, before, class): &(Amount, Amount, &'static str)| {
            view! { " " <span class=class>{format!("{} {} → {}", now.name, before.show(), now.show())}</span> }
        };
        Some(view! {
            <p class="cost-change">
                {if changes.is_empty() { "No change since the last run." } else { "Since the last run:" }}
                {changes.iter().take(MOST_CHANGES).map(change).collect_view()}
            </p>
        })
    }
}

#[component]
pub(super) fn LaunchTable(
    columns: Memo<Vec<Column>>,
    /// Those of the last run.
    earlier: Memo<Vec<Column>>,
) -> impl IntoView {
    let workbench = use_workbench();
    let heading = move |column: &Column| {
        let launch = column.launch;
        view! {
            <th scope="col">
                <button
                    type="button"
                    disabled=!is_listed(workbench, column)
                    aria-pressed=move || (workbench.selection.read().launch == launch).to_string()
                    on:click=move |_| workbench.selection.set(Selection { launch, ..Selection::default() })
                >
                    {column.costs.kernel.clone()}
                </button>
                <span class="soft">{column.caption()}</span>
            </th>
        }
    };
    let cell = |(amount, before): (Amount, Option<Amount>)| {
        let change = before.and_then(|before| {
            let (class, arrow) = trend(amount, before)?;
            Some(view! { <span class=format!("was {class}")>{format!("{arrow} from {}", before.show())}</span> })
        });
        view! { <td><Count amount /> {change}</td> }
    };
    let rows = move || {
        let (columns, earlier) = (columns.read(), earlier.read());
        let amounts = |(n, column): (usize, &Column)| {
            (column.costs.amounts(), counterpart(n, &columns, &earlier).map(LaunchCosts::amounts))
        };
        let amounts: Vec<_> = columns.iter().enumerate().map(amounts).collect();
        let row = |n: usize| {
            let cells: Vec<_> = amounts
                .iter()
                .map(|(now, before)| (now[n], before.as_ref().map(|it| it[n])))
                .collect();
            let (shown, _) = *cells
                .iter()
                .find(|(now, before)| now.value + before.map_or(0, |it| it.value) > 0)?;
            Some(
                view! { <tr><th scope="row">{shown.name}</th> {cells.into_iter().map(cell).collect_view()}</tr> },
            )
        };
        (0..amounts.first().map_or(0, |it| it.0.len())).filter_map(row).collect_view()
    };
    view! {
        <div class="cost-launches">
            <table class="data" aria-label="Launches side by side">
                <thead>
                    <tr><th scope="col">"whole launch"</th> {move || columns.read().iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
}
