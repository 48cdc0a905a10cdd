//! Positions in the user's file.

use serde::{Deserialize, Serialize};

/// A range of bytes in the source exactly as it was given, byte-order mark and CRs included.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Marks code of the built-in library, which has no place in the user's file. Report such code
    /// at the innermost call whose span is the user's.
    pub const LIBRARY: Span = Span { start: u32::MAX, end: u32::MAX };

    pub fn is_library(self) -> bool {
        self == Self::LIBRARY
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text covered, which is empty for library code.
    pub fn text(self, source: &str) -> &str {
        source.get(self.range()).unwrap_or_default()
    }

    /// The smallest span that covers both, leaving out one that is the library's.
    pub fn to(self, other: Span) -> Span {
        match (self.is_library(), other.is_library()) {
            (true, _) => other,
            (_, true) => self,
            _ => Span { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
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
    pub const LIBRARY: Loc = Loc { span: Span::LIBRARY, spelling: Span::LIBRARY };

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

impl Position {
    /// The position of a byte offset; one past the end gives the end.
    pub fn of(source: &str, offset: u32) -> Position {
        let mut position = Position { line: 1, column: 1 };
        for (_, character) in source.char_indices().take_while(|&(at, _)| at < offset as usize) {
            match character {
                '\n' => position = Position { line: position.line + 1, column: 1 },
                '\u{feff}' => {}
                _ => position.column += 1,
            }
        }
        position
    }
}
