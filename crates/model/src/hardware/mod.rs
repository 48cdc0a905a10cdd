//! What the hardware makes of a launch: warps, memory sectors, SMs, and the order of things.

mod experiments;
mod sectors;
mod warps;
mod waves;

pub use experiments::{Counters, Tickets};
pub use sectors::{Footprint, Touch, Walk};
pub use warps::Warps;
pub use waves::{Card, Waves};
