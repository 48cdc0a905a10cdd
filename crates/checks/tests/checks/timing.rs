//! The procedure, on a made-up device whose speed and faults are known.

use std::convert::Infallible;

use whichthread_checks::Verdict;
use whichthread_checks::timing::{self, Array, Budget, Clock, Job, Report, Rig};

#[derive(Default)]
struct Fake {
    arrays: [Vec<f32>; 3],
    ms_per_element: f64,
    /// The kernel that leaves its last element alone.
    faulty: &'static str,
    /// The kernel at which it turns to the wall clock, by which everything takes twice as long.
    loses_clock_at: &'static str,
    clock_lost: bool,
    /// Whether a read-back leaves it at a third of its speed, until it has worked for 300 ms.
    dozes: bool,
    drowsy_for_ms: f64,
}

impl Rig for Fake {
    type Error = Infallible;

    fn clock(&self) -> Clock {
        if self.clock_lost { Clock::Wall } else { Clock::Timestamps }
    }

    fn capacity(&self) -> u64 {
        100_000
    }

    fn objection(&self, job: &Job) -> Option<String> {
        (job.launch.block.x > 512).then(|| "too wide".to_owned())
    }

    async fn allocate(&mut self, elements: u64) -> Result<(), Infallible> {
        self.arrays.fill(vec![0.0; elements as usize]);
        Ok(())
    }

    async fn write(&mut self, array: Array, start: u64, words: &[u32]) -> Result<(), Infallible> {
        let slots = self.arrays[array as usize][start as usize..].iter_mut();
        slots.zip(words).for_each(|(slot, &word)| *slot = f32::from_bits(word));
        Ok(())
    }

    async fn read(&mut self, start: u64, length: usize) -> Result<Vec<u32>, Infallible> {
        self.drowsy_for_ms = if self.dozes { 300.0 } else { 0.0 };
        Ok(self.arrays[2][start as usize..][..length].iter().map(|value| value.to_bits()).collect())
    }

    async fn time(&mut self, job: &Job, launches: u32) -> Result<f64, Infallible> {
        let [a, b, c] = &mut self.arrays;
        for i in 0..c.len() - usize::from(job.kernel.name == self.faulty) {
            c[i] = match job.inputs.len() {
                0 => c[i] * f32::from_bits(job.scalars[2]),
                1 => a[i],
                _ => a[i] + b[i],
            };
        }
        self.clock_lost |= job.kernel.name == self.loses_clock_at;
        let slowness = match self {
            Self { drowsy_for_ms: 1.0.., .. } => 3.0,
            Self { clock_lost: true, .. } => 2.0,
            _ => 1.0,
        };
        let ms = f64::from(launches) * self.arrays[2].len() as f64 * self.ms_per_element * slowness;
        self.drowsy_for_ms -= ms;
        Ok(ms)
    }
}

fn run(mut fake: Fake) -> Report {
    pollster::block_on(timing::run(&mut fake, &timing::INDEXING, Budget::PAGE, |_| true)).unwrap()
}

fn with(report: &Report, verdict: Verdict) -> Vec<&str> {
    report
        .benchmarks
        .iter()
        .filter(|row| row.verdict == verdict)
        .map(|row| row.name.as_str())
        .collect()
}

#[test]
fn the_size_follows_speed_and_capacity_and_bandwidth_follows_bytes() {
    let fast = run(Fake { ms_per_element: 1e-6, ..Fake::default() });
    assert_eq!(fast.elements, 65_536);
    let rates: Vec<_> =
        fast.benchmarks[..2].iter().map(|row| row.timing.unwrap().gb_per_s.round()).collect();
    assert_eq!(rates, [8.0, 12.0]);
    assert_eq!(with(&fast, Verdict::Skipped), ["add-block-1024"]);

    let slow = run(Fake { ms_per_element: 0.005, ..Fake::default() });
    assert_eq!(slow.elements, 16_384);
    assert!(slow.method().contains("64 KiB") && slow.method().contains("cache"));
}

#[test]
fn one_wrong_element_fails_its_case_and_is_not_timed() {
    for (faulty, name) in
        [("vector_add_float4", "add-float4"), ("matrix_scale", "scale-x-on-columns")]
    {
        let report = run(Fake { ms_per_element: 1.0, faulty, ..Fake::default() });
        assert_eq!(with(&report, Verdict::Fail), [name]);
        let row = report.benchmarks.iter().find(|row| row.name == name).unwrap();
        assert_eq!((row.timing, row.reason.as_deref()), (None, Some("element 4095 is wrong")));
    }
}

#[test]
fn a_clock_that_stands_still_gives_no_figure() {
    assert_eq!(with(&run(Fake::default()), Verdict::Pass), [""; 0]);
}

#[test]
fn a_clock_given_up_half_way_leaves_none_of_its_figures() {
    let fake = Fake { ms_per_element: 1.0, loses_clock_at: "matrix_scale", ..Fake::default() };
    let report = run(fake);
    assert_eq!((report.clock, report.benchmarks.len()), (Clock::Wall, 14));
    assert_eq!(report.benchmarks[0].timing.unwrap().median_ms, 2.0 * 4096.0);
    assert!(report.method().contains("wall clock"));
}

#[test]
fn a_device_that_slows_down_while_the_host_compares_is_timed_at_full_speed() {
    let speeds = |dozes| {
        let report = run(Fake { ms_per_element: 1e-4, dozes, ..Fake::default() });
        report.benchmarks.iter().map(|row| Some(row.timing?.gb_per_s)).collect::<Vec<_>>()
    };
    assert_eq!(speeds(true), speeds(false));
}
