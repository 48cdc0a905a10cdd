//! The Cost tab: a launch's lines, one warp of the chosen line, and the launches side by side.

mod launches;
mod line;
mod lines;

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_geometry::costs::{AS_WRITTEN, Column, LaunchCosts, LineCosts};
use whichthread_protocol::{CostSheet, Results, Selection, ask};

use self::launches::{Change, LaunchTable};
use self::line::LineDetail;
use self::lines::LineTable;
use crate::parts::Paragraph;
use crate::workbench::{Annotation, Tab, Workbench, use_workbench};

#[component]
pub(crate) fn CostTab() -> impl IntoView {
    let workbench = use_workbench();
    // Counting takes a second run, so a long program is counted only once the reader looks.
    let is_wanted = Memo::new(move |_| workbench.results.get().map(|it| it.is_quick));
    let has_looked = RwSignal::new(false);
    Effect::new(move || {
        let is_running = is_wanted.get().is_none();
        has_looked
            .set(workbench.tab.get() == Tab::Cost || has_looked.get_untracked() && !is_running);
    });
    let asked = workbench.ask(move || {
        let launch = workbench.launch.read().as_ref()?.number;
        (is_wanted.get()? || has_looked.get()).then_some(ask::Costs { launch })
    });
    let sheet = Memo::new(move |_| asked.get()?.reply.clone().ok());
    let columns = Memo::new(move |_| sheet.get().map(|it| it.columns).unwrap_or_default());
    let launch = Memo::new(move |_| sheet.get()?.launch);
    let earlier = earlier_columns(workbench, columns);
    let line = Memo::new(move |_| {
        let (launch, chosen) = (launch.get()?, workbench.selection.read().line.clone());
        let chosen = launch.lines.iter().find(|line| Some(&line.at) == chosen.as_ref());
        let first_access = || launch.lines.iter().find(|line| line.label().is_some());
        chosen.or(launch.worst_line()).or_else(first_access).cloned()
    });
    Effect::new(move || {
        workbench.annotations.gutter.set(sheet.get().map(gutter).unwrap_or_default())
    });
    follow_line_to_its_launch(workbench, sheet);

    let excuse = move || {
        workbench.launch.read().as_ref()?;
        match asked.get().as_deref().map(|asked| &asked.reply) {
            None => Some("Counting…".to_owned()),
            Some(Err(why)) => Some(why.clone()),
            Some(Ok(sheet)) => sheet
                .launch
                .is_none()
                .then(|| "This launch never started, so it cost nothing.".to_owned()),
        }
    };
    view! {
        {move || excuse().map(|text| view! { <Paragraph class="empty" text /> })}
        <Show when=move || !columns.read().is_empty()>
            <div class="costs">
                <Change launch columns earlier />
                {move || launch.get().map(|launch| view! { <LineTable launch chosen=line /> })}
                {move || line.get().zip(launch.get()).map(|(line, launch)| view! { <LineDetail line launch /> })}
                <LaunchTable columns earlier />
                <p class="soft small">{AS_WRITTEN}</p>
            </div>
        </Show>
    }
}

/// The columns of the run before this one, if that was counted.
fn earlier_columns(workbench: Workbench, columns: Memo<Vec<Column>>) -> Memo<Vec<Column>> {
    let counted = RwSignal::new(Vec::<(Arc<Results>, Vec<Column>)>::new());
    let is_previous =
        move |run: &Arc<Results>| workbench.previous.get().is_some_and(|it| Arc::ptr_eq(&it, run));
    Effect::new(move || {
        let columns = columns.get();
        if let Some(run) = workbench.results.get().filter(|_| !columns.is_empty()) {
            counted.update(|counted| {
                counted.retain(|(run, _)| is_previous(run));
                counted.push((run, columns));
            });
        }
    });
    Memo::new(move |_| {
        counted
            .read()
            .iter()
            .find(|(run, _)| is_previous(run))
            .map(|it| it.1.clone())
            .unwrap_or_default()
    })
}

/// A click in the gutter may be on a line of another kernel.
fn follow_line_to_its_launch(workbench: Workbench, sheet: Memo<Option<CostSheet>>) {
    Effect::new(move || {
        let Selection { line: Some(at), launch: current, .. } = workbench.selection.get() else {
            return;
        };
        let Some(sheet) = sheet.get().filter(|_| workbench.tab.get() == Tab::Cost) else { return };
        let has_line = |launch: &LaunchCosts| launch.lines.iter().any(|line| line.at == at);
        let other = sheet
            .columns
            .iter()
            .find(|it| has_line(&it.costs) && launches::is_listed(workbench, it));
        if let Some(other) =
            other.filter(|it| it.launch != current && !sheet.launch.iter().any(has_line))
        {
            workbench.selection.set(Selection {
                launch: other.launch,
                line: Some(at),
                ..Selection::default()
            });
        }
    });
}

/// Each line as the chosen launch ran it, or else as the first launch that ran it did.
fn gutter(sheet: CostSheet) -> Vec<Annotation> {
    let launches = sheet.launch.iter().chain(sheet.columns.iter().map(|it| &it.costs));
    let mut lines: Vec<&LineCosts> = launches.flat_map(|launch| &launch.lines).collect();
    lines.sort_by_key(|line| &line.at);
    lines.dedup_by_key(|line| &line.at);
    let annotate = |line: &LineCosts| {
        Some(Annotation {
            at: line.at.clone(),
            text: line.label()?,
            detail: line.describe("this line").replace('`', ""),
            is_warning: line.waste().is_some(),
        })
    };
    lines.into_iter().filter_map(annotate).collect()
}
