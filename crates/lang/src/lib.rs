//! Compiles a beginner's CUDA file to a checked IR, and its kernels to WGSL.
