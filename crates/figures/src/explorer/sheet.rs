//! An array laid out flat, and the part of it that is on screen.

use std::ops::Range;

use whichthread_geometry::{Dim3, Size};

/// An array laid out in rows. The slices of a volume stand one under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub columns: u64,
    pub elements: u64,
}

impl Sheet {
    /// An image keeps its rows. A 1D array wraps, in whole blocks, to roughly twice as wide as high.
    pub fn new(size: Size, block: Dim3) -> Self {
        let (elements, block) = (size.elements(), u64::from(block.x).max(1));
        let wrapped = (elements.saturating_mul(2).isqrt() / block).next_power_of_two() * block;
        let columns = if size.rank() == 1 { wrapped.min(elements) } else { size.x };
        Self { columns: columns.max(1), elements }
    }

    pub fn rows(self) -> u64 {
        self.elements.div_ceil(self.columns).max(1)
    }

    /// An element's column and row.
    pub(crate) fn place(self, index: u64) -> [u64; 2] {
        [index % self.columns, index / self.columns]
    }

    pub(crate) fn index(self, [column, row]: [u64; 2]) -> Option<u64> {
        let index = row.checked_mul(self.columns)?.checked_add(column)?;
        (column < self.columns && index < self.elements).then_some(index)
    }
}

/// The part of a sheet on screen, cut into square tiles that are each drawn as one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub sheet: Sheet,
    pub(crate) columns: Range<u64>,
    pub(crate) rows: Range<u64>,
    /// Elements along a tile's side: a power of two, which divides the ranges' starts.
    pub step: u64,
}

impl Window {
    /// The first element of each tile.
    pub fn samples(&self) -> impl Iterator<Item = u64> {
        let along = |range: &Range<u64>| {
            let (step, end) = (self.step, range.end);
            std::iter::successors(Some(range.start), move |at| Some(at + step))
                .take_while(move |&at| at < end)
        };
        along(&self.rows).flat_map(move |row| {
            along(&self.columns).filter_map(move |column| self.sheet.index([column, row]))
        })
    }

    /// The first column and row of the tile that holds `index`, if that is on screen.
    pub(crate) fn tile(&self, index: u64) -> Option<[u64; 2]> {
        let [column, row] = self.sheet.place(index).map(|at| at - at % self.step);
        (self.columns.contains(&column) && self.rows.contains(&row)).then_some([column, row])
    }

    /// How many blocks along x and y to colour alike, so that no patch is too small to see.
    pub fn patch(&self, size: Size, block: Dim3) -> [u64; 2] {
        let [width, height] = [block.x, block.y].map(|length| u64::from(length).max(1));
        let seen = self.step * 4;
        match (self.step, size.rank()) {
            (1, _) => [1, 1],
            (_, 1) => [self.sheet.columns.div_ceil(width).saturating_mul(seen), 1],
            _ => [width, height].map(|length| seen.div_ceil(length).next_power_of_two()),
        }
    }
}
