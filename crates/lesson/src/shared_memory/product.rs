//! A matrix product: plain, and tiled phase by phase.

use std::ops::Range;

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_geometry::shared_memory::{Factor, Product};
use whichthread_shaders::shared_memory::{MATMUL_PLAIN, MATMUL_TILED};

use super::board::{Array, Board, Exhibit, PlacedTable, Pointed, Showing, Spot, added, tint};
use super::confirm::Claim;
use crate::{
    figure::use_figure,
    parts::{Bar, Choices, Slider, Stepper, Summary},
    setting::{Alternatives, Setting},
    words::{count, thousands, times},
};

const A: Array = Array(1);
const B: Array = Array(2);
const A_TILE: Array = Array(3);
const B_TILE: Array = Array(4);
const C: Array = Array(5);
const TILES: Alternatives<usize> = &[("4", "4 × 4", 4), ("2", "2 × 2", 2)];

/// The settings `m`, `k` and `n`.
#[derive(Clone, Copy)]
struct Extents([Setting; 3]);

impl Extents {
    fn new() -> Self {
        Self(
            [("m", 8), ("k", 10), ("n", 8)]
                .map(|(key, most)| use_figure().number(key, 8, 1..=most)),
        )
    }

    fn product(self, tile: usize) -> Product {
        let [m, k, n] = self.0.map(Setting::get_usize);
        Product { m, k, n, tile }
    }

    fn sliders(self) -> impl IntoView {
        let slider =
            |setting: Setting| view! { <Slider setting label=setting.key max=setting.most /> };
        self.0.into_iter().map(slider).collect_view()
    }
}

#[component]
pub(super) fn ProductFigure() -> impl IntoView {
    let extents = Extents::new();
    let showing = Showing::new(C.at(21), move || Matrices::new(extents.product(4)));
    view! {
        <div class="controls">{extents.sliders()}</div>
        <Board showing class="product" />
    }
}

#[component]
pub(super) fn PhasesFigure() -> impl IntoView {
    let figure = use_figure();
    let extents = Extents::new();
    let tile = figure.choice("tile", TILES);
    let block = figure.number("block", 0, 0..=15);
    let step = figure.number("step", 1, 0..=10);
    let product = move || extents.product(tile.get());
    let last = move || 2 * product().phases() as u64;
    let steps_done = move || match step.get() {
        0 => last() as usize,
        step => step.min(last()) as usize,
    };
    let showing = Showing::new(C.at(10), move || {
        Phased::new(Matrices::new(product()), block.get_usize(), steps_done())
    });
    Effect::new(move || {
        if let Some(Spot { array: C, place }) = figure.pointer.pinned().map(Spot::from) {
            block.set(untrack(product).block_of(place) as u64);
        }
    });

    let loads =
        move |tiled| product().loads(product().terms_after(steps_done().div_ceil(2)), tiled);
    let bar = move |kind, label, tiled| {
        let share = move || loads(tiled) as f64 / product().loads(product().k, false) as f64;
        view! { <Bar kind label share amount=move || thousands(loads(tiled) as u64) /> }
    };
    let detail = view! {
        <div class="tally spoiler">
            {bar("", "loads so far", true)}
            {bar("ceiling", "with no tiles", false)}
        </div>
    };
    view! {
        <div class="controls">{extents.sliders()}</div>
        <div class="controls">
            <Choices of=tile label="tile" />
            <Stepper step unit="step" last focus=move |_| showing.at.get() />
        </div>
        <Board showing class="product" detail=detail.into_any() />
    }
}

/// The three matrices, as the plain kernel uses them.
struct Matrices {
    product: Product,
    a: Vec<u32>,
    b: Vec<u32>,
}

impl Matrices {
    fn new(product: Product) -> Self {
        let Product { m, k, n, .. } = product;
        Self { product, a: digits(m * k, 4), b: digits(k * n, 5) }
    }

    fn sum(&self, element: usize, terms: usize) -> u32 {
        let n = self.product.n;
        self.product.sum([&self.a, &self.b], [element / n, element % n], terms)
    }

    /// `class` gives a cell's class, and C holds that many `terms` of each sum.
    fn tables_with(
        &self,
        terms: usize,
        class: &dyn Fn(Array, usize) -> String,
    ) -> Vec<PlacedTable> {
        let Product { m, k, n, .. } = self.product;
        let matrix = |area,
                      name: &str,
                      array: Array,
                      [rows, columns]: [usize; 2],
                      value: &dyn Fn(usize) -> u32| {
            let cell = |i| {
                let name = format!("{name}[{}][{}]", i / columns, i % columns);
                array.cell(i, name, value(i).to_string(), &class(array, i))
            };
            PlacedTable::new(
                area,
                format!("{name}, {rows} × {columns}"),
                columns,
                rows * columns,
                &cell,
            )
        };
        vec![
            matrix("a", "A", A, [m, k], &|i| self.a[i]),
            matrix("b", "B", B, [k, n], &|i| self.b[i]),
            matrix("c", "C", C, [m, n], &|i| self.sum(i, terms)),
        ]
    }

    /// Lights the pairs that make some terms of an element of C, and gives them as `3×4 + 1×5`.
    fn pairs(&self, pointed: Pointed, element: usize, terms: Range<usize>) -> (Pointed, String) {
        let Product { k, n, .. } = self.product;
        let [in_a, in_b] = [(element / n * k, 1), (element % n, n)]
            .map(|(first, stride)| terms.clone().map(move |j| first + j * stride));
        let pairs =
            in_a.clone().zip(in_b.clone()).map(|(a, b)| format!("{}×{}", self.a[a], self.b[b]));
        (pointed.lighting(A, in_a).lighting(B, in_b), added(pairs))
    }

    /// An element of A or B, and the elements of C that it goes into.
    fn explain_factor(&self, array: Array, i: usize, tiled: bool) -> Pointed {
        let Product { m, k, n, .. } = self.product;
        let (name, factor, columns, line, first, stride, users) = match array {
            A => ("A", Factor::A, k, "row", i / k * n, 1, n),
            _ => ("B", Factor::B, n, "column", i % n, n, m),
        };
        let loaded = times(self.product.loads_of_each(factor, tiled));
        let who = if tiled { "block" } else { "thread" };
        let (row, col) = (i / columns, i % columns);
        Pointed::saying(format!(
            "{name}[{row}][{col}] is loaded {loaded}: by each {who} in its {line} of C."
        ))
        .lighting(C, (0..users).map(|user| first + user * stride))
    }

    fn claim_with(&self, tiled: bool) -> Claim {
        let Product { m, k, n, tile } = self.product;
        let kernel = if tiled { MATMUL_TILED } else { MATMUL_PLAIN };
        let problem = Problem::product(kernel, &self.a, &self.b, k as u32, tile as u32);
        Claim::of_floats(problem, &(0..m * n).map(|i| self.sum(i, k)).collect::<Vec<_>>())
    }
}

impl Exhibit for Matrices {
    fn tables(&self) -> Vec<PlacedTable> {
        self.tables_with(self.product.k, &|array, _| {
            if array == C { tint(0) } else { String::new() }
        })
    }

    fn explain(&self, Spot { array, place }: Spot) -> Pointed {
        if array != C {
            return self.explain_factor(array, place, false);
        }
        let Product { k, n, .. } = self.product;
        let (row, col) = (place / n, place % n);
        let words = format!(
            "Its thread loads {}: row {row} of A, and column {col} of B.",
            count(2 * k as u64, "number")
        );
        let (pointed, pairs) = self.pairs(Pointed::saying(words), place, 0..k);
        pointed.working(
            format!("C[{row}][{col}]"),
            ["row · column".to_owned(), pairs],
            self.sum(place, k),
        )
    }

    fn summary(&self) -> Summary {
        let loads = thousands(self.product.loads(self.product.k, false) as u64);
        let headline = format!("{loads} loads for {} numbers.", self.a.len() + self.b.len());
        Summary { faulty: false, headline, detail: "Counted by a model.".to_owned() }
    }

    fn claim(&self) -> Claim {
        self.claim_with(false)
    }
}

/// The tiled kernel, part of the way through. Each phase is two steps: load, then multiply.
struct Phased {
    matrices: Matrices,
    /// The block whose tiles are shown.
    block: usize,
    phase: usize,
    is_multiplied: bool,
}

impl Phased {
    fn new(matrices: Matrices, block: usize, steps: usize) -> Self {
        let Product { m, n, .. } = matrices.product;
        let block = block.min(matrices.product.block_of(m * n - 1));
        Self { matrices, block, phase: (steps - 1) / 2, is_multiplied: steps.is_multiple_of(2) }
    }

    fn terms(&self) -> usize {
        self.matrices.product.terms_after(self.phase + usize::from(self.is_multiplied))
    }

    /// The element that a slot of a tile copies, and its matrix.
    fn source(&self, tile: Array, slot: usize) -> (Array, Option<usize>) {
        let (array, factor) = if tile == A_TILE { (A, Factor::A) } else { (B, Factor::B) };
        (array, self.matrices.product.source(factor, self.block, self.phase, slot))
    }

    fn slot_holding(&self, matrix: Array, i: usize) -> (Array, Option<usize>) {
        let tile = if matrix == A { A_TILE } else { B_TILE };
        let mut slots = 0..self.matrices.product.tile.pow(2);
        (tile, slots.find(|&slot| self.source(tile, slot).1 == Some(i)))
    }

    fn explain_slot(&self, tile: Array, slot: usize) -> Pointed {
        let Product { k, n, tile: side, .. } = self.matrices.product;
        let (y, x) = (slot / side, slot % side);
        let (name, columns) = if tile == A_TILE { ("A", k) } else { ("B", n) };
        let subject = format!("The thread at x = {x}, y = {y}");
        match self.source(tile, slot) {
            (_, None) => Pointed::saying(format!("{subject} stores 0 in {name}s[{y}][{x}]."))
                .remarking(format!("Its place is over the edge of {name}.")),
            (matrix, Some(i)) => {
                let (row, col) = (i / columns, i % columns);
                Pointed::saying(format!(
                    "{subject} loads {name}[{row}][{col}] into {name}s[{y}][{x}]."
                ))
                .remarking(format!("All {side} threads in line with it will read it there."))
                .lighting(matrix, [i])
            }
        }
    }

    fn explain_sum(&self, element: usize) -> Pointed {
        let Product { n, tile: side, .. } = self.matrices.product;
        let (row, col) = (element / n, element % n);
        let (y, x) = (row % side, col % side);
        let subject = format!("The thread for C[{row}][{col}]");
        if self.matrices.product.block_of(element) != self.block {
            return Pointed::saying(format!("{subject} is in another block."))
                .remarking("Click it, or press Enter, to follow that block.".to_owned());
        }
        if !self.is_multiplied {
            let slot = y * side + x;
            let words = format!("{subject} fills As[{y}][{x}] and Bs[{y}][{x}].");
            let pointed = Pointed::saying(words)
                .remarking("Then it waits for the others to fill the rest.".to_owned());
            return [A_TILE, B_TILE].into_iter().fold(pointed, |pointed, tile| {
                let (matrix, source) = self.source(tile, slot);
                pointed.lighting(tile, [slot]).lighting(matrix, source)
            });
        }
        let (before, now) = (self.phase * side, self.terms());
        let pointed =
            Pointed::saying(format!("{subject} multiplies row {y} of As by column {x} of Bs."))
                .lighting(A_TILE, (0..side).map(|j| y * side + j))
                .lighting(B_TILE, (0..side).map(|j| j * side + x));
        let (pointed, pairs) = self.matrices.pairs(pointed, element, before..now);
        let numbers = format!("{} + {pairs}", self.matrices.sum(element, before));
        pointed.working(
            "sum".to_owned(),
            ["sum + row · column".to_owned(), numbers],
            self.matrices.sum(element, now),
        )
    }
}

impl Exhibit for Phased {
    fn tables(&self) -> Vec<PlacedTable> {
        let Matrices { product, a, b } = &self.matrices;
        let class = |array, i| match array {
            C if product.block_of(i) == self.block => tint(0),
            A | B if self.slot_holding(array, i).1.is_some() => tint(array.0),
            _ => "faint".to_owned(),
        };
        let mut tables = self.matrices.tables_with(self.terms(), &class);
        let side = product.tile;
        for (area, name, tile, values) in [("a-tile", "As", A_TILE, a), ("b-tile", "Bs", B_TILE, b)]
        {
            let cell = |slot| {
                let (matrix, source) = self.source(tile, slot);
                let class = tint(matrix.0) + if source.is_none() { " halo" } else { "" };
                let text = source.map_or(0, |i| values[i]).to_string();
                tile.cell(slot, format!("{name}[{}][{}]", slot / side, slot % side), text, &class)
            };
            tables.push(PlacedTable::new(area, name.to_owned(), side, side * side, &cell));
        }
        tables
    }

    fn explain(&self, Spot { array, place }: Spot) -> Pointed {
        match array {
            C => self.explain_sum(place),
            A | B => {
                let (tile, slot) = self.slot_holding(array, place);
                self.matrices.explain_factor(array, place, true).lighting(tile, slot)
            }
            tile => self.explain_slot(tile, place),
        }
    }

    fn summary(&self) -> Summary {
        let (phase, phases) = (self.phase + 1, self.matrices.product.phases());
        let (deed, sequel) = match self.is_multiplied {
            false => ("load", "A barrier follows, so that the tiles are full."),
            true if phase < phases => {
                ("multiply", "A barrier follows, before the tiles are used again.")
            }
            true => ("multiply", "Each sum is now complete, and is stored in C."),
        };
        let headline = format!("Phase {phase} of {phases}: {deed}.");
        Summary { faulty: false, headline, detail: sequel.to_owned() }
    }

    fn claim(&self) -> Claim {
        self.matrices.claim_with(true)
    }
}
