//! Runs a learner's CUDA file with no GPU, and says what is wrong with it. Nothing here does I/O.
//!
//! [`diagnose`] turns a record into [`Diagnosis`] values, which the message, the fix search and the
//! grader all read. It never sees the source text. [`Finding::of`] puts a diagnosis into words.

mod analysis;
mod cause;
mod detect;
mod diagnosis;
mod evidence;
mod finding;
mod harness;
mod options;
mod own_check;
pub mod reach;
mod wording;
pub mod words;

pub use analysis::{Analysis, stop_diagnostic};
pub use cause::Cause;
pub use detect::diagnose;
pub use diagnosis::{Diagnosis, Severity, Symptom};
pub use evidence::{Evidence, Gap, Limit, Overrun, Pitch, Race, Unset, Writer};
pub use finding::Finding;
pub use harness::{
    KernelLaunch, KernelSignature, Parameter, check_solve_args, kernels, solve_signature,
};
pub use options::Options;
pub use own_check::OwnCheck;
