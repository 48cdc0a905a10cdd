//! Close views of a run, for the lab.
