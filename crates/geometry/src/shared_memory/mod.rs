//! Models of the second lesson's kernels, small enough for a page that has no simulator.
//!
//! Each follows its namesake in `shaders/`, and a test holds its values and counts to the
//! simulator's. Values are small whole numbers, which floats add exactly.

mod blur;
mod histogram;
mod product;
mod reduction;
mod reversal;
mod rounds;
mod transpose;

pub use blur::Blur;
pub use histogram::Histogram;
pub use product::{Factor, Product};
pub use reduction::{Indexing, Reduction, Traffic};
pub use reversal::{Progress, Reversal};
pub use rounds::{Addition, Ladder, Rung};
pub use transpose::{Tile, TileAccess, global_request, store_sectors, transpose_plainly};
