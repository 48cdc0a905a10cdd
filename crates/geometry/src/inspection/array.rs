//! An array's values, as numbers or as a picture.

use serde::{Deserialize, Serialize};

use super::{Datum, Element};

/// Which end of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    Before,
    After,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArrayStyle {
    #[default]
    Numbers,
    Heat,
    Grey,
    Rgb,
}

/// An array, and how to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArrayChoice {
    pub buffer: u32,
    pub when: When,
    pub style: ArrayStyle,
    /// The elements in a row, if it has rows.
    pub row: Option<u64>,
    /// An element to have among the numbers, if they do not all fit.
    pub around: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrayView {
    /// Its lowest and highest values, and how many are NaN or unset.
    pub summary: String,
    pub drawn: Drawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drawn {
    Numbers(NumberGrid),
    Picture(ArrayPicture),
}

/// Elements in rows, each with its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NumberGrid {
    pub label: String,
    pub columns: u64,
    pub cells: Vec<GridCell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridCell {
    pub element: Element,
    pub value: Datum,
    /// The thread that has just written it, in a block that is being stepped through.
    pub writer: Option<u64>,
    /// Whether two threads have just raced for it.
    pub is_racing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArrayPicture {
    /// In pixels.
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
    /// The elements in a row of the array.
    pub row: u64,
    /// The elements that a pixel stands for, across and down.
    pub steps: [u64; 2],
}
