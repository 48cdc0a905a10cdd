//! One warp's way through a transpose, plain and by a tile, with the sectors that it touches.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_figures::{SectorMap, Sectors, Target};
use whichthread_geometry::costs::Array;
use whichthread_geometry::hardware::{Direction, Footprint, Request, Walk};
use whichthread_geometry::shared_memory::{Tile, global_request, store_sectors, transpose_plainly};
use whichthread_geometry::teach::ELEMENT_BYTES;
use whichthread_geometry::{Dim3, WARP_SIZE};
use whichthread_shaders::Kernel;
use whichthread_shaders::shared_memory::{TRANSPOSE_PLAIN, TRANSPOSE_TILED};

use super::board::{Board, Exhibit, Pointed, Showing, Spot};
use super::confirm::{Claim, ConfirmedFooter};
use crate::{
    figure::use_figure,
    parts::{Choices, Slider, Summary},
    setting::Alternatives,
    words::thousands,
};

pub(super) const MATRIX_SIDE: u64 = 128;
const BLOCK: Dim3 = Dim3::plane(32, 8);
const TILE: Tile = Tile { side: 32, padding: 0 };
const KERNELS: Alternatives<bool> = &[("tiled", "through a tile", true), ("plain", "plain", false)];
const ACCESSES: Alternatives<(Direction, Walk, &str)> = &[
    ("store", "store", (Direction::Store, Walk::XOnRows, "out")),
    ("load", "load", (Direction::Load, Walk::XOnColumns, "in")),
];

/// That `kernel` moves a matrix as `model` does.
pub(super) fn transposes(kernel: Kernel, model: &dyn Fn(&[u32]) -> Vec<u32>) -> Claim {
    let input = digits(MATRIX_SIDE.pow(2) as usize, 8);
    Claim::of_floats(Problem::transpose(kernel, &input, MATRIX_SIDE as u32), &model(&input))
}

/// A matrix of floats, for naming its elements.
pub(super) fn floats(name: &str, row: u64) -> Array {
    let (name, element_type) = (name.to_owned(), None);
    Array { name, start: 0, element_type, element_bytes: ELEMENT_BYTES, row: Some(row) }
}

#[component]
pub(super) fn SectorsFigure() -> impl IntoView {
    let access = use_figure().choice("access", ACCESSES);
    let request = move || {
        let (direction, walk, _) = access.get();
        Request { direction, ..global_request(MATRIX_SIDE, 0, walk) }
    };
    let array = Signal::derive(move || floats(access.get().2, MATRIX_SIDE));
    view! {
        <div class="controls"><Choices of=access label="warp 0's" /></div>
        <div class="spoiler"><Sectors request array /></div>
        <ConfirmedFooter claim=Signal::derive(|| Transposing { tiled: false, warp: 0 }.claim()) />
    }
}

#[component]
pub(super) fn TransposeFigure() -> impl IntoView {
    let figure = use_figure();
    let tiled = figure.choice("kernel", KERNELS);
    let warp = figure.number("warp", 2, 0..=u64::from(BLOCK.y) - 1);
    let showing = Showing::new(Target::Thread(20), move || Transposing {
        tiled: tiled.get(),
        warp: warp.get_usize(),
    });
    let footprint = move |walk| Footprint::new(BLOCK, warp.get_u32(), walk, TILE.side);
    let panel = move |class, title, walk: Signal<Walk>| {
        let footprint = Signal::derive(move || footprint(walk.get()));
        let cost = move || match (class, walk.get()) {
            ("global", _) => format!(" {} sectors", footprint.read().sectors.len()),
            (_, Walk::XOnColumns) => " along a row".to_owned(),
            (_, Walk::XOnRows) => " down a column".to_owned(),
        };
        view! {
            <div class=format!("panel {class}")>
                <span class="title">{title}</span>
                <span class="label spoiler">{cost}</span>
                <SectorMap footprint side=TILE.side label=title />
            </div>
        }
    };
    let store = Signal::derive(move || if tiled.get() { Walk::XOnColumns } else { Walk::XOnRows });
    view! {
        <div class="controls">
            <Choices of=tiled label="kernel" />
            <Slider setting=warp label="warp" min=0 max=warp.most />
        </div>
        <Board showing class="transposition">
            {panel("global", "Load from in", Walk::XOnColumns.into())}
            <Show when=move || tiled.get()>
                {panel("shared", "Into the tile", Walk::XOnColumns.into())}
                {panel("shared", "Out of the tile", Walk::XOnRows.into())}
            </Show>
            {panel("global", "Store to out", store)}
        </Board>
    }
}

/// A warp of block (0,0), on its first trip round any loop.
struct Transposing {
    tiled: bool,
    warp: usize,
}

impl Exhibit for Transposing {
    fn targets(&self) -> Vec<Target> {
        (0..WARP_SIZE.into()).map(Target::Thread).collect()
    }

    fn explain(&self, Spot { place: x, .. }: Spot) -> Pointed {
        let y = self.warp;
        if !self.tiled {
            return Pointed::saying(format!("Lane {x} loads row {y}, column {x} of in."))
                .remarking(format!("It stores that at row {x}, column {y} of out."));
        }
        let loader = x % BLOCK.y as usize;
        Pointed::saying(format!("Lane {x} loads row {y}, column {x} of in, into tile[{y}][{x}].")).remarking(format!(
            "Then it reads tile[{x}][{y}], which warp {loader} loaded, and stores that at row {y}, column {x} of out."
        ))
    }

    fn summary(&self) -> Summary {
        let [own, other] =
            [self.tiled, !self.tiled].map(|it| thousands(store_sectors(MATRIX_SIDE, it)));
        let headline = format!("All the stores touch {own} sectors.");
        let rival = if self.tiled { "The plain kernel's" } else { "Through a tile they" };
        Summary {
            faulty: !self.tiled,
            headline,
            detail: format!("{rival} touch {other}. Counted by a model."),
        }
    }

    fn claim(&self) -> Claim {
        match self.tiled {
            true => transposes(TRANSPOSE_TILED, &|input| TILE.transpose(input, MATRIX_SIDE)),
            false => {
                transposes(TRANSPOSE_PLAIN, &|input| transpose_plainly(input, MATRIX_SIDE as usize))
            }
        }
    }
}
