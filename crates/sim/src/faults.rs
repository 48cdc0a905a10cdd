//! Gathers the occurrences of each fault into one [`Fault`].

use std::mem::discriminant;
use std::ops::Range;

use whichthread_lang::Span;

use crate::{BufferId, CopyFault, Fault, FaultKind, IndexSet};

/// A fault that recurs is kept for this many launches or buffers.
const RECURRENCES: usize = 16;
/// Faults beyond this many are not kept.
const MOST: usize = 1000;

/// One thing going wrong, once or in many threads at a time.
#[derive(Clone, Debug)]
pub(crate) struct Occurrence {
    pub kind: FaultKind,
    pub span: Span,
    pub buffer: Option<BufferId>,
    /// The lowest index.
    pub index: Option<i64>,
    /// The launch and the first thread at that index, on the device.
    pub actor: Option<(usize, u64)>,
    /// How many times it stands for.
    pub count: u64,
    /// If it covers many indices or many threads, all of them, as runs in any order.
    pub indices: Vec<Range<i64>>,
    pub threads: Vec<Range<i64>>,
}

impl Occurrence {
    pub(crate) fn new(kind: FaultKind, span: Span) -> Self {
        let (buffer, index, actor, indices, threads) = Default::default();
        Self { kind, span, buffer, index, actor, count: 1, indices, threads }
    }

    /// Takes its indices from the offsets of some accesses, to elements of `size` bytes. Returns
    /// the first access at the lowest index.
    pub(crate) fn locate<'a, T>(
        &mut self,
        accesses: &'a [T],
        offset: impl Fn(&T) -> i64,
        size: u64,
    ) -> Option<&'a T> {
        // A step of at most an element skips none, which saves a division for each access.
        let adjoin =
            |a: &T, b: &T| offset(b).checked_sub(offset(a)).is_some_and(|step| step as u64 <= size);
        let mut example = None;
        for run in accesses.chunk_by(adjoin) {
            let [first, last] =
                [&run[0], &run[run.len() - 1]].map(|it| offset(it).div_euclid(size as i64));
            if self.index.is_none_or(|lowest| first < lowest) {
                (self.index, example) = (Some(first), run.first());
            }
            let indices = first..last.saturating_add(1);
            if self.indices.last() != Some(&indices) {
                self.indices.push(indices);
            }
        }
        example
    }
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    fault: Fault,
    /// Indices that came out of order. Merging them in batches keeps scattered faults cheap.
    unsorted: Vec<Range<i64>>,
}

impl Ledger {
    /// Returns the steps that the search took, and the bytes by which the ledger grew.
    pub(crate) fn add(&mut self, occurrence: Occurrence) -> (u64, u64) {
        let launch = occurrence.actor.map(|(launch, _)| launch);
        let (mut searched, mut recurrences) = (0, 0);
        for entry in self.entries.iter_mut().rev() {
            let fault = &entry.fault;
            searched += 2;
            if fault.span == occurrence.span && alike(&fault.kind, &occurrence.kind) {
                if (fault.launch, fault.buffer) == (launch, occurrence.buffer) {
                    return (searched, entry.add(occurrence));
                }
                recurrences += 1;
            }
        }
        if recurrences < RECURRENCES && self.entries.len() < MOST {
            self.entries.push(Entry::new(occurrence));
        }
        (searched, 0)
    }

    /// Says of some faults that they may have gone on unseen.
    pub(crate) fn mark_partial(&mut self, is_partial: impl Fn(&Fault) -> bool) {
        for Entry { fault, .. } in &mut self.entries {
            fault.is_partial |= is_partial(fault);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Fault> {
        self.entries.iter_mut().for_each(Entry::merge);
        self.entries.into_iter().map(|entry| entry.fault).collect()
    }
}

impl Entry {
    fn new(occurrence: Occurrence) -> Self {
        let fault = Fault {
            kind: occurrence.kind.clone(),
            launch: occurrence.actor.map(|(launch, _)| launch),
            span: occurrence.span,
            buffer: occurrence.buffer,
            count: 0,
            indices: IndexSet::default(),
            first_index: occurrence.index,
            thread: occurrence.actor.map(|(_, thread)| thread),
            threads: IndexSet::default(),
            is_partial: false,
        };
        let mut entry = Self { fault, unsorted: Vec::new() };
        entry.add(occurrence);
        entry
    }

    /// Returns the bytes by which it grew.
    fn add(&mut self, occurrence: Occurrence) -> u64 {
        let Occurrence { mut kind, index, actor, count, indices, threads, .. } = occurrence;
        let before = self.runs();
        let (fault, thread) = (&mut self.fault, actor.map(|(_, thread)| thread));
        fault.count += count;
        share_verdicts(&mut fault.kind, &mut kind);
        if index < fault.first_index {
            (fault.kind, fault.first_index, fault.thread) = (kind, index, thread);
        }
        for run in threads.into_iter().chain(thread.map(|it| single(it as i64))) {
            fault.threads.insert(run);
        }
        for run in indices.into_iter().chain(index.map(single)) {
            if fault.indices.runs().last().is_none_or(|last| last.start <= run.start) {
                fault.indices.insert(run);
            } else if !fault.indices.covers(&run) {
                self.unsorted.push(run);
            }
        }
        if self.unsorted.len() > self.fault.indices.runs().len().max(256) {
            self.merge();
        }
        (self.runs().saturating_sub(before) * size_of::<Range<i64>>()) as u64
    }

    fn runs(&self) -> usize {
        self.fault.indices.runs().len() + self.fault.threads.runs().len()
    }

    fn merge(&mut self) {
        self.unsorted.sort_unstable_by_key(|run| run.start);
        let mut sorted = IndexSet::default();
        self.unsorted.drain(..).for_each(|run| sorted.insert(run));
        self.fault.indices = self.fault.indices.union(&sorted);
    }
}

fn single(index: i64) -> Range<i64> {
    index..index.saturating_add(1)
}

/// Whether two kinds differ at most in the figures of their example.
fn alike(a: &FaultKind, b: &FaultKind) -> bool {
    use FaultKind::{AbsentLane, BadCopy, Race, StackOverflow, Unsynchronized};
    match (a, b) {
        (
            Race { access, other_access, other, .. },
            Race { access: b_access, other_access: b_other_access, other: b_other, .. },
        ) => (access, other_access, other.span) == (b_access, b_other_access, b_other.span),
        (BadCopy(CopyFault::TooLong { .. }), BadCopy(CopyFault::TooLong { .. })) => true,
        (Unsynchronized { .. } | AbsentLane { .. } | StackOverflow { .. }, _) => {
            discriminant(a) == discriminant(b)
        }
        _ => a == b,
    }
}

/// Gives two races the verdicts that hold over both.
fn share_verdicts(a: &mut FaultKind, b: &mut FaultKind) {
    if let (
        FaultKind::Race { same_value, across_blocks, unfenced, .. },
        FaultKind::Race {
            same_value: b_same_value,
            across_blocks: b_across_blocks,
            unfenced: b_unfenced,
            ..
        },
    ) = (a, b)
    {
        *same_value &= *b_same_value;
        *across_blocks |= *b_across_blocks;
        *unfenced &= *b_unfenced;
        (*b_same_value, *b_across_blocks, *b_unfenced) = (*same_value, *across_blocks, *unfenced);
    }
}
