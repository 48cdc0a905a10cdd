//! The components that figures are put together from.

mod answer;
mod bar;
mod buttons;
mod confirm;
mod experiment;
mod explain;
mod footer;
mod no_picture;
mod numbers;
mod readout;
mod stepper;
mod summary;
mod table;

pub(crate) use answer::{answer_on_screen, check_on_screen};
pub(crate) use bar::Bar;
pub(crate) use buttons::{ButtonRow, Choices, Presets, Shortcuts, Toggle};
pub(crate) use confirm::Confirmation;
pub(crate) use experiment::{Experiment, RunAgain, Trial};
pub(crate) use explain::{explain, explain_unguarded, owner_of};
pub(crate) use footer::Footer;
pub(crate) use no_picture::NoPicture;
pub(crate) use numbers::{NumberBox, Slider};
pub(crate) use readout::{Explanation, Readout};
pub(crate) use stepper::Stepper;
pub(crate) use summary::{Summary, SummaryLine, coverage};
pub(crate) use table::{Column, Comparison};
