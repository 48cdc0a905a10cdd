//! Which of a block's threads have done anything, and how often each has written global memory.

use crate::Launch;

/// What all lanes did together is counted once.
#[derive(Clone, Debug)]
pub(super) struct Activity {
    all_busy: bool,
    writes_by_all: u64,
    busy: Vec<bool>,
    writes: Vec<u64>,
    /// Whether `writes` has anything in it.
    uneven: bool,
}

impl Activity {
    pub(super) fn new(width: usize) -> Self {
        let (busy, writes) = (vec![false; width], vec![0; width]);
        Self { all_busy: false, writes_by_all: 0, busy, writes, uneven: false }
    }

    #[inline]
    pub(super) fn note_busy(&mut self, lanes: &[u16]) {
        self.all_busy |= lanes.len() == self.busy.len();
        if !self.all_busy {
            lanes.iter().for_each(|&lane| self.busy[usize::from(lane)] = true);
        }
    }

    #[inline]
    pub(super) fn note_write(&mut self, lanes: &[u16]) {
        if lanes.len() == self.writes.len() {
            self.writes_by_all += 1;
        } else {
            lanes.iter().for_each(|&lane| self.writes[usize::from(lane)] += 1);
            self.uneven = true;
        }
    }

    /// Adds a finished block to its launch's figures, and starts afresh.
    pub(super) fn end_block(&mut self, launch: &mut Launch) {
        let width = self.busy.len();
        if !std::mem::take(&mut self.all_busy) {
            let idle = self.busy.iter().filter(|&&busy| !busy).count();
            launch.idle_threads += idle as u64;
            launch.idle_blocks += u64::from(idle == width);
        }
        self.busy.fill(false);
        let (by_all, mut writers, mut most) = (std::mem::take(&mut self.writes_by_all), 0, 0);
        if std::mem::take(&mut self.uneven) {
            for &writes in self.writes.iter().filter(|&&writes| writes > 0) {
                (writers, most) = (writers + 1, most.max(writes));
            }
            self.writes.fill(0);
        }
        launch.writing_threads += if by_all > 0 { width as u64 } else { writers };
        launch.most_writes = launch.most_writes.max(by_all + most);
    }
}
