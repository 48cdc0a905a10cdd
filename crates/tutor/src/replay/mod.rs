//! Repeats recorded launches on a GPU and compares the results.
