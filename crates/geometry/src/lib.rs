//! CUDA launch geometry: which thread touches which element.
//!
//! A [`Mapping`] joins an indexing [`Rule`], a [`Launch`] and an array's [`Size`]. It answers
//! forwards (thread to elements) and backwards (element to writers), and produces the
//! [`MapView`] that every map draws. Nothing here does I/O.

mod caption;
pub mod costs;
mod coverage;
mod digits;
pub mod hardware;
pub mod inspection;
mod launch;
mod mapping;
mod parse;
pub mod picture;
mod shape;
pub mod shared_memory;
mod source_line;
mod svg;
pub mod teach;
mod view;
mod worked;
mod wrap;

pub use caption::tint;
pub use coverage::Coverage;
pub use digits::{count, thousands};
pub use launch::{Launch, Rejection, Thread, WARP_SIZE};
pub use mapping::{Mapping, MappingError, Rule, Writers};
pub use parse::{ParseError, parse_position};
pub use shape::{Axis, Dim3, Position, Size};
pub use source_line::SourceLine;
pub use view::{Cell, MapView, Mark, ThreadCell};
pub use worked::{Role, Step, Token, Worked};
pub use wrap::{IndexType, TypedMapping};
