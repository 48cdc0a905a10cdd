//! The lesson's kernels as WGSL, CUDA and PTX.
