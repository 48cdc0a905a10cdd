//! Small components that the screens, panes and tabs share.

mod budgets;
mod buttons;
mod dialog;
mod places;
mod tabs;
mod text;

pub(crate) use budgets::Budgets;
pub(crate) use buttons::{Button, ChooseFiles};
pub(crate) use dialog::{Dialog, NameDialog};
pub(crate) use places::{LineLink, Places};
pub(crate) use tabs::{TabButton, TabList};
pub(crate) use text::{Authored, BadgeView, Listing, Paragraph, Prose, file_size};
