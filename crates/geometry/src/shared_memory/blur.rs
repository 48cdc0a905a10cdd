//! `blur_plain` and `blur_tiled`.

use std::ops::Range;

/// A blur of `n` elements, each with `radius` neighbours on either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blur {
    pub n: usize,
    pub radius: usize,
    /// In each block.
    pub threads: usize,
}

impl Blur {
    /// How many values an output is the mean of.
    pub fn window(self) -> usize {
        2 * self.radius + 1
    }

    /// The inputs that output `i` is made of, which are also the outputs that input `i` goes into.
    pub fn neighbours(self, i: usize) -> Range<usize> {
        i.saturating_sub(self.radius)..self.n.min(i + self.radius + 1)
    }

    pub fn output(self, input: &[u32], i: usize) -> u32 {
        input[self.neighbours(i)].iter().sum::<u32>() / self.window() as u32
    }

    pub fn blocks(self) -> usize {
        self.n.div_ceil(self.threads)
    }

    pub fn tile_length(self) -> usize {
        self.threads + 2 * self.radius
    }

    pub fn is_halo(self, slot: usize) -> bool {
        !(self.radius..self.radius + self.threads).contains(&slot)
    }

    /// The input that a slot of a block's tile copies, or `None` where it is given 0.
    pub fn source(self, block: usize, slot: usize) -> Option<usize> {
        (block * self.threads + slot).checked_sub(self.radius).filter(|&j| j < self.n)
    }

    /// The blocks whose tiles hold input `j`.
    pub fn tiles_holding(self, j: usize) -> Range<usize> {
        let last = (j + self.radius) / self.threads;
        j.saturating_sub(self.radius) / self.threads..self.blocks().min(last + 1)
    }

    /// How often input `j` is loaded from global memory.
    pub fn loads_of(self, j: usize, tiled: bool) -> usize {
        if tiled { self.tiles_holding(j).len() } else { self.neighbours(j).len() }
    }

    pub fn loads(self, tiled: bool) -> usize {
        (0..self.n).map(|j| self.loads_of(j, tiled)).sum()
    }
}
