//! Exercises, grades and links.

use serde::{Deserialize, Serialize};
use whichthread_geometry::Size;

use crate::{Html, LaunchForm, Note, Project, Selection, Tab};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExerciseFile {
    /// Its id.
    BuiltIn(String),
    /// The text of a hand-out, or of a teacher's own copy.
    Text(String),
}

/// An exercise as the learner sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub file: ExerciseFile,
    pub id: String,
    /// Tells it from any other exercise, even one with the same id.
    pub key: String,
    pub title: String,
    /// The heading above its topic. A teacher's exercise has none.
    pub lesson: String,
    pub topic: String,
    pub task: Html,
    pub starter: String,
    pub hints: Vec<Html>,
    pub solution: Option<ShownSolution>,
    pub offers_fix: bool,
    pub budgets: Vec<BudgetRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BudgetRow {
    /// `Global loads for each element`.
    pub name: String,
    /// Where it is counted: `n = 2003`.
    pub size: String,
    pub most: String,
    /// The learner's, once the answer is right at that size.
    pub count: Option<String>,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownSolution {
    pub code: String,
    pub explanation: Html,
}

/// An exercise without its solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandOut {
    pub text: String,
    /// The part of a link after its `#`.
    pub fragment: String,
}

/// What a link carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shared {
    pub exercise: Option<ExerciseFile>,
    pub project: Option<Project>,
    pub form: Option<LaunchForm>,
    pub size: Option<Size>,
    pub selection: Option<Selection>,
    pub tab: Option<Tab>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Passed,
    Failed,
    NeedsReview,
    NotRun,
}

impl Standing {
    pub fn name(self) -> &'static str {
        ["passed", "failed", "needs-review", "not-run"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub standing: Standing,
    pub headline: String,
    pub message: String,
    /// Advice and notes.
    pub remarks: Vec<String>,
    /// The place in the answer to look at.
    pub note: Option<Note>,
    pub sizes: Vec<SizeGrade>,
    /// The size to draw first: the smallest that fails, or else a small one.
    pub shown: Option<Size>,
    /// The first few, at that size.
    pub wrong: Vec<WrongElement>,
    pub wrong_count: u64,
    pub budgets: Vec<BudgetRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizeGrade {
    pub size: Size,
    /// `611`.
    pub name: String,
    /// `n = 611`.
    pub full_name: String,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrongElement {
    /// `out[512]`.
    pub name: String,
    /// Its place on a map, if it has one.
    pub selection: Option<Selection>,
    /// To follow the element's name.
    pub problem: String,
}
