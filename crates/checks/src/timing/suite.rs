//! A lesson's speed claims, as cases that work on the same arrays.

use super::{Group, Job};

/// What one lesson has timed. Each is a constant, so that a page holds only its own.
pub struct Suite {
    /// The words of arrays `A` and `B`.
    pub(super) inputs: [fn(u64) -> u32; 2],
    /// The arrays repeat with this period, a prime so that no stride or tile lines up with it.
    pub(super) period: u64,
    /// The longest arrays that are of any use.
    pub(super) most_elements: u64,
    /// The cases for arrays of a length, which is a power of four so that they make a square matrix.
    pub(super) cases: fn(u64) -> Vec<Case>,
    /// The job that takes longest on nearly every device, and so decides how long the arrays can be.
    pub(super) slowest: fn(u64) -> Job,
    /// How many times longer that job takes on arrays of four times the length.
    pub(super) growth: f64,
}

pub(super) struct Case {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) group: Group,
    pub(super) job: Job,
    /// What the job must read and write at the least.
    pub(super) bytes: u64,
    /// The word of array `C` before the first launch. It repeats as the inputs do.
    pub(super) before: fn(u64) -> u32,
    pub(super) after: Expected,
}

/// The start of array `C` after one launch.
pub(super) struct Expected {
    pub(super) length: u64,
    /// Whether it repeats as the inputs do, so that only one period need be worked out.
    pub(super) repeats: bool,
    pub(super) word: Box<dyn Fn(u64) -> u32>,
}
