//! A row of values as it changes, with what each new value came from.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Datum;

/// An array from barrier to barrier, or a warp's lanes from shuffle to shuffle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// The array's name, or none if the columns are lanes.
    pub name: String,
    /// The index of the first column.
    pub first: i64,
    /// All are of one length.
    pub rows: Vec<TimelineRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimelineRow {
    pub label: String,
    pub is_faulty: bool,
    pub time: u32,
    pub cells: Vec<TimelineCell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimelineCell {
    pub value: Datum,
    /// `None` if the value is left over from the row above.
    pub writer: Option<u64>,
    pub from: Vec<Arrow>,
}

/// A cell of an earlier row that a value was computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrow {
    pub row: u32,
    pub column: u32,
    /// Whether a GPU might have given another value.
    pub races: bool,
}

impl Timeline {
    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len())
    }

    /// `s[6]` or `lane 6`.
    pub fn name_column(&self, column: usize) -> String {
        let index = self.first + column as i64;
        if self.name.is_empty() {
            format!("lane {index}")
        } else {
            format!("{}[{index}]", self.name)
        }
    }

    /// A cell and every cell that led to it, as rows and columns, ascending.
    pub fn ancestors(&self, row: usize, column: usize) -> Vec<(usize, usize)> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![(row, column)]);
        while let Some((row, column)) = waiting.pop() {
            let Some(cell) = self.rows.get(row).and_then(|it| it.cells.get(column)) else {
                continue;
            };
            if !found.insert((row, column)) {
                continue;
            }
            waiting.extend(cell.from.iter().map(|it| (it.row as usize, it.column as usize)));
            if cell.writer.is_none() && cell.from.is_empty() && row > 0 {
                waiting.push((row - 1, column));
            }
        }
        found.into_iter().collect()
    }
}
