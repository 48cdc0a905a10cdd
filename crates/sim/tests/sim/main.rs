//! Whole programs, through the public interface.

mod costs;
mod entries;
mod environment;
mod faults;
mod faulty_at_size;
mod generated;
mod host;
mod kernels;
mod lesson;
mod limits;
mod loops;
mod profiler;
mod races;
mod record;
mod runtime;
mod short_cuts;
mod timing;
mod trace;

use proptest::test_runner::{Config, RngSeed};
use whichthread_lang::ir::Program;
use whichthread_sim::{Ending, Fault, Options, Record};

const HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
    #include <math.h>\n#include <limits.h>\n#include <assert.h>\n#include <vector>\n";

/// A program's text and its record.
struct Ran {
    source: String,
    record: Record,
}

impl std::ops::Deref for Ran {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

impl Ran {
    fn text(&self, span: whichthread_lang::Span) -> &str {
        &self.source[span.range()]
    }

    /// The only fault, with the text at fault and the name of its buffer.
    #[track_caller]
    fn fault(&self) -> (&Fault, &str, &str) {
        let [fault] = &self.faults[..] else { panic!("expected one fault: {:#?}", self.faults) };
        let name = fault.buffer.map_or("", |buffer| &self.buffer(buffer).name);
        (fault, self.text(fault.span), name)
    }
}

#[track_caller]
fn compile(source: &str) -> Program {
    whichthread_lang::compile(&source.into(), &Default::default())
        .unwrap_or_else(|error| panic!("{error:?}\n{source}"))
}

#[track_caller]
fn run_with(source: &str, options: &Options) -> Ran {
    let source = format!("{HEADERS}{source}");
    Ran { record: whichthread_sim::run(&compile(&source), options).unwrap(), source }
}

#[track_caller]
fn run(source: &str) -> Ran {
    run_with(source, &Options::default())
}

/// Runs statements as `main`.
#[track_caller]
fn run_main(body: &str) -> Ran {
    run(&format!("int main() {{ {body} }}"))
}

/// A program that launches `body` once on `a`, which is 256 zeroed `int`s.
fn kernel_program(shape: &str, body: &str) -> String {
    format!(
        "__global__ void k(int *a) {{ int t = threadIdx.x; {body} }}
        int main() {{
            int *d; cudaMalloc(&d, 1024); cudaMemset(d, 0, 1024);
            k<<<{shape}>>>(d);
            return cudaDeviceSynchronize() != cudaSuccess;
        }}"
    )
}

#[track_caller]
fn run_kernel(shape: &str, body: &str) -> Ran {
    run(&kernel_program(shape, body))
}

/// Checks that a run was faultless and printed this.
#[track_caller]
fn assert_prints(ran: Ran, expected: &str) {
    assert_eq!((&ran.ending, &ran.faults[..]), (&Ending::Exited(0), &[][..]));
    assert_eq!(ran.stdout, expected);
}

fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1337), failure_persistence: None, ..Config::default() }
}
