//! Things that went wrong, each gathered over all its occurrences.

use serde::{Deserialize, Serialize};
use whichthread_lang::Span;

use crate::{BufferId, IndexSet};

/// Every occurrence of one kind of fault, at one place, on one buffer, in one launch.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// What went wrong. Figures inside it are those of the example.
    pub kind: FaultKind,
    /// A position in [`crate::Record::launches`], or `None` in host code.
    pub launch: Option<usize>,
    /// The expression or call at fault.
    pub span: Span,
    /// The buffer involved.
    pub buffer: Option<BufferId>,
    /// How often it happened.
    pub count: u64,
    /// The distinct indices involved; for shared and local arrays, over all blocks and threads.
    pub indices: IndexSet,
    /// The example's index: the lowest. The example is the first occurrence at that index.
    pub first_index: Option<i64>,
    /// The example's thread, or `None` in host code.
    pub thread: Option<u64>,
    /// The distinct threads that did it. For a race, those that came second.
    pub threads: IndexSet,
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum FaultKind {
    /// An access outside its buffer. A near one is dropped or reads zero; a far one kills the
    /// launch or the host program. On a [`crate::Space::DynamicShared`] buffer of no bytes, it
    /// means that the launch gave no size.
    OutOfBounds(AccessKind),
    /// Two threads touched one place with nothing to order them, and at least one wrote.
    Race {
        /// What [`Fault::thread`] did at [`Fault::span`].
        access: AccessKind,
        /// What the other thread had done.
        other_access: AccessKind,
        /// The other thread, and where.
        other: Actor,
        /// Whether both were writes, of equal values, every time.
        same_value: bool,
        /// Whether the two threads were ever in different blocks, where no barrier can help.
        across_blocks: bool,
    },
    /// The host touched managed or pinned memory that a launch had written, with no
    /// synchronisation between. It sees the launch's results, which on a GPU it might not.
    Unsynchronized {
        /// The launch, as a position in [`crate::Record::launches`].
        launch: usize,
    },
    /// A read, plain or atomic, of memory that nothing had written. It gives zero.
    UninitializedRead(AccessKind),
    /// A read of a variable that was declared without a value and not yet given one.
    UninitializedVariable {
        /// Its name.
        name: String,
        /// Its declaration.
        declared: Span,
    },
    /// Only some of a block's threads reached a `__syncthreads`. [`Fault::threads`] are those
    /// that did not.
    BarrierDivergence {
        /// The barrier at which they waited instead. `None` if they went past and finished.
        elsewhere: Option<Span>,
    },
    /// A pointer that may not be used there at all.
    InvalidPointer(PointerFault),
    /// A `cudaMemcpy` or `cudaMemset` that cannot be what was meant. A short copy is not one in
    /// itself: compare [`crate::Transfer::written`] with what a kernel then reads.
    BadCopy(CopyFault),
    /// Arithmetic whose result C leaves undefined.
    Arithmetic(ArithmeticFault),
    /// An `assert` failed.
    Assertion,
}

/// What an access does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccessKind {
    /// A plain read.
    Read,
    /// A plain write.
    Write,
    /// An atomic update.
    Atomic,
}

/// A thread at a place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    /// The thread.
    pub thread: u64,
    /// The expression.
    pub span: Span,
}

/// Why a pointer may not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerFault {
    /// A kernel used host memory.
    HostInKernel,
    /// Host code used device memory.
    DeviceOnHost,
    /// It is null, or was never set.
    Null,
    /// It points to nothing that was ever allocated.
    Wild,
    /// Its buffer has been freed: see [`crate::Buffer::freed`].
    Freed,
    /// It is not a multiple of the size of what it points to, which the device demands.
    Misaligned,
    /// It points to a string literal or `__constant__` memory, and was written through.
    ReadOnly,
    /// It was freed twice.
    DoubleFree,
    /// It was freed by the wrong call (`free` for `cudaFree`), or from its middle.
    WrongFree,
}

/// What is wrong with a copy or a fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyFault {
    /// The direction named is not the one that the pointers have.
    Direction {
        /// Where the direction says that the source and the destination are.
        stated: (Side, Side),
        /// Where they are.
        actual: (Side, Side),
        /// Whether the call failed. CUDA forgives device memory that is called host memory.
        refused: bool,
    },
    /// It runs past the end of [`Fault::buffer`].
    TooLong {
        /// The size asked for.
        bytes: u64,
        /// What the buffer has, from the pointer on.
        available: u64,
    },
}

/// The host or the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The CPU.
    Host,
    /// The GPU.
    Device,
}

/// Undefined integer arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithmeticFault {
    /// `/` or `%` by zero.
    DivisionByZero,
    /// A signed result that does not fit its type. It wraps.
    Overflow,
    /// A shift by a negative count, or by the type's width or more.
    Shift,
}
