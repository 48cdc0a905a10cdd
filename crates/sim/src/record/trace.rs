//! The close view of one block: every value that its threads computed, every access that they
//! made, and what each stored value was computed from.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use whichthread_lang::Span;
use whichthread_lang::ir::{FunctionId, LocalId, Scalar, TypeId};

use crate::{AccessKind, BufferId};

/// What one block did, from [`crate::Checkpoint::trace`]. A *lane* is a thread's number within it.
#[derive(Debug, Default)]
pub struct BlockTrace {
    /// The block, counted in launch order.
    pub block: u64,
    /// In the order that they ran. An expression comes after its operands.
    pub steps: Vec<Step>,
    /// Those of all the steps, in order.
    pub accesses: Vec<TracedAccess>,
    /// Whether it goes on to the block's end.
    pub is_complete: bool,
    /// About how much memory it holds.
    pub bytes: usize,
    pub(crate) joins: Vec<[Lineage; 2]>,
}

/// Something that some of a block's threads did together.
#[derive(Clone, Debug)]
pub struct Step {
    /// The expression or statement.
    pub span: Span,
    /// What it was.
    pub kind: StepKind,
    /// Who did it, ascending.
    pub lanes: Rc<[u16]>,
    /// `width` for each lane, or just `width` if all lanes agree.
    pub(crate) words: Rc<[u64]>,
    pub(crate) width: u8,
}

/// The kind of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// The user's code got to a probe. [`Step::words_of`] has the bytes of the value, unless it is
    /// a large struct or array.
    Probed(Probe, TypeId),
    /// Memory other than the threads' own was touched: these [`BlockTrace::accesses`], by lane.
    Accessed(AccessKind, Range<u32>),
    /// A shuffle ended. See [`Step::shuffle_of`].
    Shuffled(Scalar),
    /// The threads went on from a `__syncwarp`.
    WarpSync,
    /// The threads went on from a `__syncthreads`.
    Barrier,
}

/// A point in the user's code at which a trace takes note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// An expression, other than a literal, has been worked out.
    Value,
    /// A variable or a parameter has been given a value.
    Assigned(FunctionId, LocalId),
    /// Any other place has.
    Stored,
    /// The condition of an `if`, a loop or a `?:` has been tested.
    Condition,
    /// A loop is about to start.
    LoopEntered,
    /// A loop's body is about to run.
    RoundBegun,
    /// A loop's body has run, and its step and its test come next.
    RoundEnded,
    /// The innermost loop is over. If a `return` has ended it, the span is that statement.
    LoopLeft,
}

/// One lane's part in a shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    /// The bits that it brought.
    pub offered: u64,
    /// The bits that it took away.
    pub received: u64,
    /// The lane that it asked.
    pub source: u16,
    /// Whether that lane took part.
    pub is_answered: bool,
}

impl Step {
    /// What a lane had at this step, if it was there.
    pub fn words_of(&self, lane: u16) -> Option<&[u64]> {
        let (position, width) = (self.position(lane)?, usize::from(self.width));
        let start = if self.words.len() == width { 0 } else { position * width };
        Some(&self.words[start..start + width])
    }

    /// A lane's part in a [`StepKind::Shuffled`].
    pub fn shuffle_of(&self, lane: u16) -> Option<Swap> {
        let &[offered, received, source, answered] = self.words_of(lane)? else { return None };
        Some(Swap { offered, received, source: source as u16, is_answered: answered != 0 })
    }

    /// Whether a lane was there.
    pub fn has(&self, lane: u16) -> bool {
        self.position(lane).is_some()
    }

    fn position(&self, lane: u16) -> Option<usize> {
        // Most steps have lanes with no gap between them.
        let guess = usize::from(lane.checked_sub(self.lanes[0])?);
        if self.lanes.get(guess) == Some(&lane) {
            Some(guess)
        } else {
            self.lanes.binary_search(&lane).ok()
        }
    }
}

/// One lane's read or write of at most eight bytes, all in one element. A wider access is several
/// of these, and an atomic is a read and then a write.
#[derive(Clone, Copy, Debug)]
pub struct TracedAccess {
    /// A position in [`BlockTrace::steps`].
    pub step: u32,
    /// Who made it.
    pub lane: u16,
    /// How many bytes.
    pub size: u8,
    /// Whether it stored them.
    pub is_write: bool,
    /// What came of it.
    pub effect: AccessEffect,
    /// The buffer.
    pub buffer: BufferId,
    /// Bytes from the buffer's start. It may lie outside the buffer.
    pub offset: i64,
    /// The bytes read or written.
    pub bits: u64,
    /// One more than the position of [`TracedAccess::last_write`], or 0.
    pub(crate) follows: u32,
    /// For a write, of what it stored. For a read, of what the block had stored there.
    pub(crate) lineage: Lineage,
}

impl TracedAccess {
    /// The block's latest write to the same place, as a position in [`BlockTrace::accesses`].
    pub fn last_write(&self) -> Option<usize> {
        (self.follows as usize).checked_sub(1)
    }
}

/// What came of an [`TracedAccess`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessEffect {
    /// The bytes moved.
    Moved,
    /// It read bytes that nothing had written.
    ReadUnset,
    /// It was out of bounds or through a bad pointer, so no memory was touched.
    Dropped,
}

/// The reads that a value was computed from: none, one, or those of two other values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lineage(pub u32);

impl Lineage {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn read(access: usize) -> Self {
        Self(2 * access as u32 + 1)
    }

    pub(crate) fn join(position: usize) -> Self {
        Self(2 * position as u32 + 2)
    }
}

/// How [`BlockTrace::sources`] goes on from a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// To the other reads.
    Next,
    /// Also to what the block had computed the value read from.
    Deeper,
    /// Not at all.
    Stop,
}

impl BlockTrace {
    /// Visits each read that these writes were computed from, through variables, a thread's own
    /// arrays, shuffles, addresses, and the conditions that they ran under. It looks at no more
    /// than `effort` values, and returns whether it saw them all.
    pub fn sources(
        &self,
        writes: impl IntoIterator<Item = usize>,
        effort: usize,
        mut visit: impl FnMut(usize, &TracedAccess) -> Visit,
    ) -> bool {
        let mut waiting: Vec<_> = writes.into_iter().map(|at| self.accesses[at].lineage).collect();
        let mut seen = HashSet::new();
        while let Some(lineage) = waiting.pop() {
            if lineage == Lineage::NONE || !seen.insert(lineage) {
                continue;
            }
            if seen.len() > effort {
                return false;
            }
            let position = (lineage.0 as usize - 1) / 2;
            if lineage != Lineage::read(position) {
                waiting.extend(self.joins[position]);
                continue;
            }
            match visit(position, &self.accesses[position]) {
                Visit::Next => {}
                Visit::Deeper => waiting.push(self.accesses[position].lineage),
                Visit::Stop => return false,
            }
        }
        true
    }

    /// The positions of the accesses that a lane made at a step.
    pub fn accesses_of(&self, step: &Step, lane: u16) -> Range<usize> {
        let StepKind::Accessed(_, all) = &step.kind else { return 0..0 };
        let (start, all) =
            (all.start as usize, &self.accesses[all.start as usize..all.end as usize]);
        start + all.partition_point(|it| it.lane < lane)
            ..start + all.partition_point(|it| it.lane <= lane)
    }

    /// How an access was made. Both halves of an atomic are [`AccessKind::Atomic`].
    pub fn kind_of(&self, access: &TracedAccess) -> AccessKind {
        match self.steps[access.step as usize].kind {
            StepKind::Accessed(kind, _) => kind,
            _ => unreachable!("every access belongs to a step of accesses"),
        }
    }
}

/// How one block touched one element, from [`crate::Checkpoint::find`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockTouches {
    /// The block, counted in launch order.
    pub block: u64,
    /// How often, for each [`AccessKind`].
    pub counts: [u64; 3],
    /// The first thread to do so, for each [`AccessKind`].
    pub threads: [Option<u64>; 3],
}
