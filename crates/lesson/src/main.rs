//! The lesson's live figures.

fn main() {}
