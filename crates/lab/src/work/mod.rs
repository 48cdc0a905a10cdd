//! Files, projects and answers, as this browser keeps them.

mod answers;
mod names;
mod saved;
mod store;

pub(crate) use answers::{answer, answer_key, answers_to_copies, handout_id, is_answer_key};
pub(crate) use names::{checked_path, file_name, name_for_code};
pub(crate) use saved::{Badge, SavedWork, TypedValue};
pub(crate) use store::Store;
