//! What the grader says of one answer.

use serde::{Deserialize, Serialize};
use whichthread_geometry::{Dim3, Size};
use whichthread_lang::{Diagnostic, DiagnosticKind, Span};

use crate::{Budget, Fault};

/// Its texts may have `code` in backticks, and may quote the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub status: Status,
    pub passed: bool,
    /// The whole verdict in a few sentences, the smallest failing size and the pattern among them.
    pub message: String,
    /// Why it did not pass.
    pub fault: Option<Fault>,
    /// The cause, from the sizes that show it best: "Passes at n = 1024, fails at n = 611: …".
    pub pattern: Option<String>,
    /// The points earned, out of [`crate::Exercise::points`]. `None` if it needs review.
    pub score: Option<f64>,
    /// Empty unless the exercise weighs groups of sizes.
    pub groups: Vec<GroupScore>,
    /// The exercise's sizes and any further one that failed, smallest first. Empty if the answer
    /// never ran. For a student, use [`Self::shown_sizes`].
    pub sizes: Vec<SizeResult>,
    /// One for each of the exercise's budgets. Empty if the answer never ran.
    #[serde(default)]
    pub budgets: Vec<Spending>,
    /// What happened at the smallest failing size, or where a budget was exceeded.
    pub failure: Option<Failure>,
    /// Why it did not compile, or where the simulator stopped.
    pub diagnostic: Option<Diagnostic>,
    /// Worth knowing, and no cause to fail.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    /// The grader could not tell, so a person must look.
    NeedsReview,
}

impl Status {
    /// As JSON and CSV spell it.
    pub fn name(self) -> &'static str {
        ["passed", "failed", "needs-review"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizeResult {
    pub size: Size,
    /// `611`, or `45 × 19`.
    pub name: String,
    pub outcome: SizeStatus,
    pub hidden: bool,
}

/// What an answer cost, beside the budget for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spending {
    #[serde(flatten)]
    pub budget: Budget,
    /// `None` unless the answer is right at the budget's size.
    pub count: Option<f64>,
}

impl Spending {
    pub fn is_over(&self) -> bool {
        self.count.is_some_and(|count| count > self.budget.most)
    }

    pub fn spelled_count(&self) -> Option<String> {
        self.count.map(crate::judge::spell_count)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    /// `Sizes 1, 32`. It names no hidden size.
    pub name: String,
    pub points: f64,
    /// All of the points or none. `None` if the grader could not tell.
    pub score: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SizeStatus {
    Passed,
    Failed,
    NeedsReview,
    /// A smaller size had settled the verdict.
    NotRun,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub size: Size,
    pub message: String,
    /// The place in the answer to look at.
    pub span: Option<Span>,
    #[serde(default)]
    pub file: Option<String>,
    pub line: Option<u32>,
    /// How many elements or lines are wrong.
    pub wrong_count: u64,
    /// The first ten.
    pub wrong: Vec<Wrong>,
}

/// A wrong element or line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wrong {
    /// For a printed line, "line".
    pub array: String,
    /// The array's number in a run at that size, for a map to show.
    #[serde(skip)]
    pub buffer: Option<u32>,
    /// It may lie outside the array.
    pub index: i64,
    /// Counted from 0, in the order that the answer made them.
    pub launch: Option<usize>,
    /// Who did it or, where nothing did, who would have under the usual formula.
    pub block: Option<Dim3>,
    pub thread: Option<Dim3>,
    /// That thread's number in the launch, if the launch has such a thread.
    pub thread_id: Option<u64>,
    /// What is wrong and who did it, to follow the element's name: "is never written: …".
    pub problem: String,
}

impl Verdict {
    /// For an answer that brought the grader down.
    pub fn crashed() -> Self {
        let message = "whichthread crashed on it, which is a bug to report.";
        Self::of(Some(Fault::Unsupported), message.to_owned())
    }

    /// The sizes that the answer's author may know of: of the hidden ones, only where it first failed.
    pub fn shown_sizes(&self) -> impl Iterator<Item = &SizeResult> {
        let first_failure = self.failure.as_ref().map(|failure| failure.size);
        self.sizes.iter().filter(move |it| !it.hidden || Some(it.size) == first_failure)
    }

    pub(crate) fn of(fault: Option<Fault>, message: String) -> Self {
        let status = fault.map_or(Status::Passed, Fault::status);
        Verdict {
            status,
            passed: status == Status::Passed,
            message,
            fault,
            pattern: None,
            score: (status == Status::Failed).then_some(0.0),
            groups: Vec::new(),
            sizes: Vec::new(),
            budgets: Vec::new(),
            failure: None,
            diagnostic: None,
            notes: Vec::new(),
        }
    }
}

/// The verdict on an answer that did not compile, or that the simulator stopped.
impl From<Diagnostic> for Verdict {
    fn from(diagnostic: Diagnostic) -> Self {
        let (fault, opening) = match diagnostic.kind {
            DiagnosticKind::CompileError => (Fault::CompileError, "It does not compile"),
            DiagnosticKind::Unsupported => (Fault::Unsupported, "The grader cannot run it"),
            DiagnosticKind::Limit => (Fault::Limit, "The grader could not finish it"),
        };
        let message = format!("{opening}: {}.", diagnostic.to_string().trim_end_matches('.'));
        Verdict { diagnostic: Some(diagnostic), ..Verdict::of(Some(fault), message) }
    }
}

/// `out[512] is never written: …`
impl std::fmt::Display for Wrong {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}[{}] {}", self.array, self.index, self.problem)
    }
}
