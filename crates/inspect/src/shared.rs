//! The map of one block's copy of a shared array. The record describes only the first block's, and
//! has the faults of all blocks together, so this is made from a trace.

use std::collections::BTreeMap;

use whichthread_diagnose::words;
use whichthread_geometry::Mark;
use whichthread_geometry::inspection::BufferMap;
use whichthread_sim::{AccessKind, IndexSet};

use crate::map::Touch;
use crate::{Subject, name_block};

/// What a block did to one element.
#[derive(Default)]
struct History {
    reads: u32,
    writes: u32,
    updates: u32,
    /// Its first writer, or failing that its first reader.
    thread: u64,
    is_read_first: bool,
    has_several_writers: bool,
}

impl History {
    fn add(&mut self, thread: u64, kind: AccessKind) {
        let is_unwritten = self.writes + self.updates == 0;
        self.is_read_first |= is_unwritten && kind != AccessKind::Write;
        if is_unwritten && (kind != AccessKind::Read || self.reads == 0) {
            self.thread = thread;
        }
        self.has_several_writers |= kind == AccessKind::Write && thread != self.thread;
        *match kind {
            AccessKind::Read => &mut self.reads,
            AccessKind::Write => &mut self.writes,
            AccessKind::Atomic => &mut self.updates,
        } += 1;
    }
}

impl Subject<'_> {
    /// Narrows a map that has the marks of all blocks to the block that made these touches.
    pub(crate) fn describe_block(
        self,
        map: &mut BufferMap,
        block: u64,
        touches: &[Touch],
        is_whole: bool,
    ) {
        let mut histories = BTreeMap::<i64, History>::new();
        for &Touch { thread, kind, index } in touches {
            histories.entry(index).or_default().add(thread, kind);
        }
        let those = |applies: fn(&History) -> bool| {
            let mut set = IndexSet::default();
            let indices = histories.iter().filter(|(_, history)| applies(history));
            indices.for_each(|(&index, _)| set.insert(index..index + 1));
            set
        };
        let inside = 0..map.elements as i64;
        for (&index, history) in histories.range(inside.clone()) {
            map.note(index as u64, history.reads, history.writes + history.updates, history.thread);
        }
        for (mark, runs) in &mut map.marks {
            let here = match mark {
                Mark::Overrun | Mark::Underrun => those(|_| true),
                Mark::Uninitialized => those(|history| history.is_read_first),
                Mark::Contested => those(|history| history.has_several_writers),
                Mark::Unwritten | Mark::Unread if block == 0 => continue,
                Mark::Unwritten | Mark::Unread => IndexSet::default(),
            };
            let mut anywhere = IndexSet::default();
            runs.drain(..).for_each(|run| anywhere.insert(run));
            *runs = anywhere.intersection(&here).runs().to_vec();
        }
        map.marks.retain(|(_, runs)| !runs.is_empty());

        let sets =
            [those(|it| it.reads > 0), those(|it| it.writes > 0), those(|it| it.updates > 0)];
        let deeds = self.deeds(sets.map(|set| set.intersection(&inside.clone().into()).len()));
        let span = match is_whole {
            true => String::new(),
            false => format!(" in its first {} accesses", touches.len()),
        };
        map.summary = format!(
            "{} has {}. Each block has its own, and this is that of {}, which {deeds}{span}.",
            words::code(&self.buffer().name),
            words::count(map.elements, "element"),
            name_block(self.launch, block),
        );
    }
}
