//! Runs candidates, the fewest and surest edits first, until one holds or the budget is spent.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::ControlFlow;
use std::rc::Rc;

use whichthread_diagnose::{
    Analysis, Cause, Diagnosis, Evidence, Options, OwnCheck, Severity, Symptom,
};
use whichthread_lang::{FileId, SourceMap};

use crate::clue::Clue;
use crate::edit::{Candidate, Rank};
use crate::judge::{Judge, Verdict, faults, is_progress};
use crate::layout::Layout;
use crate::rivals::{self, Doubts};
use crate::sizes::{self, Size};
use crate::trials::{Trials, cost, steps_when_mended};
use crate::{Budget, EditedFile, Fix, Oracle, Repair, edits, miniature, screen};

/// One mistake can hide another, as a short grid hides a missing guard. So edits that help are
/// built on: this many of them from each round, up to this many edits in all.
const BRANCHES: usize = 3;
const MOST_EDITS: usize = 4;
const MOST_CLUES: usize = 4;
const MOST_ALTERNATIVES: usize = 4;
const FEW_RUNS: u64 = 8;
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
    let trials = &mut Trials::new(original, options, budget, progress);
    let full_size = Judge::new(original);
    let small = if is_graded { None } else { miniature::of(original, trials) };
    let mut refuted = HashSet::new();
    if let Some(small) = small {
        let judge = Judge::new(&small);
        let mut search = Search::new(&judge, Some(&full_size), &oracle, trials);
        if let Some(repair) = search.find() {
            return repair;
        }
        refuted = search.seen;
    }
    // An edit may need the real sizes, as one that writes a number does. With time for only a
    // few runs, they go to the edits that are new.
    if trials.steps_left() / FEW_RUNS > cost(original) {
        refuted.clear();
    }
    Search { seen: refuted, ..Search::new(&full_size, None, &oracle, trials) }
        .find()
        .unwrap_or_default()
}

/// Orders the rounds: any number of certain edits go before one slip, and slips before a guess.
fn doubt(made: &[Candidate], next: Rank) -> (usize, usize) {
    let weight = |rank| [0, 1, 3][rank as usize];
    (made.iter().map(|edit| weight(edit.rank)).sum::<usize>() + weight(next), made.len())
}

/// The original after some edits.
#[derive(Clone)]
struct Edited {
    run: Analysis,
    edits: Vec<Candidate>,
}

/// Edits that run clean, and edits that are worth building on.
type Harvest = (Vec<Edited>, Vec<Edited>);

struct Search<'a, 't> {
    /// The program that edits are tried on.
    original: &'a Analysis,
    judge: &'a Judge<'a>,
    /// If that is a miniature, the judge of the user's own program.
    full_size: Option<&'a Judge<'a>>,
    oracle: &'a Oracle<'a>,
    trials: &'a mut Trials<'t>,
    /// The limit for an edited program.
    steps: u64,
    has_run_at_full_size: bool,
    seen: HashSet<Vec<EditedFile>>,
}

impl<'a, 't> Search<'a, 't> {
    fn new(
        judge: &'a Judge,
        full_size: Option<&'a Judge>,
        oracle: &'a Oracle,
        trials: &'a mut Trials<'t>,
    ) -> Self {
        let original = judge.original;
        let (steps, seen) = (steps_when_mended(original), HashSet::new());
        Search {
            original,
            judge,
            full_size,
            oracle,
            trials,
            steps,
            has_run_at_full_size: false,
            seen,
        }
    }

    /// What one run of the user's own program costs.
    fn full_run(&self) -> u64 {
        cost(self.users())
    }

    /// `None` if no edit runs clean. The repair is empty if some do, and none can be offered.
    fn find(&mut self) -> Option<Repair> {
        let start = Rc::new(Edited { run: self.original.clone(), edits: Vec::new() });
        let mut rounds = vec![(start.clone(), Rank::Certain), (start.clone(), Rank::Slip)];
        if matches!(self.oracle, Oracle::Grader(_)) || self.original.own_check == OwnCheck::Failed {
            rounds.push((start, Rank::Guess));
        }
        while !self.trials.are_over(self.full_run()) {
            rounds.sort_by_key(|(from, rank)| std::cmp::Reverse(doubt(&from.edits, *rank)));
            let (from, rank) = rounds.pop()?;
            let (finalists, leads) = match self.round(&from, rank) {
                ControlFlow::Break(fix) => {
                    return Some(Repair { fix: Some(fix), alternatives: Vec::new() });
                }
                ControlFlow::Continue(harvest) => harvest,
            };
            if let Some(repair) = self.decide(finalists) {
                return Some(repair);
            }
            for lead in leads.into_iter().take(BRANCHES).map(Rc::new) {
                rounds.insert(0, (lead.clone(), Rank::Certain));
                if lead.edits.len() == 1 {
                    rounds.insert(0, (lead, Rank::Slip));
                }
            }
        }
        None
    }

    /// Tries each candidate of one rank, unless one turns out to need no rival.
    fn round(&mut self, from: &Edited, rank: Rank) -> ControlFlow<Fix, Harvest> {
        let (mut finalists, mut leads) = (Vec::new(), Vec::new());
        let program = &from.run.program;
        let layout = Layout::new(program, &from.run.sources);
        // Each round leaves half of the budget for those after it.
        let kept_back = self.trials.steps_left() / 2;
        let mut pending = self.candidates(from, rank);
        while let Some(candidate) = pending.pop_front() {
            if self.trials.are_over(self.full_run())
                || self.trials.steps_left() < kept_back && finalists.is_empty()
            {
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
                        return ControlFlow::Break(fix(self.original, &edited, Vec::new(), true));
                    }
                    Verdict::Incomplete
                }
                _ => self.judge.verdict(&edited.run, &edited.edits),
            };
            let helps = match verdict {
                Verdict::Clean if !self.agrees_with_control(&edited, &layout) => false,
                Verdict::Clean if edited.edits.iter().all(|edit| edit.rank == Rank::Certain) => {
                    if let Some(sizes) = self.other_sizes(&edited)
                        && let Some(edited) = self.at_full_size(edited.clone())
                    {
                        return ControlFlow::Break(fix(self.users(), &edited, sizes, true));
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
        ControlFlow::Continue((finalists, leads))
    }

    /// The proposals of one rank. The few that are hand-written or exchange the host's arguments go
    /// first, then the mutations for the cause that was diagnosed, and the smallest of those.
    fn candidates(&self, from: &Edited, rank: Rank) -> VecDeque<Candidate> {
        let run = &from.run;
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
            let clue = Clue::new(run, diagnosis);
            let proposed = edits::propose(&clue, rank).into_iter();
            // A block that outgrows its tile is as common as a wrong index, and has far fewer edits.
            let outgrows = clue.in_shared_memory() && diagnosis.symptom == Symptom::OutOfBounds;
            let is_quick = |it: &Candidate| {
                !it.is_mutation
                    || (it.is_exchange || outgrows) && !it.is_in_device_code(&run.program)
            };
            // Two different slips can be made to cancel, but one is often made twice.
            let slip = from.edits.iter().find(|edit| edit.rank == rank && rank > Rank::Certain);
            let proposed = proposed.filter(|it| {
                slip.is_none_or(|slip| slip.cause == it.cause && it.size(&run.program) == 1)
            });
            found.extend(proposed.map(|it| (is_quick(&it), diagnosis.cause != Some(it.cause), it)));
        }
        // The causes take turns, so that the many edits of one cannot crowd out another's few.
        let mut causes = Vec::new();
        found.sort_by_cached_key(|(is_quick, is_another_cause, it)| {
            if *is_quick {
                return (0, *is_another_cause, 0, 0);
            }
            let kind = (it.cause, it.size(&run.program));
            causes.push(kind);
            (1, *is_another_cause, kind.1, causes.iter().filter(|&&it| it == kind).count())
        });
        found.into_iter().map(|(.., candidate)| candidate).collect()
    }

    /// One fix if the best of the finalists agree, and otherwise each result that they give.
    fn decide(&mut self, finalists: Vec<Edited>) -> Option<Repair> {
        let mut ranked: Vec<_> =
            finalists.into_iter().map(|it| (Doubts::of(&it.run, &it.edits), it)).collect();
        let size = |it: &Candidate| (it.size(&self.original.program), it.edits.len());
        ranked.sort_by_cached_key(|(doubts, it)| (*doubts, size(&it.edits[0])));
        while let Some(&(least, _)) = ranked.first() {
            let equals = ranked.partition_point(|it| it.0 == least);
            let (mut results, mut distinct) = (Vec::new(), Vec::new());
            for (_, edited) in ranked.drain(..equals) {
                let result =
                    if equals > 1 { self.results(&edited.run.sources, &edited) } else { None };
                if (result.is_none() || !results.contains(&result))
                    && let Some(sizes) = self.other_sizes(&edited)
                {
                    results.push(result);
                    distinct.push((edited, sizes));
                }
            }
            if let Some(repair) = self.offer(distinct) {
                return Some(repair);
            }
        }
        None
    }

    /// Offers those of some edits, each with its other sizes, that hold at full size. One that
    /// there is no time to run there is not offered, but remains a rival to the rest.
    fn offer(&mut self, edits: Vec<(Edited, Vec<String>)>) -> Option<Repair> {
        let cost = if self.full_size.is_some() { self.full_run() } else { 0 };
        if edits.len() > 1 && self.trials.steps_left() < 2 * cost {
            return Some(Repair::default());
        }
        let (mut holding, mut is_complete) = (Vec::new(), true);
        for (edited, sizes) in edits {
            is_complete = self.can_run_at_full_size() && holding.len() < MOST_ALTERNATIVES;
            if !is_complete {
                break;
            }
            holding.extend(self.at_full_size(edited).map(|edited| (edited, sizes)));
        }
        let (count, users) = (holding.len(), self.users());
        let mut fixes =
            holding.into_iter().map(|(edited, sizes)| fix(users, &edited, sizes, count == 1));
        match count {
            0 | 1 if !is_complete => Some(Repair::default()),
            0 => None,
            1 => Some(Repair { fix: fixes.next(), alternatives: Vec::new() }),
            _ => Some(Repair { fix: None, alternatives: fixes.collect() }),
        }
    }

    /// The run of the program as the user gave it.
    fn users(&self) -> &'a Analysis {
        self.full_size.unwrap_or(self.judge).original
    }

    fn can_run_at_full_size(&self) -> bool {
        !self.has_run_at_full_size || self.trials.steps_left() >= self.full_run()
    }

    /// The same edits to the user's own program, if they mend that too.
    fn at_full_size(&mut self, edited: Edited) -> Option<Edited> {
        let Some(judge) = self.full_size else { return Some(edited) };
        self.can_run_at_full_size().then_some(())?;
        self.has_run_at_full_size = true;
        let files = EditedFile::between(&self.original.sources, &edited.run.sources);
        let sources = EditedFile::apply(&files, &judge.original.sources);
        let run = self.trials.analyse(&sources, steps_when_mended(judge.original), 0)?;
        (judge.verdict(&run, &edited.edits) == Verdict::Clean).then_some(Edited { run, ..edited })
    }

    fn results(&mut self, sources: &SourceMap, edited: &Edited) -> Option<u64> {
        Some(rivals::results(
            &self.trials.analyse(sources, self.steps, SNAPSHOT_BYTES)?,
            &edited.edits,
        ))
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
        let (original, rank) = (self.original, edited.edits.iter().map(|edit| edit.rank).max()?);
        let all = Size::all_of(&edited.run);
        let (mut real, mut clean, mut is_shown_up) = (Vec::new(), Vec::new(), false);
        for (size, value) in
            all.iter().flat_map(|size| size.fair_values().into_iter().map(move |it| (size, it)))
        {
            // The size may be the side of a matrix that is multiplied.
            let growth = (value as f64 / size.value as f64).powi(3);
            if (self.trials.steps_left() as f64) < growth * edited.run.record.steps as f64 {
                (rank == Rank::Certain || self.judge.is_vouched_for(&edited.run)).then_some(())?;
                continue;
            }
            let run = self.trials.analyse(&size.set_to(value, &edited.run), self.steps, 0);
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

    fn run(
        &mut self,
        sources: &SourceMap,
        before: &Analysis,
        edit: &Candidate,
    ) -> Option<Analysis> {
        self.trials.begin_candidate();
        let program = self.trials.compile(sources)?;
        let is_screened = edit.cause != Cause::WrongSize
            && edit.rank > Rank::Certain
            && edit.is_in_device_code(&before.program);
        if is_screened && screen::is_hopeless(before, &program) {
            return None;
        }
        self.trials.run(program, self.steps, 0)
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
