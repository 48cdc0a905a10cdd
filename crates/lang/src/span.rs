//! Places in a program's files.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A file of a [`SourceMap`](crate::SourceMap).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FileId(pub(crate) u32);

impl FileId {
    /// The first of the files that are compiled.
    pub const MAIN: FileId = FileId(0);
    /// The built-in library. Report its code at the innermost call whose span is the user's.
    pub(crate) const LIBRARY: FileId = FileId(1);

    /// What follows a line's number where the main file goes without saying: " of common.h".
    pub fn unless_main(self, name: &str) -> String {
        if self.is_main() { String::new() } else { format!(" of {name}") }
    }

    fn is_main(&self) -> bool {
        *self == Self::MAIN
    }
}

/// A range of bytes in a file exactly as it was given, byte-order mark and CRs included.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    #[serde(default, skip_serializing_if = "FileId::is_main")]
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of code that nobody wrote, such as a call of a destructor.
    pub const GENERATED: Span = Span { file: FileId::LIBRARY, start: 0, end: 0 };

    #[inline]
    pub fn is_library(self) -> bool {
        self.file == FileId::LIBRARY
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Other bytes of the same file.
    pub fn with_range(self, range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32, ..self }
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.file == other.file && self.start < other.end && other.start < self.end
    }

    /// The empty span at its start.
    pub fn before(self) -> Span {
        Span { end: self.start, ..self }
    }

    /// The empty span at its end.
    pub fn after(self) -> Span {
        Span { start: self.end, ..self }
    }

    /// What lies between this span and a later one.
    pub fn between(self, later: Span) -> Span {
        Span { start: self.end, end: later.start.max(self.end), ..self }
    }

    /// The smallest span that covers both. Of two in different files, the first that is the user's.
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file {
            return if self.is_library() { other } else { self };
        }
        Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }
}

/// Where a piece of code comes from. The two spans differ only inside a macro's body.
///
/// After `#define IDX(r, c) ((r) * W + (c))`, the product in `IDX(y + 1, x)` has the span
/// `IDX(y + 1, x)` and the spelling `(r) * W`; the sum `y + 1` has `y + 1` for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc {
    /// Where it is used: the place to report.
    pub span: Span,
    /// Where it is written: the place to edit. Parentheses around an expression are left out.
    pub spelling: Span,
}

impl Loc {
    pub const GENERATED: Loc = Loc { span: Span::GENERATED, spelling: Span::GENERATED };

    pub fn is_library(self) -> bool {
        self.span.is_library()
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}
