//! The project's chores. Each one installs whatever it needs and finds missing.

mod bench;
mod dist;
mod setup;
mod shell;
mod site;
mod test;
mod verify;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::shell::{CommandExt, Shell};

/// Sets up, serves, builds, tests and ships whichthread.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the lesson, serve it on loopback, and rebuild it when a file changes
    Serve(site::Serve),
    /// Write the release site to dist/
    Build,
    /// Run the lints and every test
    Test(test::Test),
    /// Measure the page and the crates against their targets
    Bench(bench::Bench),
    /// Write the site archive, the companion and the packaged crates to target/dist/
    Dist(dist::Dist),
    /// Regenerate shaders/ptx/ from the .cu files
    Ptx,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let shell = &mut Shell::new()?;
    match task {
        Task::Serve(serve) => serve.run(shell),
        Task::Build => site::build(shell).map(drop),
        Task::Test(test) => test.run(shell),
        Task::Bench(bench) => bench.run(shell),
        Task::Dist(dist) => dist.run(shell),
        Task::Ptx => shell.command("cargo run --package whichthread-cuda --example ptx").run(),
    }
}
