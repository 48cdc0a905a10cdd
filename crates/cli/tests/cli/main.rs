//! Runs the built companion as a user would.

mod bench;
mod check;
mod conventions;
mod costs;
mod files;
mod grade;
mod map;
mod project;
mod replay;
mod run;
mod serve;
mod support;
mod trace;
mod who;
