//! The chosen line: what it costs in a sentence, and one of its warps over sectors or banks.

use leptos::prelude::*;
use whichthread_figures::{Banks, Sectors};
use whichthread_geometry::costs::{LaunchCosts, LineCosts, WarpAccess, Waste};

use crate::parts::{LineLink, Prose};

#[component]
pub(super) fn LineDetail(line: LineCosts, launch: LaunchCosts) -> impl IntoView {
    let shows_shared =
        RwSignal::new(line.global.is_none() || matches!(line.waste(), Some(Waste::Passes(_))));
    let is_worst = launch.worst_line().is_some_and(|worst| worst.at == line.at);
    let choice = move |caption: &'static str, is_shared: bool| {
        view! {
            <button
                type="button"
                aria-pressed=move || (shows_shared.get() == is_shared).to_string()
                on:click=move |_| shows_shared.set(is_shared)
            >
                {caption}
            </button>
        }
    };
    let choices = (line.global.is_some() && line.shared.is_some()).then(
        || view! { <div class="buttons">{choice("Sectors", false)} {choice("Banks", true)}</div> },
    );
    let (global, shared, grid) = (line.global.clone(), line.shared.clone(), launch.grid);
    let figure = move || {
        let WarpAccess { expression, block, warp, array, request, .. } =
            if shows_shared.get() { shared.clone() } else { global.clone() }?;
        let block = grid.unflatten(block).as_index(grid.rank());
        Some(view! {
            <p class="soft">{format!("Warp {warp} of block {block} at ")} <code>{expression}</code></p>
            {match shows_shared.get() {
                true => view! { <Banks request array /> }.into_any(),
                false => view! { <Sectors request array /> }.into_any(),
            }}
        })
    };
    view! {
        <section class="cost-detail" class:wasteful=line.waste().is_some() aria-label="The chosen line">
            <div class="strip">
                <strong>{is_worst.then_some("Most wasteful: ")} <LineLink at=line.at.clone() /></strong>
                {choices}
            </div>
            <p class="sentence"><Prose text=line.describe("this line") /></p>
            {figure}
        </section>
    }
}
