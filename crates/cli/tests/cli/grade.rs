//! `whichthread grade`.
