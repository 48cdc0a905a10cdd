//! What all the launches of one kernel did to one buffer.

use std::collections::BTreeMap;

use whichthread_sim::{BufferUse, IndexSet, Launch, LaunchOutcome, Record, Space};

pub(super) struct Coverage<'a> {
    /// The launch that got furthest, which speaks for the rest, and its number.
    pub launch: &'a Launch,
    pub number: usize,
    pub used: &'a BufferUse,
    pub first_launch: usize,
    pub read: IndexSet,
    pub written: IndexSet,
}

impl<'a> Coverage<'a> {
    /// Leaves out the buffers of a launch that did not finish.
    pub(super) fn all(record: &'a Record) -> Vec<Self> {
        let furthest =
            |used: &BufferUse| (used.written.last().max(used.updated.last()), used.read.last());
        let is_array = |used: &&BufferUse| {
            matches!(
                record.buffer(used.buffer).space,
                Space::Global | Space::Managed | Space::Pinned
            )
        };
        let (mut all, mut positions, mut interrupted) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (number, launch) in record.launches.iter().enumerate() {
            for used in launch.uses.iter().filter(is_array) {
                if launch.outcome != LaunchOutcome::Finished {
                    interrupted.push(used.buffer);
                }
                let at = *positions.entry((launch.kernel, used.buffer)).or_insert(all.len());
                if at == all.len() {
                    let (read, written) = Default::default();
                    all.push(Coverage {
                        launch,
                        number,
                        used,
                        first_launch: number,
                        read,
                        written,
                    });
                }
                let coverage = &mut all[at];
                coverage.read.include(&used.read);
                coverage.written.include(&used.written);
                coverage.written.include(&used.updated);
                if furthest(used) > furthest(coverage.used) {
                    (coverage.launch, coverage.number, coverage.used) = (launch, number, used);
                }
            }
        }
        all.retain(|coverage| !interrupted.contains(&coverage.used.buffer));
        all
    }

    pub(super) fn touched(&self, stores: bool) -> &IndexSet {
        if stores { &self.written } else { &self.read }
    }

    /// `whole` less what this kernel touched and what others that share the job did. One that
    /// touches everything that this does, such as an initialiser, is not sharing.
    pub(super) fn gap<'c>(
        &self,
        whole: &IndexSet,
        others: impl Iterator<Item = &'c Coverage<'c>>,
        stores: bool,
    ) -> IndexSet {
        let sharing = others
            .map(|other| other.touched(stores))
            .filter(|theirs| !self.touched(stores).difference(theirs).is_empty());
        whole.difference(&sharing.collect()).difference(&self.written).difference(&self.read)
    }
}
