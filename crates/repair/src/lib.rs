//! Looks for a small edit that removes a diagnosed fault. No fix is better than a wrong one.
//!
//! [`edits`] and [`mutations`] propose candidates from each diagnosis, and [`search`] runs those that
//! pass the [`screen`], on a [`miniature`] if the program is large. [`judge`] refuses those that
//! only hide the fault, [`sizes`] those that hold at one size only, and [`rivals`] decides between
//! the rest, where anything does.

mod clue;
mod edit;
mod edits;
mod footprint;
mod judge;
mod layout;
mod miniature;
mod mutations;
mod names;
mod rivals;
mod screen;
mod search;
mod sizes;
mod smaller;
mod spell;
mod trials;

pub use search::search;
use serde::{Deserialize, Serialize};
pub use sizes::{SizeTrial, try_sizes};
pub use smaller::smaller_sizes;
use whichthread_diagnose::Cause;
use whichthread_lang::SourceMap;

/// The most that the search may spend. It is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Edited programs to compile and run. Zero turns the search off.
    pub candidates: u32,
    /// Steps over all of them, as [`whichthread_sim::Limits::steps`] counts. With `None`, the
    /// search takes less than twice what the program did, or about a second if that is more.
    pub steps: Option<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { candidates: 800, steps: None }
    }
}

/// What has the last word on an edited program that runs without a fault.
pub enum Oracle<'a> {
    /// The run itself: it must do the whole job, at other sizes too, and have no rival.
    CleanRun,
    /// A judge that knows the right answer, and is given the edited files.
    Grader(&'a dyn Fn(&SourceMap) -> bool),
}

/// What the search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repair {
    pub fix: Option<Fix>,
    /// Where there is no fix: edits that each remove the fault, and compute different results.
    pub alternatives: Vec<Fix>,
}

/// An edit with which the program ran again, without the fault and with no less work done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// Where it took several edits, that of the first.
    pub cause: Cause,
    /// What the edit does, and why. For an alternative, also what it takes the data to be.
    pub message: String,
    /// The whole of the first compiled file, corrected if the edit is in it.
    pub source: String,
    /// Each file that the edit changes.
    #[serde(default)]
    pub files: Vec<EditedFile>,
    /// What the corrected program prints.
    pub stdout: String,
    /// The other sizes at which it ran without a fault, such as `N = 1500`.
    #[serde(default)]
    pub sizes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EditedFile {
    /// Its name in the program's [`SourceMap`].
    pub file: String,
    /// The whole corrected text.
    pub source: String,
}

impl Fix {
    /// The corrected program.
    pub fn applied_to(&self, original: &SourceMap) -> SourceMap {
        EditedFile::apply(&self.files, original)
    }
}

impl EditedFile {
    fn apply(files: &[Self], original: &SourceMap) -> SourceMap {
        let edits = files.iter().filter_map(|edited| {
            Some((original.whole(original.find(&edited.file)?), edited.source.as_str()))
        });
        original.edited(edits).unwrap_or_else(|| original.clone())
    }

    /// The files in which two versions of a program differ.
    fn between(original: &SourceMap, edited: &SourceMap) -> Vec<Self> {
        let changed =
            original.user_files().filter(|&it| original.file_text(it) != edited.file_text(it));
        let edited_file = |file| EditedFile {
            file: edited.name(file).to_owned(),
            source: edited.file_text(file).to_owned(),
        };
        changed.map(edited_file).collect()
    }

    /// A unified diff from the original, with no heading.
    pub fn diff(&self, original: &SourceMap) -> String {
        let old = original.find(&self.file).map_or("", |file| original.file_text(file));
        similar::TextDiff::from_lines(old, &self.source).unified_diff().to_string()
    }
}
