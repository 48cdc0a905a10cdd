//! What the record and the code show about a fault.

use whichthread_lang::Span;
use whichthread_lang::ir::{Axis, GlobalId};
use whichthread_sim::{Comparison, Refusal, Truncation, Wrap};

use crate::Cause;

#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// The first fault's kind says it all.
    Recorded,
    Rejected(Refusal),
    Overrun(Overrun),
    Gap(Gap),
    Race(Race),
    Unset(Unset),
    /// These transfers start an array, but stop before a part that is then missed.
    ShortCopy {
        transfers: Vec<usize>,
    },
    /// Results stay on the device. If `overwritten`, the diagnosis stands at a copy over them.
    NotCopiedBack {
        overwritten: bool,
    },
    IdleBlocks,
    PartialWarps,
    /// A grid-stride loop steps by less than the number of threads.
    ShortStep {
        step: i64,
    },
    /// The comparison that fails, unless only the exit status tells of it, and what wrote the first
    /// wrong element.
    FailedCheck {
        comparison: Option<Comparison>,
        writer: Option<Writer>,
    },
    /// The diagnosis stands at a store to the second array, between these two uses of the first.
    SharedAlias {
        names: [GlobalId; 2],
        store: Span,
        load: Span,
    },
    /// `cudaMemset` is given a value for a whole element.
    WideFill {
        value: i32,
    },
    /// The diagnosis stands at a tree's load, which never gets to these threads' values.
    LostPartials {
        threads: u64,
    },
    /// The diagnosis stands at a clamp or a sign test, which one of these subtractions misleads.
    Wrap {
        wrap: Wrap,
        subtractions: Vec<Span>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Writer {
    pub(crate) store: Span,
    /// If there was only one, and the record kept it.
    pub(crate) thread: Option<u64>,
}

/// The guard `value < limit`, however it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub condition: Span,
    pub(crate) value: Span,
    pub(crate) bound: Span,
    pub limit: i64,
}

/// Rows that start `step` bytes apart, in an array that holds rows of `width` bytes exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch {
    pub(crate) step: i64,
    pub(crate) width: i64,
}

/// Why an access leaves its array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    /// The launch gave `extern __shared__` memory no size.
    NoSharedSize,
    /// The array would be just large enough had its size counted elements.
    SizedInElements,
    /// The launch has spare threads along this axis, and no bound stops them.
    Unguarded {
        axis: Axis,
    },
    OneTooFar(Limit),
    /// The guard allows more than the array holds. Either may be the wrong one.
    LooseGuard(Limit),
    /// It reads a neighbour that an element at the edge does not have.
    Neighbour,
    /// It moves this many elements at once, starting inside the array and ending beyond it.
    Wide {
        elements: u64,
    },
    /// This part of the index overflows.
    Overflow(Span),
    /// The test that should keep the index in range is misled by an unsigned wrap.
    Wrap,
    GlobalIndexInShared,
    /// A shared array has fewer elements than the block has threads to index it.
    BlockTooWide,
    Pitch(Pitch),
    Unexplained,
}

/// Why a kernel leaves elements alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The launch gives `reached` values along this axis, of the `needed`.
    ShortGrid {
        axis: Axis,
        reached: i64,
        needed: i64,
        guard: Option<Limit>,
    },
    /// The guarded index has no `blockIdx`, and so gets no further than `highest`.
    BlockIgnored {
        guard: Limit,
        highest: i64,
    },
    /// Each block starts before the last one ends.
    BlockNotScaled {
        guard: Limit,
        highest: i64,
    },
    /// The guard agrees with neither the launch nor the row length in the index.
    WrongExtent {
        guard: Limit,
        highest: i64,
    },
    /// Each block or pass covers `covered` values of the guarded index, but they start `apart`.
    Skips {
        guard: Limit,
        covered: i64,
        apart: i64,
        in_loop: bool,
    },
    Pitch(Pitch),
    /// Some elements are used twice over, while others are left out.
    Overlaps,
    /// The guard stops one element early, and no neighbour is read that would call for that.
    TrimsOne(Limit),
    /// There is a thread for every element, or the guards promise as many, and yet they are missed.
    TurnsAway,
    /// The work is split into chunks, and this division's remainder is in none of them.
    Tail(Truncation),
    /// The kernel picks its elements: a border, a triangle, one result a block.
    Chosen,
}

/// Why two accesses meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race {
    /// Every block writes the same elements, of an array with room for more.
    BlockIgnored,
    Pitch(Pitch),
    /// The index takes in every coordinate, and still gives two threads one element.
    Overlap,
    SameValue,
    /// Threads read, change and write an element that they share.
    LostUpdate,
    DifferentValues,
    /// A barrier would order them.
    WithinBlock,
    /// Blocks write, and then read what other blocks have written.
    AcrossBlocks,
    /// Threads read their inputs from the array to which other blocks write results.
    InPlace,
    /// A kernel stores the starting value of a total that other blocks add to.
    Reset,
    /// Threads store one constant in memory that was cleared for the purpose.
    Flag,
    /// A lock or a flag orders them, but no fence comes before it is released.
    Unfenced,
    /// The host, or work in another stream, does not wait for queued work.
    NoWait,
}

/// Why memory is read before it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unset {
    /// Threads return before they fill their slots of shared memory.
    EarlyReturn,
    Shared,
    /// It is added to, and was never cleared.
    Accumulator,
    /// Nothing was ever copied to this device array.
    NeverFilled,
    Other,
}

impl Evidence {
    /// The cause, where the kind of evidence alone settles it.
    pub(crate) fn cause(&self) -> Option<Cause> {
        use Evidence as E;
        Some(match self {
            E::Overrun(Overrun::NoSharedSize) => Cause::MissingSharedSize,
            E::Overrun(Overrun::SizedInElements) => Cause::MissingSizeof,
            E::Overrun(Overrun::Unguarded { .. } | Overrun::Neighbour) => Cause::MissingGuard,
            E::Overrun(Overrun::OneTooFar(_)) | E::Gap(Gap::TrimsOne(_)) => Cause::OffByOneGuard,
            E::Overrun(Overrun::Wide { .. }) => Cause::PartialVector,
            E::Overrun(Overrun::Overflow(_)) => Cause::IndexOverflow,
            E::Overrun(Overrun::Pitch(_)) | E::Gap(Gap::Pitch(_)) | E::Race(Race::Pitch(_)) => {
                Cause::WrongPitch
            }
            E::Gap(Gap::Skips { in_loop: true, .. }) | E::ShortStep { .. } => Cause::WrongStride,
            E::Overrun(Overrun::GlobalIndexInShared)
            | E::Gap(Gap::BlockIgnored { .. } | Gap::BlockNotScaled { .. } | Gap::Skips { .. })
            | E::Race(Race::BlockIgnored) => Cause::WrongIndex,
            E::Gap(Gap::ShortGrid { .. }) => Cause::WrongGridSize,
            E::Gap(Gap::WrongExtent { .. }) => Cause::WrongGuardExtent,
            E::Race(Race::WithinBlock) => Cause::MissingBarrier,
            E::Race(Race::AcrossBlocks) => Cause::MissingGridBarrier,
            E::Race(Race::InPlace) => Cause::InPlaceUpdate,
            E::Race(Race::Reset) => Cause::MisplacedInitialization,
            E::Race(Race::NoWait) => Cause::MissingSynchronize,
            E::Race(Race::Unfenced) => Cause::MissingFence,
            E::Unset(Unset::EarlyReturn) => Cause::EarlyReturn,
            E::Unset(Unset::Accumulator) => Cause::MissingInitialization,
            E::Unset(Unset::NeverFilled) | E::NotCopiedBack { overwritten: false } => {
                Cause::MissingCopy
            }
            E::NotCopiedBack { overwritten: true } => Cause::ReversedCopy,
            E::SharedAlias { .. } => Cause::AliasedSharedArrays,
            E::WideFill { .. } => Cause::WideMemsetValue,
            E::LostPartials { .. } => Cause::UnevenReduction,
            E::Wrap { .. } | E::Overrun(Overrun::Wrap) => Cause::UnsignedWrap,
            E::Gap(Gap::Tail(_)) => Cause::DroppedTail,
            _ => return None,
        })
    }
}
