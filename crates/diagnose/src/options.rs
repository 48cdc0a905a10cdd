//! What the caller may adjust.

use crate::KernelLaunch;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compile: whichthread_lang::Options,
    pub run: whichthread_sim::Options,
    /// How to launch a file that has kernels and no `main`.
    pub launch: Option<KernelLaunch>,
    /// For a file with a host `solve` and no `main`, as [`KernelLaunch::args`]. Values are chosen
    /// for those that are empty or left out.
    pub solve_args: Vec<String>,
}
