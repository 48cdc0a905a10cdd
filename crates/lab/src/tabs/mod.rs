//! The views of a run. Each reads the [`Workbench`](crate::workbench::Workbench) from context.

mod controls;
mod cost;
mod findings;
mod map;
mod values;
mod wgsl;

pub(crate) use controls::RowWidths;
pub(crate) use cost::CostTab;
pub(crate) use findings::FindingsTab;
pub(crate) use map::MapTab;
pub(crate) use values::ValuesTab;
pub(crate) use wgsl::{Replays, WgslTab};
