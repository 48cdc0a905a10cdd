//! A recorded run, ready to draw: plain data that can leave the worker that ran the simulator.
//!
//! Indices are signed, since a kernel may reach before an array's start. A thread is its
//! [`Launch::thread_id`](crate::Launch::thread_id), a block is counted in launch order, and a buffer
//! is its number in the run. A *time* counts the steps that one block has taken, so it is the same
//! for all of that block's threads. Sentences have their code between backticks.

mod array;
mod block;
mod datum;
mod map;
mod outline;
mod pause;
mod story;
mod timeline;

pub use array::{
    ArrayChoice, ArrayPicture, ArrayStyle, ArrayView, Drawn, GridCell, NumberGrid, When,
};
pub use block::{RecordedBlock, Round, RoundEnd, Source, SteppedArray, Write};
pub use datum::Datum;
pub use map::{BufferMap, Stretch};
pub use outline::{BufferOutline, Element, LaunchOutline};
pub use pause::{Flow, LoopRounds, PausePoint, PausedBlock, Stop, ThreadState, WarpRow, Watched};
pub use story::{Access, ElementSet, Followed, Moment, Story};
pub use timeline::{Arrow, Timeline, TimelineCell, TimelineRow};
