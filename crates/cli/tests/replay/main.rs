//! Launches replayed through the libraries, as the lab and `run --on` do.
//!
//! Any WebGPU adapter will do: `cargo xtask test` installs a software one.

mod device_code;
mod generated;
mod limits;
mod samples;
mod support;
mod verdicts;
