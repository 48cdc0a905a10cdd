//! Decides whether an edited program is a fix, a step towards one, or neither.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use whichthread_diagnose::reach::{self, Guard, Sum, Symbol};
use whichthread_diagnose::{Analysis, Cause, Diagnosis, OwnCheck, Severity, Symptom};
use whichthread_lang::ir::Axis;
use whichthread_sim::{BufferUse, Launch};

use crate::clue::Clue;
use crate::edit::{Candidate, Rank};
use crate::footprint::{ArrayKey, ArrayUse, Footprint, keys};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Clean,
    /// It has no fault, but leaves elements alone that nothing in the kernel chooses to.
    Incomplete,
    /// It still has a fault, or fails its own check.
    Faulty,
    /// It is rid of the fault by other means than removing the cause, or nothing speaks for it.
    Refused,
}

pub(crate) struct Judge<'a> {
    pub(crate) original: &'a Analysis,
    footprint: Footprint,
    /// Warnings in code that has no part in any error. A fix may leave them.
    unrelated: Vec<&'a Diagnosis>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(original: &'a Analysis) -> Self {
        let errors = faults(original).filter(|fault| fault.severity == Severity::Error);
        let errors = errors.map(|fault| Clue::new(original, fault));
        let involved = errors.flat_map(|clue| {
            let allocation = clue.buffer().and_then(|buffer| clue.flow.call_at(buffer.span));
            let calls = clue.call.map(|call| call.site).into_iter().chain(allocation);
            clue.flow.slice(calls.chain(clue.nearby.iter().copied()))
        });
        let involved: Vec<_> = involved.map(|site| site.span()).collect();
        let is_unrelated = |warning: &&Diagnosis| {
            warning.severity == Severity::Warning
                && warning.symptom == Symptom::Arithmetic
                && !involved.is_empty()
                && !involved.contains(&warning.span)
        };
        let unrelated = faults(original).filter(is_unrelated).collect();
        Judge { original, footprint: Footprint::of(original), unrelated }
    }

    /// Whether the program's own check failed before the edit and passes after it.
    pub(crate) fn is_vouched_for(&self, edited: &Analysis) -> bool {
        self.original.own_check == OwnCheck::Failed && edited.own_check == OwnCheck::Passed
    }

    pub(crate) fn has_no_fault(&self, edited: &Analysis) -> bool {
        faults(edited).all(|new| self.unrelated.iter().any(|old| is_same_fault(old, new)))
    }

    pub(crate) fn verdict(&self, edited: &Analysis, edits: &[Candidate]) -> Verdict {
        if !self.has_no_fault(edited) || edited.own_check == OwnCheck::Failed {
            return Verdict::Faulty;
        }
        let new = Footprint::of(edited);
        let is_vouched_for = self.is_vouched_for(edited);
        let has = |test: &dyn Fn(&Candidate) -> bool| edits.iter().any(test);
        let is_doubtful = has(&|edit| edit.rank > Rank::Certain);
        let may_do_less = has(&|edit| edit.moves_work)
            || is_vouched_for && !has(&|edit| edit.rank == Rank::Guess);
        let may_grow = has(&|edit| {
            use Cause::{MissingSharedSize, MissingSizeof, WrongSize};
            matches!(edit.cause, MissingSizeof | WrongSize | MissingSharedSize)
        });
        let is_spoilt = |(key, old): (&ArrayKey, &ArrayUse)| {
            let Some(new) = new.arrays.get(key) else { return !old.is_shared };
            let does_less =
                new.read.len() < old.read.len() || new.written.len() < old.written.len();
            match new.elements.cmp(&old.elements) {
                Ordering::Greater if may_grow => new.merely_absorbs(old),
                Ordering::Equal => does_less && !may_do_less && (is_doubtful || !old.is_shared),
                // Shared memory follows the size of a block, and partial results their number.
                _ if old.is_shared => false,
                Ordering::Greater => !has(&|edit| edit.cause == Cause::OversizedBlock),
                Ordering::Less => true,
            }
        };
        // More room must not come of posing a larger problem.
        let grids = |run: &Analysis| Vec::from_iter(run.record.launches.iter().map(|it| it.grid));
        let is_enlarged =
            may_grow && edits.len() == 1 && !grids(edited).starts_with(&grids(self.original));
        let moves_an_index = has(&|edit| {
            edit.rank == Rank::Slip && matches!(edit.cause, Cause::WrongIndex | Cause::WrongPitch)
        });
        let is_refused = edited.record.launches.len() < self.original.record.launches.len()
            || self.original.record.files.keys().any(|it| !edited.record.files.contains_key(it))
            || is_enlarged
            || grids(edited) != grids(self.original) && !is_vouched_for && blocks_overlap(edited)
            || self.footprint.arrays.iter().any(is_spoilt)
            || !new.dead_code.is_subset(&self.footprint.dead_code) && self.all_ran()
            || is_doubtful && !new.unused.is_subset(&self.footprint.unused)
            || has(&|edit| edit.rank == Rank::Guess) && !is_vouched_for
            || moves_an_index && !is_vouched_for && !self.fits_better(&new);
        match is_refused {
            true => Verdict::Refused,
            false if is_vouched_for || self.is_complete(edited, &new, is_doubtful) => {
                Verdict::Clean
            }
            false => Verdict::Incomplete,
        }
    }

    /// Whether the original's launches ran, so that its dead code is known.
    fn all_ran(&self) -> bool {
        !faults(self.original).any(|fault| fault.symptom == Symptom::LaunchRejected)
    }

    /// Many a wrong index stays in range. The right one reaches more, or ends where its array does.
    fn fits_better(&self, new: &Footprint) -> bool {
        self.footprint.arrays.iter().any(|(key, old)| {
            new.arrays.get(key).is_some_and(|new| {
                new.read.len() + new.written.len() > old.read.len() + old.written.len()
                    || new.exact_fits > old.exact_fits
            })
        })
    }

    /// Whether the arrays at fault are now dealt with in full, or as far as the kernel means to.
    fn is_complete(&self, edited: &Analysis, new: &Footprint, is_doubtful: bool) -> bool {
        use Symptom::{LaunchRejected, OutOfBounds, Unread, Unwritten};
        let (old_keys, new_keys) = (keys(&self.original.record), keys(&edited.record));
        faults(self.original).all(|fault| {
            let Some(launch) = fault.launch.and_then(|at| edited.record.launches.get(at)) else {
                return true;
            };
            let is_gap = matches!(fault.symptom, Unwritten | Unread);
            launch.uses.iter().all(|used| {
                let key = &new_keys[used.buffer.0 as usize];
                let is_at_fault = fault.buffer.is_some_and(|id| old_keys[id.0 as usize] == *key);
                let matters = match fault.symptom {
                    LaunchRejected => true,
                    _ => {
                        is_at_fault
                            && (is_gap
                                || is_doubtful
                                || fault.symptom == OutOfBounds
                                || fault.cause == Some(Cause::MissingAtomic))
                    }
                };
                let [before, now] = [&self.footprint, new]
                    .map(|it| it.arrays.get(key).map_or(0, ArrayUse::untouched));
                !matters
                    || now == 0
                    || (!is_gap || now < before)
                        && chooses_elements(edited, launch, used, !is_doubtful)
            })
        })
    }
}

/// Whether most of a block's elements are the next block's too. More blocks then reach the end of
/// the array, but only by doing everything many times over.
fn blocks_overlap(run: &Analysis) -> bool {
    let mut seen = BTreeSet::new();
    let mut launches = run.record.launches.iter().filter(|launch| seen.insert(launch.span));
    launches.any(|launch| {
        let accesses = reach::accesses(&run.program, launch);
        accesses.iter().filter_map(|it| it.offset.sum()).any(|offset| {
            [Axis::X, Axis::Y, Axis::Z].into_iter().any(|axis| {
                let steps =
                    offset.factor(Symbol::Thread(axis)).zip(offset.factor(Symbol::Block(axis)));
                let threads = reach::along(launch.block, axis);
                steps.is_some_and(|(thread, block)| {
                    (thread..thread.saturating_mul(threads) / 2 + 1).contains(&block)
                })
            })
        })
    })
}

/// Whether a kernel's text picks only some of an array: by a test, by data, or as a stencil does.
fn chooses_elements(run: &Analysis, launch: &Launch, used: &BufferUse, may_sample: bool) -> bool {
    let accesses = reach::accesses(&run.program, launch);
    let size = run.record.buffer(used.buffer).element.size as i64;
    let ours = [false, true].map(|stores| reach::touching(&accesses, used, stores)).concat();
    let is_sampled = |offset: &Sum| may_sample && (offset.stride() > size || offset.constant != 0);
    // A guard on an index that cannot be followed looks like a choice, whatever it leaves out.
    if !may_sample && ours.iter().any(|access| access.offset == reach::Form::Computed) {
        return false;
    }
    ours.is_empty()
        || ours.iter().any(|access| {
            access.guards.iter().any(|guard| !matches!(guard, Guard::Below(_)))
                || access.offset == reach::Form::Data
                || access.offset.sum().map_or(may_sample, |sum| !access.stores && is_sampled(sum))
                || may_sample && takes_part_of_each_record(access)
        })
        || reads_neighbours(&accesses, launch.uses.iter())
}

/// Whether a loop stops short of where the next thread starts, as over three channels of four.
fn takes_part_of_each_record(access: &reach::Access) -> bool {
    access.axes().windows(2).any(|pair| {
        let [(_, apart), (inner, step)] = [pair[0], pair[1]];
        inner.value.is_counter() && inner.limit.saturating_mul(step) < apart
    })
}

/// Whether one of these arrays is read at several places a fixed distance apart.
pub(crate) fn reads_neighbours<'u>(
    accesses: &[reach::Access],
    mut uses: impl Iterator<Item = &'u BufferUse>,
) -> bool {
    uses.any(|used| {
        let reads = reach::touching(accesses, used, false);
        let offsets: Vec<_> = reads.iter().filter_map(|read| read.offset.sum()).collect();
        let is_shifted =
            |a: &Sum| offsets.iter().any(|b| a.terms == b.terms && a.constant != b.constant);
        offsets.iter().any(|offset| offset.slides() || is_shifted(offset))
    })
}

pub(crate) fn faults(run: &Analysis) -> impl Iterator<Item = &Diagnosis> {
    run.diagnoses.iter().filter(|diagnosis| diagnosis.is_fault())
}

fn is_same_fault(a: &Diagnosis, b: &Diagnosis) -> bool {
    (a.symptom, a.launch, a.buffer) == (b.symptom, b.launch, b.buffer)
}

/// Whether some fault has gone or shrunk. Only a certain edit may bring new symptoms to light.
pub(crate) fn is_progress(before: &Analysis, after: &Analysis, rank: Rank) -> bool {
    let has_gone = |old: &Diagnosis| !faults(after).any(|new| is_same_fault(old, new));
    let has_shrunk = |old: &Diagnosis| {
        faults(after).any(|new| is_same_fault(old, new) && new.indices.len() < old.indices.len())
    };
    let is_known = |new: &Diagnosis| {
        faults(before).any(|old| (old.symptom, old.launch) == (new.symptom, new.launch))
    };
    match rank {
        Rank::Certain => {
            after.record.faults.len() < before.record.faults.len()
                || faults(before).any(|old| has_gone(old) || has_shrunk(old))
        }
        Rank::Slip => faults(after).all(is_known) && faults(before).any(has_gone),
        Rank::Guess => false,
    }
}
