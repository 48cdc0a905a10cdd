//! Runs a CUDA program with no GPU and records which thread touched what.
