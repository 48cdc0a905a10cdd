//! A program whose own check fails, with nothing else to account for it.

use whichthread_sim::{AccessKind, Launch};

use super::Facts;
use crate::own_check::differs_by_rounding;
use crate::{Diagnosis, Evidence, Severity, Symptom, Writer};

pub(super) fn find(facts: &Facts) -> Option<Diagnosis> {
    let (record, comparison) = (facts.record, facts.failed_comparison);
    let span = comparison
        .map(|it| it.span)
        .or_else(|| Some(facts.program[facts.program.main?].loc.span))?;
    let element = facts.first_wrong();
    let last = comparison.and_then(|it| it.example?.launch);
    let writer = element.zip(last).and_then(|((buffer, index), last)| {
        let wrote = |(number, launch): (usize, &Launch)| {
            let used = launch
                .use_of(buffer)
                .filter(|it| it.written.contains(index) || it.updated.contains(index))?;
            let mut stores = used.sites.iter().filter(|it| it.kind != AccessKind::Read);
            let store = stores.rfind(|it| (it.lowest..=it.highest).contains(&index))?.span;
            // Of several threads, none is the one to name.
            Some(match used.cell(index as u64).unwrap_or_default().writes.samples[..] {
                [only] if !used.updated.contains(index) => {
                    (number, Writer { store: only.span, thread: Some(only.thread) })
                }
                _ => (number, Writer { store, thread: None }),
            })
        };
        record.launches[..=last].iter().enumerate().rev().find_map(wrote)
    });
    let evidence =
        Evidence::FailedCheck { comparison: comparison.cloned(), writer: writer.map(|it| it.1) };
    // A program may compare two numbers just to show that the GPU rounds in its own way.
    let is_harmless = comparison.is_some_and(|it| it.count == 1 && differs_by_rounding(it))
        && record.exit_code() == Some(0);
    let severity = if is_harmless { Severity::Note } else { Severity::Warning };
    Some(Diagnosis {
        launch: writer.map(|it| it.0).or(last),
        buffer: element.map(|it| it.0),
        indices: element.map(|(_, index)| (index..index + 1).into()).unwrap_or_default(),
        ..Diagnosis::new(Symptom::WrongValues, severity, evidence, span)
    })
}
