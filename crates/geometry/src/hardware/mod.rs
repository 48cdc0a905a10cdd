//! What the hardware makes of a launch: warps, requests to memory, and SMs.

mod request;
mod sectors;
mod warps;
mod waves;

pub use request::{
    BANKS, Direction, LaneAddress, Request, SECTOR_BYTES, SWAP_PASSES, SectorCount, Turn,
    WIDEST_ACCESS, WORD_BYTES,
};
pub use sectors::{Footprint, Touch, Walk};
pub use warps::Warps;
pub use waves::{Card, Waves};
