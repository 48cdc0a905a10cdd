//! A recorded launch for a GPU to repeat, and the judge of what comes back.
//!
//! A [`Job`] is plain data, so it can leave the process or the worker that ran the simulator.

mod comparison;
mod element;
mod floats;
mod judge;
mod printf;
mod writers;

pub use comparison::{Comparison, Difference};
pub use element::{Layout, Member, Number};
pub use floats::{FloatUse, Precision};
pub use printf::PrintfLog;
use serde::{Deserialize, Serialize};
pub use writers::Writers;

use whichthread_geometry::Launch;

/// One launch, with its `code` as a [`Shader`] or a [`CudaKernel`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job<Code> {
    pub work: DeviceJob<Code>,
    pub expected: Expected,
}

/// All that a device is told. It never sees the answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceJob<Code> {
    pub launch: Launch,
    pub code: Code,
    /// Each buffer's bytes at the start. An element that is only overwritten holds a wrong answer.
    pub buffers: Vec<Vec<u8>>,
}

/// A kernel in WGSL. Its entry point `main` comes last, and the override `invocations` sizes its
/// workgroup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shader {
    pub source: String,
    /// The uniform at binding 2. Bindings 0 and 1 are `gridDim` and `blockDim`.
    pub arguments: Vec<u32>,
    /// Bindings 3 and up.
    pub storage: Vec<Storage>,
    pub workgroup_bytes: u64,
    /// With barriers, a block's threads must run together, so it cannot be folded.
    pub has_barriers: bool,
    /// Atomic additions to each float of the busiest buffer. WGSL has to retry those that collide.
    pub float_atomics_each: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Storage {
    /// A position in [`DeviceJob::buffers`].
    pub buffer: usize,
    pub writable: bool,
}

/// A kernel in the learner's own CUDA.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CudaKernel {
    /// The file with its host code blanked out.
    pub source: String,
    /// As C++ names it, such as `reduce<float, 256>`.
    pub name: String,
    pub shared_bytes: u32,
    /// Each parameter's bytes.
    pub arguments: Vec<Vec<u8>>,
    /// The addresses to write into those bytes.
    pub pointers: Vec<Pointer>,
    /// The buffers that are `__device__` or `__constant__` variables: position and name.
    pub variables: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub parameter: usize,
    /// Bytes into the parameter, which may be a struct.
    pub at: usize,
    /// A position in [`DeviceJob::buffers`].
    pub buffer: usize,
    /// Bytes into the buffer.
    pub offset: i64,
}

/// What a device gave back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchOutput {
    /// One for each of [`DeviceJob::buffers`]; `None` where the device had no right to write.
    pub buffers: Vec<Option<Vec<u8>>>,
    /// What the threads printed, on a device that can print.
    pub printed: Option<String>,
    /// Whether an invocation had to play several threads.
    pub folded: bool,
}

/// What the simulator got, and how far a device may rightly stray from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    /// One for each of [`DeviceJob::buffers`], but for the log.
    pub buffers: Vec<ExpectedBuffer>,
    pub printed: String,
    /// For a device that cannot print. `printed` is then a line for each call.
    pub log: Option<PrintfLog>,
    pub floats: FloatUse,
    /// Another order of threads could rightly give other results.
    pub order_dependent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExpectedBuffer {
    pub name: String,
    pub layout: Layout,
    /// Its bytes at the end, or `None` if the launch did not write to it.
    pub after: Option<Vec<u8>>,
    /// How many of its elements the launch wrote.
    pub written: u64,
    pub writers: Writers,
}
