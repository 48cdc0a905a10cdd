//! Writes a kernel's IR as WGSL.
