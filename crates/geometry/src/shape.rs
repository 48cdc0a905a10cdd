//! Triples of numbers: CUDA's `dim3`, an array's size and a position in it.

use serde::{Deserialize, Serialize};

/// One of CUDA's three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The member's name in CUDA: `x`, `y` or `z`.
    pub fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }
}

/// A grid or block shape, or an index into one. Serialises as `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub struct Dim3 {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

impl Dim3 {
    pub const fn new(x: u32, y: u32, z: u32) -> Self {
        Self { x, y, z }
    }

    /// A 1D shape, as CUDA makes from a bare number.
    pub const fn line(x: u32) -> Self {
        Self::new(x, 1, 1)
    }

    /// A 2D shape.
    pub const fn plane(x: u32, y: u32) -> Self {
        Self::new(x, y, 1)
    }

    pub fn along(self, axis: Axis) -> u32 {
        <[u32; 3]>::from(self)[axis as usize]
    }

    /// How many items this shape holds. Three `u32`s can overflow a `u64`.
    pub fn volume(self) -> u128 {
        u128::from(self.x) * u128::from(self.y) * u128::from(self.z)
    }

    /// How many axes it takes to write this shape down.
    pub fn rank(self) -> usize {
        Size::from(self).rank()
    }

    /// The place of `index` when this shape is counted x first, then y, then z.
    pub fn flatten(self, index: Dim3) -> u128 {
        let row = u64::from(index.z) * u64::from(self.y) + u64::from(index.y);
        u128::from(row) * u128::from(self.x) + u128::from(index.x)
    }

    /// The inverse of [`Self::flatten`], for a `place` below the volume.
    pub fn unflatten(self, place: u64) -> Dim3 {
        let Position { x, y, z } = Size::from(self).position(place);
        Self::new(x as u32, y as u32, z as u32)
    }

    /// Every index of this shape, in flattened order.
    pub fn indices(self) -> impl Iterator<Item = Dim3> {
        (0..self.z).flat_map(move |z| {
            (0..self.y).flat_map(move |y| (0..self.x).map(move |x| Self::new(x, y, z)))
        })
    }

    /// As an index: `5` at rank 1, `(1,0)` at rank 2.
    pub fn as_index(self, rank: usize) -> String {
        Position { x: self.x.into(), y: self.y.into(), z: self.z.into() }.as_index(rank)
    }

    /// As a shape: `4 × 3` with the separator `" × "`.
    pub fn as_shape(self, separator: &str) -> String {
        Size::from(self).as_shape(separator)
    }
}

impl From<[u32; 3]> for Dim3 {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Dim3> for [u32; 3] {
    fn from(Dim3 { x, y, z }: Dim3) -> Self {
        [x, y, z]
    }
}

/// An array's width, height and depth, in elements. Serialises as `[x, y, z]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u64; 3]", into = "[u64; 3]")]
pub struct Size {
    pub x: u64,
    pub y: u64,
    pub z: u64,
}

impl Size {
    pub const fn new(x: u64, y: u64, z: u64) -> Self {
        Self { x, y, z }
    }

    pub const fn line(n: u64) -> Self {
        Self::new(n, 1, 1)
    }

    pub const fn plane(width: u64, height: u64) -> Self {
        Self::new(width, height, 1)
    }

    pub fn along(self, axis: Axis) -> u64 {
        <[u64; 3]>::from(self)[axis as usize]
    }

    /// How many elements there are; `u64::MAX` if that does not fit.
    pub fn elements(self) -> u64 {
        self.x.saturating_mul(self.y).saturating_mul(self.z)
    }

    /// How many axes it takes to write this size down.
    pub fn rank(self) -> usize {
        match (self.y, self.z) {
            (1, 1) => 1,
            (_, 1) => 2,
            _ => 3,
        }
    }

    pub fn contains(self, position: Position) -> bool {
        position.x < self.x && position.y < self.y && position.z < self.z
    }

    /// Where `position` lies in flat, row-major memory, if it is inside the array.
    pub fn index(self, position: Position) -> Option<u64> {
        self.contains(position).then(|| (position.z * self.y + position.y) * self.x + position.x)
    }

    /// The inverse of [`Self::index`]. Past the end, the last axis in use keeps counting.
    pub fn position(self, index: u64) -> Position {
        let (width, height) = (self.x.max(1), self.y.max(1));
        match self.rank() {
            1 => Position { x: index, y: 0, z: 0 },
            2 => Position { x: index % width, y: index / width, z: 0 },
            _ => {
                let row = index / width;
                Position { x: index % width, y: row % height, z: row / height }
            }
        }
    }

    /// `8 × 6` with the separator `" × "`.
    pub fn as_shape(self, separator: &str) -> String {
        join(self.into(), self.rank(), separator)
    }
}

impl From<Dim3> for Size {
    fn from(Dim3 { x, y, z }: Dim3) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl From<[u64; 3]> for Size {
    fn from([x, y, z]: [u64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Size> for [u64; 3] {
    fn from(Size { x, y, z }: Size) -> Self {
        [x, y, z]
    }
}

/// An element's column, row and slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub x: u64,
    pub y: u64,
    pub z: u64,
}

impl Position {
    pub(crate) fn along(self, axis: Axis) -> u64 {
        [self.x, self.y, self.z][axis as usize]
    }

    /// `5` at rank 1, `(6,1)` at rank 2.
    pub fn as_index(self, rank: usize) -> String {
        let numbers = join([self.x, self.y, self.z], rank, ",");
        if rank == 1 { numbers } else { format!("({numbers})") }
    }
}

fn join(numbers: [u64; 3], rank: usize, separator: &str) -> String {
    numbers.iter().take(rank).map(u64::to_string).collect::<Vec<_>>().join(separator)
}
