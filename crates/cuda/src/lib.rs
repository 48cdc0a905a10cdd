//! Runs whichthread's kernels on NVIDIA GPUs through cudarc.
//!
//! The driver is loaded at run time and the kernels ship as PTX, so building needs no CUDA toolkit.

#![expect(unsafe_code, reason = "this crate is the boundary with the CUDA driver")]

mod bench;
mod device;
mod observe;
pub mod replay;

pub use device::{Cuda, CudaError};
