//! A model of a launch's time on an H100, from the counts of a sample of its blocks.
//!
//! The launch waits for whichever is slowest: a multiprocessor's queue of work, the chain of waits
//! within a block, or the parts of the card that all multiprocessors share. The constants are
//! fitted to the times in `tests/costs/classics.tsv`.

use std::collections::BTreeMap;

use whichthread_geometry::Launch;
use whichthread_geometry::hardware::{Card, Direction, Request, Waves};

use super::requests::Traffic;
use crate::code::{Code, Instr, Op};

/// What a launch takes however little it does.
pub(crate) const LAUNCH_NANOSECONDS: u64 = 5700;
/// Nanoseconds to hand a block to a multiprocessor, and for one turn at a line that atomics queue for.
const BLOCK_DISPATCH: f64 = 0.55;
const ATOMIC_TURN: f64 = 2.1;

const CARD: Card = Card::H100_SXM;
/// One block in this many is counted, but no more than [`MOST_SAMPLES`].
const SAMPLE_ONE_IN: u64 = 32;
const MOST_SAMPLES: u64 = 16;
/// The sectors that a block keeps in its multiprocessor's cache.
const CACHED_SECTORS: usize = 2048;
/// So many of a block's requests are followed through the caches, and the rest taken to be like them.
const MOST_FOLLOWED: u64 = 4096;
/// Atomics queue for a cache line of this many bytes.
const LINE_BYTES: u64 = 128;

/// What one block gave the card to do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockLoad {
    /// Once for each warp.
    instructions: u64,
    /// To global memory, and those of them that were followed.
    requests: u64,
    followed: u64,
    load_sectors: u64,
    /// Loaded sectors that were not in the cache.
    missed_sectors: u64,
    store_sectors: u64,
    wavefronts: u64,
    /// The rest are counted once for the block, whose warps wait side by side.
    chained_instructions: u64,
    chained_misses: u64,
    chained_shared: u64,
    barriers: u64,
    /// Whether the current instruction has missed.
    missing: bool,
}

impl BlockLoad {
    pub(super) fn add_instruction(
        &mut self,
        code: &Code,
        instr: &Instr,
        warps: u64,
        is_barrier: bool,
    ) {
        let machine_instructions = match instr.op {
            Op::Move | Op::Jump | Op::Offset | Op::WrapS | Op::WrapU => 0,
            // A compiler turns division by a constant into cheaper things.
            Op::DivS | Op::DivU | Op::RemS | Op::RemU if code.registers[instr.b as usize] != 0 => 2,
            Op::DivS | Op::DivU | Op::RemS | Op::RemU | Op::DivF64 => 20,
            Op::DivF32 => 8,
            Op::Builtin => code.builtins[instr.c as usize].steps(),
            _ => 1,
        };
        self.instructions += machine_instructions * warps;
        self.chained_instructions += machine_instructions;
        self.barriers += u64::from(is_barrier);
    }

    pub(super) fn add_traffic(&mut self, direction: Direction, [global, shared]: [Traffic; 2]) {
        if direction == Direction::Load {
            self.load_sectors += global.cost;
        } else {
            self.store_sectors += global.cost;
        }
        self.requests += global.requests;
        self.wavefronts += shared.cost;
        self.chained_shared += shared.cost.div_ceil(shared.requests.max(1));
        self.chained_misses += u64::from(std::mem::take(&mut self.missing));
    }

    /// What a count among the followed requests would be among all.
    fn extrapolate(&self, count: u64) -> f64 {
        count as f64 * self.requests as f64 / self.followed.max(1) as f64
    }

    /// Nanoseconds of a multiprocessor's arithmetic units.
    fn arithmetic_time(&self) -> f64 {
        0.05 * self.instructions as f64
    }

    /// Nanoseconds of its path to memory.
    fn memory_time(&self) -> f64 {
        0.33 * self.load_sectors as f64
            + 0.3 * self.extrapolate(self.missed_sectors)
            + 2.1 * self.store_sectors as f64
            + 0.32 * self.wavefronts as f64
    }

    /// Nanoseconds that the block would take with a multiprocessor to itself, and no queues.
    fn chain_time(&self) -> f64 {
        150.0
            + 2.8 * self.chained_instructions as f64
            + 22.0 * self.extrapolate(self.chained_misses)
            + self.chained_shared as f64
            + 79.0 * self.barriers as f64
    }
}

/// A block that is counted, and stands for `weight` blocks.
struct Sample {
    block: u64,
    weight: u64,
    load: BlockLoad,
}

pub(super) struct Timing {
    shape: Launch,
    samples: Vec<Sample>,
    /// The running block's position among them.
    current: Option<usize>,
    /// The sector that each place in the cache holds.
    cache: Vec<u64>,
    /// For a cache line and a sample, the atomics' visits.
    atomics: BTreeMap<(u64, usize), u64>,
}

impl Timing {
    pub(super) fn new(shape: Launch) -> Self {
        // The first block often has a job of its own, so it stands for no other.
        let others = shape.grid.volume() as u64 - 1;
        let parts = others.div_ceil(SAMPLE_ONE_IN).min(MOST_SAMPLES);
        let samples = (0..parts).map(|part| {
            let [start, end] = [part, part + 1]
                .map(|it| (u128::from(others) * u128::from(it) / u128::from(parts)) as u64);
            // Scattered, so as not to fall on one column of a grid.
            (1 + start + scatter(part + 1) % (end - start), end - start)
        });
        let samples = std::iter::once((0, 1)).chain(samples);
        let samples =
            samples.map(|(block, weight)| Sample { block, weight, load: BlockLoad::default() });
        Self {
            shape,
            samples: samples.collect(),
            current: None,
            cache: Vec::new(),
            atomics: BTreeMap::new(),
        }
    }

    pub(super) fn enter_block(&mut self, number: u64) {
        self.current = self.samples.binary_search_by_key(&number, |sample| sample.block).ok();
        self.cache.clear();
    }

    #[inline]
    pub(super) fn is_sampling(&self) -> bool {
        self.current.is_some()
    }

    /// The running block's load, if it is a sample.
    pub(super) fn load(&mut self) -> Option<&mut BlockLoad> {
        Some(&mut self.samples[self.current?].load)
    }

    /// Whether [`Self::follow`] is to be shown the next access.
    pub(super) fn is_following(&self) -> bool {
        self.current.is_some_and(|sample| self.samples[sample].load.followed < MOST_FOLLOWED)
    }

    /// Follows a request to global memory through the caches.
    pub(super) fn follow(&mut self, request: &Request) {
        let Some(sample) = self.current else { return };
        self.samples[sample].load.followed += 1;
        match request.direction {
            Direction::Load => {
                self.cache.resize(CACHED_SECTORS, 0);
                let load = &mut self.samples[sample].load;
                for sector in request.lanes.iter().map(|lane| lane.sector()) {
                    let place = &mut self.cache[scatter(sector) as usize % CACHED_SECTORS];
                    let missed = std::mem::replace(place, sector) != sector;
                    load.missed_sectors += u64::from(missed);
                    load.missing |= missed;
                }
            }
            Direction::Store => {}
            Direction::Atomic => {
                let mut lanes = request.lanes.clone();
                lanes.sort_unstable_by_key(|lane| lane.address);
                for in_line in
                    lanes.chunk_by(|a, b| a.address / LINE_BYTES == b.address / LINE_BYTES)
                {
                    let part = Request { lanes: in_line.to_vec(), ..*request };
                    *self.atomics.entry((in_line[0].address / LINE_BYTES, sample)).or_default() +=
                        part.sector_count().sectors;
                }
            }
        }
    }

    /// The visits of atomics to the line that has most. One that a single sample visits is taken
    /// to be that block's own.
    fn hottest_line(&self) -> f64 {
        let visits: Vec<_> = self.atomics.iter().collect();
        let lines = visits.chunk_by(|a, b| a.0.0 == b.0.0).map(|line| {
            let by_sample = line.iter().map(|&(&(_, sample), &visits)| {
                let Sample { weight, load, .. } = &self.samples[sample];
                load.extrapolate(visits) * if line.len() > 1 { *weight as f64 } else { 1.0 }
            });
            by_sample.sum()
        });
        lines.fold(0.0, f64::max)
    }

    pub(super) fn nanoseconds(&self) -> u64 {
        let blocks = self.shape.grid.volume() as f64;
        let threads = self.shape.block.volume() as u32;
        let at_once = f64::from(Waves { card: CARD, blocks: 1, threads }.at_once());
        let mean = |of: fn(&BlockLoad) -> f64| {
            self.samples.iter().map(|it| of(&it.load) * it.weight as f64).sum::<f64>() / blocks
        };
        let longest = self.samples.iter().map(|it| it.load.chain_time()).fold(0.0, f64::max);
        let on_one_multiprocessor = (blocks / f64::from(CARD.sms)).ceil();
        let bounds = [
            on_one_multiprocessor * mean(BlockLoad::arithmetic_time),
            on_one_multiprocessor * mean(BlockLoad::memory_time),
            longest.max(blocks / at_once * mean(BlockLoad::chain_time)),
            blocks * BLOCK_DISPATCH,
            self.hottest_line() * ATOMIC_TURN,
        ];
        // They overlap, but not perfectly: the longest counts in full and the others a little.
        bounds.iter().map(|time| time * time).sum::<f64>().sqrt() as u64
    }
}

/// A number that looks unrelated to this one.
fn scatter(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}
