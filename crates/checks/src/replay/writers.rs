//! Which thread wrote each element, small enough to travel with a job.

use serde::{Deserialize, Serialize};

/// A writer's linear id for each written element, kept as evenly spaced runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Writers {
    runs: Vec<EvenRun>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct EvenRun {
    start: u64,
    length: u64,
    thread: u64,
    step: i64,
}

impl EvenRun {
    fn thread_at(self, index: u64) -> u64 {
        self.thread.wrapping_add_signed(self.step.wrapping_mul((index - self.start) as i64))
    }
}

impl Writers {
    pub(super) fn of(&self, index: u64) -> Option<u64> {
        let run =
            self.runs.get(self.runs.partition_point(|run| run.start + run.length <= index))?;
        (run.start <= index).then(|| run.thread_at(index))
    }
}

/// From `(index, thread)` pairs, by rising index.
impl FromIterator<(u64, u64)> for Writers {
    fn from_iter<I: IntoIterator<Item = (u64, u64)>>(pairs: I) -> Self {
        let mut runs: Vec<EvenRun> = Vec::new();
        for (index, thread) in pairs {
            match runs.last_mut().filter(|run| run.start + run.length == index) {
                Some(run) if run.length == 1 => {
                    (run.length, run.step) = (2, thread.wrapping_sub(run.thread) as i64);
                }
                Some(run) if run.thread_at(index) == thread => run.length += 1,
                _ => runs.push(EvenRun { start: index, length: 1, thread, step: 0 }),
            }
        }
        Self { runs }
    }
}
