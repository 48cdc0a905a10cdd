//! One thread, or one element: its colour, its marks and what a screen reader says of it.

use whichthread_geometry::{Cell, Dim3, Launch, MapView, Mark, Thread, ThreadCell, teach};

use super::grid::Face;

/// The styles define `tint-0` to `tint-6`.
pub fn tint_class(group: u64) -> String {
    format!("tint-{}", group % 7)
}

/// The class that gives `--tint` the colour of `block`.
pub fn block_tint(launch: Launch, block: Dim3) -> String {
    tint_class(launch.grid.flatten(block) as u64)
}

/// How a map is coloured and worded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub tint: Tint,
    pub words: Words,
}

/// What cells of one colour have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tint {
    #[default]
    Block,
    Warp,
    /// The 32-byte sector, for elements of four bytes.
    Sector,
}

/// What a map calls a block and a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words {
    pub block: &'static str,
    pub thread: &'static str,
}

impl Default for Words {
    fn default() -> Self {
        Self { block: "block", thread: "thread" }
    }
}

impl Look {
    pub(super) fn block_class(self, view: &MapView, thread: Thread) -> String {
        let tint =
            if self.tint == Tint::Block { self.class(view, Some(thread), None) } else { None };
        format!("block {}", tint.unwrap_or_default())
    }

    /// The number of the block, warp or sector that gives a cell its colour.
    fn group(self, view: &MapView, thread: Option<Thread>, index: Option<u64>) -> Option<u64> {
        match self.tint {
            Tint::Block => Some(view.launch.grid.flatten(thread?.block) as u64),
            Tint::Warp => Some(view.launch.warp(thread?).into()),
            Tint::Sector => Some(teach::sector(index?)),
        }
    }

    fn class(self, view: &MapView, thread: Option<Thread>, index: Option<u64>) -> Option<String> {
        self.group(view, thread, index).map(tint_class)
    }

    fn name(self, view: &MapView, Thread { block, thread }: Thread, rank: usize) -> String {
        let rank = rank.max(view.launch.rank());
        let Words { block: outer, thread: inner } = self.words;
        format!("{outer} {}, {inner} {}", block.as_index(rank), thread.as_index(rank))
    }
}

/// A thread: its `threadIdx` and the index that it computed.
pub(super) fn thread(view: &MapView, cell: &ThreadCell, look: Look) -> Face {
    Face { number: cell.aim.x.to_string(), ..thread_face(view, cell, look, 1) }.named_as_shown()
}

/// A thread of an image or a volume, drawn as the pixel that it writes.
pub(super) fn pixel(view: &MapView, cell: &ThreadCell, look: Look, rank: usize) -> Face {
    let index = cell.elements.first().copied();
    let number = index.map_or_else(|| "–".to_owned(), |index| index.to_string());
    let mut face = Face { index, number, ..thread_face(view, cell, look, rank) };
    match (look.tint, look.group(view, Some(cell.thread), index)) {
        (Tint::Warp, Some(warp)) => face.note = format!("w{warp}"),
        (Tint::Sector, Some(sector)) => face.note = format!("s{sector}"),
        _ => {}
    }
    face.named_as_shown()
}

/// A thread of a recorded launch, with the first element that it touched. An index before the
/// array's start has wrapped round.
pub(super) fn recorded(view: &MapView, cell: &ThreadCell, rank: usize) -> Face {
    let mut face = thread_face(view, cell, Look::default(), rank);
    let name = Look::default().name(view, cell.thread, rank);
    (face.number, face.label) = match cell.elements.first().map(|&index| index as i64) {
        None => ("–".to_owned(), format!("{name}: no element")),
        Some(index @ ..0) => (index.to_string(), format!("{name}: {index}, before the start")),
        Some(index) => (index.to_string(), face.label),
    };
    face.named_as_shown()
}

/// A thread as one lane of its warp, drawn as the element that it writes.
pub(super) fn lane(view: &MapView, cell: &ThreadCell, look: Look) -> Face {
    let (index, number) = (cell.elements.first().copied(), cell.aim.x.to_string());
    let note = view.launch.lane(cell.thread).to_string();
    Face { index, number, note, ..thread_face(view, cell, look, 1) }.named_as_shown()
}

fn thread_face(view: &MapView, cell: &ThreadCell, look: Look, rank: usize) -> Face {
    let first = cell.elements.first().copied();
    let (state, deed) = match first {
        None => (" idle", "idle".to_owned()),
        Some(index) if index >= view.size.elements() => {
            (" overrun", format!("{index}, past the end"))
        }
        Some(index) => ("", format!("element {index}")),
    };
    let tint = look.class(view, Some(cell.thread), first).unwrap_or_default();
    Face {
        class: format!("cell thread {tint}{state}"),
        label: format!("{}: {deed}", look.name(view, cell.thread, rank)),
        thread: Some(view.launch.thread_id(cell.thread) as u64),
        note: cell.thread.thread.as_index(rank),
        ..Face::default()
    }
}

pub(super) fn element(view: &MapView, cell: &Cell, look: Look) -> Face {
    let index = if cell.has(Mark::Underrun) { cell.index.wrapping_neg() } else { cell.index };
    Face { index: Some(index), ..element_face(view, cell, look) }
}

/// A second picture of an element, so that `data-index` names only one cell in a figure.
pub(super) fn echo(view: &MapView, cell: &Cell, look: Look) -> Face {
    let mut face = Face { echo: Some(cell.index), ..element_face(view, cell, look) };
    if view.size.position(cell.index).x == 0 {
        face.class += " row-start";
    }
    face
}

fn element_face(view: &MapView, cell: &Cell, look: Look) -> Face {
    let toucher = cell.owner().or(cell.readers.first().copied());
    let tint = toucher.and_then(|thread| look.class(view, Some(thread), Some(cell.index)));
    let sign = if cell.has(Mark::Underrun) { "−" } else { "" };
    let number = format!("{sign}{}", cell.index);
    let mut class = format!("cell element {}", tint.unwrap_or_default());
    let note = if cell.has(Mark::Contested) { format!("×{}", cell.writes) } else { String::new() };
    let mut label = format!("element {number}{note}");
    if let Some(thread) = toucher {
        label += &format!(", {}", look.name(view, thread, view.size.rank()));
    }
    for &mark in &cell.marks {
        let (name, meaning) = describe(mark);
        class += &format!(" {name}");
        label += &format!(", {meaning}");
    }
    Face { class, label, number, note, ..Face::default() }
}

/// A mark's class, and its meaning in words.
fn describe(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Unwritten => ("unwritten", "no thread writes it"),
        Mark::Contested => ("contested", "several threads write it"),
        Mark::Overrun => ("overrun", "past the end"),
        Mark::Underrun => ("overrun", "before the start"),
        Mark::Unread => ("unwritten", "no thread reads it"),
        Mark::Uninitialized => ("uninitialized", "read before it is written"),
    }
}
