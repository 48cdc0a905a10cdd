//! `whichthread grade`.

use crate::failure::{Failure, Status};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn execute(_: &Args, _: &mut Output) -> Result<Status, Failure> {
    Err(Failure::usage("this command is not written yet"))
}
