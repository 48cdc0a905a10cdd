//! Sets up, serves, builds, tests and ships whichthread.

fn main() {}
