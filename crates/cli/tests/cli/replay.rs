//! `whichthread run --on`.
