//! Runs whichthread's kernels through wgpu: the same code in the browser and natively.

mod bench;
mod compute;
mod dispatch;
mod fold;
mod gpu;
pub mod replay;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use gpu::{Gpu, GpuError};
