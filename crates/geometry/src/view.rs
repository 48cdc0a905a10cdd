//! The one picture: what every map draws, whether it came from the formula, a GPU or the simulator.

use serde::{Deserialize, Serialize};

use crate::{Launch, Mapping, Position, Size, Thread, Worked};

/// A window onto one array under one launch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapView {
    pub launch: Launch,
    /// The whole array, of which `cells` may show only a part.
    pub size: Size,
    /// The elements in the window. Indices of `size.elements()` and above are past the end.
    pub cells: Vec<Cell>,
    /// The threads in the window.
    pub threads: Vec<ThreadCell>,
    /// The arithmetic of the selected thread, if there is one.
    pub worked: Option<Worked>,
}

/// One element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub index: u64,
    pub writes: u32,
    pub reads: u32,
    /// At most [`MapView::SAMPLES`] of the threads that wrote it, the owner first.
    pub writers: Vec<Thread>,
    /// At most [`MapView::SAMPLES`] of the threads that read it.
    pub readers: Vec<Thread>,
    pub marks: Vec<Mark>,
}

/// Something wrong with an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// No thread wrote it.
    Unwritten,
    /// Several threads wrote it.
    Contested,
    /// It was touched, and lies past the array's end.
    Overrun,
    /// It was touched, and lies before the array's start: the cell's index is how far before.
    Underrun,
    /// No thread read it.
    Unread,
    /// It was read before anything was stored in it.
    Uninitialized,
}

/// One thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadCell {
    pub thread: Thread,
    /// The index, or the column, row and slice, that it computed.
    pub aim: Position,
    /// At most [`MapView::SAMPLES`] of the indices that it wrote. Empty for an idle thread.
    pub elements: Vec<u64>,
}

impl MapView {
    /// The most threads that a cell names, and the most elements that a thread names.
    pub const SAMPLES: usize = 64;
}

impl Cell {
    /// An element that is only written, marked by its count and its place in an array of `size`.
    pub(crate) fn written(index: u64, writes: u32, writers: Vec<Thread>, size: Size) -> Self {
        let inside = index < size.elements();
        let marks = [
            (inside && writes == 0, Mark::Unwritten),
            (writes > 1, Mark::Contested),
            (!inside && writes > 0, Mark::Overrun),
        ];
        let marks = marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
        Self { index, writes, writers, marks, ..Self::default() }
    }

    pub fn owner(&self) -> Option<Thread> {
        self.writers.first().copied()
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

impl Mapping {
    pub(crate) fn cell(&self, index: u64) -> Cell {
        let writes = self.writers(index).map_or(0, |writers| writers.count);
        let writers = self.each_writer(index).take(MapView::SAMPLES).collect();
        Cell::written(index, writes, writers, self.size())
    }

    pub(crate) fn thread_cell(&self, thread: Thread) -> ThreadCell {
        let elements = self.elements_of(thread).take(MapView::SAMPLES).collect();
        ThreadCell { thread, aim: self.aim(thread), elements }
    }

    /// The formula's view of some elements and threads. Its cost follows the window, not the array.
    pub fn window(
        &self,
        indices: impl IntoIterator<Item = u64>,
        threads: impl IntoIterator<Item = Thread>,
    ) -> MapView {
        MapView {
            launch: self.launch(),
            size: self.size(),
            cells: indices.into_iter().map(|index| self.cell(index)).collect(),
            threads: threads.into_iter().map(|thread| self.thread_cell(thread)).collect(),
            worked: None,
        }
    }

    /// Every element, any overrun and every thread: for launches small enough to draw whole.
    pub fn view(&self) -> MapView {
        self.window(0..self.size().elements() + self.coverage().overrun, self.launch().threads())
    }
}
