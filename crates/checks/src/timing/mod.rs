//! The lessons' speed claims as cases, and the one procedure that times them on any [`Rig`].

mod indexing;
mod procedure;
mod report;
mod shared_memory;
mod suite;

pub use indexing::INDEXING;
pub use procedure::{Budget, run};
pub use report::{Clock, Group, Report, Row, Timing};
pub use shared_memory::SHARED_MEMORY;
pub use suite::Suite;

use whichthread_geometry::Launch;
use whichthread_shaders::Kernel;

/// The three arrays of floats that every case works on. Kernels write only `C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Array {
    A,
    B,
    C,
}

/// One launch of a kernel in `shaders/`, whose parameters are `inputs`, array `C`, then `scalars`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub kernel: Kernel,
    pub launch: Launch,
    pub inputs: &'static [Array],
    pub scalars: Vec<u32>,
    /// Only this module makes jobs, so a back end may trust one to stay inside the arrays.
    elements: u64,
}

impl Job {
    /// How long the arrays must be.
    pub fn elements(&self) -> u64 {
        self.elements
    }
}

/// A device with the three arrays and a clock. Floats travel as their bits.
pub trait Rig {
    type Error;

    /// It may change once, to [`Clock::Wall`], if the device's own turns out not to work.
    fn clock(&self) -> Clock;

    /// The longest that each array may be.
    fn capacity(&self) -> u64;

    /// Why this device cannot run `job` as it is written, if it cannot.
    fn objection(&self, job: &Job) -> Option<String>;

    /// Replaces the arrays by three of this length.
    fn allocate(&mut self, elements: u64) -> impl Future<Output = Result<(), Self::Error>>;

    fn write(
        &mut self,
        array: Array,
        start: u64,
        words: &[u32],
    ) -> impl Future<Output = Result<(), Self::Error>>;

    /// Part of array `C`.
    fn read(
        &mut self,
        start: u64,
        length: usize,
    ) -> impl Future<Output = Result<Vec<u32>, Self::Error>>;

    /// Launches `job` that many times in a row, and gives the milliseconds that they took together.
    fn time(&mut self, job: &Job, launches: u32) -> impl Future<Output = Result<f64, Self::Error>>;
}
