//! Grades answers to exercises, one at a time or a class's at once.
//!
//! ```
//! use whichthread_grade::{Exercise, Fault, Grader};
//!
//! let exercise = Exercise::built_in("add-index").unwrap();
//! let verdict = Grader::new(&exercise).grade(
//!     "__global__ void add(const float* in, float* out) {
//!          int i = blockIdx.x * blockDim.x + threadIdx.x;
//!          out[i] = in[i] + i;
//!      }
//!      void solve(const float* in, float* out, int n) { add<<<(n + 255) / 256, 256>>>(in, out); }",
//! );
//! assert_eq!(verdict.fault, Some(Fault::MissingGuard));
//! ```
//!
//! `docs/exercises.md` has the file format and the rules.

mod case;
mod class;
mod exercise;
mod fault;
mod formula;
mod further;
mod grader;
mod inputs;
mod judge;
mod link;
mod pattern;
mod proof;
mod signature;
mod survey;
mod text;
mod verdict;

pub use class::{
    Answer, Assignment, Class, Inbox, Mark, Roster, RosterError, Student, Tally, Upload,
    join_names, spell_score,
};
pub use exercise::{
    Budget, Exercise, FormatError, Measure, Solution, SuppliedHeader, TEMPLATE, built_in,
};
pub use fault::Fault;
pub use grader::Grader;
pub use link::{Link, LinkError, LinkedExercise};
pub use proof::{Proof, Unproved};
pub use text::printable;
pub use verdict::{Failure, GroupScore, SizeResult, SizeStatus, Spending, Status, Verdict, Wrong};
pub use whichthread_markup::markdown::render_untrusted as html;
