//! Looks for the smallest edit that a re-run confirms.

use serde::{Deserialize, Serialize};

use crate::{Analysis, Options, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    GridRoundedDown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub cause: Cause,
    /// What the edit does, and why.
    pub message: String,
    /// The whole corrected file.
    pub source: String,
    /// What the corrected file prints.
    pub stdout: String,
}

impl Fix {
    /// A unified diff from `original`, which `patch -p1` and `git apply` accept.
    pub fn patch(&self, original: &str, path: &str) -> String {
        let diff = similar::TextDiff::from_lines(original, &self.source);
        diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string()
    }
}

pub(crate) fn search(_: &Analysis, _: &Options, _: &mut dyn FnMut(Progress)) -> Option<Fix> {
    None
}
