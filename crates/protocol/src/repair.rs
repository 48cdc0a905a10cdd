//! Fixes, and runs at other sizes.

use serde::{Deserialize, Serialize};

use crate::Note;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixOffers {
    /// The position, among the results' notes, of the finding that the edits answer first.
    pub note: usize,
    pub fix: Option<FixOffer>,
    /// Where there is no fix: edits that each remove the fault, and compute different results.
    pub alternatives: Vec<FixOffer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixOffer {
    pub message: String,
    pub files: Vec<FileDiff>,
    /// What the corrected program prints.
    pub stdout: String,
    /// The other sizes at which it ran without a fault, such as `N = 1500`.
    pub sizes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDiff {
    pub path: String,
    /// The whole corrected file.
    pub text: String,
    /// The lines of a unified diff, from its first `@@`.
    pub diff: Vec<String>,
}

/// A run with one of the program's sizes changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizeTrialRow {
    /// `n = 1000`.
    pub size: String,
    pub faults: Vec<Note>,
    /// Why the simulator stopped the run, if it did.
    pub stopped: Option<String>,
}
