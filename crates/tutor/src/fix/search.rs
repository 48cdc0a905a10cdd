//! Runs candidates until one is confirmed or the budget is spent.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use whichthread_sim::Outcome;

use super::candidate::{Candidate, Rank};
use super::clue::Clue;
use super::code::Code;
use super::layout::Style;
use super::work::Work;
use super::{Fix, kinds};
use crate::own_check::OwnCheck;
use crate::{Analysis, Finding, FixBudget, Options, Progress, Severity, Symptom};

/// One mistake can hide another, as a short grid hides a missing guard. So edits that help are
/// built on: this many of them at each level, and this many levels in all.
const BRANCHES: usize = 3;
const MOST_EDITS: usize = 4;
/// Findings to take clues from.
const MOST_CLUES: usize = 4;
/// What compiling costs, in steps for each byte of source.
const STEPS_A_BYTE: u64 = 200;

pub(crate) fn search(
    original: &Analysis,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Option<Fix> {
    if original.stopped.is_some() || !original.findings.iter().any(Finding::is_fault) {
        return None;
    }
    let mut lean = options.clone();
    (lean.run.detail_bytes, lean.run.snapshot_bytes, lean.run.watch) = (0, 0, None);
    let mut search = Search {
        original,
        work: Work::of(original),
        style: Style::of(original.user_source()),
        most_steps: steps_for_a_candidate(original, options),
        options: lean,
        spent: FixBudget { candidates: 0, steps: 0 },
        seen: BTreeSet::from([fingerprint(original.user_source())]),
        second_best: None,
        progress,
    };
    search.improve(original, &[]).or(search.second_best.map(|(_, fix)| fix))
}

/// Enough for a mended program, and little enough that an edit which loops for ever is cheap.
fn steps_for_a_candidate(original: &Analysis, options: &Options) -> u64 {
    let record = &original.record;
    let all_ran = record.launches.iter().all(|launch| launch.outcome == Outcome::Finished);
    let floor = options.fix.steps / if all_ran { 40 } else { 4 };
    record.steps.saturating_mul(8).max(floor).min(options.run.limits.steps)
}

fn fingerprint(source: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    hasher.finish()
}

struct Search<'a> {
    original: &'a Analysis,
    work: Work,
    style: Style,
    options: Options,
    most_steps: u64,
    spent: FixBudget,
    seen: BTreeSet<u64>,
    /// A clean run that leaves this many elements untouched, which may be a border or padding.
    second_best: Option<(u64, Fix)>,
    progress: &'a mut dyn FnMut(Progress),
}

enum Verdict {
    Confirmed,
    /// It has no fault, but leaves this many elements untouched.
    Incomplete(u64),
    /// It has faults still, or fails its own check.
    Faulty,
    HidesWork,
}

impl Search<'_> {
    /// Tries each candidate for `current`, which is the original after the edits `made`.
    fn improve(&mut self, current: &Analysis, made: &[Candidate]) -> Option<Fix> {
        let spent_before = self.spent;
        let mut promising: Vec<(usize, Vec<Candidate>, String)> = Vec::new();
        for candidate in candidates(current, !made.is_empty()) {
            // Keep half of what was left for building on the edits that help.
            if self.is_spent() || !promising.is_empty() && self.has_spent_half_since(spent_before) {
                break;
            }
            let source = candidate.apply(current.user_source(), &self.style);
            let source = source.filter(|source| self.seen.insert(fingerprint(source)));
            let Some(edited) = source.and_then(|source| self.run(&source)) else { continue };
            let is_likely = candidate.rank == Rank::Likely;
            let edits = [made, &[candidate]].concat();
            let helps = match self.judge(&edited, &edits) {
                Verdict::Confirmed => return Some(fix(&edits, &edited)),
                Verdict::Incomplete(left) => {
                    let is_best = self.second_best.as_ref().is_none_or(|(best, _)| left < *best);
                    if is_likely && is_best && 2 * left <= self.work.left_by(&self.work) {
                        self.second_best = Some((left, fix(&edits, &edited)));
                    }
                    is_likely
                }
                Verdict::Faulty => is_progress(current, &edited, is_likely),
                Verdict::HidesWork => false,
            };
            if helps && edits.len() < MOST_EDITS {
                promising.push((faults(&edited).count(), edits, edited.user_source().to_owned()));
            }
        }
        promising.sort_by_key(|(faults, edits, _)| (edits.last().map(|edit| edit.rank), *faults));
        promising.into_iter().take(BRANCHES).find_map(|(_, edits, source)| {
            let edited = self.run(&source)?;
            self.improve(&edited, &edits)
        })
    }

    fn is_spent(&self) -> bool {
        let budget = self.options.fix;
        self.spent.candidates >= budget.candidates || self.spent.steps >= budget.steps
    }

    fn has_spent_half_since(&self, before: FixBudget) -> bool {
        let (now, all) = (self.spent, self.options.fix);
        now.candidates - before.candidates > (all.candidates - before.candidates) / 2
            || now.steps - before.steps > all.steps.saturating_sub(before.steps) / 2
    }

    /// `None` if the budget is spent, or the program does not compile or run to an end.
    fn run(&mut self, source: &str) -> Option<Analysis> {
        if self.is_spent() {
            return None;
        }
        self.options.run.limits.steps =
            self.most_steps.min(self.options.fix.steps - self.spent.steps);
        self.spent.candidates += 1;
        self.spent.steps += STEPS_A_BYTE * source.len() as u64;
        (self.progress)(Progress::Fixing { tried: self.spent.candidates });
        let analysis = Analysis::of(source, &self.options, &mut |_| {}).ok()?;
        self.spent.steps += analysis.record.steps;
        analysis.stopped.is_none().then_some(analysis)
    }

    fn judge(&self, edited: &Analysis, edits: &[Candidate]) -> Verdict {
        let work = Work::of(edited);
        // A check that used to fail and now passes knows better than we do what the job is.
        let vouched_for =
            work.own_check == OwnCheck::Passed && self.work.own_check != OwnCheck::Passed;
        let trims_border = edits.iter().any(|edit| edit.trims_border);
        let was_cut_short =
            edited.record.launches.iter().any(|l| matches!(l.outcome, Outcome::Aborted(_)));
        let lessened =
            self.work.is_lessened_by(&work) && !vouched_for && !trims_border && !was_cut_short;
        if self.work.is_shrunk_by(&work) || lessened {
            return Verdict::HidesWork;
        }
        // Beside an error, an unrelated warning may stay. Otherwise the warnings are the fault.
        let had_error = faults(self.original).any(|old| old.severity == Severity::Error);
        let may_stay = |new: &Finding| {
            let is_same = |old: &Finding| is_same_fault(old, new) && old.count == new.count;
            let is_gap = matches!(new.symptom, Symptom::Unwritten | Symptom::Unread);
            had_error
                && new.severity == Severity::Warning
                && !is_gap
                && faults(self.original).any(is_same)
        };
        if !faults(edited).all(may_stay) || work.own_check == OwnCheck::Failed {
            return Verdict::Faulty;
        }
        match self.work.left_by(&work) {
            left if left == 0 || vouched_for => Verdict::Confirmed,
            left => Verdict::Incomplete(left),
        }
    }
}

/// Every proposal for a program, in the order to try them.
fn candidates(analysis: &Analysis, is_edited: bool) -> Vec<Candidate> {
    let code = Code::new(&analysis.source, &analysis.program);
    // An edit that left a gap may have been half of the fix.
    let is_clue = |f: &&Finding| f.is_fault() || is_edited && f.symptom == Symptom::Unwritten;
    let findings = analysis.findings.iter().filter(is_clue).take(MOST_CLUES);
    let propose = |finding| kinds::propose(&Clue::new(&code, &analysis.record, finding));
    let mut candidates: Vec<_> = findings.flat_map(propose).collect();
    candidates.sort_by_cached_key(|candidate| (candidate.rank, candidate.size(&analysis.source)));
    candidates
}

fn faults(analysis: &Analysis) -> impl Iterator<Item = &Finding> {
    analysis.findings.iter().filter(|finding| finding.is_fault())
}

fn is_same_fault(a: &Finding, b: &Finding) -> bool {
    (a.symptom, a.launch, &a.buffer) == (b.symptom, b.launch, &b.buffer)
}

/// Whether some fault has gone or shrunk. Only a likely edit may bring new ones to light.
fn is_progress(before: &Analysis, after: &Analysis, is_likely: bool) -> bool {
    let has_gone = |old| !faults(after).any(|new| is_same_fault(old, new));
    let has_shrunk =
        |old: &Finding| faults(after).any(|new| is_same_fault(old, new) && new.count < old.count);
    let nothing_new = faults(after).all(|new| faults(before).any(|old| is_same_fault(old, new)));
    let fewer_places = after.record.faults.len() < before.record.faults.len();
    let still_faulty = faults(after).next().is_some();
    still_faulty
        && if is_likely {
            fewer_places || faults(before).any(|old| has_gone(old) || has_shrunk(old))
        } else {
            nothing_new && faults(before).any(has_gone)
        }
}

fn fix(edits: &[Candidate], edited: &Analysis) -> Fix {
    let mut messages: Vec<_> = edits.iter().map(|edit| edit.message.as_str()).collect();
    messages.dedup();
    Fix {
        cause: edits[0].cause,
        message: messages.join(" "),
        source: edited.user_source().to_owned(),
        stdout: edited.record.stdout.clone(),
    }
}
