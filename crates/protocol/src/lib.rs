//! What the lab's page asks of its workers, and what they answer.
//!
//! Answers are ready to show, so that the page needs none of the compiler, the simulator or the
//! grader. Both ends come from one build, so these types have no version. Texts are plain, with
//! code between backticks, unless they are [`Html`].

mod class;
mod costs;
mod exercise;
mod project;
mod repair;
mod run;
mod selection;

pub use class::{ClassRow, ClassTable, DroppedFile};
pub use costs::CostSheet;
pub use exercise::{
    BudgetRow, ExerciseFile, Grade, HandOut, Shared, Sheet, ShownSolution, SizeGrade, Standing,
    WrongElement,
};
pub use project::{Contents, FileRole, Project, ProjectExtras, ProjectFile};
pub use repair::{FileDiff, FixOffer, FixOffers, SizeTrialRow};
pub use run::{
    Checked, FormField, KernelForm, LaunchForm, Note, Pick, Place, Program, Progress, Results,
    RunStatus, Severity,
};
pub use selection::{Selection, Tab};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use whichthread_checks::replay::{self, DeviceJob, LaunchOutput, Shader};
use whichthread_geometry::inspection::{
    ArrayChoice, ArrayView, BufferMap, Followed, PausePoint, PausedBlock,
};

/// Markup in which all of the author's text has been escaped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Html(pub String);

/// A request, and the type of its reply.
pub trait Question: Into<Request> {
    type Reply: Serialize + DeserializeOwned;

    /// The reverse of `into`.
    fn of(request: Request) -> Option<Self>;
}

/// A reply, or why there is none, as a sentence for the reader.
pub type OrReason<Reply> = Result<Reply, String>;

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $reply:ty;)*) => {
        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        pub enum Request {
            $($name($name),)*
        }

        /// Every question.
        pub mod ask {
            use super::*;
            $(
                $(#[$doc])*
                #[derive(Clone, PartialEq, Serialize, Deserialize)]
                pub struct $name {
                    $(pub $field: $type,)*
                }
            )*
        }
        use ask::*;

        $(
            impl Question for $name {
                type Reply = $reply;

                fn of(request: Request) -> Option<Self> {
                    if let Request::$name(question) = request { Some(question) } else { None }
                }
            }

            impl From<$name> for Request {
                fn from(question: $name) -> Self {
                    Self::$name(question)
                }
            }
        )*
    };
}

questions! {
    /// The built-in exercises, easiest first.
    Catalogue {} -> Vec<Sheet>;
    Open { exercise: ExerciseFile } -> Sheet;
    /// The teacher's template for a new exercise.
    Template {} -> String;
    MakeHandOut { exercise: ExerciseFile } -> HandOut;
    /// Gives the part of a link after its `#`.
    MakeLink { shared: Shared } -> String;
    ReadLink { fragment: String } -> Shared;
    /// Compiles, and runs nothing.
    Check { program: Program } -> Checked;
    /// Runs a program. Questions that name a launch are about the worker's latest run.
    Simulate { program: Program } -> Results;
    /// The block matters only for a shared array.
    Map { launch: usize, buffer: u32, block: u64 } -> BufferMap;
    Follow { launch: usize, pick: Pick } -> Followed;
    Pause { point: PausePoint } -> PausedBlock;
    ShowArray { launch: usize, choice: ArrayChoice } -> ArrayView;
    /// The first time, it runs the program again to count them.
    Costs { launch: usize } -> CostSheet;
    Wgsl { launch: usize } -> String;
    /// What a GPU needs to repeat a launch, or why it is not replayed.
    Replay { launch: usize } -> DeviceJob<Shader>;
    Judge { launch: usize, read_back: LaunchOutput } -> replay::Comparison;
    FindFix { program: Program } -> FixOffers;
    /// Runs it at awkward values of each of its sizes.
    TrySizes { program: Program } -> Vec<SizeTrialRow>;
    GradeOne { exercise: ExerciseFile, project: Project } -> Grade;
    /// A file's text.
    Decode { bytes: Vec<u8> } -> String;
    /// How much of each of a class's files to send, by its path and depth.
    BytesWanted { files: Vec<(String, usize)> } -> Vec<u64>;
    /// Adds the uploads to a saved class, and grades what is new with the best of the exercise's
    /// copies, the one on show first. Before each answer, it reports [`Progress::Grading`].
    /// The answers at the positions in `crashed` are not tried again.
    GradeClass {
        copies: Vec<ExerciseFile>,
        saved: Option<String>,
        uploads: Vec<DroppedFile>,
        crashed: Vec<usize>
    } -> ClassTable;
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a known length")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> OrReason<Message> {
    let stale = "The page and its simulator are out of step. Reload the page.";
    postcard::from_bytes(bytes).map_err(|_| stale.to_owned())
}
