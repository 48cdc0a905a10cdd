//! A blur, plain and through a tile with its halo, with how often each input is loaded.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_figures::ValueCell;
use whichthread_geometry::shared_memory::Blur;
use whichthread_shaders::shared_memory::{BLUR_PLAIN, BLUR_TILED};

use super::board::{Array, Board, Exhibit, PlacedTable, Pointed, Showing, Spot, added, tint};
use super::confirm::Claim;
use crate::{
    figure::use_figure,
    parts::{Choices, Slider, Summary},
    setting::Alternatives,
    words::{count, times},
};

const IN: Array = Array(1);
const OUT: Array = Array(2);
/// Block 0's tile. The other blocks' follow.
const FIRST_TILE: Array = Array(3);
const MOST_ELEMENTS: u64 = 16;
const THREADS: Alternatives<usize> = &[("8", "8", 8), ("4", "4", 4)];

#[component]
pub(super) fn ReadsFigure() -> impl IntoView {
    let radius = use_figure().number("radius", 2, 1..=3);
    let showing = Showing::new(IN.at(7), move || {
        let n = MOST_ELEMENTS as usize;
        Blurring::new(Blur { n, radius: radius.get_usize(), threads: n }, false)
    });
    view! {
        <div class="controls">
            <Slider setting=radius label="radius" max=radius.most />
        </div>
        <Board showing class="blur wired" />
    }
}

#[component]
pub(super) fn HaloFigure() -> impl IntoView {
    let figure = use_figure();
    let threads = figure.choice("threads", THREADS);
    let n = figure.number("n", MOST_ELEMENTS, 1..=MOST_ELEMENTS);
    let showing = Showing::new(OUT.at(8), move || {
        Blurring::new(Blur { n: n.get_usize(), radius: 2, threads: threads.get() }, true)
    });
    view! {
        <div class="controls">
            <Choices of=threads label="threads per block" />
            <Slider setting=n label="n" max=n.most />
        </div>
        <Board showing class="blur tiled" />
    }
}

struct Blurring {
    blur: Blur,
    tiled: bool,
    input: Vec<u32>,
}

fn tile(block: usize) -> Array {
    Array(FIRST_TILE.0 + block)
}

impl Blurring {
    fn new(blur: Blur, tiled: bool) -> Self {
        Self { blur, tiled, input: digits(blur.n, 1).into_iter().map(|digit| digit * 10).collect() }
    }

    fn copied(&self, block: usize, slot: usize) -> u32 {
        self.blur.source(block, slot).map_or(0, |j| self.input[j])
    }

    fn explain_output(&self, i: usize) -> Pointed {
        let Self { blur, input, .. } = self;
        let (block, t, window) = (i / blur.threads, i % blur.threads, blur.window());
        let (array, read, values, pointed) = if self.tiled {
            let slots = t..t + window;
            let words =
                format!("Block {block}, thread {t} reads {window} slots of its block's tile.");
            let values = added(slots.clone().map(|slot| self.copied(block, slot).to_string()));
            ("tile", slots.clone(), values, Pointed::saying(words).lighting(tile(block), slots))
        } else {
            let inputs = blur.neighbours(i);
            let words = format!("Thread {t} loads {} inputs for itself.", inputs.len());
            let values = added(inputs.clone().map(|j| input[j].to_string()));
            ("in", inputs, values, Pointed::saying(words))
        };
        let formula =
            format!("({array}[{}] + … + {array}[{}]) / {window}", read.start, read.end - 1);
        let numbers = format!("({values}) / {window}");
        let pointed = pointed.lighting(IN, blur.neighbours(i));
        pointed.working(format!("out[{i}]"), [formula, numbers], blur.output(input, i))
    }

    fn explain_input(&self, j: usize) -> Pointed {
        let blur = self.blur;
        let loaded = format!("in[{j}] is loaded {}", times(blur.loads_of(j, self.tiled)));
        let users = blur.neighbours(j);
        let pointed = match blur.tiles_holding(j) {
            _ if !self.tiled => {
                let (first, last) = (users.start, users.end - 1);
                Pointed::saying(format!("{loaded}: by threads {first} to {last}."))
            }
            blocks => {
                let why = if blocks.len() > 1 { ", since it is also in a halo" } else { "" };
                blocks.fold(Pointed::saying(format!("{loaded}{why}.")), |pointed, block| {
                    pointed.lighting(tile(block), [j + blur.radius - block * blur.threads])
                })
            }
        };
        pointed.lighting(OUT, users)
    }

    fn explain_slot(&self, block: usize, slot: usize) -> Pointed {
        let blur = self.blur;
        let (start, loader) = (block * blur.threads, slot % blur.threads);
        let part = if blur.is_halo(slot) { ", in the halo," } else { "" };
        let subject = format!("Block {block}'s tile[{slot}]{part}");
        let readers = slot.saturating_sub(2 * blur.radius)..blur.threads.min(slot + 1);
        let pointed = match blur.source(block, slot) {
            None => {
                Pointed::saying(format!("{subject} is off the array, so thread {loader} stores 0."))
            }
            Some(j) => {
                let numbers = format!("{start} − {} + {slot}", blur.radius);
                Pointed::saying(format!("{subject} is loaded from in[{j}] by thread {loader}."))
                    .working("j".to_owned(), ["start − RADIUS + k".to_owned(), numbers], j as u32)
                    .lighting(IN, [j])
            }
        };
        pointed.lighting(OUT, readers.map(|t| start + t))
    }
}

impl Exhibit for Blurring {
    fn tables(&self) -> Vec<PlacedTable> {
        let Self { blur, tiled, input } = self;
        let indent = if *tiled { blur.radius } else { 0 };
        let row = |label: &str, cell: &dyn Fn(usize) -> ValueCell| {
            PlacedTable::new("", label.to_owned(), blur.n, blur.n, cell).indented(indent)
        };
        let mut tables = vec![row("in (global memory)", &|j| ValueCell {
            note: format!("×{}", blur.loads_of(j, *tiled)),
            ..IN.cell(j, format!("in[{j}]"), input[j].to_string(), "")
        })];
        for block in (0..blur.blocks()).filter(|_| *tiled) {
            let cell = |slot| {
                let class = tint(block) + if blur.is_halo(slot) { " halo" } else { "" };
                let text = self.copied(block, slot).to_string();
                tile(block).cell(slot, format!("tile[{slot}]"), text, &class)
            };
            let (label, length) = (format!("block {block}'s tile"), blur.tile_length());
            let table = PlacedTable::new("tile spoiler", label, length, length, &cell);
            tables.push(table.indented(block * blur.threads));
        }
        tables.push(row("out", &|i| {
            let text = blur.output(input, i).to_string();
            OUT.cell(i, format!("out[{i}]"), text, &tint(i / blur.threads))
        }));
        tables
    }

    fn explain(&self, Spot { array, place }: Spot) -> Pointed {
        match array {
            IN => self.explain_input(place),
            OUT => self.explain_output(place),
            Array(number) => self.explain_slot(number - FIRST_TILE.0, place),
        }
    }

    fn summary(&self) -> Summary {
        let (blur, loads) = (self.blur, |tiled| self.blur.loads(tiled) as u64);
        let (made, inputs) = (count(loads(self.tiled), "load"), count(blur.n as u64, "input"));
        let detail = match self.tiled {
            true => format!("The plain kernel makes {}. Counted by a model.", loads(false)),
            false => "Counted by a model.".to_owned(),
        };
        Summary { faulty: false, headline: format!("{made} for {inputs}."), detail }
    }

    fn claim(&self) -> Claim {
        let Self { blur, tiled, input } = self;
        let kernel = if *tiled { BLUR_TILED } else { BLUR_PLAIN };
        let problem = Problem::blur(kernel, input, blur.radius as u32, blur.threads as u32);
        Claim::of_integers(problem, (0..blur.n).map(|i| blur.output(input, i)).collect())
    }
}
