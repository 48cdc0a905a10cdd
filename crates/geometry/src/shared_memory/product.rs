//! `matmul_plain` and `matmul_tiled`.

/// The product of an `m` × `k` matrix and a `k` × `n` one, in blocks of `tile` × `tile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    pub m: usize,
    pub k: usize,
    pub n: usize,
    pub tile: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    A,
    B,
}

impl Product {
    pub fn phases(self) -> usize {
        self.k.div_ceil(self.tile)
    }

    /// How many of each element's `k` products have been added, after that many phases.
    pub fn terms_after(self, phases: usize) -> usize {
        self.k.min(phases * self.tile)
    }

    /// The sum of the first `terms` products for an element of C.
    pub fn sum(self, [a, b]: [&[u32]; 2], [row, col]: [usize; 2], terms: usize) -> u32 {
        (0..terms).map(|j| a[row * self.k + j] * b[j * self.n + col]).sum()
    }

    /// The block that owns an element of C. Blocks are numbered x first.
    pub fn block_of(self, element: usize) -> usize {
        element / self.n / self.tile * self.blocks_across() + element % self.n / self.tile
    }

    fn blocks_across(self) -> usize {
        self.n.div_ceil(self.tile)
    }

    /// The index in `factor` of what a block copies to a slot of its tile, or `None` where that is
    /// given 0.
    pub fn source(self, factor: Factor, block: usize, phase: usize, slot: usize) -> Option<usize> {
        let (y, x) = (slot / self.tile, slot % self.tile);
        let ([down, across], rows, columns) = match factor {
            Factor::A => ([block / self.blocks_across(), phase], self.m, self.k),
            Factor::B => ([phase, block % self.blocks_across()], self.k, self.n),
        };
        let (row, col) = (down * self.tile + y, across * self.tile + x);
        (row < rows && col < columns).then_some(row * columns + col)
    }

    /// How often each element of `factor` is loaded from global memory.
    pub fn loads_of_each(self, factor: Factor, tiled: bool) -> usize {
        let users = if factor == Factor::A { self.n } else { self.m };
        if tiled { users.div_ceil(self.tile) } else { users }
    }

    /// The loads that the whole grid makes for the first `terms` products of every element.
    pub fn loads(self, terms: usize, tiled: bool) -> usize {
        let [a, b] = [Factor::A, Factor::B].map(|factor| self.loads_of_each(factor, tiled));
        terms * (self.m * a + self.n * b)
    }
}
