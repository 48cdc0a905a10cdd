//! The first lesson's speed claims, and the companion's reports beside them.

use leptos::prelude::*;
use whichthread_checks::timing::INDEXING;

use crate::{
    reports::{DropZone, recorded_speeds},
    speeds::{Measure, Speeds},
};

#[component]
pub(super) fn BenchFigure() -> impl IntoView {
    let (dropped, set_dropped) = signal(None);
    let recorded = recorded_speeds(include_str!("../../recorded/h200-bench.json"));
    let command = "whichthread bench --json > bench.json";
    view! {
        <Speeds suite=&INDEXING measure=Measure::Throughput recorded command other=dropped>
            <DropZone speeds=set_dropped />
        </Speeds>
    }
}
