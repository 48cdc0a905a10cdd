//! The companion's JSON reports: those recorded on an NVIDIA card, and those that a reader drops.

mod digests;
mod dropping;
mod reading;

pub(crate) use dropping::drop_zone;
pub(crate) use reading::{Measured, Report, Speeds};

/// Where the recorded reports come from. They keep only the fields read here, and
/// `docs/benchmarks.md` has the method.
pub(crate) const RECORDED_ON: &str = "recorded: driver 580, CUDA 13.0";

pub(crate) fn recorded_speeds() -> Option<Report<Speeds>> {
    reading::read(include_str!("../../recorded/h200-bench.json")).ok()?.speeds()
}

fn recorded_digests() -> Option<Report<reading::Digest>> {
    reading::read(include_str!("../../recorded/h200-check.json")).ok()?.digests()
}
