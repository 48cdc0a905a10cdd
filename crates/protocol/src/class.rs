//! A class's files, and its table.

use serde::{Deserialize, Serialize};

use crate::Standing;

/// A file that the reader dropped or chose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DroppedFile {
    /// A folder's ends with `/`.
    pub path: String,
    /// How many folders deep it lay in what was dropped.
    pub depth: usize,
    /// As many as are wanted, or why they cannot be had.
    pub bytes: Result<Vec<u8>, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassTable {
    pub summary: String,
    /// Which copy of the exercise graded it, as a sentence.
    pub copy: String,
    /// Whether that copy is the students', which lacks any hidden sizes.
    pub is_by_hand_out: bool,
    /// The most that a student can score, unless the score is only 1 or 0.
    pub points: Option<String>,
    pub rows: Vec<ClassRow>,
    /// `2 × Missing guard` and who made that fault, the commonest first.
    pub tally: Vec<(String, String)>,
    /// The files that are no student's.
    pub skipped: Vec<String>,
    pub csv: String,
    pub feedback_zip: Vec<u8>,
    /// For the page to store, and to send back with more files or after a reload.
    pub saved: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassRow {
    pub student: String,
    pub id: Option<String>,
    pub path: String,
    pub code: Option<String>,
    /// The path of `code` from the student's folder.
    pub name: String,
    /// The student's files that `code` may need.
    pub other_files: Vec<crate::ProjectFile>,
    pub standing: Standing,
    pub score: String,
    pub fault: String,
    pub failing_size: String,
    pub message: String,
    pub note: String,
    pub feedback: String,
    pub feedback_name: String,
}
