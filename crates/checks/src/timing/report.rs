//! What a benchmark reports.

use serde::{Deserialize, Serialize};

use crate::Verdict;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Floats in each of the three arrays.
    pub elements: u64,
    pub clock: Clock,
    pub benchmarks: Vec<Row>,
}

impl Report {
    /// Timed samples behind each row.
    pub(crate) const SAMPLES: usize = 9;

    /// How the figures were taken, in a sentence or two.
    pub fn method(&self) -> String {
        /// Below this, two arrays fit the last-level cache of a large desktop card.
        const PAST_ANY_CACHE: u64 = 64 << 20;
        let bytes = self.elements * 4;
        let size = if bytes >= 1 << 20 {
            format!("{} MiB", bytes >> 20)
        } else {
            format!("{} KiB", bytes >> 10)
        };
        let clock = match self.clock {
            Clock::CudaEvents => "CUDA events",
            Clock::Timestamps => "the adapter's timestamps",
            Clock::Wall => "the wall clock, as this adapter gives no usable timestamps",
        };
        let caution = if bytes < PAST_ANY_CACHE {
            " The arrays were kept small to suit the device, so a cache may flatter it."
        } else {
            ""
        };
        format!(
            "Arrays of {size}; bytes read plus written; median of {} after a warm-up, timed by {clock}.{caution}",
            Self::SAMPLES
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    CudaEvents,
    Timestamps,
    Wall,
}

/// The claim that a row bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    Ceiling,
    BlockSize,
    Style,
    Coalescing,
    Transpose,
    Reduction,
    Histogram,
    Product,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ceiling => "What memory can do",
            Self::BlockSize => "Vector add, by block size",
            Self::Style => "Vector add, written differently",
            Self::Coalescing => "Matrix scale, in 32 × 8 blocks",
            Self::Transpose => "Transpose",
            Self::Reduction => "Sum of each block",
            Self::Histogram => "Histogram of ten bins",
            Self::Product => "Matrix product",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub label: String,
    pub group: Group,
    /// `Pass` means that every element was right. A wrong result is not timed.
    pub verdict: Verdict,
    /// Why there is no timing.
    pub reason: Option<String>,
    pub timing: Option<Timing>,
}

/// The time of one launch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub median_ms: f64,
    pub fastest_ms: f64,
    pub slowest_ms: f64,
    /// Bytes read plus written at the median time, in units of 10^9 a second.
    pub gb_per_s: f64,
}

impl Timing {
    /// The gap between the fastest and slowest samples, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.slowest_ms - self.fastest_ms) / self.median_ms
    }
}
