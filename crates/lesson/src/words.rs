//! Numbers in sentences.

pub(crate) use whichthread_geometry::{count, thousands};

/// `once`, `twice`, `5 times`.
pub(crate) fn times(number: usize) -> String {
    match number {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{number} times"),
    }
}
