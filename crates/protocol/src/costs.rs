//! What a run's launches cost.

use serde::{Deserialize, Serialize};
use whichthread_geometry::costs::{Column, LaunchCosts};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CostSheet {
    /// The launch that was asked about, unless it never started.
    pub launch: Option<LaunchCosts>,
    /// The whole run, side by side.
    pub columns: Vec<Column>,
}
