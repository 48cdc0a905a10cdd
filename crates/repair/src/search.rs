//! Runs candidates, the fewest and surest edits first, until one holds or the budget is spent.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::rc::Rc;

use whichthread_diagnose::reach::Flow;
use whichthread_diagnose::{
    Analysis, Cause, Diagnosis, Evidence, Options, OwnCheck, Severity, Symptom,
};
use whichthread_lang::{FileId, SourceMap, compile};
use whichthread_sim::LaunchOutcome;

use crate::clue::Clue;
use crate::edit::{Candidate, Rank};
use crate::judge::{Judge, Verdict, faults, is_progress};
use crate::layout::Layout;
use crate::rivals::{self, Doubts};
use crate::sizes::{self, Size};
use crate::{Budget, EditedFile, Fix, Oracle, Repair, edits, screen};

/// One mistake can hide another, as a short grid hides a missing guard. So edits that help are
/// built on: this many of them from each round, up to this many edits in all.
const BRANCHES: usize = 3;
const MOST_EDITS: usize = 4;
const MOST_CLUES: usize = 4;
const MOST_ALTERNATIVES: usize = 4;
/// What compiling costs, in steps for each byte of source.
const STEPS_A_BYTE: u64 = 200;
/// What to allow for a thread of a launch that has yet to run.
const STEPS_A_THREAD: u64 = 10_000;
/// For the copies of device memory by which rivals' results are compared.
const SNAPSHOT_BYTES: u64 = 64 << 20;

/// Looks for a fix. `progress` hears how many edited programs have been started.
pub fn search(
    original: &Analysis,
    options: &Options,
    budget: Budget,
    oracle: Oracle,
    progress: &mut dyn FnMut(u32),
) -> Repair {
    let is_graded = matches!(oracle, Oracle::Grader(_));
    if original.stopped.is_some() || faults(original).next().is_none() && !is_graded {
        return Repair::default();
    }
    let mut options = options.clone();
    (options.run.detail_bytes, options.run.snapshot_bytes, options.run.checkpoints) =
        (0, 0, whichthread_sim::Checkpoints::None);
    options.run.limits.steps =
        steps_for_a_candidate(original, budget).min(options.run.limits.steps);
    let flow = Flow::new(&original.program);
    let clues: Vec<_> = faults(original).map(|fault| Clue::new(original, &flow, fault)).collect();
    let judge = Judge::new(original, &clues);
    let (seen, spent) = (HashSet::new(), Budget { candidates: 0, steps: 0 });
    let mut search = Search { original, judge, oracle, options, budget, spent, seen, progress };

    let start = Rc::new(Edited { run: original.clone(), edits: Vec::new() });
    let mut rounds = vec![(start.clone(), Rank::Certain), (start.clone(), Rank::Slip)];
    if is_graded || original.own_check == OwnCheck::Failed {
        rounds.push((start, Rank::Guess));
    }
    loop {
        rounds.sort_by_key(|(from, rank)| std::cmp::Reverse(doubt(&from.edits, *rank)));
        let Some((from, rank)) = rounds.pop() else { return Repair::default() };
        let (finalists, leads) = search.round(&from, rank);
        if let Some(repair) = search.decide(finalists) {
            return repair;
        }
        for lead in leads.into_iter().take(BRANCHES).map(Rc::new) {
            rounds.insert(0, (lead.clone(), Rank::Certain));
            if lead.edits.len() == 1 {
                rounds.insert(0, (lead, Rank::Slip));
            }
        }
    }
}

/// Orders the rounds: any number of certain edits go before one slip, and slips before a guess.
fn doubt(made: &[Candidate], next: Rank) -> (usize, usize) {
    let weight = |rank| [0, 1, 3][rank as usize];
    (made.iter().map(|edit| weight(edit.rank)).sum::<usize>() + weight(next), made.len())
}

/// Enough for a mended program, and little enough that an edit which loops for ever is cheap.
fn steps_for_a_candidate(original: &Analysis, budget: Budget) -> u64 {
    let record = &original.record;
    let never_ran = record.launches.iter().filter(|it| it.outcome != LaunchOutcome::Finished);
    let threads = never_ran.map(|it| it.grid.volume().saturating_mul(it.block.volume()));
    let unseen = u64::try_from(threads.fold(0, u128::saturating_add)).unwrap_or(u64::MAX);
    let expected =
        record.steps.saturating_mul(8).saturating_add(unseen.saturating_mul(STEPS_A_THREAD));
    expected.max(budget.steps / 400)
}

/// The original after some edits.
struct Edited {
    run: Analysis,
    edits: Vec<Candidate>,
}

struct Search<'a, 'o> {
    original: &'a Analysis,
    judge: Judge<'a>,
    oracle: Oracle<'o>,
    options: Options,
    budget: Budget,
    spent: Budget,
    seen: HashSet<Vec<EditedFile>>,
    progress: &'a mut dyn FnMut(u32),
}

impl Search<'_, '_> {
    /// Tries each candidate of one rank. Gives those that run clean, and those worth building on.
    fn round(&mut self, from: &Edited, rank: Rank) -> (Vec<Edited>, Vec<Edited>) {
        let (mut finalists, mut leads) = (Vec::new(), Vec::new());
        let program = &from.run.program;
        let layout = Layout::new(program, &from.run.sources);
        // Each round leaves half of the budget for those after it.
        let stop_at = self.spent.steps + self.budget.steps.saturating_sub(self.spent.steps) / 2;
        let mut pending = self.candidates(from, rank);
        while let Some(candidate) = pending.pop_front() {
            if self.is_spent() || self.spent.steps > stop_at && finalists.is_empty() {
                // An edit is not known to be the only one until its rivals have been run.
                finalists.retain(|it: &Edited| self.judge.is_vouched_for(&it.run));
                break;
            }
            let source = layout
                .apply(&candidate.edits)
                .filter(|it| self.seen.insert(EditedFile::between(&self.original.sources, it)));
            let Some(run) = source.and_then(|it| self.run(&it, &from.run, &candidate)) else {
                continue;
            };
            let edited =
                Edited { run, edits: [&from.edits[..], std::slice::from_ref(&candidate)].concat() };
            let verdict = match self.oracle {
                Oracle::Grader(passes) if self.judge.has_no_fault(&edited.run) => {
                    if passes(&edited.run.sources) {
                        return (vec![edited], leads);
                    }
                    Verdict::Incomplete
                }
                _ => self.judge.verdict(&edited.run, &edited.edits),
            };
            let helps = match verdict {
                Verdict::Clean if !self.agrees_with_control(&edited, &layout) => false,
                Verdict::Clean if edited.edits.iter().all(|edit| edit.rank == Rank::Certain) => {
                    if self.other_sizes(&edited).is_some() {
                        return (vec![edited], leads);
                    }
                    false
                }
                Verdict::Clean => {
                    if finalists.is_empty() {
                        let is_checked = self.judge.is_vouched_for(&edited.run);
                        pending.retain(|it| rivals::may_rival(it, &candidate, program, is_checked));
                    }
                    finalists.push(edited);
                    continue;
                }
                Verdict::Incomplete => rank == Rank::Certain,
                Verdict::Faulty => is_progress(&from.run, &edited.run, rank),
                Verdict::Refused => false,
            };
            if helps && edited.edits.len() < MOST_EDITS {
                leads.push(edited);
                leads.sort_by_key(|lead| faults(&lead.run).count());
                leads.truncate(BRANCHES);
            }
        }
        (finalists, leads)
    }

    /// The proposals of one rank. The few that are hand-written or exchange the host's arguments go
    /// first, then the mutations for the cause that was diagnosed, and the smallest of those.
    fn candidates(&self, from: &Edited, rank: Rank) -> VecDeque<Candidate> {
        let (run, flow) = (&from.run, Flow::new(&from.run.program));
        let mut diagnoses: Vec<_> = faults(run).take(MOST_CLUES).cloned().collect();
        if diagnoses.is_empty() {
            // A launch that now runs but leaves a gap has had half of its fix.
            diagnoses.extend(
                run.diagnoses.iter().filter(|it| it.symptom == Symptom::Unwritten).cloned(),
            );
        }
        if rank == Rank::Guess {
            diagnoses.extend(each_kernel_suspected(run));
        }
        let mut found = Vec::new();
        for diagnosis in &diagnoses {
            let proposed = edits::propose(&Clue::new(run, &flow, diagnosis), rank).into_iter();
            // Two different slips can be made to cancel, but one is often made twice.
            let slip = from.edits.iter().find(|edit| edit.rank == rank && rank > Rank::Certain);
            let proposed = proposed.filter(|it| {
                slip.is_none_or(|slip| slip.cause == it.cause && it.size(&run.program) == 1)
            });
            found.extend(proposed.map(|it| (diagnosis.cause != Some(it.cause), it)));
        }
        // The causes take turns, so that the many edits of one cannot crowd out another's few.
        let mut causes = Vec::new();
        found.sort_by_cached_key(|(is_another_cause, it)| {
            let is_quick = !it.is_mutation || it.is_exchange && !it.is_in_device_code(&run.program);
            if is_quick {
                return (0, *is_another_cause, 0, 0);
            }
            let kind = (it.cause, it.size(&run.program));
            causes.push(kind);
            (1, *is_another_cause, kind.1, causes.iter().filter(|&&it| it == kind).count())
        });
        found.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// One fix if the best of the finalists agree, and otherwise each result that they give.
    fn decide(&mut self, finalists: Vec<Edited>) -> Option<Repair> {
        let has_rivals = finalists.len() > 1;
        let mut ranked: Vec<_> =
            finalists.iter().map(|it| (Doubts::of(&it.run, &it.edits), it)).collect();
        let size = |it: &Candidate| (it.size(&self.original.program), it.edits.len());
        ranked.sort_by_cached_key(|(doubts, it)| (*doubts, size(&it.edits[0])));
        for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
            let (mut results, mut fixes) = (Vec::new(), Vec::new());
            for (_, edited) in equals {
                let result =
                    if has_rivals { self.results(&edited.run.sources, edited) } else { None };
                if (result.is_none() || !results.contains(&result))
                    && let Some(sizes) = self.other_sizes(edited)
                {
                    results.push(result);
                    fixes.push((*edited, sizes));
                }
            }
            let is_settled = fixes.len() == 1;
            let mut fixes = fixes
                .into_iter()
                .map(|(edited, sizes)| fix(self.original, edited, sizes, is_settled));
            let repair = match is_settled {
                true => Repair { fix: fixes.next(), alternatives: Vec::new() },
                false => {
                    Repair { fix: None, alternatives: fixes.take(MOST_ALTERNATIVES).collect() }
                }
            };
            if repair != Repair::default() {
                return Some(repair);
            }
        }
        None
    }

    fn results(&mut self, sources: &SourceMap, edited: &Edited) -> Option<u64> {
        Some(rivals::results(&self.analyse(sources, SNAPSHOT_BYTES)?, &edited.edits))
    }

    fn agrees_with_control(&mut self, edited: &Edited, layout: &Layout) -> bool {
        let control = edited.edits.last().map_or(&[][..], |last| &last.control);
        control.is_empty()
            || layout
                .apply(control)
                .and_then(|source| self.results(&source, edited))
                .is_some_and(|it| Some(it) == self.results(&edited.run.sources, edited))
    }

    /// The other sizes at which an edited program runs clean, or `None` if one shows the edit up.
    fn other_sizes(&mut self, edited: &Edited) -> Option<Vec<String>> {
        use Symptom::{BadCopy, LaunchRejected, OutOfBounds, Race, Unread, Unwritten, WrongValues};
        if matches!(self.oracle, Oracle::Grader(_)) {
            return Some(Vec::new());
        }
        let (original, rank) = (self.original, edited.edits.iter().map(|edit| edit.rank).max()?);
        let all = Size::all_of(&edited.run);
        let (mut real, mut clean, mut is_shown_up) = (Vec::new(), Vec::new(), false);
        for (size, value) in
            all.iter().flat_map(|size| size.fair_values().into_iter().map(move |it| (size, it)))
        {
            // These runs may go over the budget, but not by more than half.
            if self.spent.steps > self.budget.steps + self.budget.steps / 2 {
                break;
            }
            let run = self.analyse(&size.set_to(value, &edited.run), 0);
            let Some(run) = run.filter(|run| sizes::is_resized(&edited.run, run)) else { continue };
            real.push(size);
            if self.judge.has_no_fault(&run) {
                clean.push(format!("{} = {value}", size.name));
            }
            // The host's arrays may have lengths of their own, and a block has a limit.
            let is_outgrown = |fault: &Diagnosis| {
                fault.launch.is_none() && fault.symptom != WrongValues
                    || matches!(fault.symptom, BadCopy | LaunchRejected)
            };
            let is_our_fault = |fault: &Diagnosis| match fault.symptom {
                WrongValues => rank == Rank::Guess,
                symptom if faults(original).any(|old| old.symptom == symptom) => true,
                OutOfBounds | Unwritten | Unread | Race => {
                    rank > Rank::Certain
                        && fault.launch.is_some()
                        && fault.buffer.is_some_and(|id| !run.record.buffer(id).is_shared())
                }
                _ => false,
            };
            is_shown_up |= !self.judge.has_no_fault(&run)
                && faults(&run).any(is_our_fault)
                && !(value > size.value && faults(&run).any(is_outgrown));
        }
        let launch = faults(original).find_map(|fault| fault.launch).unwrap_or(0);
        (!is_shown_up || !sizes::grid_follows(&edited.run, launch, &real)).then_some(clean)
    }

    fn is_spent(&self) -> bool {
        self.spent.candidates >= self.budget.candidates || self.spent.steps >= self.budget.steps
    }

    fn run(
        &mut self,
        sources: &SourceMap,
        before: &Analysis,
        edit: &Candidate,
    ) -> Option<Analysis> {
        self.spent.candidates += 1;
        (self.progress)(self.spent.candidates);
        if edit.cause != Cause::WrongSize
            && edit.rank > Rank::Certain
            && edit.is_in_device_code(&before.program)
        {
            self.spent.steps += STEPS_A_BYTE * sources.size() as u64;
            let program = compile(sources, &self.options.compile).ok()?;
            (!screen::is_hopeless(before, &program)).then_some(())?;
        }
        self.analyse(sources, 0)
    }

    /// `None` if the program does not compile or run to an end.
    fn analyse(&mut self, sources: &SourceMap, snapshot_bytes: u64) -> Option<Analysis> {
        self.options.run.snapshot_bytes = snapshot_bytes;
        self.spent.steps += STEPS_A_BYTE * sources.size() as u64;
        let run = Analysis::of(sources, &self.options, &mut |_| {}).ok()?;
        self.spent.steps += run.record.steps;
        run.stopped.is_none().then_some(run)
    }
}

/// Where only the results are known to be wrong, any kernel may be to blame.
fn each_kernel_suspected(run: &Analysis) -> Vec<Diagnosis> {
    let mut seen = BTreeSet::new();
    let launches = run.record.launches.iter().enumerate().filter(|(_, it)| seen.insert(it.span));
    let suspect = |(number, launch): (usize, &whichthread_sim::Launch)| Diagnosis {
        symptom: Symptom::WrongValues,
        severity: Severity::Warning,
        cause: None,
        evidence: Evidence::Recorded,
        span: launch.span,
        launch: Some(number),
        buffer: None,
        indices: Default::default(),
        faults: Vec::new(),
    };
    launches.take(MOST_CLUES).map(suspect).collect()
}

fn fix(original: &Analysis, edited: &Edited, sizes: Vec<String>, is_settled: bool) -> Fix {
    let mut messages: Vec<_> = edited.edits.iter().map(|edit| edit.message.clone()).collect();
    messages.dedup();
    messages.extend(rivals::meaning(&edited.run, &edited.edits[0]).filter(|_| !is_settled));
    Fix {
        cause: edited.edits[0].cause,
        message: messages.join(" "),
        source: edited.run.sources.file_text(FileId::MAIN).to_owned(),
        files: EditedFile::between(&original.sources, &edited.run.sources),
        stdout: edited.run.record.stdout.clone(),
        sizes,
    }
}
