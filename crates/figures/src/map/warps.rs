//! Maps of warps: the lanes that a block fills, and the sectors that one warp fetches.

use leptos::prelude::*;
use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::hardware::{Footprint, SECTOR_BYTES, Warps};
use whichthread_geometry::teach::ELEMENT_BYTES;

use super::faces::tint_class;
use super::grid::Face;
use super::layout::{Group, Layout, Map};

/// One line for each warp of a block. Each cell is a `Target::Thread`, and shows its `threadIdx.x`.
/// The rows of a 2D or 3D block take turns of colour; in 1D the warps do.
#[component]
pub fn WarpMap(
    /// The block.
    #[prop(into)]
    warps: Signal<Warps>,
) -> impl IntoView {
    let layout = move || {
        let warps = warps.get();
        Layout {
            class: "warps".to_owned(),
            label: "the warps",
            style: format!("--digits:{}", warps.block.x.saturating_sub(1).to_string().len()),
            in_a_line: true,
            groups: (0..warps.count()).map(|warp| warp_line(warps, warp)).collect(),
        }
    };
    view! { <Map layout /> }
}

fn warp_line(warps: Warps, warp: u32) -> Group {
    let (block, rank) = (warps.block, warps.block.rank());
    let filled = (0..).zip(warps.members(warp)).map(|(lane, thread)| {
        let colour = if rank == 1 { warp } else { thread.z * block.y + thread.y };
        let label = format!("thread {}, lane {lane}", thread.as_index(rank));
        Face { number: thread.x.to_string(), ..slot(warp * WARP_SIZE + lane, colour, label) }
            .named_as_shown()
    });
    let wasted = std::iter::repeat(Face { class: "wasted".to_owned(), ..Face::default() });
    Group::of("warp", &format!("warp {warp}"), filled.chain(wasted).take(WARP_SIZE as usize))
}

/// The corner of a matrix, with the sectors fetched and a cell for each lane. Each cell is a
/// `Target::Thread` that holds the lane's number.
#[component]
pub fn SectorMap(
    /// What the warp touches.
    #[prop(into)]
    footprint: Signal<Footprint>,
    /// The floats in a row of the matrix.
    side: u64,
    /// The map's name, for a screen reader.
    label: &'static str,
) -> impl IntoView {
    const PER_SECTOR: u64 = SECTOR_BYTES / ELEMENT_BYTES;
    let place = move |index: u64, length: u64| {
        Some(format!("grid-area:{}/{}/span 1/span {length}", index / side + 1, index % side + 1))
    };
    let layout = move || {
        let Footprint { touches, sectors } = footprint.get();
        let sectors = sectors.iter().map(|sector| Face {
            class: "fetched".to_owned(),
            style: place(sector * PER_SECTOR, PER_SECTOR),
            ..Face::default()
        });
        let lanes = (0..).zip(touches).map(|(lane, touch)| {
            let label = format!("lane {lane}: row {}, column {}", touch.row, touch.col);
            Face { style: place(touch.index, 1), ..slot(lane, 0, label) }
        });
        Layout {
            class: "sectors".to_owned(),
            label,
            style: format!("--side:{side};--per-sector:{PER_SECTOR}"),
            in_a_line: true,
            groups: vec![Group::of("matrix", "one warp", sectors.chain(lanes))],
        }
    };
    view! { <Map layout /> }
}

fn slot(id: u32, colour: u32, label: String) -> Face {
    let class = format!("cell slot {}", tint_class(colour.into()));
    Face { class, label, thread: Some(id.into()), ..Face::default() }
}
