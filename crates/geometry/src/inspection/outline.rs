//! The launches of a run, and the buffers of each.

use serde::{Deserialize, Serialize};

use super::ArrayStyle;
use crate::{Dim3, Launch, Position, Size, Thread};

/// One launch of a run, and the buffers that there are maps of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchOutline {
    /// Counted from 0.
    pub number: usize,
    pub kernel: String,
    pub launch: Launch,
    /// Why it did not run to its end, as a sentence.
    pub mishap: Option<String>,
    /// The one most worth seeing comes first.
    pub buffers: Vec<BufferOutline>,
    /// Whether any of its blocks can be recorded quickly enough to follow a moving pointer.
    pub is_quick: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferOutline {
    pub id: u32,
    pub name: String,
    pub elements: u64,
    /// Whether each block has a copy of its own.
    pub is_shared: bool,
    pub is_read: bool,
    /// Plainly or atomically.
    pub is_written: bool,
    /// The elements that each of its subscripts steps over: `[16, 1]` for `tile[8][16]`, `[1]`
    /// through a pointer, and none for a plain variable.
    pub subscripts: Vec<u64>,
    /// The elements in a row, where its type or the kernel's indexing gives it rows.
    pub row: Option<u64>,
    /// The neighbouring elements that make one colour, if it is drawn in colour.
    pub channels: u64,
    /// The way of drawing its values that suits it best.
    pub style: ArrayStyle,
}

/// An element of a buffer, or a place outside it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Element {
    pub buffer: u32,
    pub index: i64,
}

impl LaunchOutline {
    pub fn buffer(&self, id: u32) -> Option<&BufferOutline> {
        self.buffers.iter().find(|buffer| buffer.id == id)
    }

    /// The thread with this `blockIdx` and `threadIdx`, or a sentence that says why there is none.
    pub fn thread_at(&self, block: Position, thread: Position) -> Result<Thread, String> {
        let within = |at, shape: Dim3, whole: &str, part: &str| match Size::from(shape).index(at) {
            Some(place) => Ok(shape.unflatten(place)),
            None if shape.volume() == 1 => Err(format!("{whole} has only {part} 0.")),
            None => Err(format!("{whole} has {} {part}s, counted from 0.", shape.as_shape(" × "))),
        };
        Ok(Thread {
            block: within(block, self.launch.grid, "The grid", "block")?,
            thread: within(thread, self.launch.block, "A block", "thread")?,
        })
    }
}

impl BufferOutline {
    /// What the launch does to it, or `shared`.
    pub fn role(&self) -> &'static str {
        match (self.is_read, self.is_written) {
            _ if self.is_shared => "shared",
            (true, true) => "read and written",
            (false, true) => "written",
            (true, false) => "read",
            (false, false) => "untouched",
        }
    }

    /// `As[2][6]`, `out[133]` or `total`.
    pub fn name_element(&self, mut index: i64) -> String {
        let subscripts =
            if self.subscripts.is_empty() && index != 0 { &[1] } else { &self.subscripts[..] };
        subscripts.iter().fold(self.name.clone(), |name, &step| {
            let subscript = index.div_euclid(step as i64);
            index = index.rem_euclid(step as i64);
            format!("{name}[{subscript}]")
        })
    }

    pub fn holds(&self, index: i64) -> bool {
        u64::try_from(index).is_ok_and(|index| index < self.elements)
    }
}
