//! `whichthread run`.
