//! The reader's place in a run, which the lab's tabs share and a link carries.

use serde::{Deserialize, Serialize};
use whichthread_geometry::SourceLine;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// Counted from 0, in the order that the program made them.
    pub launch: usize,
    /// A buffer's id. Without one, the launch's first array is on show.
    pub array: Option<u32>,
    /// Counted in launch order. Of a shared array, this block's copy is on show.
    pub block: u64,
    /// Its id in the launch.
    pub thread: Option<u64>,
    /// An index of the array, which may lie outside it.
    pub element: Option<i64>,
    pub line: Option<SourceLine>,
}

/// The views of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Findings,
    Map,
    Values,
    Cost,
    Wgsl,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Findings, Self::Map, Self::Values, Self::Cost, Self::Wgsl];

    /// As a link spells it.
    pub fn name(self) -> &'static str {
        ["findings", "map", "values", "cost", "wgsl"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Findings", "Map", "Values", "Cost", "WGSL"][self as usize]
    }
}
