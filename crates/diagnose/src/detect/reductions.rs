//! Partial results in shared memory that a reduction never takes in.

use std::collections::{BTreeMap, BTreeSet};

use whichthread_sim::{BufferId, Exchange, IndexSet, LaunchOutcome, SharedAccess};

use super::Facts;
use crate::reach::{self, Access, Form, Guard, Symbol};
use crate::{Diagnosis, Evidence, Symptom};

pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    let mut kernels = BTreeSet::new();
    let exchanges = facts.record.observations.exchanges.iter();
    let found = exchanges.filter_map(|exchange| lost_partials(facts, exchange));
    found
        .filter(|it| kernels.insert(it.launch.map(|at| facts.record.launches[at].kernel)))
        .collect()
}

fn lost_partials(facts: &Facts, exchange: &Exchange) -> Option<Diagnosis> {
    let (launch, accesses) = (&facts.record.launches[exchange.launch], &exchange.accesses);
    let is_tree = is_a_funnel(accesses);
    let gives_one_result = u128::from(launch.writing_threads) <= launch.grid.volume();
    if launch.outcome != LaunchOutcome::Finished || launch.faulted || !(is_tree || gives_one_result)
    {
        return None;
    }
    // An atomic carries on what its slot held, which the chains below do not follow.
    let is_shared = |id| facts.record.buffer(id).is_shared();
    if launch.uses.iter().any(|used| is_shared(used.buffer) && !used.updated.is_empty()) {
        return None;
    }
    let (mut writers, mut borrowers) = (BTreeMap::new(), BTreeMap::<_, u32>::new());
    // For each read, the thread whose value it gets.
    let mut sources = Vec::new();
    for access in accesses {
        let writer = writers.get(&access.slot).copied().filter(|_| !access.stores);
        writers.extend(access.stores.then_some((access.slot, access.thread)));
        if writer.is_some_and(|it| it != access.thread) {
            *borrowers.entry((access.span, access.slot.0)).or_default() += 1;
        }
        sources.push(writer);
    }
    // The reduction's own load. Where the data decide what it reads, a value may rightly go unread.
    let (&(span, buffer), _) = borrowers.iter().rev().max_by_key(|(_, count)| **count)?;
    let all = reach::accesses(facts.program, launch);
    let load = all.iter().find(|access| access.span == span).filter(|it| !depends_on_data(it))?;

    let needed = is_tree
        .then(|| needed_threads(exchange, &sources, facts.flow.is_accumulated(span)))
        .flatten();
    let loads = reach::touching(&all, launch.use_of(buffer)?, false);
    let is_plain = gives_one_result
        && (is_tree || load.has(|it| matches!(it, Symbol::Pass(_))))
        && !loads.iter().any(|it| depends_on_data(it));
    let last_read = furthest_read(accesses, buffer).filter(|_| is_plain);
    // A thread with no input of its own stores only padding, unless the threads have none.
    let has_inputs = exchange.loaded.iter().filter(|&&loaded| loaded).count() > 1;
    let (mut indices, mut threads) = (IndexSet::default(), BTreeSet::new());
    for (&(_, index), &thread) in writers.iter().filter(|(slot, _)| slot.0 == buffer) {
        let has_input = exchange.loaded[usize::from(thread)];
        let is_cut_off = needed.as_ref().is_some_and(|it| !it[usize::from(thread)]);
        if is_cut_off && (has_input || !has_inputs)
            || has_input && last_read.is_some_and(|last| index > last)
        {
            indices.insert(index.into()..i64::from(index) + 1);
            threads.insert(thread);
        }
    }
    // A tree that tests its partner's index leaves out the spare slots on purpose.
    let is_bounded = is_tree && load.bounds().count() > 1;
    let combined = accesses.iter().any(|it| it.span == span && indices.contains(it.thread.into()));
    let evidence = Evidence::LostPartials { threads: threads.len() as u64 };
    (!threads.is_empty() && (combined || !is_bounded)).then(|| Diagnosis {
        launch: Some(exchange.launch),
        buffer: Some(buffer),
        indices,
        ..Diagnosis::new(Symptom::Unread, facts.suspicion(), evidence, span)
    })
}

fn depends_on_data(access: &Access) -> bool {
    access.offset == Form::Data || access.guards.iter().any(|guard| matches!(guard, Guard::Data))
}

fn furthest_read(accesses: &[SharedAccess], buffer: BufferId) -> Option<u32> {
    accesses.iter().filter(|it| !it.stores && it.slot.0 == buffer).map(|it| it.slot.1).max()
}

/// For each thread, whether a chain of reads carries its value to a result: what is read at the end
/// and not stored again. `in_registers` is whether a thread also keeps its running total itself.
fn needed_threads(
    exchange: &Exchange,
    sources: &[Option<u16>],
    in_registers: bool,
) -> Option<Vec<bool>> {
    let last = exchange.accesses.iter().rfind(|it| it.stores)?.interval;
    let [mut needed, mut stores_later] = [(); 2].map(|()| vec![false; exchange.loaded.len()]);
    for (access, writer) in exchange.accesses.iter().zip(sources).rev() {
        let thread = usize::from(access.thread);
        stores_later[thread] |= access.stores;
        let Some(writer) = writer.map(usize::from) else { continue };
        let is_result = access.interval >= last && (in_registers || !stores_later[thread]);
        needed[thread] |= is_result && in_registers;
        needed[writer] |= is_result || needed[thread];
    }
    needed.contains(&true).then_some(needed)
}

/// Whether the threads at work halve from barrier to barrier, and do not double again as in a scan.
fn is_a_funnel(accesses: &[SharedAccess]) -> bool {
    let threads = |interval: &[SharedAccess]| {
        interval.iter().map(|it| it.thread).collect::<BTreeSet<_>>().len()
    };
    let mut counts: Vec<_> =
        accesses.chunk_by(|a, b| a.interval == b.interval).map(threads).collect();
    counts.dedup();
    let halves = |more: usize, fewer: usize| fewer <= more.div_ceil(2) && fewer < more;
    counts.windows(3).any(|it| halves(it[0], it[1]) && halves(it[1], it[2]))
        && !counts.windows(3).any(|it| halves(it[2], it[1]) && halves(it[1], it[0]))
}
