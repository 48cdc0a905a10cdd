//! The tutor, through its public interface.

mod cases;
mod grade;
mod kernel_launch;
mod lesson_kernels;
mod programs;
mod reports;
mod support;
