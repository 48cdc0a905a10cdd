//! Maps of warps: the lanes that a block fills, and the sectors that one warp fetches.

use leptos::prelude::*;
use whichthread_model::WARP_SIZE;
use whichthread_model::hardware::{Footprint, Warps};
use whichthread_model::teach::{ELEMENT_BYTES, SECTOR_BYTES};

use crate::cells::TINTS;

/// One line for each warp of a block. Each cell is a `Target::Thread`, and shows its `threadIdx.x`.
/// The rows of a 2D or 3D block take turns of colour; in 1D the warps do.
pub fn warp_map(warps: Warps) -> AnyView {
    let (block, rank) = (warps.block, warps.block.rank());
    let lines = (0..warps.count()).map(|warp| {
        let mut slots: Vec<_> = (0..)
            .zip(warps.members(warp))
            .map(|(lane, thread)| {
                let colour = if rank == 1 { warp } else { thread.z * block.y + thread.y };
                let label = format!("thread {}, lane {lane}", thread.as_index(rank));
                lane_cell(
                    warp * WARP_SIZE + lane,
                    u64::from(colour),
                    label,
                    thread.x.to_string(),
                    String::new(),
                )
            })
            .collect();
        slots.resize_with(WARP_SIZE as usize, || decoration("wasted", String::new()));
        let label = format!("warp {warp}");
        view! {
            <div class="warp" role="group" aria-label=label.clone()>
                <span class="label" aria-hidden="true">{label.clone()}</span>
                {slots}
            </div>
        }
        .into_any()
    });
    list_box("map warps", "the warps", String::new(), lines.collect())
}

/// The corner of a matrix `side` floats wide, with the sectors fetched and a cell for each lane.
/// Each cell is a `Target::Thread` that holds the lane's number.
pub fn sector_map(footprint: &Footprint, side: u64, label: &'static str) -> AnyView {
    let per_sector = SECTOR_BYTES / ELEMENT_BYTES;
    let place = |index: u64, length: u64| {
        format!("grid-area:{}/{}/span 1/span {length}", index / side + 1, index % side + 1)
    };
    let sectors = footprint
        .sectors
        .iter()
        .map(|sector| decoration("fetched", place(sector * per_sector, per_sector)));
    let lanes = (0..).zip(&footprint.touches).map(|(lane, touch)| {
        let label = format!("lane {lane}: row {}, column {}", touch.row, touch.col);
        lane_cell(lane, 0, label, String::new(), place(touch.index, 1))
    });
    list_box(
        "map sectors",
        label,
        format!("--side:{side};--per-sector:{per_sector}"),
        sectors.chain(lanes).collect(),
    )
}

fn list_box(
    class: &'static str,
    label: &'static str,
    style: String,
    children: Vec<AnyView>,
) -> AnyView {
    view! { <div class=class style=style role="listbox" aria-label=label data-line="">{children}</div> }.into_any()
}

fn lane_cell(id: u32, colour: u64, label: String, number: String, style: String) -> AnyView {
    let class = format!("cell slot tint-{}", colour % TINTS);
    view! { <div class=class style=style role="option" tabindex="-1" aria-label=label data-thread=id.to_string()>{number}</div> }
        .into_any()
}

fn decoration(class: &'static str, style: String) -> AnyView {
    view! { <div class=class style=style aria-hidden="true" /> }.into_any()
}
