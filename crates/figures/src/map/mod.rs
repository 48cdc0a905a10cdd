//! The maps: threads in their blocks, elements in a line, and the lanes of warps.
//!
//! Each component turns what it is given into a [`layout::Layout`], which one component draws.

mod elements;
mod faces;
mod grid;
mod layout;
mod recorded;
mod requests;
mod rounds;
mod threads;
mod values;
mod warps;

use whichthread_geometry::MapView;

pub use elements::{ArrayStrip, GroupedStrip, MemoryStrip, Stretch};
pub use faces::{Look, Tint, Words, block_tint, tint_class};
use layout::{Group, Layout};
pub use recorded::RecordedArray;
pub use requests::{Banks, Sectors};
pub use rounds::Rounds;
pub use threads::{BlockMap, LaneStrip, LaunchMap, TileMap};
pub use values::{ValueCell, ValueGrid, ValueTable};
pub use warps::{SectorMap, WarpMap};

/// With more cells than this, a map scrolls.
const CROWD: usize = 128;

/// A map of `view` in reading order, with the measures that the styles need.
fn lay_out(view: &MapView, class: &str, label: &'static str, groups: Vec<Group>) -> Layout {
    let cells: usize = groups.iter().map(Group::cells).sum();
    let crowded = if cells > CROWD { " crowded" } else { "" };
    let last = view.cells.last().map_or(0, |cell| cell.index);
    let digits = last.max(cells.saturating_sub(1) as u64).to_string().len();
    let (grid, block) = (view.launch.grid.x, view.launch.block.x);
    Layout {
        class: format!("{class}{crowded}"),
        label,
        style: format!("--grid-x:{grid};--block-x:{block};--digits:{digits}"),
        in_a_line: true,
        groups,
    }
}
