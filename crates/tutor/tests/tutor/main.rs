//! The tutor, through its public interface.

mod grade;
