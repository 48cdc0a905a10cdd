//! A lesson's speed claims, timed on the reader's GPU, beside an NVIDIA card's.

use futures::future;
use leptos::{either::Either, prelude::*, task::spawn_local};
use whichthread_checks::timing::{self, Budget, Row, Suite};
use whichthread_checks::{Device, DeviceKind, Verdict};
use whichthread_figures::{CheckState, Status, VerdictLine, dom};

use crate::{
    device::{self, NoResult},
    figure::use_figure,
    parts::{Bar, Column, Comparison, Footer},
    reports::Report,
    words::thousands,
};

/// The reader's own device, and what has been timed on it so far.
#[derive(Clone, Default)]
struct Own {
    device: Option<Device>,
    report: Option<timing::Report>,
    /// How many times a case has been compared or timed.
    steps: u32,
}

/// What the chart's bars stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// For cases that all do little but move memory, and so compare across groups.
    Throughput,
    /// For groups that each do a different job.
    Time,
}

impl Measure {
    /// The chart's name, and how to read it.
    fn captions(self) -> [&'static str; 2] {
        match self {
            Self::Throughput => [
                "speeds in gigabytes a second",
                "GB/s: longer is faster. Each column has its own scale.",
            ],
            Self::Time => [
                "times in milliseconds",
                "Milliseconds: shorter is faster. Compare only within a group and a column, since each device has arrays of its own size.",
            ],
        }
    }

    fn of(self, timing: timing::Timing) -> f64 {
        if self == Self::Time { timing.median_ms } else { timing.gb_per_s }
    }
}

/// A button that times a suite on the reader's device, and a chart of the results.
#[component]
pub(crate) fn Speeds(
    /// What to time.
    suite: &'static Suite,
    /// What to chart.
    measure: Measure,
    /// The first column.
    recorded: Report<Row>,
    /// The companion's command for the same timings.
    command: &'static str,
    /// A last column, once there is one.
    #[prop(optional, into)]
    other: Signal<Option<Report<Row>>>,
    /// What stands under the chart.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let visible = use_figure().visible;
    let own = RwSignal::new(Own::default());
    // `None` until the reader asks.
    let status = RwSignal::new(None::<Status>);
    let start = move |_| {
        if status.get().is_some_and(|status| status.state == CheckState::Running) {
            return;
        }
        own.set(Own::default());
        status.set(Some(Status::running("Timing…", None)));
        spawn_local(async move {
            status.set(Some(time(suite, own, visible).await.unwrap_or_else(|why| {
                Status::judged(
                    Verdict::Skipped,
                    Device::cpu(),
                    "Not timed".to_owned(),
                    why.excuse(),
                )
            })));
        });
    };
    let reports = Signal::derive(move || {
        [recorded.clone(), own_column(&own.read())].into_iter().chain(other.get()).collect()
    });
    let method = move || own.read().report.as_ref().map(timing::Report::method);
    view! {
        <div class="controls primary">
            <button type="button" data-key="s" on:click=start>"Time this device"</button>
            <div role="status">{move || status.get().map(|status| view! { <VerdictLine status /> })}</div>
        </div>
        <span class="remark">{measure.captions()[1]}</span>
        <Chart reports measure />
        {move || method().map(|method| view! { <span class="method remark">{method}</span> })}
        {children.map(|children| children())}
        <Footer command />
    }
}

/// The first report decides the rows.
#[component]
fn Chart(reports: Signal<Vec<Report<Row>>>, measure: Measure) -> impl IntoView {
    let columns = move || {
        let heads = reports.get().into_iter().map(|report| report.head);
        std::iter::once(Column::new("case", "")).chain(heads).collect::<Vec<_>>()
    };
    let rows = move || {
        let reports = reports.get();
        let case = |Row { name, label, .. }: &Row| {
            let cell = |report| view! { <td>{speed(report, name, measure)}</td> };
            view! { <tr><th scope="row">{label.clone()}</th> {reports.iter().map(cell).collect_view()}</tr> }
        };
        let group = |cases: &[Row]| {
            view! {
                <tr><th scope="colgroup" colspan=(reports.len() + 1).to_string()>{cases[0].group.title()}</th></tr>
                {cases.iter().map(case).collect_view()}
            }
        };
        reports[0].rows.chunk_by(|a, b| a.group == b.group).map(group).collect_view()
    };
    view! { <Comparison class="speeds" label=measure.captions()[0] columns>{rows}</Comparison> }
}

/// One case of a report, as a bar against the longest of those that it compares with.
fn speed(report: &Report<Row>, name: &str, measure: Measure) -> impl IntoView + use<> {
    let row = report.rows.iter().find(|row| row.name == name);
    let compares = |other: &&Row| {
        measure == Measure::Throughput || row.is_some_and(|row| row.group == other.group)
    };
    let rivals = report.rows.iter().filter(compares).filter_map(|row| row.timing);
    let longest = rivals.map(|timing| measure.of(timing)).fold(0.0, f64::max);
    match row.and_then(|row| row.timing).filter(|it| it.gb_per_s > 0.0 && it.median_ms > 0.0) {
        Some(timing) => Either::Left(view! {
            <div class="speed spoiler">
                <Bar share=measure.of(timing) / longest amount=decimal(measure.of(timing)) />
                <span class="spread">{format!(" ±{}%", (timing.spread() * 50.0).ceil() as u32)}</span>
            </div>
        }),
        None => {
            let why = row.map_or("–".to_owned(), |Row { verdict, reason, .. }| {
                format!("{}: {}", verdict.name(), reason.as_deref().unwrap_or("no timing"))
            });
            Either::Right(view! { <span class="absent">{why}</span> })
        }
    }
}

async fn time(
    suite: &Suite,
    own: RwSignal<Own>,
    visible: Signal<bool>,
) -> Result<Status, NoResult> {
    let gpu = device::with_gpu(async |gpu| Ok(gpu)).await?;
    let device = gpu.device().clone();
    own.write().device = Some(device.clone());
    // A software adapter shares the CPU with the page, and has no claim to test.
    let is_gpu = device.kind == DeviceKind::Hardware;
    let budget = if is_gpu { Budget::PAGE } else { Budget::TOKEN };
    let mut stopped = false;
    let mut rig = gpu.rig(js_sys::Date::now);
    let timing = Box::pin(timing::run(&mut rig, suite, budget, |so_far| {
        own.write().report = Some(so_far.clone());
        own.write().steps += 1;
        stopped = !visible.get_untracked();
        !stopped
    }));
    let report = match future::select(timing, Box::pin(stalled(own))).await {
        future::Either::Left((report, _)) => report.map_err(NoResult::Failed)?,
        future::Either::Right(_) => return Err(NoResult::Silent),
    };

    let count = |verdict| report.benchmarks.iter().filter(|row| row.verdict == verdict).count();
    let subject = device.kind.subject();
    let (verdict, text) = match (count(Verdict::Fail), count(Verdict::Pass)) {
        (wrong @ 1.., _) => (Verdict::Fail, format!("{subject} got {wrong} of the results wrong")),
        _ if stopped => (Verdict::Skipped, "Stopped when the figure left the screen".to_owned()),
        (_, 0) => (Verdict::Skipped, "Nothing could be timed".to_owned()),
        (_, right) => (Verdict::Pass, format!("{subject} ran {right} cases, every element right")),
    };
    let aside = if is_gpu { "" } else { "its speeds say nothing about a GPU" };
    Ok(Status::judged(verdict, device, text, aside))
}

/// Ends when no case has been timed for too long. One case takes many calls.
async fn stalled(own: RwSignal<Own>) {
    let steps = || own.read_untracked().steps;
    loop {
        let before = steps();
        dom::pause(2 * device::PATIENCE_MS).await;
        if steps() == before {
            return;
        }
    }
}

fn own_column(Own { device, report, .. }: &Own) -> Report<Row> {
    let head = match device {
        Some(device) => Column::new(device.kind.subject(), "in this browser"),
        None => Column::new("This device", "not timed yet"),
    };
    Report { head, rows: report.iter().flat_map(|report| report.benchmarks.clone()).collect() }
}

fn decimal(number: f64) -> String {
    match number {
        ..0.9995 => format!("{number:.3}"),
        ..20.0 => format!("{number:.1}"),
        _ => thousands(number.round() as u64),
    }
}

#[test]
fn speeds_are_rounded_and_not_cut_short() {
    let shown = [0.0426, 0.9996, 19.953, 159.64, 4260.3].map(decimal);
    assert_eq!(shown, ["0.043", "1.0", "20.0", "160", "4,260"]);
}
