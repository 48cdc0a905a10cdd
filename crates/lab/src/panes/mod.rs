//! The parts of the workbench.

mod code;
mod console;
mod editor;
mod file_tabs;
mod heading;
mod inspector;
mod launch;
mod task;
mod verdict;

pub(crate) use code::CodePane;
pub(crate) use console::Console;
pub(crate) use heading::Heading;
pub(crate) use inspector::Inspector;
pub(crate) use launch::LaunchPane;
pub(crate) use task::TaskPane;
pub(crate) use verdict::Verdict;
