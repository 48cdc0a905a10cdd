//! One warp's request to memory, and what the hardware makes of it: sectors of global memory, or
//! passes through the banks of shared memory. The rules are those that Nsight Compute counts by.
//!
//! The simulator applies them to every request, which is why they are `#[inline]`.

use serde::{Deserialize, Serialize};

use crate::WARP_SIZE;
use crate::teach::ELEMENT_BYTES;

/// Bytes that the GPU fetches from global memory at a time.
pub const SECTOR_BYTES: u64 = 32;
/// Shared memory is dealt out to this many banks, a word at a time.
pub const BANKS: u64 = 32;
/// Bytes in a word of shared memory.
pub const WORD_BYTES: u64 = 4;
/// The most bytes that a lane moves in one request.
pub const WIDEST_ACCESS: u64 = 16;
/// The passes that a compare-and-swap takes, where another atomic takes one.
pub const SWAP_PASSES: u64 = 2;

const LANES: usize = WARP_SIZE as usize;
const WHOLE_WARP: u8 = WARP_SIZE as u8;

/// What a request does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[default]
    Load,
    Store,
    Atomic,
}

/// What one lane asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneAddress {
    /// From 0 to 31.
    pub lane: u8,
    /// In bytes, and a multiple of the request's width.
    pub address: u64,
}

impl LaneAddress {
    #[inline]
    pub fn sector(self) -> u64 {
        self.address / SECTOR_BYTES
    }

    /// The first word of shared memory that it touches.
    #[inline]
    pub fn word(self) -> u64 {
        self.address / WORD_BYTES
    }

    #[inline]
    pub fn bank(self) -> u64 {
        self.word() % BANKS
    }
}

/// One load, store or atomic, as the lanes of one warp make it together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub direction: Direction,
    /// Bytes for each lane: 1, 2, 4, 8 or 16.
    pub width: u32,
    /// The lanes that take part, ascending.
    pub lanes: Vec<LaneAddress>,
}

/// What a request costs in global memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectorCount {
    /// An atomic visits a sector again for each lane that waits for another.
    pub sectors: u64,
    /// The fewest that could hold the bytes asked for.
    pub fewest: u64,
}

/// When shared memory serves a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// From 0.
    pub pass: u64,
    /// Whether a bank conflict held it up.
    pub waited: bool,
}

impl Request {
    /// Lanes 0, 1, … load the `float`s with these indices.
    pub fn of_floats(indices: impl IntoIterator<Item = u64>) -> Self {
        let lanes = (0..LANES as u8).zip(indices);
        let lanes = lanes.map(|(lane, index)| LaneAddress { lane, address: index * ELEMENT_BYTES });
        Self { direction: Direction::Load, width: ELEMENT_BYTES as u32, lanes: lanes.collect() }
    }

    /// The sectors that it touches, each once, in the order of the first lane to ask.
    pub fn sectors(&self) -> Vec<u64> {
        let mut sectors = Vec::new();
        for lane in &self.lanes {
            if !sectors.contains(&lane.sector()) {
                sectors.push(lane.sector());
            }
        }
        sectors
    }

    pub fn fewest_sectors(&self) -> u64 {
        self.sector_count().fewest
    }

    #[inline]
    pub fn sector_count(&self) -> SectorCount {
        let (mut buffer, mut sectors, mut distinct) = ([0; LANES], 0, 0);
        let addresses = self.sorted_addresses(&mut buffer);
        for in_sector in addresses.chunk_by(|a, b| a / SECTOR_BYTES == b / SECTOR_BYTES) {
            let mut longest_queue = 0;
            for same in in_sector.chunk_by(u64::eq) {
                distinct += 1;
                longest_queue = longest_queue.max(same.len() as u64);
            }
            sectors += if self.direction == Direction::Atomic { longest_queue } else { 1 };
        }
        SectorCount { sectors, fewest: (distinct * u64::from(self.width)).div_ceil(SECTOR_BYTES) }
    }

    /// The lanes that ask for the same address as an earlier lane.
    #[inline]
    pub fn collisions(&self) -> u64 {
        let mut buffer = [0; LANES];
        self.sorted_addresses(&mut buffer).windows(2).filter(|it| it[0] == it[1]).count() as u64
    }

    #[inline]
    fn sorted_addresses<'b>(&self, buffer: &'b mut [u64; LANES]) -> &'b [u64] {
        let addresses = &mut buffer[..self.lanes.len()];
        addresses.iter_mut().zip(&self.lanes).for_each(|(to, lane)| *to = lane.address);
        if !addresses.is_sorted() {
            addresses.sort_unstable();
        }
        addresses
    }

    /// The passes that shared memory needs.
    #[inline]
    pub fn wavefronts(&self) -> u64 {
        self.serve(|_| {})
    }

    /// The passes that it would need if no two lanes met in a bank.
    #[inline]
    pub fn fewest_wavefronts(&self) -> u64 {
        self.groups().count() as u64
    }

    /// The passes of an `atomicAdd` of floats, which shared memory does by a load and a
    /// compare-and-swap, again and again until every lane has won. One lane wins in each bank.
    pub fn retried_wavefronts(&self) -> u64 {
        let (mut left, mut passes) = (self.clone(), 0);
        while !left.lanes.is_empty() {
            left.direction = Direction::Load;
            passes += left.wavefronts();
            left.direction = Direction::Atomic;
            passes += SWAP_PASSES * left.fewest_wavefronts();
            let (mut turns, mut won) = (left.turns().into_iter(), Vec::new());
            left.lanes.retain(|lane| {
                let wins =
                    turns.next().is_some_and(|it| !it.waited) && !won.contains(&lane.address);
                won.extend(wins.then_some(lane.address));
                !wins
            });
        }
        passes
    }

    /// When shared memory serves each of its lanes.
    pub fn turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.serve(|turn| turns.push(turn));
        turns
    }

    /// A bank serves one word in a pass, to all the lanes that want it. Atomics go one at a time.
    #[inline]
    fn serve(&self, mut served: impl FnMut(Turn)) -> u64 {
        let shares = self.direction != Direction::Atomic;
        let mut earlier_passes = 0;
        for (is_late, phase) in self.phases() {
            // Wide accesses are aligned, so two of them meet in their first bank or in none.
            let (mut queued, mut turns, mut passes) = ([0_u8; BANKS as usize], [0_u8; LANES], 0);
            for (n, lane) in phase.iter().enumerate() {
                let queue = &mut queued[lane.bank() as usize];
                let twin = (shares && *queue > 0)
                    .then(|| phase[..n].iter().rposition(|other| other.word() == lane.word()));
                turns[n] = twin
                    .flatten()
                    .map_or_else(|| std::mem::replace(queue, *queue + 1), |twin| turns[twin]);
                passes = passes.max(*queue);
                let waited = is_late || turns[n] > 0;
                served(Turn { pass: earlier_passes + u64::from(turns[n]), waited });
            }
            earlier_passes += u64::from(passes);
        }
        earlier_passes
    }

    /// A pass moves at most 128 bytes, so wide accesses go by half or quarter warps: this many lanes.
    #[inline]
    fn part(&self) -> u8 {
        (BANKS * WORD_BYTES / u64::from(self.width).max(WORD_BYTES)) as u8
    }

    /// The lanes that are served together, and whether they are late: a conflict parts a group again.
    #[inline]
    fn phases(&self) -> impl Iterator<Item = (bool, &[LaneAddress])> {
        self.groups().flat_map(|group| {
            let is_parted = self.part() < WHOLE_WARP && has_conflict(group);
            let parts = in_parts(group, if is_parted { self.part() } else { WHOLE_WARP });
            parts.enumerate().map(|(n, part)| (n > 0, part))
        })
    }

    /// The lanes that one pass could serve: a part, or for a load perhaps several.
    #[inline]
    fn groups(&self) -> impl Iterator<Item = &[LaneAddress]> {
        let (lanes, part) = (&self.lanes[..], self.part());
        let may_join = self.direction == Direction::Load && part < WHOLE_WARP;
        let is_broadcast = may_join && lanes.iter().all(|it| it.address == lanes[0].address);
        let most = if is_broadcast && lanes.len() <= LANES / 2 { WHOLE_WARP } else { 2 * part };
        in_parts(lanes, most).flat_map(move |parts| {
            let is_joined = is_broadcast || may_join && self.joins(parts);
            in_parts(parts, if is_joined { most } else { part })
        })
    }

    /// Two parts of a load go together if their lanes want the same values in pairs.
    ///
    /// Nsight Compute counts the first half of a 16-byte load otherwise. While lane 31 takes part, no
    /// lane of that half may lack its partner; without lane 31, its values need only fit in a pass.
    #[inline]
    fn joins(&self, two: &[LaneAddress]) -> bool {
        let is_first_half = u64::from(self.width) == WIDEST_ACCESS && two[0].lane < WHOLE_WARP / 2;
        if is_first_half && self.lanes.last().is_some_and(|last| last.lane < WHOLE_WARP - 1) {
            let is_new = |&n: &usize| two[..n].iter().all(|it| it.address != two[n].address);
            return (0..two.len()).filter(is_new).count() <= self.part().into();
        }
        [1, 2].into_iter().any(|distance| {
            two.iter().all(|ours| {
                let partner = two.iter().find(|theirs| theirs.lane == ours.lane ^ distance);
                partner.map_or(!is_first_half, |theirs| theirs.address == ours.address)
            })
        })
    }
}

/// Cuts lanes at each multiple of `size`, a power of two.
#[inline]
fn in_parts(lanes: &[LaneAddress], size: u8) -> impl Iterator<Item = &[LaneAddress]> {
    lanes.chunk_by(move |a, b| a.lane ^ b.lane < size)
}

/// Whether two lanes want different words of one bank.
#[inline]
fn has_conflict(lanes: &[LaneAddress]) -> bool {
    let mut words = [None; BANKS as usize];
    lanes.iter().any(|it| *words[it.bank() as usize].get_or_insert(it.word()) != it.word())
}
