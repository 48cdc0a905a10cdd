//! Runs whichthread's kernels on NVIDIA GPUs through cudarc.
