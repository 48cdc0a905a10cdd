//! Compares what a back end saw with the prediction, element by element.

use crate::dispatch::NO_OWNER;
use crate::inputs::Operation;
use crate::observed::{Observed, ReadBack, expect_length};
use crate::plan::{WRAP_ELEMENTS, watched};
use crate::{Check, CheckResult, Claim, Probe, Verdict, digest, picture};
use whichthread_geometry::{Coverage, Dim3, Launch, Mapping, Thread};

/// What was seen if it matches the prediction, or else the first difference.
type Agreement = Result<String, String>;

impl Check {
    /// A deliberately faulty launch passes when it goes wrong exactly as predicted.
    pub fn judge(&self, observed: &Observed) -> CheckResult {
        let mut result = CheckResult {
            name: self.name.clone(),
            verdict: Verdict::Skipped,
            folded: false,
            digest: None,
            detail: String::new(),
            coverage: None,
            probe: None,
        };
        let comparison = match (&self.claim, observed) {
            (_, Observed::Skipped(reason)) => {
                return CheckResult { detail: reason.clone(), ..result };
            }
            (_, Observed::Broken(error)) => Err(error.clone()),
            (Claim::Rejected { launch }, Observed::Refused(words))
                if launch.validate().is_err() =>
            {
                Ok(format!("{launch} refused: {words}"))
            }
            (_, Observed::Refused(words)) => Err(format!("the launch was refused: {words}")),
            (&Claim::Wrap { cast }, &Observed::Swept { unwritten, first_unwritten }) => {
                compare_sweep(cast, unwritten, first_unwritten)
            }
            (_, Observed::Swept { .. }) => Err("a sweep does not answer this check".to_owned()),
            (_, Observed::ReadBack(ReadBack { words, folded })) => {
                result.folded = *folded;
                result.digest = Some(digest(words));
                self.compare_words(words, &mut result)
            }
        };
        result.verdict = if comparison.is_ok() { Verdict::Pass } else { Verdict::Fail };
        result.detail = comparison.unwrap_or_else(|difference| difference);
        result
    }

    fn compare_words(&self, words: &[u32], result: &mut CheckResult) -> Agreement {
        match self.claim {
            Claim::Owners { mapping, probe } => {
                expect_length(words, 2 * watched(&mapping)?)?;
                let coverage = count_coverage(&mapping, words);
                result.coverage = Some(coverage);
                result.probe = probe.and_then(|index| read_probe(mapping.launch(), words, index));
                compare_owners(&mapping, words)?;
                Ok(describe(&mapping, coverage, result.probe))
            }
            Claim::Values { mapping, operation } => compare_values(&mapping, operation, words),
            Claim::Pixels { launch, ref input } => picture::compare(launch, input, words),
            Claim::Solves(ref problem) => problem.compare(words),
            Claim::Lanes { block } => compare_lanes(block, words),
            Claim::Rejected { launch } => {
                Err(format!("{launch} ran, and should have been refused"))
            }
            Claim::Wrap { .. } => Err("words do not answer this check".to_owned()),
        }
    }
}

/// Each slot's index, write count and owner.
fn claims(words: &[u32]) -> impl Iterator<Item = (u64, u32, u32)> {
    (0..).zip(words.chunks_exact(2)).map(|(index, pair)| (index, pair[0], pair[1]))
}

fn compare_owners(mapping: &Mapping, words: &[u32]) -> Result<(), String> {
    let launch = mapping.launch();
    let spell = |(writes, owner): (u32, u32)| match launch.thread_with_id(owner.into()) {
        Some(thread) => format!("{writes} write(s) owned by {}", launch.name_thread(thread)),
        None if owner == NO_OWNER => format!("{writes} write(s) and no owner"),
        None => format!("{writes} write(s) owned by id {owner}, which was not launched"),
    };
    for (index, writes, owner) in claims(words) {
        let expected = mapping.writers(index).map_or((0, NO_OWNER), |writers| {
            (writers.count, launch.thread_id(writers.owner) as u32)
        });
        if (writes, owner) != expected {
            let (expected, found) = (spell(expected), spell((writes, owner)));
            return Err(format!("element {index}: expected {expected}; found {found}"));
        }
    }
    Ok(())
}

fn count_coverage(mapping: &Mapping, words: &[u32]) -> Coverage {
    let elements = mapping.size().elements();
    let mut coverage = Coverage { idle: mapping.launch().thread_count(), ..Coverage::default() };
    for (index, writes, _) in claims(words) {
        match (index < elements, writes > 0) {
            (true, true) => coverage.written += 1,
            (true, false) => {
                coverage.unwritten += 1;
                coverage.first_unwritten.get_or_insert(index);
            }
            (false, true) => coverage.overrun += 1,
            (false, false) => {}
        }
        coverage.contested += u64::from(writes > 1);
        // A thread writes twice only in a loop, by which time none is idle.
        coverage.idle = coverage.idle.saturating_sub(writes.into());
    }
    coverage
}

fn read_probe(launch: Launch, words: &[u32], index: u64) -> Option<Probe> {
    let owner = launch.thread_with_id((*words.get(2 * index as usize + 1)?).into())?;
    let Thread { block, thread } = owner;
    Some(Probe { index, block, thread, warp: launch.warp(owner), lane: launch.lane(owner) })
}

fn describe(mapping: &Mapping, coverage: Coverage, probe: Option<Probe>) -> String {
    let (launch, size) = (mapping.launch(), mapping.size().as_shape(" × "));
    let Coverage { unwritten, contested, overrun, idle, .. } = coverage;
    // A watched launch has few enough threads, and formatting 128 bits would grow the page.
    let mut text = format!("{size} under {launch}: {unwritten} unwritten, {} idle", idle as u64);
    for (count, what) in [(contested, "with several writers"), (overrun, "past the end")] {
        if count > 0 {
            text += &format!(", {count} {what}");
        }
    }
    if let Some(Probe { index, block, thread, warp, lane }) = probe {
        let owner = launch.name_thread(Thread { block, thread });
        text += &format!("; element {index} from {owner} (warp {warp}, lane {lane})");
    }
    text
}

fn compare_values(mapping: &Mapping, operation: Operation, words: &[u32]) -> Agreement {
    expect_length(words, watched(mapping)?)?;
    for (index, &found) in (0..).zip(words) {
        let expected = match mapping.writers(index) {
            Some(_) => operation.after(index),
            None => operation.before(index),
        };
        if found != expected {
            return Err(format!(
                "element {index}: expected bits {expected:08x}, found {found:08x}"
            ));
        }
    }
    Ok(format!("{} under {}: every value exact", mapping.size().as_shape(" × "), mapping.launch()))
}

fn compare_lanes(block: Dim3, words: &[u32]) -> Agreement {
    let launch = Launch { grid: Dim3::line(1), block };
    expect_length(words, block.volume() as u64)?;
    for (thread, &found) in launch.threads().zip(words) {
        let (name, expected) = (launch.name_thread(thread), launch.lane(thread));
        if found != expected {
            return Err(format!("{name}: expected lane {expected}, found {found}"));
        }
    }
    Ok(format!("all {} hardware lanes are the thread's number in its block % 32", words.len()))
}

fn compare_sweep(cast: bool, unwritten: u64, first: Option<u64>) -> Agreement {
    let reached = if cast { WRAP_ELEMENTS } else { 1 << u32::BITS };
    let expected = (WRAP_ELEMENTS - reached, (reached < WRAP_ELEMENTS).then_some(reached));
    let spell = |(count, first): (u64, Option<u64>)| match first {
        Some(first) => format!("{count} unwritten, from element {first}"),
        None => format!("{count} unwritten"),
    };
    if (unwritten, first) == expected {
        Ok(format!("2^32 + 1024 elements: {}", spell(expected)))
    } else {
        Err(format!("expected {}; found {}", spell(expected), spell((unwritten, first))))
    }
}
