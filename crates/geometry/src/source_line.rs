//! A line of a learner's program.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourceLine {
    /// The path of its file.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}
