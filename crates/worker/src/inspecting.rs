//! Answers the Map and Values tabs' questions about the latest run.

use whichthread_geometry::inspection::{
    ArrayChoice, ArrayView, BufferMap, Element, Followed, LaunchOutline, PausePoint, PausedBlock,
};
use whichthread_protocol::{OrReason, Pick};

use crate::running::Latest;

const NO_ARRAY: &str = "This launch has no such array.";

impl Latest {
    /// An exercise knows its arrays' rows better than a learner's indexing tells them.
    pub(crate) fn launches(&self) -> Vec<LaunchOutline> {
        let mut launches = self.inspector.launches();
        if let Some((exercise, size)) = &self.exercise {
            let buffers = launches.iter_mut().flat_map(|launch| &mut launch.buffers);
            for buffer in buffers.filter(|buffer| !buffer.is_shared) {
                buffer.row =
                    exercise.row_length(&buffer.name, *size).filter(|&row| row > 0).or(buffer.row);
            }
        }
        launches
    }

    pub(crate) fn map(&self, launch: usize, buffer: u32, block: u64) -> OrReason<BufferMap> {
        Ok(self.inspector.map(launch, buffer, block).ok_or(NO_ARRAY)?)
    }

    pub(crate) fn follow(&self, launch: usize, pick: Pick) -> OrReason<Followed> {
        Ok(match pick {
            Pick::Thread(id) => {
                self.inspector.follow_thread(launch, id).ok_or("This thread never ran.")?
            }
            Pick::Element { buffer, index, block } => self
                .inspector
                .follow_element(launch, Element { buffer, index }, block)
                .ok_or(NO_ARRAY)?,
        })
    }

    pub(crate) fn pause(&self, point: PausePoint) -> OrReason<PausedBlock> {
        Ok(self.inspector.pause(point).ok_or("This block never ran.")?)
    }

    pub(crate) fn array(&self, launch: usize, choice: ArrayChoice) -> OrReason<ArrayView> {
        Ok(self.inspector.array_view(launch, choice).ok_or("This array did not exist then.")?)
    }
}
