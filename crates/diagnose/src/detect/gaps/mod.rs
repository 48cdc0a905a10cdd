//! Outputs left partly unwritten, and inputs left partly unread.
//!
//! A gap in an array is ordinary: borders, padding, triangles and partial sums all leave one. So a
//! gap is a fault only with a second sign. [`reason`] looks for one in the kernel's guards, and
//! this weighs that against what the host then does with the array.

mod coverage;
mod reason;
mod tail;

use std::collections::BTreeSet;

use whichthread_lang::ir::tree;
use whichthread_sim::{AccessKind, IndexSet, Transfer, TransferKind};

use self::coverage::Coverage;
use self::reason::Sign;
use super::Facts;
use crate::{Cause, Diagnosis, Evidence, Gap, OwnCheck, Severity, Symptom, reach};

/// The gaps that speak for themselves.
pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    let mut found = Search::new(facts, false).run();
    if facts.completed() && !found.iter().any(Diagnosis::is_fault) {
        found.extend(tail::never_sent(facts));
    }
    found
}

/// The gaps that could be why a program with no other fault fails its own check.
pub(super) fn explain_failure(facts: &Facts) -> Vec<Diagnosis> {
    Search::new(facts, true).run()
}

struct Search<'f, 'a> {
    facts: &'f Facts<'a>,
    all: Vec<Coverage<'a>>,
    /// For each buffer, its positions in `all`, and the copies from it.
    coverages: Vec<Vec<usize>>,
    copies: Vec<Vec<&'a Transfer>>,
    at_a_loss: bool,
}

impl<'f, 'a> Search<'f, 'a> {
    fn new(facts: &'f Facts<'a>, at_a_loss: bool) -> Self {
        let (record, all) = (facts.record, Coverage::all(facts.record));
        let mut coverages = vec![Vec::new(); record.buffers.len()];
        for (at, coverage) in all.iter().enumerate() {
            coverages[coverage.used.buffer.0 as usize].push(at);
        }
        let mut copies = vec![Vec::new(); record.buffers.len()];
        for (copy, from) in record.transfers.iter().filter_map(|it| Some((it, it.from?))) {
            copies[from.buffer.0 as usize].push(copy);
        }
        Search { facts, all, coverages, copies, at_a_loss }
    }

    fn gap(&self, coverage: &Coverage, whole: &IndexSet, stores: bool) -> IndexSet {
        let others = self.coverages[coverage.used.buffer.0 as usize].iter();
        coverage.gap(whole, others.map(|&at| &self.all[at]), stores)
    }

    fn run(&self) -> Vec<Diagnosis> {
        let all = self.all.iter().filter(|_| self.facts.completed());
        let mut found: Vec<_> =
            all.filter_map(|it| self.unwritten(it).or_else(|| self.unread(it))).collect();
        found.sort_by_key(|it| (!it.is_fault(), it.symptom, it.severity));
        // A thread that never writes its element never reads its inputs either: one for a kernel.
        let mut kernels = BTreeSet::new();
        found
            .retain(|it| kernels.insert(it.launch.map(|at| self.facts.record.launches[at].kernel)));
        found
    }

    fn unread(&self, coverage: &Coverage) -> Option<Diagnosis> {
        if coverage.read.is_empty() || !coverage.written.is_empty() {
            return None;
        }
        let gap = self.gap(coverage, &coverage.used.defined_before, false);
        let (why, sign) = reason::find(self.facts, coverage, &gap, false)?;
        let is_fault = match sign {
            Sign::Contradicted => true,
            Sign::Suspicious | Sign::Accidental => self.facts.own_check != OwnCheck::Passed,
            Sign::Unguarded | Sign::Meant => self.at_a_loss,
        };
        is_fault.then(|| self.diagnosis(coverage, Symptom::Unread, Severity::Warning, gap, why))
    }

    fn unwritten(&self, coverage: &Coverage) -> Option<Diagnosis> {
        let (record, id) = (self.facts.record, coverage.used.buffer);
        let whole = IndexSet::from(0..record.buffer(id).elements() as i64);
        let gap = self.gap(coverage, &whole, true);
        let (why, sign) = if coverage.written.is_empty() {
            (!gap.is_empty() && self.no_thread_stores(coverage))
                .then_some((Gap::TurnsAway, Sign::Accidental))?
        } else {
            reason::find(self.facts, coverage, &gap, true)?
        };

        let is_later = |it: &&Transfer| it.launches_before > coverage.first_launch;
        let later = || self.copies[id.0 as usize].iter().copied().filter(is_later);
        let takes_all = record.outputs.iter().any(|(output, _)| *output == id)
            || later().any(|it| it.kind == TransferKind::HostView);
        let copied =
            gap.intersection(&if takes_all { whole } else { later().map(|it| &it.read).collect() });
        let seen = |it: &Transfer| gap.intersection(&it.looked_at);
        let looked_at = later().any(|it| !seen(it).is_empty());
        let saw_garbage = later().any(|it| !seen(it).intersection(&it.undefined).is_empty());
        let passes = self.facts.own_check == OwnCheck::Passed;
        let explains = self.at_a_loss
            && self.facts.first_wrong().is_none_or(|(buffer, index)| {
                buffer == id && (gap.contains(index) || !coverage.read.is_empty())
            });

        let severity = match sign {
            Sign::Meant if saw_garbage => Severity::Warning,
            _ if saw_garbage => Severity::Error,
            // The program has seen the gap and is content with it.
            _ if looked_at && passes => Severity::Note,
            Sign::Contradicted if looked_at => Severity::Error,
            Sign::Contradicted => Severity::Warning,
            _ if looked_at && (sign != Sign::Meant || explains) => Severity::Warning,
            _ if copied.is_empty() => return None,
            Sign::Suspicious if !passes => Severity::Warning,
            _ => Severity::Note,
        };
        let shown = if copied.is_empty() { gap } else { copied };
        Some(self.diagnosis(coverage, Symptom::Unwritten, severity, shown, why))
    }

    /// Whether the kernel has a store through this buffer's parameter, and every thread misses it.
    fn no_thread_stores(&self, coverage: &Coverage) -> bool {
        let (program, launch) = (self.facts.program, coverage.launch);
        let is_ours = |place: &&_| {
            let local = tree::root(place).and_then(tree::local_at);
            local.is_some_and(|local| Some(local.index()) == coverage.used.parameter)
        };
        let is_guarded = |span| {
            reach::accesses(program, launch)
                .iter()
                .any(|it| it.span == span && !it.guards.is_empty())
        };
        u128::from(launch.idle_threads) == launch.shape().thread_count() && {
            let expressions = tree::expressions_of(&program[launch.kernel]).into_iter();
            expressions
                .filter_map(tree::target)
                .find(is_ours)
                .is_some_and(|it| is_guarded(it.loc.span))
        }
    }

    fn diagnosis(
        &self,
        coverage: &Coverage,
        symptom: Symptom,
        severity: Severity,
        indices: IndexSet,
        why: Gap,
    ) -> Diagnosis {
        let (launch, stores) = (coverage.launch, symptom == Symptom::Unwritten);
        let site = coverage.used.sites.iter().find(|it| (it.kind != AccessKind::Read) == stores);
        let span = site.map_or(launch.span, |site| site.span);
        let mut found = Diagnosis::new(symptom, severity, Evidence::Gap(why), span);
        if let Gap::ShortGrid { axis, reached, needed, .. } = why
            && needed - reached < reached / reach::along(launch.grid, axis)
            && self.facts.rounds_down(launch)
        {
            found.cause = Some(Cause::GridRoundedDown);
        }
        Diagnosis {
            launch: Some(coverage.number),
            buffer: Some(coverage.used.buffer),
            indices,
            ..found
        }
    }
}
