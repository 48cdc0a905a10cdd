//! The second lesson's kernels on given inputs, beside the answers that a serial loop gives.
//!
//! Inputs are small whole numbers, so no sum rounds, and any order of adding gives the same bits.

use whichthread_geometry::{Dim3, Launch, Size};
use whichthread_shaders::Kernel;
use whichthread_shaders::shared_memory::{SCAN_BLOCK, TRANSPOSE_PLAIN};

use crate::dispatch::MARGIN;
use crate::observed::expect_length;
use crate::{Buffer, Dispatch, inputs};

/// The bins of the histogram kernels.
pub(crate) const BINS: u32 = 10;
/// An output's word until it is written. It is a NaN, and no sum of digits.
pub(crate) const UNWRITTEN: u32 = u32::MAX;

/// One launch, and what it must leave in its output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub dispatch: Dispatch,
    /// The bits of each element of the output.
    pub expected: Vec<u32>,
}

/// `count` digits from 1 to 9, which differ from seed to seed.
pub fn digits(count: usize, seed: u32) -> Vec<u32> {
    (0..count as u64).map(|index| digit(index, seed)).collect()
}

pub(crate) fn digit(index: u64, seed: u32) -> u32 {
    1 + inputs::scrambled(u64::from(seed) << 32 | index).unsigned_abs() % 9
}

pub(crate) fn float_bits(number: u32) -> u32 {
    (number as f32).to_bits()
}

fn floats(numbers: impl IntoIterator<Item = u32>) -> Vec<u32> {
    numbers.into_iter().map(float_bits).collect()
}

pub(crate) fn line_launch(n: u64, threads: u32) -> Launch {
    Launch::covering(Size::line(n), Dim3::line(threads))
}

/// Blocks of 32 × 8, which any adapter allows. With a tile, each covers 32 × 32 elements.
pub(crate) fn transpose_launch(kernel: Kernel, size: Size) -> Launch {
    let block = Dim3::plane(32, 8);
    let covered = if kernel.name == TRANSPOSE_PLAIN.name { block } else { Dim3::plane(32, 32) };
    Launch { block, ..Launch::covering(size, covered) }
}

impl Problem {
    /// The mean of each integer's neighbourhood, rounded down, with zeros beyond the ends.
    pub fn blur(kernel: Kernel, input: &[u32], radius: u32, threads: u32) -> Self {
        let reach = radius as usize;
        let mean = |i: usize| {
            let around = &input[i.saturating_sub(reach)..input.len().min(i + reach + 1)];
            around.iter().sum::<u32>() / (2 * radius + 1)
        };
        let expected = (0..input.len()).map(mean).collect();
        Self::line(kernel.with("RADIUS", radius), input.to_vec(), threads, expected)
    }

    /// Each block's integers, backwards.
    pub fn reverse(kernel: Kernel, input: &[u32], threads: u32) -> Self {
        let expected = input.chunks(threads as usize).flat_map(|tile| tile.iter().rev()).copied();
        Self::line(kernel, input.to_vec(), threads, expected.collect())
    }

    /// Each block's sum. `threads` is a power of two.
    pub fn reduce(kernel: Kernel, input: &[u32], threads: u32) -> Self {
        let sums = input.chunks(threads as usize).map(|tile| tile.iter().sum());
        Self::line(kernel, floats(input.iter().copied()), threads, floats(sums))
    }

    /// The running sums, which start again in each block.
    pub fn scan(input: &[u32], threads: u32) -> Self {
        let sum_to = |i: usize| input[i - i % threads as usize..=i].iter().sum();
        let expected = floats((0..input.len()).map(sum_to));
        Self::line(SCAN_BLOCK, floats(input.iter().copied()), threads, expected)
    }

    /// How often each number occurs. Every one is below [`BINS`].
    pub fn histogram(kernel: Kernel, input: &[u32], threads: u32) -> Self {
        let count = |bin| input.iter().filter(|&&number| number == bin).count() as u32;
        let expected = (0..BINS).map(count).collect();
        let mut problem = Self::line(kernel, floats(input.iter().copied()), threads, expected);
        problem.dispatch.buffers[1].words[..BINS as usize].fill(0);
        problem
    }

    pub fn transpose(kernel: Kernel, input: &[u32], width: u32) -> Self {
        let height = input.len() as u32 / width;
        let columns = (0..width as usize).flat_map(|col| input[col..].iter().step_by(width as _));
        let launch = transpose_launch(kernel, Size::plane(width.into(), height.into()));
        let inputs = vec![floats(input.iter().copied())];
        Self::new(kernel, launch, inputs, vec![width, height], floats(columns.copied()))
    }

    /// `a` is m × `k` and `b` is `k` × n. Blocks are `tile` × `tile`.
    pub fn product(kernel: Kernel, a: &[u32], b: &[u32], k: u32, tile: u32) -> Self {
        let [m, n] = [a, b].map(|matrix| matrix.len() as u32 / k);
        let element = |index: u32| {
            let (row, col) = (index / n, index % n);
            (0..k).map(|j| a[(row * k + j) as usize] * b[(j * n + col) as usize]).sum()
        };
        let launch = Launch::covering(Size::plane(n.into(), m.into()), Dim3::plane(tile, tile));
        let inputs = [a, b].map(|matrix| floats(matrix.iter().copied())).into();
        let expected = floats((0..m * n).map(element));
        Self::new(kernel.with("TILE", tile), launch, inputs, vec![m, k, n], expected)
    }

    fn line(kernel: Kernel, input: Vec<u32>, threads: u32, expected: Vec<u32>) -> Self {
        let n = input.len() as u32;
        Self::new(kernel, line_launch(n.into(), threads), vec![input], vec![n], expected)
    }

    fn new(
        kernel: Kernel,
        launch: Launch,
        inputs: Vec<Vec<u32>>,
        scalars: Vec<u32>,
        expected: Vec<u32>,
    ) -> Self {
        let inputs = inputs.into_iter().map(|words| Buffer { words, output: false });
        let output =
            Buffer { words: vec![UNWRITTEN; expected.len() + MARGIN as usize], output: true };
        let buffers = inputs.chain([output]).collect();
        Self { dispatch: Dispatch { kernel, launch, buffers, scalars }, expected }
    }

    /// Each index at which a read-back is wrong, the margin after the output included.
    fn differences(&self, words: &[u32]) -> impl Iterator<Item = (usize, u32, u32)> {
        let expected = |index| self.expected.get(index).copied().unwrap_or(UNWRITTEN);
        let pairs = (0..).zip(words).map(move |(index, &found)| (index, expected(index), found));
        pairs.filter(|(_, expected, found)| expected != found)
    }

    /// For a kernel with a race, which may get any number wrong, or none.
    pub fn wrong_elements(&self, words: &[u32]) -> usize {
        self.differences(words).count()
    }

    /// What was seen if the read-back is right, or else the first difference.
    pub fn compare(&self, words: &[u32]) -> Result<String, String> {
        let elements = self.expected.len();
        expect_length(words, elements as u64 + MARGIN)?;
        match self.differences(words).next() {
            Some((index, expected, found)) => {
                Err(format!("element {index}: expected bits {expected:08x}, found {found:08x}"))
            }
            None => Ok(format!("{elements} results of {}: every one exact", self.dispatch.launch)),
        }
    }
}
