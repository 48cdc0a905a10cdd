//! Launches that CUDA refuses, and launches that waste threads.

use std::collections::BTreeSet;

use whichthread_geometry::{Rejection, WARP_SIZE};
use whichthread_lang::ir::Axis;
use whichthread_sim::{Launch, LaunchOutcome, Refusal};

use super::Facts;
use crate::reach::{self, Bound, Symbol};
use crate::{Cause, Diagnosis, Evidence, Severity, Symptom};

/// A smaller launch is a toy, and its waste is not worth a word.
const WORTH_ADVICE: u128 = 1024;

pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    let mut seen = BTreeSet::new();
    let diagnose = |(number, launch): (usize, &Launch)| {
        let (symptom, severity, evidence) = match &launch.outcome {
            LaunchOutcome::Rejected(refusal) => {
                (Symptom::LaunchRejected, Severity::Error, Evidence::Rejected(refusal.clone()))
            }
            LaunchOutcome::Finished => (Symptom::Wasted, Severity::Note, waste(launch)?),
            _ => return None,
        };
        seen.insert((launch.span, symptom)).then(|| Diagnosis {
            launch: Some(number),
            cause: why_rejected(facts, launch),
            ..Diagnosis::new(symptom, severity, evidence, launch.span)
        })
    };
    facts.record.launches.iter().enumerate().filter_map(diagnose).collect()
}

fn why_rejected(facts: &Facts, launch: &Launch) -> Option<Cause> {
    let LaunchOutcome::Rejected(refusal) = &launch.outcome else { return None };
    let rejection = match refusal {
        Refusal::Shape(rejection) => rejection,
        Refusal::SharedMemory { .. } => return Some(Cause::WrongSize),
        Refusal::LaunchBounds { .. } => return Some(Cause::OversizedBlock),
    };
    Some(match rejection {
        Rejection::NoBlocks if facts.rounds_down(launch) => Cause::GridRoundedDown,
        Rejection::NoBlocks | Rejection::NoThreads => Cause::ZeroDimension,
        Rejection::GridTooLong { .. } => Cause::OversizedGrid,
        _ if looks_swapped(facts, launch) => Cause::SwappedLaunchArguments,
        _ => Cause::OversizedBlock,
    })
}

/// Whether the grid would make a usual block, and the block is what was worked out from the data.
fn looks_swapped(facts: &Facts, launch: &Launch) -> bool {
    let exchanged = whichthread_geometry::Launch { grid: launch.block, block: launch.grid };
    let [grid, block] = [launch.grid, launch.block].map(|shape| shape.volume());
    let warp = u128::from(WARP_SIZE);
    exchanged.validate().is_ok()
        && match facts.dividends(launch).map(|dividends| !dividends.is_empty()) {
            [false, true] => grid >= warp,
            [false, false] => grid % warp == 0 && block % warp != 0,
            [true, _] => false,
        }
}

fn waste(launch: &Launch) -> Option<Evidence> {
    let (idle, blocks) = (u128::from(launch.idle_blocks), launch.grid.volume());
    if launch.shape().thread_count() < WORTH_ADVICE {
        None
    } else if 2 * idle >= blocks && idle < blocks {
        Some(Evidence::IdleBlocks)
    } else {
        (2 * launch.block.volume() <= WARP_SIZE.into()).then_some(Evidence::PartialWarps)
    }
}

/// A grid-stride loop whose threads do one another's elements again. Where it writes its element,
/// that is a race. Where it only reads, and adds to a total, nothing else shows it.
pub(super) fn short_step(facts: &Facts) -> Option<Diagnosis> {
    let mut kernels = BTreeSet::new();
    let mut launches = facts.record.launches.iter().enumerate().filter(|(_, launch)| {
        launch.outcome == LaunchOutcome::Finished
            && launch.grid.x > 1
            && kernels.insert(launch.kernel)
    });
    let severity = facts.suspicion();
    launches.find_map(|(number, launch)| {
        let accesses = reach::accesses(facts.program, launch);
        let mut roaming = accesses.iter().filter(|access| !access.bounds().any(ends_in_block));
        let (span, step) = roaming.find_map(|access| {
            Some((access.span, access.axes().iter().find_map(|(it, _)| step_of(launch, it))?))
        })?;
        let used = launch.uses.iter().find(|used| used.sites.iter().any(|it| it.span == span))?;
        let diagnosis =
            Diagnosis::new(Symptom::Wasted, severity, Evidence::ShortStep { step }, span);
        Some(Diagnosis { launch: Some(number), buffer: Some(used.buffer), ..diagnosis })
    })
}

/// Whether a loop ends at the same place in every block, as one that fills a tile does.
fn ends_in_block(bound: &Bound) -> bool {
    bound.value.terms.iter().any(|it| matches!(it.symbol, Symbol::Pass(_)))
        && bound.value.factor(Symbol::Thread(Axis::X)).is_some()
        && bound.value.factor(Symbol::Block(Axis::X)).is_none()
}

/// The step of a loop that starts at the global index, if it is made of the launch's sizes and
/// yet is less than the number of threads.
fn step_of(launch: &Launch, bound: &Bound) -> Option<i64> {
    let (blocks, threads) = (i64::from(launch.grid.x), i64::from(launch.block.x));
    let step = bound.value.terms.iter().find(|it| matches!(it.symbol, Symbol::Pass(_)))?.factor;
    let is_global = bound.value.factor(Symbol::Thread(Axis::X)) == Some(1)
        && bound.value.factor(Symbol::Block(Axis::X)) == Some(threads);
    let is_short = 1 < step && step < bound.limit.min(blocks * threads);
    (is_global && is_short && [blocks, threads, blocks + threads].contains(&step)).then_some(step)
}
