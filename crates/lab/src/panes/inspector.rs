//! The tabs that look into a run, and the launch that they share.

use leptos::prelude::*;
use whichthread_geometry::inspection::LaunchOutline;
use whichthread_protocol::{Selection, Severity};

use crate::parts::{Paragraph, TabButton, TabList};
use crate::tabs::{CostTab, FindingsTab, MapTab, Replays, RowWidths, ValuesTab, WgslTab};
use crate::workbench::{Phase, Tab, use_workbench};

#[component]
pub(crate) fn Inspector() -> impl IntoView {
    let workbench = use_workbench();
    let replays = Replays::new(workbench);
    provide_context(RowWidths::new(workbench));
    let faults = move || {
        let results = workbench.results.get().filter(|_| workbench.work.sheet.read().is_none())?;
        Some(results.notes.iter().filter(|note| note.severity != Severity::Note).count())
    };
    let button = move |tab: Tab| {
        let tally = move || match tab {
            Tab::Findings => faults().map(|faults| (faults.to_string(), faults > 0)),
            Tab::Wgsl => replays.has_difference().then(|| ("differs".to_owned(), true)),
            _ => None,
        };
        view! {
            <TabButton
                panel=format!("panel-{}", tab.name())
                selected=move || workbench.tab.get() == tab
                on_choose=move || workbench.tab.set(tab)
            >
                {tab.title()}
                {move || tally().map(|(tally, is_faulty)| view! { " " <span class="badge" class:failed=is_faulty>{tally}</span> })}
            </TabButton>
        }
    };
    view! {
        <section id="results" class="pane" aria-label="Results">
            <div class="pane-bar">
                <TabList label="Views">{Tab::ALL.into_iter().map(button).collect_view()}</TabList>
                <LaunchMenu />
            </div>
            <Panel tab=Tab::Findings><FindingsTab /></Panel>
            <Panel tab=Tab::Map><MapTab /></Panel>
            <Panel tab=Tab::Values><ValuesTab /></Panel>
            <Panel tab=Tab::Cost><CostTab /></Panel>
            <Panel tab=Tab::Wgsl><WgslTab replays /></Panel>
        </section>
    }
}

/// It is only hidden while another tab is on show, so what is inside keeps its state.
#[component]
fn Panel(tab: Tab, children: Children) -> impl IntoView {
    let workbench = use_workbench();
    let promise = match tab {
        Tab::Findings => "",
        Tab::Map => "Run the program to see which thread touches which element.",
        Tab::Values => {
            "Run the program to see its arrays, and to step a block from barrier to barrier."
        }
        Tab::Cost => {
            "Run the program to see what each line costs in sectors, banks and divided warps."
        }
        Tab::Wgsl => {
            "Run the program to see its kernels in WGSL, and to repeat them through WebGPU."
        }
    };
    let excuse = Memo::new(move |_| match *workbench.runner.phase.read() {
        _ if tab == Tab::Findings || workbench.launch.read().is_some() => None,
        Phase::Busy(_) => Some("Running…"),
        Phase::Done => Some("No kernel was launched."),
        _ => Some(promise),
    });
    view! {
        <div
            id=format!("panel-{}", tab.name())
            role="tabpanel"
            tabindex="0"
            aria-label=tab.title()
            hidden=move || workbench.tab.get() != tab
        >
            {move || excuse.get().map(|text| view! { <Paragraph class="empty" text /> })}
            {children()}
        </div>
    }
}

#[component]
fn LaunchMenu() -> impl IntoView {
    let workbench = use_workbench();
    let name = |outline: &LaunchOutline| format!("{}{}", outline.kernel, outline.launch);
    let option = move |outline: &LaunchOutline| {
        let number = outline.number;
        view! {
            <option value=number prop:selected=move || workbench.selection.read().launch == number>
                {format!("{}. {}", number + 1, name(outline))}
            </option>
        }
    };
    let choose = move |number: String| {
        let launch = number.parse().unwrap_or_default();
        workbench.selection.set(Selection { launch, ..Selection::default() });
    };
    let menu = move || {
        match &workbench.results.get()?.launches[..] {
        [] => None,
        [only] => Some(view! { <code>{name(only)}</code> }.into_any()),
        all => Some(
            view! {
                <select aria-label="launch" on:change:target=move |event| choose(event.target().value())>
                    {all.iter().map(option).collect_view()}
                </select>
            }
            .into_any(),
        ),
    }
    };
    view! { <div id="launches" data-launch=move || workbench.launch.get().map(|it| it.number)>{menu}</div> }
}
