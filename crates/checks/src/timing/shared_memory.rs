//! What the second lesson has timed.

use whichthread_geometry::{Dim3, Launch, Size};
use whichthread_shaders::Kernel;
use whichthread_shaders::shared_memory::*;

use super::suite::{Case, Expected, Suite};
use super::{Array, Group, Job};
use crate::shared_memory::{BINS, UNWRITTEN, digit, float_bits, line_launch, transpose_launch};

/// Short, so that the host can work out a large product from the few results that differ.
const PERIOD: u64 = 101;
const THREADS: u32 = 256;

/// Transposes, reductions, histograms and matrix products.
pub const SHARED_MEMORY: Suite = Suite {
    inputs: [|index| float_bits(a(index)), |index| float_bits(b(index))],
    period: PERIOD,
    most_elements: 1 << 26,
    cases,
    slowest: |elements| product_job(MATMUL_PLAIN, elements),
    growth: 8.0,
};

fn a(index: u64) -> u32 {
    digit(index % PERIOD, 1)
}

fn b(index: u64) -> u32 {
    digit(index % PERIOD, 2)
}

fn cases(elements: u64) -> Vec<Case> {
    vec![
        transpose(TRANSPOSE_PLAIN, "plain", elements),
        transpose(TRANSPOSE_TILED, "tile of 32 × 32", elements),
        transpose(TRANSPOSE_PADDED, "tile of 32 × 33", elements),
        reduction(REDUCE_MODULO, "t % (2 * d)", elements),
        reduction(REDUCE_INTERLEAVED, "2 * d * t", elements),
        reduction(REDUCE_SEQUENTIAL, "t < d", elements),
        reduction(REDUCE_SHUFFLE, "t < d, then shuffles", elements),
        histogram(HISTOGRAM_PLAIN, "global atomics", elements),
        histogram(HISTOGRAM_SHARED, "kept per block", elements),
        product(MATMUL_PLAIN, "plain", elements),
        product(MATMUL_TILED, "tiles of 16 × 16", elements),
    ]
}

/// `read` counts the inputs' elements, and `written` the results, of which `word` gives each.
fn case(
    (group, label): (Group, &str),
    job: Job,
    [read, written]: [u64; 2],
    word: Box<dyn Fn(u64) -> u32>,
) -> Case {
    Case {
        name: job.kernel.name.replace('_', "-"),
        label: label.to_owned(),
        group,
        job,
        bytes: 4 * (read + written),
        before: |_| UNWRITTEN,
        after: Expected { length: written, repeats: false, word },
    }
}

fn transpose(kernel: Kernel, label: &str, elements: u64) -> Case {
    let side = elements.isqrt();
    let launch = transpose_launch(kernel, Size::plane(side, side));
    let job = Job { kernel, launch, inputs: &[Array::A], scalars: vec![side as u32; 2], elements };
    let word = move |index| float_bits(a(index % side * side + index / side));
    case((Group::Transpose, label), job, [elements; 2], Box::new(word))
}

fn line_job(kernel: Kernel, n: u64, elements: u64) -> Job {
    let launch = line_launch(n, THREADS);
    Job { kernel, launch, inputs: &[Array::A], scalars: vec![n as u32], elements }
}

fn reduction(kernel: Kernel, label: &str, elements: u64) -> Case {
    let threads = u64::from(THREADS);
    let sum_from = |start| float_bits((start..start + threads).map(a).sum());
    let sums: Vec<_> = (0..PERIOD).map(sum_from).collect();
    let word = move |block| sums[(block * threads % PERIOD) as usize];
    let job = line_job(kernel, elements, elements);
    case((Group::Reduction, label), job, [elements, elements / threads], Box::new(word))
}

fn histogram(kernel: Kernel, label: &str, elements: u64) -> Case {
    // Atomics on ten words take their turns, so the whole array could outlast a watchdog.
    let n = elements / 16;
    let word = move |bin| (0..n).filter(|&index| u64::from(a(index)) == bin).count() as u32;
    let (job, moved) = (line_job(kernel, n, elements), [n, BINS.into()]);
    Case { before: |_| 0, ..case((Group::Histogram, label), job, moved, Box::new(word)) }
}

/// A product's work grows faster than its arrays, so it uses a sixteenth of them.
fn product_side(elements: u64) -> u64 {
    elements.isqrt() / 4
}

fn product_job(kernel: Kernel, elements: u64) -> Job {
    let side = product_side(elements);
    let launch = Launch::covering(Size::plane(side, side), Dim3::plane(16, 16));
    Job { kernel, launch, inputs: &[Array::A, Array::B], scalars: vec![side as u32; 3], elements }
}

fn product(kernel: Kernel, label: &str, elements: u64) -> Case {
    let side = product_side(elements);
    let dot = |row, col| (0..side).map(|j| a(row * side + j) * b(j * side + col)).sum();
    let corner: Vec<u32> = (0..PERIOD * PERIOD).map(|at| dot(at / PERIOD, at % PERIOD)).collect();
    let word = move |index| {
        float_bits(corner[(index / side % PERIOD * PERIOD + index % side % PERIOD) as usize])
    };
    let moved = [2 * side * side, side * side];
    case((Group::Product, label), product_job(kernel, elements), moved, Box::new(word))
}
