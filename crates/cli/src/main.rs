//! Learn CUDA thread indexing: see which thread touches which element, and check it on your GPU.

fn main() {}
