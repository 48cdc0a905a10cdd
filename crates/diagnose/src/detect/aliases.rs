//! Two `extern __shared__` arrays that are taken for different memory.

use std::collections::BTreeSet;

use whichthread_lang::Span;
use whichthread_lang::ir::{self, ExprKind, GlobalId, PlaceKind, tree};
use whichthread_sim::{AccessKind, Launch, Space};

use super::Facts;
use crate::reach::{self, Site};
use crate::{Diagnosis, Evidence, Symptom};

/// A pointer is followed back through this many others.
const MOST_POINTERS: usize = 4;

pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    let mut kernels = BTreeSet::new();
    let launches =
        facts.record.launches.iter().enumerate().filter(|(_, it)| kernels.insert(it.kernel));
    launches
        .filter_map(|(number, it)| Some(Diagnosis { launch: Some(number), ..aliased(facts, it)? }))
        .collect()
}

/// One `extern __shared__` array is filled, a second is filled over it, and the first is read.
fn aliased(facts: &Facts, launch: &Launch) -> Option<Diagnosis> {
    let used = launch
        .uses
        .iter()
        .find(|it| facts.record.buffer(it.buffer).space == Space::DynamicShared)?;
    let named: Vec<_> =
        used.sites.iter().filter_map(|it| Some((dynamic_array(facts, it.span)?, it))).collect();
    let is_store = |at: &usize| named[*at].1.kind == AccessKind::Write;
    // An array that is read before it is written is a second view of the first, on purpose.
    let first_uses =
        (0..named.len()).filter(|&at| named[..at].iter().all(|it| it.0 != named[at].0));
    first_uses.filter(is_store).find_map(|at| {
        let (second, over) = named[at];
        let mut filled = (0..at).filter(is_store).map(|at| named[at]);
        let (first, store) = filled.rfind(|(_, store)| store.lowest == over.lowest)?;
        let next =
            named[at..].iter().find(|(name, it)| *name == first && it.lowest <= over.highest)?.1;
        let evidence =
            Evidence::SharedAlias { names: [first, second], store: store.span, load: next.span };
        (next.kind != AccessKind::Write).then(|| Diagnosis {
            buffer: Some(used.buffer),
            indices: (store.lowest..store.highest.min(over.highest) + 1).into(),
            ..Diagnosis::new(Symptom::WrongValues, facts.suspicion(), evidence, over.span)
        })
    })
}

/// The `extern __shared__` array through which an access is made.
fn dynamic_array(facts: &Facts, span: Span) -> Option<GlobalId> {
    let flow = facts.flow;
    let root = |site: Site| match &site.expr.kind {
        ExprKind::Intrinsic(_, arguments) => tree::pointer_root(arguments.first()?).cloned(),
        _ => tree::pointer_root(site.expr).cloned(),
    };
    let (mut function, mut place) = match flow.access_at(span) {
        Some((site, place)) => (site.function, tree::root(place)?.clone()),
        None => flow.call_at(span).and_then(|call| Some((call.function, root(call)?)))?,
    };
    for _ in 0..MOST_POINTERS {
        if let PlaceKind::Global(id) = place.kind {
            return (facts.program[id].space == ir::Space::DynamicShared).then_some(id);
        }
        let &[only] = flow.definitions(reach::variable_at(function, &place)?) else { return None };
        (function, place) = (only.function, root(only)?);
    }
    None
}
