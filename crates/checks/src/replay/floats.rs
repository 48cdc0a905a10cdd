//! How far a device's floats may rightly stray from the simulator's.

use serde::{Deserialize, Serialize};

/// What a launch did with floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FloatUse {
    pub precision: Precision,
    /// It compares computed floats or turns them into integers, so that a last bit can change a
    /// whole result.
    pub decides: bool,
    /// It rounds in a loop, where each turn can add to the difference, or multiply it.
    pub rounds_in_loop: bool,
    /// The size of the largest float that it is given or names. Two of that size may cancel.
    pub largest: f64,
    /// It meets an infinity, a NaN or a subnormal.
    pub has_special_values: bool,
    /// The device need not follow IEEE 754 on those.
    pub ignores_special_values: bool,
}

impl FloatUse {
    /// WGSL promises less than CUDA: its `sin` and `log` err by an amount, not by a share.
    pub fn allow_for_wgsl(&mut self) {
        self.ignores_special_values = true;
        if self.precision == Precision::Approximate {
            self.largest = self.largest.max(1.0);
        }
    }

    /// Why any result at all may differ, if it may.
    pub(super) fn excuse(&self) -> Option<&'static str> {
        (self.has_special_values && self.ignores_special_values).then_some(
            "the kernel meets an infinity, a NaN or a subnormal, which WGSL leaves to the device",
        )
    }
}

/// How much rounding a kernel's floats have been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Precision {
    /// It only moves floats.
    #[default]
    Exact,
    /// It does arithmetic, which a device may fuse or reorder.
    Rounded,
    /// It calls functions such as `sinf`, or adds floats atomically.
    Approximate,
}

impl Precision {
    /// The difference allowed between two floats, as a share of the simulator's.
    pub(crate) fn tolerance(self) -> f64 {
        match self {
            Self::Exact => 0.0,
            Self::Rounded => 1e-5,
            Self::Approximate => 1e-3,
        }
    }
}
