//! `whichthread serve`.
