//! `transpose_plain`, `transpose_tiled` and `transpose_padded`, on a square matrix of whole tiles.

use crate::WARP_SIZE;
use crate::hardware::{Request, Walk};

const LANES: u64 = WARP_SIZE as u64;

/// A warp's 32 floats in a matrix `side` wide: the start of row `line`, or of that column.
pub fn global_request(side: u64, line: u64, walk: Walk) -> Request {
    Request::of_floats((0..LANES).map(|lane| match walk {
        Walk::XOnColumns => line * side + lane,
        Walk::XOnRows => lane * side + line,
    }))
}

/// The sectors that all of a transpose's stores touch. Every warp's store is alike.
pub fn store_sectors(side: u64, tiled: bool) -> u64 {
    let walk = if tiled { Walk::XOnColumns } else { Walk::XOnRows };
    side * side / LANES * global_request(side, 0, walk).sectors().len() as u64
}

/// A matrix, with each element stored straight to its place.
pub fn transpose_plainly(input: &[u32], side: usize) -> Vec<u32> {
    let mut output = input.to_vec();
    for (index, &value) in input.iter().enumerate() {
        output[index % side * side + index / side] = value;
    }
    output
}

/// `float tile[side][side + padding]`, in a block that is `side` threads wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub side: u64,
    pub padding: u64,
}

/// Which word of a tile the thread at `x`, `y` uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileAccess {
    /// `tile[y][x]`
    Row,
    /// `tile[x][y]`
    Column,
    /// `tile[0][0]`
    OneWord,
}

impl Tile {
    pub fn row_length(self) -> u64 {
        self.side + self.padding
    }

    /// The row and column that a thread uses. Threads are numbered x first.
    pub fn place(self, access: TileAccess, thread: u64) -> [u64; 2] {
        let (x, y) = (thread % self.side, thread / self.side);
        match access {
            TileAccess::Row => [y, x],
            TileAccess::Column => [x, y],
            TileAccess::OneWord => [0, 0],
        }
    }

    pub fn word(self, [row, column]: [u64; 2]) -> u64 {
        row * self.row_length() + column
    }

    pub fn request(self, access: TileAccess, warp: u64) -> Request {
        let threads = warp * LANES..(warp + 1) * LANES;
        Request::of_floats(threads.map(|thread| self.word(self.place(access, thread))))
    }

    /// A matrix, moved tile by tile through the words that [`Self::request`] names.
    pub fn transpose(self, input: &[u32], matrix_side: u64) -> Vec<u32> {
        let (mut tile, mut output) = (vec![0; self.word([self.side, 0]) as usize], input.to_vec());
        let (threads, across) = (0..self.side * self.side, matrix_side / self.side);
        let word = |access, thread| self.word(self.place(access, thread)) as usize;
        let element = |top: u64, left: u64, thread| {
            let [y, x] = self.place(TileAccess::Row, thread);
            ((top * self.side + y) * matrix_side + left * self.side + x) as usize
        };
        for (top, left) in (0..across * across).map(|block| (block / across, block % across)) {
            for thread in threads.clone() {
                tile[word(TileAccess::Row, thread)] = input[element(top, left, thread)];
            }
            for thread in threads.clone() {
                output[element(left, top, thread)] = tile[word(TileAccess::Column, thread)];
            }
        }
        output
    }

    /// The passes of a whole transpose, which writes every tile by rows and reads it by columns.
    pub fn passes(self, matrix_side: u64) -> u64 {
        let warps = 0..self.side * self.side / LANES;
        let passes = |access, warp| self.request(access, warp).wavefronts();
        let each =
            warps.map(|warp| passes(TileAccess::Row, warp) + passes(TileAccess::Column, warp));
        each.sum::<u64>() * (matrix_side / self.side).pow(2)
    }
}
