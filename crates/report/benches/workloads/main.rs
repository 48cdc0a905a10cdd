//! Times whole CUDA programs with every check on, beside the same sums in plain C and beside
//! Oclgrind, and then with mistakes in them. `docs/benchmarks.md` gives the method.

mod mistakes;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;
use whichthread_diagnose::Options;
use whichthread_report::{Status, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/workloads");
/// With this argument and a file, the benchmark is one run of that file.
const SIMULATE: &str = "--simulate";
const RUNS: usize = 5;
const RUNS_OF_A_MISTAKE: usize = 3;

/// A program, and the macros that cut it down to the size of its twin for Oclgrind.
struct Workload {
    name: &'static str,
    small: &'static [(&'static str, u32)],
}

/// The target is for the geometric mean of these.
const COURSE_SIZES: [Workload; 4] = [
    Workload { name: "matmul-naive", small: &[("N", 96)] },
    Workload { name: "matmul-tiled", small: &[("N", 96)] },
    Workload { name: "reduction", small: &[("N", 1 << 18)] },
    Workload { name: "vector-add", small: &[("N", 1 << 18)] },
];
const FURTHER: [Workload; 4] = [
    Workload { name: "stencil", small: &[("N", 512), ("STEPS", 1)] },
    Workload { name: "transpose", small: &[("N", 512)] },
    Workload { name: "histogram", small: &[("N", 1 << 18)] },
    Workload { name: "shuffle-sum", small: &[("N", 1 << 18)] },
];

fn main() {
    if let Some(file) = std::env::args().skip_while(|argument| argument != SIMULATE).nth(1) {
        return simulate(&file);
    }
    println!("{:<14}{:>10}{:>10}{:>8}{:>12}", "CPU time", "ours", "C at -O2", "times", "our peak");
    let mean = geometric_mean(&COURSE_SIZES.each_ref().map(beside_c));
    println!("Geometric mean: {mean:.1} times (target: 12)");
    println!("Geometric mean: {:.1} times", geometric_mean(&FURTHER.each_ref().map(beside_c)));

    let [small, large] = [1 << 20, 10 << 20].map(|n| ours("vector-add", &[("N", n)]));
    println!("\nAdding 2^20 floats takes {} MiB (target: 200 MiB).", small.peak_bytes >> 20);
    let growth = large.time.div_duration_f64(small.time);
    println!("Ten times as many take {growth:.1} times as long (target: 12).\n");

    let met = mistakes::MISTAKES.map(|(name, mistakes)| with_mistakes(name, mistakes)).concat();
    let (count, all) = (met.iter().filter(|&&met| met).count(), met.len());
    println!("{count} of {all} take at most three times as long, or 2 s more (target: all).\n");

    if Command::new("oclgrind-kernel").arg("--version").output().is_err() {
        return println!("Oclgrind: skipped, since `oclgrind-kernel` is not on PATH");
    }
    println!("{:<14}{:>10}{:>10}{:>8} (target: 25)", "Small sizes", "ours", "Oclgrind", "times");
    COURSE_SIZES.iter().chain(&FURTHER).for_each(beside_oclgrind);
}

/// Prints and returns our time over that of plain C.
fn beside_c(&Workload { name, .. }: &Workload) -> f64 {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut compiler = Command::new("cc");
    compiler.args(["-O2", &format!("{FOLDER}/programs/{name}.c"), "-o"]).arg(&program);
    assert!(compiler.status().expect("`cc` is on PATH").success());
    let (ours, theirs) = (ours(name, &[]), median(&mut Command::new(program), RUNS));
    assert_eq!(ours.stdout, theirs.stdout, "{name} and its twin disagree");
    let (ratio, peak) = (ours.time.div_duration_f64(theirs.time), ours.peak_bytes >> 20);
    println!(
        "{name:<14}{:>10}{:>10}{ratio:>8.1}{peak:>8} MiB",
        milliseconds(ours.time),
        milliseconds(theirs.time)
    );
    ratio
}

/// Prints the time that each mistake takes, its fix included, and returns whether that is in proportion.
fn with_mistakes(name: &str, mistakes: &[(&str, &str)]) -> Vec<bool> {
    let (source, right) = (source_of(name), ours(name, &[]).time);
    let most = (3 * right).max(right + Duration::from_secs(2));
    println!("{name}: {}, so at most {}", milliseconds(right), milliseconds(most));
    let is_in_proportion = |&(text, mistake): &(&str, &str)| {
        let faulty = simulated(name, &source.replacen(text, mistake, 1), RUNS_OF_A_MISTAKE);
        assert!(faulty.stdout.ends_with("mended"), "{text} => {mistake} is no fault");
        println!("{:>10}{:>12}  {text:?} => {mistake:?}", milliseconds(faulty.time), faulty.stdout);
        faulty.time <= most
    };
    mistakes.iter().map(is_in_proportion).collect()
}

fn beside_oclgrind(&Workload { name, small }: &Workload) {
    let mut oclgrind = Command::new("oclgrind-kernel");
    oclgrind.current_dir(format!("{FOLDER}/opencl"));
    oclgrind.args(["--data-races", "--uninitialized", &format!("{name}.sim")]);
    let (ours, theirs) = (ours(name, small).time, measure(&mut oclgrind).time);
    println!(
        "{name:<14}{:>10}{:>10}{:>8.0}",
        milliseconds(ours),
        milliseconds(theirs),
        theirs.div_duration_f64(ours)
    );
}

fn source_of(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/programs/{name}.cu")).expect("it exists")
}

fn ours(name: &str, macros: &[(&str, u32)]) -> Measurement {
    let source = source_of(name);
    let resized = source.lines().map(|line| {
        let defines = |(name, _): &&(&str, u32)| line.starts_with(&format!("#define {name} "));
        let changed = macros.iter().find(defines);
        changed.map_or(format!("{line}\n"), |(name, value)| format!("#define {name} {value}\n"))
    });
    simulated(name, &resized.collect::<String>(), RUNS)
}

/// Each run is a process of its own, as a user's is, so that all of them pay for fresh memory.
fn simulated(name: &str, source: &str, runs: usize) -> Measurement {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.cu"));
    std::fs::write(&file, source).expect("the target folder is writable");
    let mut command = Command::new(std::env::current_exe().expect("it is running"));
    median(command.arg(SIMULATE).arg(file), runs)
}

/// Runs a program as `whichthread run` does, and prints its output or what became of its fault.
fn simulate(file: &str) {
    let source = std::fs::read_to_string(file).expect("it was just written");
    let mut options = Options::default();
    options.run.detail_bytes = 0;
    let report = run(&source, &options, &mut |_| {});
    match report.status {
        Status::Ok => print!("{}", report.stdout),
        Status::Findings if report.fix.is_some() => print!("mended"),
        Status::Findings => print!("not mended"),
        status => panic!("{status:?}"),
    }
}

struct Measurement {
    /// User and system time, on all cores together.
    time: Duration,
    peak_bytes: u64,
    stdout: String,
}

/// The middle run by time. A run must succeed and complain of nothing.
fn median(command: &mut Command, runs: usize) -> Measurement {
    let mut measurements: Vec<_> = (0..runs).map(|_| measure(command)).collect();
    measurements.sort_by_key(|measurement| measurement.time);
    measurements.swap_remove(runs / 2)
}

fn measure(command: &mut Command) -> Measurement {
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("it starts");
    let complaints = std::io::read_to_string(child.stderr.take().expect("it is piped"));
    let stdout = std::io::read_to_string(child.stdout.take().expect("it is piped"));
    let (used, complaints) = (child.wait4().expect("it ends"), complaints.expect("it is text"));
    assert!(used.status.success() && complaints.is_empty(), "{command:?}: {complaints}");
    let time = used.rusage.utime + used.rusage.stime;
    Measurement { time, peak_bytes: used.rusage.maxrss, stdout: stdout.expect("it is text") }
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}
