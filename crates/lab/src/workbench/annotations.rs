//! What the tabs write into the editor.

use leptos::prelude::*;
use serde::Serialize;
use whichthread_geometry::SourceLine;

/// Lines are those of the code that ran. The editor moves them with later edits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Annotations {
    /// Counts, before the lines' numbers.
    pub(crate) gutter: RwSignal<Vec<Annotation>>,
    /// Values, after the lines' ends.
    pub(crate) values: RwSignal<Vec<Annotation>>,
    pub(crate) lit: RwSignal<Vec<SourceLine>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Annotation {
    pub(crate) at: SourceLine,
    pub(crate) text: String,
    /// A tooltip.
    pub(crate) detail: String,
    pub(crate) is_warning: bool,
}
