//! Whole runs: from a file to its findings and its fix.

mod cases;
mod causes;
mod fixes;
mod harder_cases;
mod kernel_launch;
mod large_fixes;
mod overrides;
mod own_checks;
mod programs;
mod projects;
mod reports;
mod runtime;
mod slips;
mod solve;
mod support;
mod words;
