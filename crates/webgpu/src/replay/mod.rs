//! Repeats a recorded launch of the reader's own kernel.
