//! What the Map and Values tabs share: the ways to choose an array, a thread and an element, and
//! the picture of some elements of an array.

mod arrays;
mod place;
mod region;

pub(super) use arrays::ArrayButtons;
pub(crate) use arrays::RowWidths;
pub(super) use place::PlaceFields;
pub(super) use region::{Region, outline_of};
