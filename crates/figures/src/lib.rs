//! Leptos components that draw a [`MapView`](whichthread_geometry::MapView), for the lesson and the lab.
//!
//! A map is drawn once for each view. Pointing at it then changes only a few attributes (see
//! [`Picture`]), so a hover costs the same however many cells there are.

#![expect(unreachable_pub, reason = "`#[component]` makes a `pub` function beside each component")]

pub mod dom;
mod explorer;
mod formula;
mod indexed;
mod map;
mod pointing;
pub mod shell;
mod verdict;

pub use explorer::{Explorer, ExplorerMap, Sheet, Viewpoint, Window};
pub use formula::{Formula, Term};
pub use indexed::Indexed;
pub use map::{
    ArrayStrip, Banks, BlockMap, GroupedStrip, LaneStrip, LaunchMap, Look, MemoryStrip,
    RecordedArray, Rounds, SectorMap, Sectors, Stretch, TileMap, Tint, ValueCell, ValueGrid,
    ValueTable, WarpMap, Words, block_tint, tint_class,
};
pub use pointing::{Picture, Pointer, Target};
pub use verdict::{CheckState, Status, VerdictLine};
