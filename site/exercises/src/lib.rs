//! The built-in exercises of whichthread, as data. `docs/exercises.md` gives their format.

macro_rules! exercises {
    ($($id:literal,)*) => { &[$(include_str!(concat!("../", $id, ".md")),)*] };
}

pub struct Lesson {
    pub title: &'static str,
    /// Each exercise's file, in the order in which to try them.
    pub exercises: &'static [&'static str],
}

pub const LESSONS: [Lesson; 2] = [
    Lesson { title: "Which thread?", exercises: INDEXING },
    Lesson { title: "Threads together", exercises: SHARED_MEMORY },
];

const INDEXING: &[&str] = exercises![
    "print-built-ins",
    "print-index",
    "add-index",
    "vector-add",
    "multiply-scale",
    "relu",
    "silu",
    "gelu",
    "grid-stride",
    "matrix-scale",
    "matrix-add",
    "transpose",
    "volume-blend",
    "fault-last-elements",
    "fault-right-answers",
    "fault-first-block",
    "fault-large-arrays",
    "fault-stride",
    "fault-square-images",
    "fault-missing-rows",
];

const SHARED_MEMORY: &[&str] = exercises![
    "blur",
    "reverse-tile",
    "tiled-transpose",
    "block-sum",
    "maximum",
    "dot-product",
    "histogram",
    "scan",
    "row-softmax",
    "matmul",
    "tiled-matmul",
    "fault-unset-halo",
    "fault-missing-barrier",
    "fault-early-return",
    "fault-bank-conflict",
    "fault-neutral-element",
    "fault-scan-in-place",
    "fault-second-barrier",
];

/// A working exercise for a teacher to change.
pub const TEMPLATE: &str = include_str!("template.md");
