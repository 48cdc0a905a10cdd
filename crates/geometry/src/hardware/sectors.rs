//! The memory that one warp fetches from a row-major matrix of floats.

use super::{Request, SECTOR_BYTES, Warps};
use crate::Dim3;
use crate::teach::ELEMENT_BYTES;

/// Which way `threadIdx.x` moves through the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// `col` comes from x, as in `matrix_scale`.
    XOnColumns,
    /// `row` comes from x, as in `matrix_scale_by_rows`.
    XOnRows,
}

/// The element that one lane touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub row: u64,
    pub col: u64,
    pub index: u64,
}

/// What one warp of block (0,0) touches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// By lane.
    pub touches: Vec<Touch>,
    /// Each sector once.
    pub sectors: Vec<u64>,
}

impl Footprint {
    pub fn new(block: Dim3, warp: u32, walk: Walk, width: u64) -> Self {
        let touch = |Dim3 { x, y, .. }| {
            let (x, y) = (x.into(), y.into());
            let (row, col) = if walk == Walk::XOnColumns { (y, x) } else { (x, y) };
            Touch { row, col, index: row * width + col }
        };
        let touches: Vec<_> = (Warps { block }).members(warp).map(touch).collect();
        let sectors = Request::of_floats(touches.iter().map(|touch| touch.index)).sectors();
        Self { touches, sectors }
    }

    pub fn bytes_used(&self) -> u64 {
        self.touches.len() as u64 * ELEMENT_BYTES
    }

    pub fn bytes_fetched(&self) -> u64 {
        self.sectors.len() as u64 * SECTOR_BYTES
    }
}
