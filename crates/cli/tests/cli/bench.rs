//! `whichthread bench`.
