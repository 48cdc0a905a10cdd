//! Runs a CUDA program with no GPU and records which thread touched what.
//!
//! [`run`] takes a checked program and returns a [`Record`]: what it printed, its buffers, copies
//! and launches, and its faults. A run does no I/O, gives the same record on every machine, and goes
//! on after a fault as a GPU would.
//!
//! ```
//! use whichthread_sim::{FaultKind, Options, run};
//!
//! let source = "
//!     __global__ void mark(int *out) { out[threadIdx.x] = 1; }
//!     int main() { int *d; cudaMalloc(&d, 30 * sizeof(int)); mark<<<1, 32>>>(d); }";
//! let program = whichthread_lang::compile(&source.into(), &Default::default()).unwrap();
//! let record = run(&program, &Options::default()).unwrap();
//!
//! let fault = &record.faults[0];
//! assert!(matches!(fault.kind, FaultKind::OutOfBounds(_)));
//! assert_eq!((fault.count, fault.first_index), (2, Some(30)));
//! ```
//!
//! Inside, `lower` turns the IR into `code`, which `host` and `device` interpret over one `memory`.
//! `library` holds the host's calls, `shadow` finds the races within a launch, and `streams` those
//! between launches, copies and the host. `costs` counts requests and branches, and makes the times.

mod absent_lanes;
mod code;
mod costs;
mod device;
mod dispatch;
mod environment;
mod faults;
mod host;
mod library;
mod lower;
mod memory;
mod meter;
mod options;
mod record;
mod shadow;
mod streams;
mod transfers;
mod world;

pub use device::{BufferBytes, Checkpoint};
pub use environment::{Environment, System};
pub use options::{Checkpoints, Entry, EntryError, Input, Limit, Limits, Options, Progress};
pub use record::*;
use whichthread_lang::ir::Program;

/// Runs a program. Whatever it does, and whatever limit it reaches, there is a record.
pub fn run(program: &Program, options: &Options) -> Result<Record, EntryError> {
    run_with_progress(program, options, &mut |_| {})
}

/// Runs a program, and says now and then how far it has got.
pub fn run_with_progress(
    program: &Program,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Record, EntryError> {
    absent_lanes::check(options, |options, lanes| host::run(program, options, lanes, progress))
}
