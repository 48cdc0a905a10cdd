//! The kinds of fault that a tally counts, and the advice for each.

use serde::{Deserialize, Serialize};

use crate::Status;

macro_rules! faults {
    ($($variant:ident: $title:literal, $advice:literal;)*) => {
        /// Why an answer did not pass. Where sizes show different faults, the earliest here is
        /// taken as the cause, so a cause comes before the faults that are its symptoms.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = $title] $variant,)*
        }

        impl Fault {
            /// A few words, for a table.
            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }

            /// What to think about. It names no edit, so it suits a handed-out exercise too.
            pub fn advice(self) -> &'static str {
                match self {
                    $(Self::$variant => $advice,)*
                }
            }
        }
    };
}

faults! {
    CompileError: "Does not compile",
        "Start with the line that the message names, and the one before it.";
    WrongSignature: "No matching solve function",
        "The grader calls `solve`, so keep its name and parameters as the starter has them.";
    HostWork: "Work done on the host",
        "`solve` runs on the CPU and its pointers are device memory. It should size a launch and \
         leave the elements to a kernel.";
    HostPrinting: "Printed by the host",
        "Put the `printf` in the kernel, where each thread can print its own line.";
    WrongLaunch: "Not the launch asked for",
        "This task dictates the launch. Read it again: blocks come first, then threads in a block.";
    InvalidPointer: "Invalid pointer",
        "A kernel can use only device memory, and only until it is freed.";
    ModifiedInput: "Changes an input",
        "The caller still needs its arrays. Keep working values in a local variable, and free only \
         what `solve` allocated.";
    InputUnread: "Never reads its input",
        "The inputs differ from run to run, so each thread has to read its own element of them.";
    SwappedLaunch: "Swapped launch arguments",
        "The first launch argument counts blocks and the second counts threads in a block. Only \
         the first can grow with the data.";
    BlockTooLarge: "Block too large",
        "A block holds at most 1024 threads, all axes multiplied. Fix its size, and let the number \
         of blocks grow.";
    RejectedLaunch: "Launch rejected",
        "A rejected launch does nothing and says nothing, unless you ask `cudaGetLastError()`.";
    MixedExtents: "Extents mixed up",
        "x runs along a row, so it goes with the width; y goes with the height. Check the grid, the \
         guard, and the length of a row in the index.";
    Transposed: "Rows and columns exchanged",
        "Memory holds one whole row after another. Which coordinate picks the row, and how long is \
         a row of that array?";
    Shifted: "Shifted index",
        "Indices start at 0. Work out by hand what block 0, thread 0 reads and writes.";
    BlockIgnored: "Block left out of the index",
        "`threadIdx.x` starts again at 0 in every block. How many threads lie in the blocks before \
         this one?";
    ThreadIgnored: "Thread left out of the index",
        "All the threads of a block see the same `blockIdx` and `blockDim`. What tells them apart?";
    HardCodedGrid: "Fixed or capped grid",
        "A launch knows nothing of the array. If the number of blocks is fixed or has a cap, each \
         thread has to loop. Otherwise work it out from the size.";
    GridTooSmall: "Grid too small",
        "Along each axis, blocks times threads has to reach the end of the data.";
    GridRoundedDown: "Grid rounded down",
        "Integer division drops the remainder, and those last elements need a block too.";
    GuardOffByOne: "Guard off by one",
        "An array of n elements ends at index n - 1. Which indices does your guard let through?";
    MissingGuard: "Missing guard",
        "The last block usually has threads to spare. Before a thread touches memory, it has to ask \
         whether its element exists, along every axis.";
    SeveralWriters: "Several writers to one element",
        "Each element needs exactly one thread. Work out the index of two different threads by \
         hand: can they be equal?";
    OutOfBounds: "Out of bounds",
        "Work out the index of the first and the last thread by hand, and compare them with the \
         array's length.";
    BarrierDivergence: "Barrier not reached by all",
        "Every thread of a block has to reach the same `__syncthreads()`, so keep it outside the \
         guard.";
    Race: "Race",
        "Threads run in no fixed order. One may use what another wrote only after a \
         `__syncthreads()`, within a block, or in a later launch.";
    Unwritten: "Elements never written",
        "Pick a missed element and ask which thread should own it. Does that thread get this index, \
         and pass the guard?";
    Uninitialized: "Uses an unset value",
        "Fresh memory and new variables hold whatever was there before. Set them first.";
    Arithmetic: "Undefined arithmetic",
        "Try the smallest and the largest size by hand, 0 included.";
    FailedCall: "A CUDA call fails",
        "A call that fails does nothing, and says so only in the value that it returns.";
    Crashed: "Stops with an error",
        "`solve` has to run to its end at every size.";
    WrongValues: "Wrong values",
        "Compare one wrong element with the task's formula by hand. Watch for integer division, and \
         for an `int` where a `float` belongs.";
    ExtraLines: "Extra lines printed",
        "Every thread runs the `printf` unless a guard stops it. Which threads should print?";
    MissingLines: "Lines not printed",
        "Count the threads in your launch, and end each line with `\\n`.";
    WrongLines: "Wrong lines printed",
        "Compare one of your lines with the task's, character by character.";
    NoLaunch: "No kernel launched",
        "`solve` has to start the kernel: `kernel<<<blocks, threads>>>(…)`.";
    OneThread: "One thread does all the work",
        "A loop over all the data is how a CPU would do it. Launch many threads, and give each its \
         own share.";
    OverBudget: "Right, but over budget",
        "`whichthread run --costs` and the lab's Cost tab show what each line costs.";
    Unsupported: "Unsupported code",
        "The answer may be right. It uses something that the simulator does not run, so a person \
         has to read it.";
    Limit: "Limit reached",
        "Look for a loop that never ends, or a launch far larger than the data.";
    Unreadable: "Unreadable file",
        "Check that the file exists and is the saved `.cu` text.";
    NothingToGrade: "Nothing to grade",
        "An answer is a `.cu` file that defines `solve`, as the starter does.";
    SeveralAnswers: "Several answers",
        "Say which of the files is meant, or send only that one.";
    BrokenExercise: "Faulty exercise",
        "The answer is not to blame. Its author can see why with `whichthread exercises prove`.";
}

impl Fault {
    pub(crate) fn status(self) -> Status {
        match self {
            Self::Unsupported
            | Self::Limit
            | Self::Unreadable
            | Self::NothingToGrade
            | Self::SeveralAnswers
            | Self::BrokenExercise => Status::NeedsReview,
            _ => Status::Failed,
        }
    }
}
