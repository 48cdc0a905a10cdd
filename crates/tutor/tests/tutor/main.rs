//! The tutor, through its public interface.

mod cases;
mod grade;
mod inspect;
mod kernel_launch;
mod lesson_kernels;
mod programs;
mod reports;
mod support;
