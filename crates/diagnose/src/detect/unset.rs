//! Reads of memory that nothing has written.

use whichthread_sim::{AccessKind, Buffer, Fault, FaultKind, Launch, LaunchOutcome, Space};

use super::Facts;
use crate::{Diagnosis, Evidence, Severity, Symptom, Unset};

/// Leaves out the reads that follow from a fault already `found`.
pub(super) fn find(facts: &Facts, found: &[Diagnosis]) -> Vec<Diagnosis> {
    let groups = facts.groups(|fault| {
        let is_new = matches!(fault.kind, FaultKind::UninitializedRead(_))
            && !follows_from(facts, fault, found);
        facts.buffer_of(fault).filter(|_| is_new).map(Buffer::is_shared)
    });
    let diagnose = |mut group: Vec<&Fault>| {
        let buffer = group[0].buffer;
        group.sort_by_key(|fault| (fault.buffer != buffer, fault.first_index));
        let severity = if group[0].launch.is_some() { Severity::Error } else { Severity::Warning };
        let why = explain(facts, group[0]).unwrap_or(Unset::Other);
        Diagnosis::of_faults(&group, severity, Evidence::Unset(why))
    };
    groups.map(diagnose).collect()
}

fn follows_from(facts: &Facts, fault: &Fault, found: &[Diagnosis]) -> bool {
    let mut faults = found.iter().filter(|it| it.is_fault());
    let Some(number) = fault.launch else {
        // Whatever else went wrong leaves the host with results that were never made.
        return faults.any(|it| it.symptom != Symptom::Arithmetic);
    };
    let never_ran = |launch: &Launch| {
        launch.outcome != LaunchOutcome::Finished
            && fault.buffer.and_then(|id| launch.use_of(id)).is_some()
    };
    // A read that comes too early is the race's doing, unless nothing would ever write there.
    let is_early = |it: &Diagnosis| {
        (it.symptom, it.launch, it.buffer) == (Symptom::Race, fault.launch, fault.buffer)
            && facts.buffer_of(fault).is_some_and(Buffer::is_shared)
            && facts
                .use_of(fault)
                .is_some_and(|used| fault.indices.difference(&used.written).is_empty())
    };
    facts.record.launches[..number].iter().any(never_ran) || faults.any(is_early)
}

fn explain(facts: &Facts, fault: &Fault) -> Option<Unset> {
    let (buffer, used) = (facts.buffer_of(fault)?, facts.use_of(fault)?);
    let stores = || used.sites.iter().filter(|site| site.kind != AccessKind::Read);
    // `total += x` stores where it reads, and `total = total + x` in the same statement.
    let statement = facts.flow.statements_around(fault.span).last()?.loc.span;
    let adds = stores().any(|site| statement.overlaps(site.span));
    let is_first_store =
        stores().all(|site| site.span.file == statement.file && site.span.start >= statement.start);
    if buffer.is_shared() && facts.launch_of(fault)?.returned_before.is_some() {
        Some(Unset::EarlyReturn)
    } else if !used.defined_before.is_empty() {
        None
    } else if adds && is_first_store && accumulates(facts, fault) {
        Some(Unset::Accumulator)
    } else if buffer.is_shared() {
        Some(Unset::Shared)
    } else {
        (buffer.space == Space::Global && is_first_store).then_some(Unset::NeverFilled)
    }
}

/// Whether an element is updated again and again, rather than once from an input's value.
fn accumulates(facts: &Facts, fault: &Fault) -> bool {
    let Some(used) = facts.use_of(fault) else { return false };
    let mut sites = used.sites.iter().filter(|site| site.span == fault.span);
    !used.updated.is_empty() || sites.any(|site| site.count > used.read.len())
}
