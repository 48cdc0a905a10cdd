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
    /// Whether the run stopped looking for it before its launch was over, so that the count, the
    /// indices and the threads may be too few.
    pub is_partial: bool,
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
        /// Whether both store a constant, a kernel's parameter or a truth value, as in `*found = 1`.
        constant: bool,
        /// Whether a lock or a flag did come between them, but no fence followed the other's access.
        unfenced: bool,
    },
    /// Memory was touched while queued work that nothing had waited for also uses it, and at least
    /// one of the two writes. The run sees the order of the source, which a GPU need not keep.
    Unsynchronized {
        /// What was done at [`Fault::span`].
        access: AccessKind,
        /// The work that did it, or `None` for the host's own code.
        by: Option<Operation>,
        /// The work that may not have finished.
        pending: Operation,
        /// What that does to the same bytes.
        pending_access: AccessKind,
    },
    /// A shuffle or a vote drew on a lane that took no part, and what the launch stores or prints
    /// depends on the result. [`Fault::threads`] are some of those that drew on one.
    AbsentLane {
        /// Its position in the warp.
        lane: u8,
        /// Why it took no part.
        absence: Absence,
        /// Whether this was a vote.
        vote: bool,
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
    /// The mask of a shuffle, a vote or a `__syncwarp` names lanes that wait somewhere else, so that
    /// a GPU hangs. [`Fault::threads`] are those lanes.
    WarpDivergence,
    /// A pointer that may not be used there at all.
    InvalidPointer(PointerFault),
    /// A `cudaMemcpy` or `cudaMemset` that cannot be what was meant. A short copy is not one in
    /// itself: compare [`crate::Transfer::written`] with what a kernel then reads.
    BadCopy(CopyFault),
    /// Arithmetic whose result C leaves undefined.
    Arithmetic(ArithmeticFault),
    /// An `assert` failed.
    Assertion,
    /// A kernel executed `__trap`.
    Trap,
    /// A thread's recursion certainly needs more stack than it has.
    StackOverflow {
        /// The calls in progress by then.
        depth: u64,
        /// The stack's size.
        bytes: u64,
    },
    /// A call to the runtime failed, for a reason that no other fault gives.
    FailedCall(CallFault),
}

/// Work that the host queued on a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    /// What it is.
    pub kind: OperationKind,
    /// The call or the launch.
    pub span: Span,
    /// Its stream: 0 for the default one, 1 for the per-thread one, then in order of creation.
    pub stream: u32,
}

/// The kind of an [`Operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperationKind {
    /// A position in [`crate::Record::launches`].
    Launch(usize),
    /// `cudaMemcpy` or one of its kin.
    Copy,
    /// `cudaMemset` or one of its kin.
    Fill,
    /// `cudaMallocAsync`, which counts as a write.
    Allocation,
    /// `cudaFreeAsync`, which counts as a write.
    Free,
    /// A host function that a stream calls.
    Callback,
}

/// Why a lane took no part in a shuffle or a vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// The block has too few threads to fill the warp.
    Missing,
    /// It had finished.
    Exited,
    /// It was running other code, and the mask leaves it out.
    Elsewhere,
    /// It made the call, but the mask leaves it out.
    Unnamed,
}

/// Why a call to the runtime failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallFault {
    /// No GPU has this much memory.
    OutOfMemory {
        /// The size asked for.
        bytes: u64,
    },
    /// A symbol call was given something other than a device variable.
    NotASymbol,
    /// A 2D copy's rows are wider than their pitch.
    Pitch,
    /// The `cudaMemcpyKind` is not one that the call takes.
    Direction,
    /// There is no device with that number.
    NoSuchDevice,
    /// The stream or event was never created, or has been destroyed.
    DeadHandle,
    /// An elapsed time was asked of an event that was never recorded, or that keeps no time.
    Untimed,
    /// An elapsed time was asked for before anything waited for its events.
    NotReady,
    /// It releases what `cudaDeviceReset` has released already, so no work is lost.
    AlreadyReset,
    /// Another argument is not allowed, and the call gave this code.
    Argument(i32),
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
    /// It is the host's address of a `__device__` or `__constant__` variable, and was given to a
    /// kernel or a copy as though it were the device's.
    DeviceVariable,
    /// It is null, or was never set.
    Null,
    /// It points to nothing that was ever allocated.
    Wild,
    /// Its buffer has been freed: see [`crate::Buffer::freed`].
    Freed,
    /// `cudaDeviceReset` has freed its buffer.
    Reset,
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
