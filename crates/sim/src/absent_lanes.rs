//! Finds the shuffles and votes whose results come from a lane that took no part, and are used.
//!
//! Correct reductions draw on such lanes too, and throw the values away. So the program is run again
//! with other values in their place, and is at fault only if a launch then stores or prints
//! something else.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use whichthread_lang::Span;
use whichthread_lang::ir::Scalar;

use crate::code::Shape;
use crate::faults::{Ledger, Occurrence};
use crate::memory::Id;
use crate::streams::Footprint;
use crate::world::{Stop, World};
use crate::{AccessKind, Checkpoints, EntryError, Fault, LaunchOutcome, Limits, Options, Record};

/// What absent lanes give in a trial. A maximum notices the one, and a minimum the other.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Filler {
    High,
    Low,
}

impl Filler {
    /// Each lane's differs, so that no two cancel.
    pub(crate) fn bits(self, shape: Shape, lane: usize) -> u64 {
        let sign = match self {
            Self::High => 1,
            Self::Low => -1,
        };
        let real = sign as f64 * (32 + lane) as f64 * 1e28;
        match shape.scalar() {
            Scalar::F32 => (real as f32).to_bits().into(),
            Scalar::F64 => real.to_bits(),
            scalar => {
                let large = (i64::MAX / 3) >> (64 - 8 * scalar.size());
                shape.extend((sign * (large + (lane * lane * 2) as i64)) as u64)
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct AbsentLanes {
    /// `None` in the first run, where an absent lane gives zero, as one does on an H200.
    filler: Option<Filler>,
    /// The launches and the calls that are under suspicion.
    suspects: HashSet<(usize, Span)>,
    /// Each call, lane and absent lane that has come up. Later launches that repeat one add nothing.
    seen: HashSet<(Span, u16, usize)>,
    faults: Ledger,
    /// For each launch under suspicion, a hash of what it stored and printed.
    results: BTreeMap<usize, u64>,
}

impl AbsentLanes {
    /// Notes that `lane` drew on the lane `absent`. Returns what to give it in a trial.
    pub(crate) fn note(
        &mut self,
        lane: u16,
        absent: usize,
        occurrence: Occurrence,
    ) -> Option<Filler> {
        let suspect = (occurrence.actor?.0, occurrence.span);
        if self.filler.is_none() && self.seen.insert((occurrence.span, lane, absent)) {
            self.suspects.insert(suspect);
            self.faults.add(occurrence);
        }
        self.filler.filter(|_| self.suspects.contains(&suspect))
    }
}

impl World<'_> {
    /// Takes the results of a launch that is under suspicion. A trial ends with the last one.
    pub(crate) fn end_launch_for_absent_lanes(
        &mut self,
        number: usize,
        touched: &[(Id, Footprint)],
    ) -> Result<(), Stop> {
        let launches = || self.absent_lanes.suspects.iter().map(|&(launch, _)| launch);
        let (suspected, last) =
            (launches().any(|it| it == number), launches().max() == Some(number));
        if !suspected {
            return Ok(());
        }
        let mut hasher = DefaultHasher::new();
        (self.console.undelivered(), self.launches[number].outcome == LaunchOutcome::Finished)
            .hash(&mut hasher);
        for (id, footprint) in touched {
            let changed = [AccessKind::Write, AccessKind::Atomic]
                .map(|kind| footprint.0[kind as usize].runs());
            for run in changed.into_iter().flatten() {
                let bytes =
                    self.memory[*id].contents.bytes.get(run.start as usize..run.end as usize);
                (run, bytes).hash(&mut hasher);
            }
        }
        self.absent_lanes.results.insert(number, hasher.finish());
        if last && self.absent_lanes.filler.is_some() { Err(Stop::Watched) } else { Ok(()) }
    }
}

/// Makes a record with `run`, and adds the fault of an absent lane if trials show one.
pub(crate) fn check(
    options: &Options,
    mut run: impl FnMut(&Options, &mut AbsentLanes) -> Result<Record, EntryError>,
) -> Result<Record, EntryError> {
    let mut first = AbsentLanes::default();
    let mut record = run(options, &mut first)?;
    let mut suspects = first.faults.finish();
    // In a launch with another fault, that may be why a lane is absent.
    suspects.retain(|fault| {
        fault
            .launch
            .is_some_and(|it| first.results.contains_key(&it) && !record.launches[it].faulted)
    });
    if suspects.is_empty() || matches!(options.checkpoints, Checkpoints::Of(_)) {
        return Ok(record);
    }

    // A trial that takes far longer has been led astray by the filler, which is a use of it.
    let limits = Limits { steps: record.steps.saturating_mul(4), ..options.limits };
    let checkpoints = Checkpoints::None;
    let options = Options {
        limits,
        detail_bytes: 0,
        snapshot_bytes: 0,
        checkpoints,
        costs: false,
        ..options.clone()
    };
    let mut first_to_differ = |faults: &[Fault]| {
        let suspects: HashSet<_> =
            faults.iter().filter_map(|it| Some((it.launch?, it.span))).collect();
        [Filler::High, Filler::Low].into_iter().find_map(|filler| {
            let mut trial = AbsentLanes {
                filler: Some(filler),
                suspects: suspects.clone(),
                ..AbsentLanes::default()
            };
            record.steps += run(&options, &mut trial).ok()?.steps;
            let launches = suspects.iter().map(|&(launch, _)| launch);
            launches.filter(|launch| trial.results.get(launch) != first.results.get(launch)).min()
        })
    };
    let Some(launch) = first_to_differ(&suspects) else { return Ok(record) };
    suspects.retain(|fault| fault.launch == Some(launch));
    let alone = |&at: &usize| first_to_differ(&suspects[at..=at]).is_some();
    let culprit = (0..suspects.len() - 1).find(alone).unwrap_or(suspects.len() - 1);

    let later = record.faults.iter().position(|fault| fault.launch > Some(launch));
    record.faults.insert(later.unwrap_or(record.faults.len()), suspects.swap_remove(culprit));
    record.launches[launch].faulted = true;
    Ok(record)
}
