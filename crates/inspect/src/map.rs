//! The map of one buffer under one launch.

use std::ops::Range;

use whichthread_geometry::inspection::BufferMap;
use whichthread_geometry::{Cell, MapView, Mark, Size, ThreadCell};
use whichthread_sim::{AccessKind, IndexSet, LaunchOutcome};

use crate::block::Block;
use crate::{Inspector, Subject};
use whichthread_diagnose::words;

/// The most elements to draw one by one.
const MOST_DRAWN: u64 = 512;
/// The most out-of-bounds elements to draw at each end.
const MOST_STRAYS: usize = 32;

/// One access to the buffer.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub thread: u64,
    pub kind: AccessKind,
    pub index: i64,
}

impl Inspector {
    /// `block` matters only for a shared array, of which each block has its own.
    pub fn map(&self, launch: usize, buffer: u32, block: u64) -> Option<BufferMap> {
        let subject = self.subject(launch, buffer)?;
        let mut map = BufferMap {
            launch: subject.launch.shape(),
            elements: subject.buffer().elements(),
            summary: subject.summary(),
            marks: subject.marks(&self.again.entry),
            stretches: Vec::new(),
            whole: None,
        };
        let threads = subject.threads(block);
        let is_small = threads.end - threads.start <= BufferMap::MOST_THREADS.into()
            && map.elements <= MOST_DRAWN;
        let width = (subject.launch.block.volume() as u64).max(1);
        let wanted: Vec<_> = match is_small || subject.is_shared() {
            true => (threads.start / width..threads.end / width).collect(),
            false => Vec::new(),
        };
        let blocks = if wanted.is_empty() { Vec::new() } else { self.traced(launch, &wanted) };
        let touches: Vec<_> = blocks.iter().flat_map(|block| block.touches(buffer)).collect();
        let is_whole = blocks.iter().all(|block| block.trace.is_complete);
        match subject.is_shared() {
            true => subject.describe_block(&mut map, block, &touches, is_whole),
            false => subject.note_touches(&mut map),
        }
        map.whole = (is_small && is_whole).then(|| Drawing::new(&map, threads).of(&touches));
        Some(map)
    }
}

impl Block<'_> {
    fn touches(&self, buffer: u32) -> impl Iterator<Item = Touch> {
        let trace = &self.trace;
        let deeds = self.deeds(0..trace.accesses.len()).map(|position| &trace.accesses[position]);
        deeds.filter(move |access| access.buffer.0 == buffer).map(|access| Touch {
            thread: self.thread(access.lane),
            kind: trace.kind_of(access),
            index: self.element_of(access).index,
        })
    }
}

impl Subject<'_> {
    /// Those that could touch the buffer.
    fn threads(self, block: u64) -> Range<u64> {
        let launch = self.launch.shape();
        let [all, each] =
            [launch.thread_count(), launch.block.volume()].map(|n| n.min(u64::MAX.into()) as u64);
        let start_of = |block: u64| block.saturating_mul(each).min(all);
        match self.launch.outcome {
            LaunchOutcome::Rejected(_) | LaunchOutcome::Skipped => 0..0,
            _ if self.is_shared() => start_of(block)..start_of(block.saturating_add(1)),
            _ => 0..all,
        }
    }

    fn note_touches(self, map: &mut BufferMap) {
        let narrow = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
        for index in self.touched().iter().map(|index| index as u64) {
            let Some(cell) = self.used.cell(index) else { return };
            let kinds = [&cell.writes, &cell.atomics, &cell.reads];
            if let Some(actor) = kinds.iter().find_map(|touches| touches.samples.first()) {
                let writes = cell.writes.count + cell.atomics.count;
                map.note(index, narrow(cell.reads.count), narrow(writes), actor.thread);
            }
        }
    }

    /// `reads them all and writes 3`, from how many elements are read, written and updated.
    pub(crate) fn deeds(self, counts: [u64; 3]) -> String {
        let elements = self.buffer().elements();
        let deeds = ["reads", "writes", "updates"].into_iter().zip(counts);
        let deeds: Vec<String> = (deeds.filter(|(_, count)| *count > 0))
            .map(|(verb, count)| match count {
                1 if elements == 1 => format!("{verb} it"),
                all if all == elements => format!("{verb} them all"),
                some => format!("{verb} {some}"),
            })
            .collect();
        if deeds.is_empty() { "touches none".to_owned() } else { words::list(&deeds) }
    }

    fn summary(self) -> String {
        let (used, elements) = (self.used, self.buffer().elements());
        let deeds = self.deeds([&used.read, &used.written, &used.updated].map(IndexSet::len));
        let forgotten = self.touched().first().is_some_and(|i| used.cell(i as u64).is_none());
        let apology = " The run was too large to keep each element's thread: select one to see it.";
        format!(
            "{} has {}. This launch {deeds}.{}",
            words::code(&self.buffer().name),
            words::count(elements, "element"),
            if forgotten { apology } else { "" }
        )
    }
}

/// A view of every element and thread, filled in access by access.
struct Drawing {
    view: MapView,
    /// The signed index of each cell, ascending.
    indices: Vec<i64>,
    first_thread: u64,
}

impl Drawing {
    fn new(map: &BufferMap, threads: Range<u64>) -> Self {
        let strays = |wanted| {
            let marked = map.marks.iter().filter(move |(mark, _)| *mark == wanted);
            marked.flat_map(|(_, runs)| runs.iter().cloned().flatten())
        };
        let mut indices: Vec<i64> = strays(Mark::Underrun).rev().take(MOST_STRAYS).collect();
        indices.reverse();
        indices.extend((0..map.elements as i64).chain(strays(Mark::Overrun).take(MOST_STRAYS)));

        let cell = |&index: &i64| Cell {
            index: index.unsigned_abs(),
            marks: map.marks_at(index),
            ..Cell::default()
        };
        let launch = map.launch;
        let idle =
            |thread| ThreadCell { thread, aim: launch.position(thread), elements: Vec::new() };
        let view = MapView {
            launch,
            size: Size::line(map.elements),
            cells: indices.iter().map(cell).collect(),
            threads: threads.clone().filter_map(|id| launch.thread_with_id(id)).map(idle).collect(),
            worked: None,
        };
        Self { view, indices, first_thread: threads.start }
    }

    fn of(mut self, touches: &[Touch]) -> MapView {
        // A thread is labelled with its first element, which had better be one that it writes.
        let (reads, writes): (Vec<_>, Vec<_>) =
            touches.iter().partition(|it| it.kind == AccessKind::Read);
        writes.into_iter().chain(reads).for_each(|touch| self.add(touch));
        self.view
    }

    fn add(&mut self, Touch { thread, kind, index }: Touch) {
        let place = (thread - self.first_thread) as usize;
        let Some(toucher) = self.view.threads.get_mut(place) else { return };
        sample(&mut toucher.elements, index as u64);
        let Ok(at) = self.indices.binary_search(&index) else { return };
        let cell = &mut self.view.cells[at];
        let (count, samples) = match kind {
            AccessKind::Read => (&mut cell.reads, &mut cell.readers),
            AccessKind::Write | AccessKind::Atomic => (&mut cell.writes, &mut cell.writers),
        };
        *count += 1;
        sample(samples, toucher.thread);
    }
}

fn sample<T: PartialEq>(samples: &mut Vec<T>, new: T) {
    if samples.len() < MapView::SAMPLES && !samples.contains(&new) {
        samples.push(new);
    }
}
