//! The three screens, and the notices over them.

mod class_table;
mod exercises;
mod notice_board;
mod saved_work;
mod workbench;

pub(crate) use exercises::{BuiltInExercises, ExercisesScreen};
pub(crate) use notice_board::NoticeBoard;
pub(crate) use saved_work::SavedWorkScreen;
pub(crate) use workbench::WorkbenchScreen;
