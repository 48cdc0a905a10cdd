//! `histogram_plain` and `histogram_shared`.

/// A count of the digits in `n` elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Histogram {
    pub n: usize,
    /// In each block.
    pub threads: usize,
    /// Whether each block counts in shared memory first.
    pub by_block: bool,
}

impl Histogram {
    pub const BINS: usize = 10;

    pub fn blocks(self) -> usize {
        self.n.div_ceil(self.threads)
    }

    /// What one block adds to a bin.
    pub fn own_count(self, input: &[u32], block: usize, bin: usize) -> u32 {
        let own = input.iter().skip(block * self.threads).take(self.threads);
        own.filter(|&&digit| digit as usize == bin).count() as u32
    }

    pub fn count(self, input: &[u32], bin: usize) -> u32 {
        (0..self.blocks()).map(|block| self.own_count(input, block, bin)).sum()
    }

    pub fn global_atomics(self) -> usize {
        if self.by_block { self.blocks() * Self::BINS } else { self.n }
    }
}
