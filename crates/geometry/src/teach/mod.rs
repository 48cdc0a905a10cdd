//! The arithmetic behind individual figures of the lesson.

mod progress;
mod quiz;
mod rounding;

pub use progress::{after_passes, after_threads};
pub use quiz::{Question, quiz};
pub use rounding::Rounding;

use crate::hardware::SECTOR_BYTES;

/// Bytes in one element of the lesson's arrays: a `float` or an `int`.
pub const ELEMENT_BYTES: u64 = 4;

/// The sector that holds element `index` of an aligned array.
pub fn sector(index: u64) -> u64 {
    index / (SECTOR_BYTES / ELEMENT_BYTES)
}
