//! The banks that a warp meets in a transpose's tile, under a padding that the reader sets.

use leptos::prelude::*;
use whichthread_figures::Banks;
use whichthread_geometry::shared_memory::{Tile, TileAccess};
use whichthread_shaders::shared_memory::TRANSPOSE_PADDED;

use super::confirm::{Claim, ConfirmedFooter, Proof};
use super::transpose::{MATRIX_SIDE, floats, transposes};
use crate::{
    figure::use_figure,
    parts::{Choices, Slider, Summary, SummaryLine},
    setting::Alternatives,
    words::thousands,
};

const ACCESSES: Alternatives<TileAccess> = &[
    ("column", "tile[x][y]", TileAccess::Column),
    ("row", "tile[y][x]", TileAccess::Row),
    ("word", "tile[0][0]", TileAccess::OneWord),
];
/// The block's width, which is also the tile's side.
const BLOCKS: Alternatives<u64> = &[("32x8", "32 × 8", 32), ("16x16", "16 × 16", 16)];

#[component]
pub(super) fn BanksFigure() -> impl IntoView {
    let figure = use_figure();
    let padding = figure.number("padding", 0, 0..=32);
    let access = figure.choice("access", ACCESSES);
    let side = figure.choice("block", BLOCKS);
    let tile = move || Tile { side: side.get(), padding: padding.get() };
    let declaration =
        move || format!("__shared__ float tile[{}][{}];", tile().side, tile().row_length());
    let array = Signal::derive(move || floats("tile", tile().row_length()));
    view! {
        <div class="controls">
            <Slider setting=padding label="padding" min=0 max=8 />
            <Choices of=side label="block" />
            <Choices of=access label="warp 0 uses" />
        </div>
        <div class="readout">{declaration}</div>
        <div class="spoiler"><Banks request=move || tile().request(access.get(), 0) array /></div>
        <SummaryLine summary=Signal::derive(move || Some(summarise(tile(), access.get()))) />
        <ConfirmedFooter claim=Signal::derive(move || claim(tile())) />
    }
}

fn summarise(tile: Tile, access: TileAccess) -> Summary {
    if access == TileAccess::OneWord {
        let headline = "Its bank reads the word once, for all the lanes.".to_owned();
        return Summary { faulty: false, headline, detail: String::new() };
    }
    let (passes, fewest) =
        (tile.passes(MATRIX_SIDE), Tile { side: 32, padding: 1 }.passes(MATRIX_SIDE));
    let headline = format!("The whole 128 × 128 transpose takes {} passes.", thousands(passes));
    let verdict = if passes > fewest {
        format!("{} would do.", thousands(fewest))
    } else {
        "None is wasted.".to_owned()
    };
    Summary { faulty: passes > fewest, headline, detail: format!("{verdict} Counted by a model.") }
}

fn claim(tile: Tile) -> Claim {
    let kernel = TRANSPOSE_PADDED.with("PAD", tile.padding as u32);
    let proof = if tile.side == 32 { Proof::Dispatch } else { Proof::Serial };
    Claim { proof, ..transposes(kernel, &|input| tile.transpose(input, MATRIX_SIDE)) }
}
