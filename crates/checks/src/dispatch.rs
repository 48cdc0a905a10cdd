//! One launch and its buffers, as every back end takes them.

use whichthread_geometry::Launch;
use whichthread_shaders::Kernel;

/// Slots watched beyond the furthest that any thread could aim at.
pub(crate) const MARGIN: u64 = 32;
/// The owner of an element that nobody wrote. No thread has this id.
pub(crate) const NO_OWNER: u32 = u32::MAX;

/// One launch of a kernel in `shaders/`, whose parameters are the buffers and then the scalars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispatch {
    pub kernel: Kernel,
    pub launch: Launch,
    pub buffers: Vec<Buffer>,
    pub scalars: Vec<u32>,
}

/// A buffer's contents before the launch. Never empty, which neither API allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub words: Vec<u32>,
    /// Whether the kernel may write it. Outputs are read back.
    pub output: bool,
}
