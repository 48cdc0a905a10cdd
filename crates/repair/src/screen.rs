//! Sees from a kernel's text that an edit to it cannot be a fix, which saves running it.

use whichthread_diagnose::reach::{self, Access, Bound, Symbol};
use whichthread_diagnose::{Analysis, Evidence};
use whichthread_lang::ir::Program;

use crate::judge::{faults, reads_neighbours};

/// Whether an access would leave its array, or none would get as far as the elements that were
/// missed. Only device code may differ between the two programs.
pub(crate) fn is_hopeless(before: &Analysis, edited: &Program) -> bool {
    faults(before).any(|fault| {
        let Some(launch) = fault.launch.map(|at| &before.record.launches[at]) else { return false };
        if edited.functions.len() != before.program.functions.len() {
            return false;
        }
        let [old, new] = [&*before.program, edited].map(|program| reach::accesses(program, launch));
        let is_stencil = reads_neighbours(&old, launch.uses.iter());
        let users =
            |span| launch.uses.iter().filter(move |it| it.sites.iter().any(|it| it.span == span));
        launch.uses.iter().filter(|_| old.len() == new.len()).any(|used| {
            let buffer = before.record.buffer(used.buffer);
            let ours = old
                .iter()
                .zip(&new)
                .filter(|it| users(it.0.span).any(|it| it.buffer == used.buffer));
            let ends: Vec<_> =
                ours.map(|it| end(it.1).filter(|_| users(it.0.span).count() == 1)).collect();
            let is_missed =
                matches!(fault.evidence, Evidence::Gap(_)) && fault.buffer == Some(used.buffer);
            let last =
                fault.indices.last().filter(|_| is_missed && !is_stencil && !ends.is_empty());
            let needed = last.map(|last| last * buffer.element.size as i64);
            ends.iter().any(|&end| end > Some(buffer.bytes as i64))
                || ends.iter().all(|&end| end.is_some() && end <= needed) && needed.is_some()
        })
    })
}

/// The byte after the last that an access touches, where its coordinates and guards settle that.
fn end(access: &Access) -> Option<i64> {
    let (offset, dimensions) = (access.offset.sum()?, access.dimensions());
    let is_apart = |it: &&Bound| it.value.terms.iter().all(|it| offset.factor(it.symbol).is_none());
    let claimed = dimensions.iter().filter(|it| it.guard.is_some()).count();
    let is_plain = claimed + access.bounds().filter(is_apart).count() == access.guards.len()
        && dimensions.is_empty() == offset.terms.is_empty()
        && !access.has(|symbol| matches!(symbol, Symbol::Part(_)));
    let start = offset.constant.checked_add(access.bytes as i64).filter(|_| is_plain)?;
    dimensions
        .iter()
        .try_fold(start, |end, it| end.checked_add((it.extent()? - 1).checked_mul(it.step)?))
}
