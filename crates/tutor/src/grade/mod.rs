//! Grades answers to exercises.
