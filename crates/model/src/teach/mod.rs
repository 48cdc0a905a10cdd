//! The arithmetic behind individual figures of the lesson.
