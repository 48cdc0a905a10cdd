//! The companion: presents what the other crates work out, as text or JSON.

mod backend;
mod commands;
mod exercise_files;
mod failure;
mod files;
mod folders;
mod launch_args;
mod output;
mod style;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;

/// What a shell reports for a program ended by a closed pipe.
const CLOSED_PIPE: u8 = 141;

/// Which thread touches which element? Learn CUDA thread indexing, and check it on your GPU.
#[derive(Parser)]
#[command(name = "whichthread", version, after_help = ExitStatus::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

fn command_line() -> Result<Cli, clap::Error> {
    let words = commands::without_nvcc_flags(std::env::args_os());
    let unknown = |why| Cli::command().error(clap::error::ErrorKind::UnknownArgument, why);
    Cli::try_parse_from(words.map_err(unknown)?)
}

fn main() -> ExitCode {
    let (mut output, outcome) = match command_line() {
        Ok(Cli { command, json }) => {
            let mut output = Output::new(json);
            let outcome = command.execute(&mut output);
            (output, outcome)
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let text = error.render().to_string();
            (Output::new(true), Err(Failure::usage(text.trim_start_matches("error: ").trim_end())))
        }
        Err(error) => error.exit(),
    };
    match outcome {
        Ok(status) => status.into(),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => CLOSED_PIPE.into(),
        Err(failure) => {
            output.failure(&failure);
            failure.status().into()
        }
    }
}
