//! Sizes the work to the device, verifies every case, and then warms up and times each.

use super::suite::{Case, Expected, Suite};
use super::{Array, Clock, Job, Report, Rig, Row, Timing};
use crate::Verdict;

/// About as much as is in host memory, or holds up the page, at a time.
const PIECE: u64 = 1_000_000;
const FEWEST_ELEMENTS: u64 = 1 << 12;
const MOST_LAUNCHES_PER_SAMPLE: u32 = 4096;

/// How much of a device a benchmark may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// Floats in each array. The size used is a power of four.
    pub most_elements: u64,
    /// The longest that one launch should take.
    pub longest_launch_ms: f64,
    /// How long to keep the device busy before the first case is timed. Later ones get a fifth.
    pub warm_up_ms: f64,
}

impl Budget {
    /// Three arrays of 64 MiB, and launches short enough to leave a screen responsive.
    pub const PAGE: Self =
        Self { most_elements: 1 << 24, longest_launch_ms: 100.0, warm_up_ms: 500.0 };
    /// Just enough to show the procedure on a software adapter, which slows the page as it works.
    pub const TOKEN: Self =
        Self { most_elements: 1 << 16, longest_launch_ms: 20.0, warm_up_ms: 0.0 };
    /// Three arrays of 1 GiB, and launches far below any watchdog's patience.
    pub const COMPANION: Self =
        Self { most_elements: 1 << 28, longest_launch_ms: 400.0, warm_up_ms: 500.0 };
}

/// Times every case. `on_row` sees the report so far after each step, and stops the run by returning `false`.
pub async fn run<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    budget: Budget,
    mut on_row: impl FnMut(&Report) -> bool,
) -> Result<Report, R::Error> {
    loop {
        // If the rig gave up its clock on the way, the size and the figures so far go with it.
        let report = time_cases(rig, suite, budget, &mut on_row).await?;
        if report.clock == rig.clock() {
            return Ok(report);
        }
    }
}

async fn time_cases<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    budget: Budget,
    on_row: &mut impl FnMut(&Report) -> bool,
) -> Result<Report, R::Error> {
    let elements = size_to_device(rig, suite, budget).await?;
    for (array, word) in [Array::A, Array::B].into_iter().zip(suite.inputs) {
        fill(rig, suite, array, elements, word).await?;
    }

    // A GPU lowers its clocks while it waits for the host to compare arrays, and takes a tenth of a
    // second to raise them again. So all the comparing is done before any of the timing.
    let mut report = Report { elements, clock: rig.clock(), benchmarks: Vec::new() };
    let mut verified = Vec::new();
    for case in (suite.cases)(elements) {
        verified.push((verify(rig, suite, &case).await?, case));
        if !on_row(&report) {
            return Ok(report);
        }
    }

    let mut warm_up_ms = budget.warm_up_ms;
    for (verified, case) in verified {
        let timed = match verified {
            Ok(()) => measure(rig, &case, warm_up_ms).await?,
            Err(untimed) => Err(untimed),
        };
        warm_up_ms = budget.warm_up_ms / 5.0;
        let (verdict, reason, timing) = match timed {
            Ok(timing) => (Verdict::Pass, None, Some(timing)),
            Err((verdict, reason)) => (verdict, Some(reason), None),
        };
        let Case { name, label, group, .. } = case;
        report.benchmarks.push(Row { name, label, group, verdict, reason, timing });
        if rig.clock() != report.clock || !on_row(&report) {
            break;
        }
    }
    Ok(report)
}

/// Grows the arrays fourfold for as long as the slowest case should still fit the budget.
async fn size_to_device<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    budget: Budget,
) -> Result<u64, R::Error> {
    let most = budget.most_elements.min(suite.most_elements).min(rig.capacity());
    let mut elements = FEWEST_ELEMENTS;
    loop {
        rig.allocate(elements).await?;
        if elements * 4 > most {
            return Ok(elements);
        }
        // The first launch pays for compiling the kernel and touching fresh memory.
        let job = (suite.slowest)(elements);
        let launch_ms = rig.time(&job, 1).await?.min(rig.time(&job, 1).await?);
        if launch_ms * suite.growth > budget.longest_launch_ms {
            return Ok(elements);
        }
        elements *= 4;
    }
}

/// A case's verdict when it gets no timing, and the reason.
type Untimed = (Verdict, String);

async fn verify<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    case: &Case,
) -> Result<Result<(), Untimed>, R::Error> {
    if let Some(objection) = rig.objection(&case.job) {
        return Ok(Err((Verdict::Skipped, objection)));
    }
    Ok(match first_wrong(rig, suite, case).await? {
        Some(index) => Err((Verdict::Fail, format!("element {index} is wrong"))),
        None => Ok(()),
    })
}

async fn measure<R: Rig>(
    rig: &mut R,
    Case { bytes, job, .. }: &Case,
    warm_up_ms: f64,
) -> Result<Result<Timing, Untimed>, R::Error> {
    let launches = warm_up(rig, job, warm_up_ms).await?;
    let mut samples = Vec::new();
    for _ in 0..Report::SAMPLES {
        let sample = rig.time(job, launches).await? / f64::from(launches);
        samples.insert(samples.partition_point(|&faster| faster < sample), sample);
    }
    let [fastest_ms, median_ms, slowest_ms] =
        [0, Report::SAMPLES / 2, Report::SAMPLES - 1].map(|n| samples[n]);
    if fastest_ms <= 0.0 {
        return Ok(Err((Verdict::Skipped, "the device's clock is too coarse".to_owned())));
    }
    let gb_per_s = *bytes as f64 / median_ms / 1e6;
    Ok(Ok(Timing { median_ms, fastest_ms, slowest_ms, gb_per_s }))
}

/// Launches once on a fresh output, and compares every element.
async fn first_wrong<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    Case { job, before, after: Expected { length, repeats, word }, .. }: &Case,
) -> Result<Option<u64>, R::Error> {
    fill(rig, suite, Array::C, *length, *before).await?;
    rig.time(job, 1).await?;
    let mut expected = Vec::new();
    for (start, length) in pieces(suite, *length) {
        if start == 0 || !repeats {
            expected = (start..).take(length).map(word).collect();
        }
        let found = rig.read(start, length).await?;
        if found != expected[..length] {
            let right =
                found.iter().zip(&expected).take_while(|(found, expected)| found == expected);
            return Ok(Some(start + right.count() as u64));
        }
    }
    Ok(None)
}

/// Keeps the device busy for `least_ms`, and gives the count of launches that make a sample long
/// beside the clock's tick.
async fn warm_up<R: Rig>(rig: &mut R, job: &Job, least_ms: f64) -> Result<u32, R::Error> {
    let shortest_ms = if rig.clock() == Clock::Wall { 50.0 } else { 5.0 };
    let (mut launches, mut busy_ms) = (1, 0.0);
    loop {
        let sample_ms = rig.time(job, launches).await?;
        if sample_ms < shortest_ms && launches < MOST_LAUNCHES_PER_SAMPLE {
            launches *= 2;
            continue;
        }
        // Even a clock that stands still lets this end.
        busy_ms += sample_ms.max(shortest_ms);
        if busy_ms >= least_ms {
            return Ok(launches);
        }
    }
}

/// Where each piece of an array starts, and its length. A piece is a whole number of periods.
fn pieces(suite: &Suite, elements: u64) -> impl Iterator<Item = (u64, usize)> + use<> {
    let piece = PIECE.next_multiple_of(suite.period);
    let starts = (0..elements).step_by(piece as usize);
    starts.map(move |start| (start, piece.min(elements - start) as usize))
}

async fn fill<R: Rig>(
    rig: &mut R,
    suite: &Suite,
    array: Array,
    elements: u64,
    word: fn(u64) -> u32,
) -> Result<(), R::Error> {
    let mut words = Vec::new();
    for (start, length) in pieces(suite, elements) {
        words.extend((words.len() as u64..length as u64).map(word));
        rig.write(array, start, &words[..length]).await?;
    }
    Ok(())
}
