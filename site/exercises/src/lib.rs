//! The built-in exercises of whichthread, as data. `docs/exercises.md` gives their format.

macro_rules! exercises {
    ($($id:literal,)*) => { &[$(include_str!(concat!("../", $id, ".md")),)*] };
}

/// Each exercise's file, in the order in which to try them.
pub const ALL: &[&str] = exercises![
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

/// A working exercise for a teacher to change.
pub const TEMPLATE: &str = include_str!("template.md");
