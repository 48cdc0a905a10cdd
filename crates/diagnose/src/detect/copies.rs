//! Copies that are too short or missing.

use std::collections::BTreeMap;

use whichthread_lang::ir::{ExprKind, PlaceKind, tree};
use whichthread_sim::{
    BufferId, BufferUse, Fault, FaultKind, IndexSet, Launch, LaunchOutcome, Place, Space, Transfer,
    TransferKind,
};

use super::Facts;
use crate::{Cause, Diagnosis, Evidence, OwnCheck, Severity, Symptom};

pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    // A copy in a loop is judged once.
    let mut judged = BTreeMap::new();
    let mut first = None;
    let mut is_short = |copy: &Transfer| {
        let ends = [copy.from, copy.to].map(|end| end.map(|it| (it.buffer, it.offset)));
        let moved = (copy.bytes, copy.read.len(), copy.written.len());
        *judged.entry((copy.span, ends, moved)).or_insert_with(|| {
            short_copy(facts, copy).map(|short| _ = first.get_or_insert(short)).is_some()
        })
    };
    let all = facts.record.transfers.iter().enumerate();
    let transfers = all.filter(|(_, copy)| is_short(copy)).map(|(at, _)| at).collect();
    Vec::from_iter(first.map(|it| Diagnosis { evidence: Evidence::ShortCopy { transfers }, ..it }))
}

/// A copy or fill that starts an array but stops before the part that is then missed.
fn short_copy(facts: &Facts, transfer: &Transfer) -> Option<Diagnosis> {
    let (place, moved) = match transfer.kind {
        TransferKind::ToHost => (transfer.from?, &transfer.read),
        TransferKind::HostView => return None,
        _ => (transfer.to?, &transfer.written),
    };
    let buffer = facts.record.buffer(place.buffer);
    let is_whole =
        |end: &Place| end.offset == 0 && facts.record.buffer(end.buffer).bytes >= buffer.bytes;
    if ![transfer.from, transfer.to].iter().flatten().all(is_whole)
        || transfer.bytes >= buffer.bytes
    {
        return None;
    }
    let rest = IndexSet::from(moved.last()? + 1..buffer.elements() as i64);
    let (indices, severity) = match transfer.kind {
        TransferKind::ToHost => (left_on_device(facts, transfer, &rest)?, Severity::Warning),
        _ => (unset_reads(facts, place.buffer).intersection(&rest), Severity::Error),
    };
    let counts_elements = transfer.bytes == buffer.elements();
    (!indices.is_empty()).then(|| Diagnosis {
        cause: Some(if counts_elements { Cause::MissingSizeof } else { Cause::WrongSize }),
        buffer: Some(place.buffer),
        indices,
        ..Diagnosis::new(Symptom::BadCopy, severity, Evidence::Recorded, transfer.span)
    })
}

fn unset_reads(facts: &Facts, buffer: BufferId) -> IndexSet {
    let unset = |fault: &&Fault| {
        matches!(fault.kind, FaultKind::UninitializedRead(_)) && fault.buffer == Some(buffer)
    };
    facts.record.faults.iter().filter(unset).map(|fault| &fault.indices).collect()
}

/// Results that a copy leaves behind, if there is a sign that the host wanted them. Copying just
/// the first element is how a reduction ends.
fn left_on_device(facts: &Facts, copy: &Transfer, rest: &IndexSet) -> Option<IndexSet> {
    let (record, id) = (facts.record, copy.from?.buffer);
    let host_misses = !unset_reads(facts, copy.to?.buffer).is_empty();
    let counts_elements = copy.bytes == record.buffer(id).elements() && copy.read.len() > 1;
    let uses = || record.launches.iter().filter_map(|launch| launch.use_of(id));
    let wanted = match facts.own_check {
        OwnCheck::Failed => copy.read.len() > 1 || uses().all(|used| used.read.is_empty()),
        OwnCheck::Absent => counts_elements,
        OwnCheck::Passed => false,
    };
    ((wanted || host_misses) && facts.completed()).then(|| {
        let written: IndexSet = uses().map(|used| &used.written).collect();
        let copies = record.transfers.iter().filter(|it| it.from.is_some_and(|it| it.buffer == id));
        written.intersection(rest).difference(&copies.map(|it| &it.read).collect())
    })
}

/// The last launch's results stay on the device.
pub(super) fn never_copied_back(facts: &Facts, found: &[Diagnosis]) -> Option<Diagnosis> {
    let record = facts.record;
    let (number, launch) = record.launches.iter().enumerate().next_back()?;
    let explained =
        |it: &Diagnosis| matches!(it.symptom, Symptom::BadCopy | Symptom::InvalidPointer);
    let ran_whole = launch.outcome == LaunchOutcome::Finished && facts.completed();
    if found.iter().any(explained) || !ran_whole || !record.outputs.is_empty() {
        return None;
    }
    // An array that stays behind is usually scratch space, unless the program is at a loss.
    let checked = facts.failed_comparison.and_then(|it| it.example?.launch);
    let at_a_loss = facts.own_check == OwnCheck::Failed
        && checked != Some(number)
        && !found.iter().any(Diagnosis::is_fault);
    let comes_back = |transfer: &Transfer, buffer| {
        matches!(transfer.kind, TransferKind::ToHost | TransferKind::HostView)
            && transfer.launches_before > 0
            && (!at_a_loss || transfer.from.is_some_and(|from| from.buffer == buffer))
    };
    let is_result = |used: &&BufferUse| {
        record.buffer(used.buffer).space == Space::Global
            && !(used.written.is_empty() && used.updated.is_empty())
            && !record.transfers.iter().any(|transfer| comes_back(transfer, used.buffer))
    };
    let used = launch.uses.iter().find(is_result)?;
    let overwrites = record.transfers.iter().find(|transfer| {
        (transfer.kind, transfer.launches_before) == (TransferKind::ToDevice, number + 1)
            && transfer.to.is_some_and(|to| to.buffer == used.buffer)
    });
    let reads_garbage =
        |it: &Diagnosis| it.symptom == Symptom::UninitializedRead && it.launch.is_none();
    let is_wanted = found.iter().any(reads_garbage)
        || match facts.own_check {
            OwnCheck::Failed => true,
            OwnCheck::Absent => overwrites.is_some() || reads_an_array_after(facts, launch),
            OwnCheck::Passed => false,
        };
    let severity = if is_wanted { Severity::Warning } else { Severity::Note };
    let evidence = Evidence::NotCopiedBack { overwritten: overwrites.is_some() };
    let span = overwrites.map_or(launch.span, |copy| copy.span);
    Some(Diagnosis {
        launch: Some(number),
        buffer: Some(used.buffer),
        indices: used.written.union(&used.updated),
        ..Diagnosis::new(Symptom::BadCopy, severity, evidence, span)
    })
}

/// Whether the function that makes a launch goes on to read an element of an array.
fn reads_an_array_after(facts: &Facts, launch: &Launch) -> bool {
    let caller = facts.flow.call_at(launch.span).map(|call| &facts.program[call.function]);
    caller.into_iter().flat_map(tree::expressions_of).any(|expr| {
        let ExprKind::Load(place) = &expr.kind else { return false };
        // A container's `[]` gives a reference.
        let is_element = match &place.kind {
            PlaceKind::Deref(pointer) => matches!(pointer.kind, ExprKind::Call(..)),
            kind => matches!(kind, PlaceKind::Index { .. } | PlaceKind::Element { .. }),
        };
        is_element && place.ty.scalar().is_some() && place.loc.span.start > launch.span.end
    })
}
