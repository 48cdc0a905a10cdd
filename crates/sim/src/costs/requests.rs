//! Turns an instruction's accesses into its warps' requests, and adds them up for each site.

use std::ops::AddAssign;

use whichthread_geometry::hardware::{
    BANKS, Direction, LaneAddress, Request, SWAP_PASSES, WIDEST_ACCESS, WORD_BYTES,
};

use super::time::Timing;
use crate::code::Reg;
use crate::device::{Key, Memo, Registers, WARP, by_warp, gapless};
use crate::memory::{Id, Memory, locate};
use crate::{AccessKind, Space};

/// One instruction's access, at `base + index * scale` in each lane.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub site: usize,
    pub direction: Direction,
    pub base: Reg,
    pub index: Option<(Reg, i32)>,
    /// It takes this many requests, each for the next `width` bytes.
    pub pieces: u64,
    pub width: u64,
    pub service: Service,
}

/// How shared memory carries out an access.
#[derive(Clone, Copy)]
pub(super) enum Service {
    Direct,
    CompareAndSwap,
    /// By loads and compare-and-swaps, since it cannot add floats.
    Retried,
}

impl Access {
    pub(super) fn new(site: usize, base: Reg, size: u64, width: u64) -> Self {
        let (direction, pieces) = (Direction::Load, size / width);
        Self { site, direction, base, index: None, pieces, width, service: Service::Direct }
    }

    /// A value that is the same whenever the access costs the same, if its addresses are patterned.
    /// Sectors and banks both repeat after a row of the banks.
    fn likeness(self, lanes: &[u16], registers: &Registers) -> Option<Key> {
        let (run, (index, scale)) = (gapless(lanes)?, self.index.unwrap_or((self.base, 0)));
        let (base, index) =
            (registers.patterned(self.base, lanes)?, registers.patterned(index, lanes)?);
        let start = index.base.wrapping_mul(i64::from(scale) as u64).wrapping_add(base.base);
        let allocation = locate(registers.get(self.base, lanes[0]), 0).0.pointer();
        Some([
            (self.site as i64) << 32 | base.pattern.key() << 16 | index.pattern.key(),
            (run.start as i64) << 32 | run.end as i64,
            (allocation + start % (BANKS * WORD_BYTES)) as i64,
            self.pieces as i64,
        ])
    }
}

impl From<AccessKind> for Direction {
    fn from(kind: AccessKind) -> Self {
        match kind {
            AccessKind::Read => Self::Load,
            AccessKind::Write => Self::Store,
            AccessKind::Atomic => Self::Atomic,
        }
    }
}

/// The kinds of memory whose requests are counted. Constant and local memory have paths of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    Global,
    Shared,
}

impl Path {
    pub(super) const BOTH: [Self; 2] = [Self::Global, Self::Shared];

    fn to(space: Space) -> Option<Self> {
        match space {
            Space::Global | Space::Managed | Space::Pinned => Some(Self::Global),
            Space::Shared | Space::DynamicShared => Some(Self::Shared),
            Space::Host | Space::Constant | Space::Local => None,
        }
    }
}

/// Some requests on one path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traffic {
    pub requests: u64,
    /// Sectors or passes.
    pub cost: u64,
    pub fewest: u64,
    pub lanes: u64,
    pub bytes: u64,
    pub collisions: u64,
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, other: Self) {
        self.requests += other.requests;
        self.cost += other.cost;
        self.fewest += other.fewest;
        self.lanes += other.lanes;
        self.bytes += other.bytes;
        self.collisions += other.collisions;
    }
}

impl Traffic {
    fn of(request: &Request, path: Path, service: Service) -> Self {
        let (cost, fewest) = match (path, service) {
            (Path::Global, _) => {
                let count = request.sector_count();
                (count.sectors, count.fewest)
            }
            (_, Service::Direct) => (request.wavefronts(), request.fewest_wavefronts()),
            (_, Service::CompareAndSwap) => {
                (SWAP_PASSES * request.wavefronts(), SWAP_PASSES * request.fewest_wavefronts())
            }
            (_, Service::Retried) => {
                let cost = request.retried_wavefronts();
                (cost, cost.min((1 + SWAP_PASSES) * request.fewest_wavefronts()))
            }
        };
        let lanes = request.lanes.len() as u64;
        let collisions =
            if request.direction == Direction::Atomic { request.collisions() } else { 0 };
        Self {
            requests: 1,
            cost,
            fewest,
            lanes,
            bytes: lanes * u64::from(request.width),
            collisions,
        }
    }

    /// Orders requests by what they waste, and then by how much they show.
    pub(super) fn badness(&self) -> (u64, u64) {
        (self.cost - self.fewest, self.lanes)
    }
}

/// A warp's request, whose addresses are pointers.
#[derive(Clone, Debug)]
pub(super) struct Example {
    pub block: u64,
    pub warp: u32,
    pub traffic: Traffic,
    pub request: Request,
}

/// What one site has done on one path.
#[derive(Clone, Debug, Default)]
pub(super) struct SiteTraffic {
    pub total: Traffic,
    /// The first of its worst requests.
    pub worst: Option<Example>,
}

pub(super) struct Requests {
    /// By site, and then by [`Path`].
    pub sites: Vec<[SiteTraffic; 2]>,
    /// Where each shared array starts in a block's shared memory.
    shared: Vec<(Id, u64)>,
    /// For each of the memo's questions, the traffic on each path.
    memo: Memo,
    answers: Vec<[Traffic; 2]>,
    /// Kept between instructions to save allocating them.
    request: Request,
    touched: Vec<u16>,
}

impl Requests {
    pub(super) fn new(sites: usize, shared: &[(Id, i64)]) -> Self {
        let place = |&(id, start): &(Id, i64)| match id {
            Id::DYNAMIC_SHARED => (id, (start as u64).next_multiple_of(WIDEST_ACCESS)),
            _ => (id, start as u64),
        };
        let (memo, answers, request, touched) = Default::default();
        let (sites, shared) = (vec![Default::default(); sites], shared.iter().map(place).collect());
        Self { sites, shared, memo, answers, request, touched }
    }

    /// Where an allocation starts: a global one at the start of a sector.
    pub(super) fn start_of(&self, id: Id) -> u64 {
        self.shared.iter().find(|array| array.0 == id).map_or(0, |array| array.1)
    }

    /// Counts an access, and returns the lanes in which it went to global or shared memory.
    pub(super) fn count<'a>(
        &'a mut self,
        block: u64,
        lanes: &'a [u16],
        access: Access,
        registers: &Registers,
        memory: &Memory,
        timing: &mut Timing,
    ) -> &'a [u16] {
        let number =
            access.likeness(lanes, registers).and_then(|key| self.memo.number(access.site, key));
        let known = number.and_then(|number| self.answers.get(number).copied());
        let needs_addresses =
            |[global, _]: &[Traffic; 2]| global.requests > 0 && timing.is_following();
        let recalled = known.filter(|total| !needs_addresses(total));
        let total = recalled
            .unwrap_or_else(|| self.measure(block, lanes, access, registers, memory, timing));
        if number.is_some() && known.is_none() {
            self.answers.push(total);
        }
        for (site, total) in self.sites[access.site].iter_mut().zip(total) {
            site.total += total;
        }
        if let Some(load) = timing.load() {
            load.add_traffic(access.direction, total);
        }
        // A patterned access stays within one allocation.
        match recalled {
            Some([global, shared]) if global.requests + shared.requests > 0 => lanes,
            Some(_) => &[],
            None => &self.touched,
        }
    }

    /// Goes through an access warp by warp, and keeps its worst request.
    fn measure(
        &mut self,
        block: u64,
        lanes: &[u16],
        access: Access,
        registers: &Registers,
        memory: &Memory,
        timing: &mut Timing,
    ) -> [Traffic; 2] {
        let is_following = timing.is_following();
        self.touched.clear();
        (self.request.direction, self.request.width) = (access.direction, access.width as u32);
        let mut total = [Traffic::default(); 2];
        for (warp, _, lanes) in by_warp(lanes) {
            for path in Path::BOTH {
                self.gather(lanes, path, access, registers, memory);
                for _ in 0..if self.request.lanes.is_empty() { 0 } else { access.pieces } {
                    let traffic = Traffic::of(&self.request, path, access.service);
                    total[path as usize] += traffic;
                    let worst = &mut self.sites[access.site][path as usize].worst;
                    if worst.as_ref().is_none_or(|it| traffic.badness() > it.traffic.badness()) {
                        let request = self.request.clone();
                        *worst = Some(Example { block, warp: warp as u32, traffic, request });
                    }
                    if path == Path::Global && is_following {
                        timing.follow(&self.request);
                    }
                    for lane in &mut self.request.lanes {
                        lane.address = lane.address.wrapping_add(access.width);
                    }
                }
                if self.request.lanes.len() == lanes.len() {
                    break;
                }
            }
        }
        // A warp that takes both paths has listed its lanes out of order.
        self.touched.sort_unstable();
        total
    }

    /// Fills the request with those of a warp's lanes that take a path.
    fn gather(
        &mut self,
        lanes: &[u16],
        path: Path,
        access: Access,
        registers: &Registers,
        memory: &Memory,
    ) {
        self.request.lanes.clear();
        let mut last: Option<(Id, Option<u64>)> = None;
        for &lane in lanes {
            let base = registers.get(access.base, lane);
            let id = locate(base, 0).0;
            let start = last.filter(|last| last.0 == id).map_or_else(
                || {
                    // A copy that is longer than its allocation is a fault, and is not made.
                    let allocation = memory.live(id).ok().filter(|it| access.pieces <= it.size);
                    allocation
                        .filter(|it| Path::to(it.space) == Some(path))
                        .map(|_| self.start_of(id))
                },
                |last| last.1,
            );
            last = Some((id, start));
            let Some(start) = start else { continue };
            let offset = access.index.map_or(0, |(index, scale)| {
                registers.get(index, lane).wrapping_mul(i64::from(scale) as u64)
            });
            let address = base.wrapping_add(offset).wrapping_add(start);
            self.request
                .lanes
                .push(LaneAddress { lane: (usize::from(lane) % WARP) as u8, address });
            self.touched.push(lane);
        }
    }
}
