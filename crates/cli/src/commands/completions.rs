//! `whichthread completions`.

use std::io::Write;

use clap::CommandFactory;
use serde_json::json;

use crate::Cli;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    shell: clap_complete::Shell,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "whichthread", &mut script);
    output.write_all(&script)?;
    output.json(json!({ "script": String::from_utf8_lossy(&script) }))?;
    Ok(ExitStatus::AllWell)
}
