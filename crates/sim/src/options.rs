//! What to run, how far it may go, and how much to remember about it.

use serde::{Deserialize, Serialize};
use whichthread_geometry::Dim3;

use crate::{Element, Environment, Value};

const MIB: u64 = 1 << 20;
pub(crate) const SURVEYED_BYTES: u64 = 1 << 10;

/// How to run a program.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where the run starts.
    pub entry: Entry,
    /// Its arguments, standard input and files.
    pub environment: Environment,
    /// Hears standard output as it is printed, for a caller that may not wait for the record.
    pub echo: Option<fn(&[u8])>,
    /// Where the run is cut short.
    pub limits: Limits,
    /// Bytes to spend on keeping per-element counts and threads ([`crate::BufferUse::cell`]).
    /// Earlier launches are served first. Every check is made whatever this is.
    pub detail_bytes: u64,
    /// Bytes to spend on [`crate::Snapshot`]s. Earlier launches are served first.
    pub snapshot_bytes: u64,
    /// The launches that keep a [`crate::Checkpoint`].
    pub checkpoints: Checkpoints,
    /// Whether to run only the corner blocks of each grid, on arrays cut down to a kibibyte. What
    /// a kernel does beyond them is counted and dropped, and longer copies and fills do nothing.
    /// That shows what a program would launch, and how much a block would do, for more data than
    /// could be run. The results mean nothing.
    pub survey: bool,
    /// Whether to count what each launch costs ([`crate::Launch::costs`]).
    pub costs: bool,
    /// Whether blocks take their indices, and lanes their turns at an atomic, from the last to the
    /// first. That shows whether results depend on the order. The record's threads mean nothing.
    pub last_first: bool,
    /// Whether host loops run many passes at once. It changes only the steps taken, and is turned
    /// off to test that.
    pub host_lanes: bool,
    /// Whether the device takes none of its short cuts: every value is computed in every lane, and
    /// every access is checked in every lane. That is many times slower and takes more steps, but
    /// gives the same record otherwise, so it is the reference that tests hold the short cuts to.
    pub lane_by_lane: bool,
}

impl Options {
    /// Whether a survey leaves out an allocation, a copy or a fill of so many bytes.
    pub(crate) fn skips(&self, bytes: u64) -> bool {
        self.survey && bytes > SURVEYED_BYTES
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            entry: Entry::Main,
            environment: Environment::default(),
            echo: None,
            limits: Limits::default(),
            detail_bytes: 64 * MIB,
            snapshot_bytes: 0,
            checkpoints: Checkpoints::None,
            survey: false,
            costs: false,
            last_first: false,
            host_lanes: true,
            lane_by_lane: false,
        }
    }
}

/// Which launches keep a [`crate::Checkpoint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checkpoints {
    /// None does.
    None,
    /// The first ones, for as long as they fit in this many bytes.
    Within(u64),
    /// This position in [`crate::Record::launches`], however large. The run ends with that launch.
    Of(usize),
}

/// Where a run starts.
#[derive(Clone, Debug)]
pub enum Entry {
    /// The program's `main`.
    Main,
    /// A host function, such as an exercise's `solve`.
    Function {
        /// The function's name.
        name: String,
        /// One for each parameter.
        inputs: Vec<Input>,
    },
    /// One launch of a kernel, for a file with no `main`.
    Kernel {
        /// The kernel's name.
        name: String,
        /// Blocks in the grid.
        grid: Dim3,
        /// Threads in a block.
        block: Dim3,
        /// Dynamic shared memory for each block.
        shared_bytes: u64,
        /// One for each parameter.
        inputs: Vec<Input>,
    },
}

/// An argument for an [`Entry`].
#[derive(Clone, Debug)]
pub enum Input {
    /// A number, converted to the parameter's type as C would.
    Number(Value),
    /// A pointer to new device memory. [`crate::Record::outputs`] has its final bytes.
    Buffer {
        /// What to call it.
        name: String,
        /// What it holds.
        element: Element,
        /// Its little-endian contents, which also give its size.
        bytes: Vec<u8>,
        /// If false, it counts as never written, though it still holds `bytes`.
        initialized: bool,
    },
}

/// Why an [`Entry`] does not fit the program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    /// [`Entry::Main`], and there is none.
    #[error("the file has no `main` function")]
    NoMain,
    /// No host function has that name.
    #[error("the file has no host function called `{0}`")]
    NoFunction(String),
    /// No kernel has that name.
    #[error("the file has no kernel called `{0}`")]
    NoKernel(String),
    /// There are too many inputs or too few.
    #[error("`{name}` has {expected} parameters, but was given {given}")]
    InputCount {
        /// The function or kernel.
        name: String,
        /// How many parameters it has.
        expected: usize,
        /// How many inputs there are.
        given: usize,
    },
    /// A number was given for a pointer, a buffer for a number, or either for a struct.
    #[error("the parameter `{parameter}` is of type `{ty}`, but was given {given}")]
    InputType {
        /// The parameter's name.
        parameter: String,
        /// Its type, as C spells it.
        ty: String,
        /// "a number" or "a buffer".
        given: &'static str,
    },
}

/// The most that a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Calls in progress at once.
    pub recursion: u32,
    /// Work, counted so that a step takes about a nanosecond on a laptop, on the host and the
    /// device alike. The count is the same on every machine.
    pub steps: u64,
    /// Kernel launches.
    pub launches: u32,
    /// Bytes allocated at once, host and device together. The checks may use twice as much again.
    pub memory: u64,
    /// Bytes that the program and the checks hold together. With this set to what a machine can
    /// spare, a run meets a limit before the system kills it.
    pub machine_memory: u64,
    /// Bytes printed.
    pub output: u64,
    /// Bytes in the files written, each of which counts for at least 4 KiB.
    pub written: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            recursion: 10_000,
            steps: 15_000_000_000,
            launches: 200_000,
            memory: 1024 * MIB,
            machine_memory: u64::MAX,
            output: 16 * MIB,
            written: 256 * MIB,
        }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    /// [`Limits::recursion`].
    Recursion,
    /// [`Limits::steps`].
    Steps,
    /// [`Limits::launches`].
    Launches,
    /// [`Limits::memory`] or [`Limits::machine_memory`], or the system refused an allocation.
    Memory,
    /// [`Limits::output`].
    Output,
    /// [`Limits::written`].
    Written,
}

/// How far a run has got. Reported some tens of times a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Steps taken, out of [`Limits::steps`].
    pub steps: u64,
    /// Launches begun.
    pub launches: usize,
    /// Inside a launch: the blocks done, and the blocks in its grid.
    pub blocks: Option<(u64, u64)>,
    /// A report that is made in a loop is soon made again, with that loop's place.
    pub in_loop: Option<whichthread_lang::Span>,
}
