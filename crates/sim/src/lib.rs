//! Runs a CUDA program with no GPU and records which thread touched what.
#![allow(dead_code, unused_imports)]

mod options;
mod record;
mod shadow;
mod device {
    pub(crate) const WARP: usize = 32;
    pub(crate) fn members(mask: u32) -> impl Iterator<Item = usize> {
        (0..WARP).filter(move |lane| mask >> lane & 1 == 1)
    }
}

pub use options::{Entry, EntryError, Input, Limit, Limits, Options, Progress};
pub use record::*;
use whichthread_lang::ir::Program;

/// Runs a program.
pub fn run(program: &Program, options: &Options) -> Result<Record, EntryError> {
    run_with_progress(program, options, &mut |_| {})
}

/// Runs a program, and says now and then how far it has got.
pub fn run_with_progress(
    _program: &Program,
    _options: &Options,
    _progress: &mut dyn FnMut(Progress),
) -> Result<Record, EntryError> {
    Err(EntryError::NoMain)
}
