//! Runs whichthread's kernels through wgpu, in the browser and natively.
