//! Runs a learner's CUDA file with no GPU, says what is wrong with it, and looks for a fix.
//!
//! [`run`] does all of that and gives a [`Report`]. To keep the compiled program and the record,
//! or to show findings while the search goes on, take the steps apart:
//!
//! ```
//! use whichthread_tutor::{Analysis, Options, Symptom};
//!
//! let source = "
//!     __global__ void fill(int* out) { out[threadIdx.x] = 1; }
//!     int main() { int* out; cudaMalloc(&out, 8 * sizeof(int)); fill<<<1, 10>>>(out); }";
//! let options = Options::default();
//! let analysis = Analysis::of(source, &options, &mut |_| {}).unwrap();
//! assert_eq!(analysis.findings[0].symptom, Symptom::OutOfBounds);
//! let fix = analysis.find_fix(&options, &mut |_| {});
//! assert!(analysis.report(fix).fix.is_some());
//! ```
//!
//! Nothing here does I/O.

mod analysis;
mod findings;
mod fix;
pub mod grade;
pub mod inspect;
mod kernel_launch;
mod options;
mod own_check;
mod reach;
pub mod replay;
mod report;
mod sorting;
mod tree;
mod words;

pub use analysis::{Analysis, run};
pub use findings::{Finding, Severity, Symptom, findings};
pub use fix::{Cause, Fix};
pub use kernel_launch::{KernelLaunch, KernelSignature, Parameter, kernels};
pub use options::{FixBudget, Options, Progress};
pub use report::{Replay, Report, Status};
