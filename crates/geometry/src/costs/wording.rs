//! Costs in words.

use super::{Array, LineCosts, WarpAccess, Waste};
use crate::hardware::{BANKS, LaneAddress, Request, SECTOR_BYTES};

/// A longer expression is left out of a sentence.
const LONGEST_EXPRESSION: usize = 48;

impl LineCosts {
    /// Says what it wastes and why, with no capital or full stop. `None` if that is too little.
    pub fn explain(&self) -> Option<String> {
        let (counts, line) = (&self.counts, self.at.line);
        Some(match self.waste()? {
            Waste::Sectors(access) => {
                let (subject, cost) = (access.subject(line), access.for_each_request("sectors"));
                format!("{subject} touches {cost}: {}", access.why_sectors())
            }
            Waste::Passes(access) => {
                let (subject, cost) = (access.subject(line), access.for_each_request("passes"));
                format!("{subject} takes {cost}: {}", access.why_passes())
            }
            Waste::Collisions => format!(
                "line {line} makes {} of its {} atomics wait: threads of one warp update the same \
                 address, and must take turns",
                counts.atomic_collisions,
                counts.atomics()
            ),
            Waste::Divergence => format!(
                "line {line} divides a warp in {} of its {} tests: lanes that go one way wait \
                 while the others run",
                counts.divergent_branches, counts.branches
            ),
        })
    }
}

impl WarpAccess {
    fn subject(&self, line: u32) -> String {
        match self.expression.len() {
            1..=LONGEST_EXPRESSION => format!("`{}` on line {line}", self.expression),
            _ => format!("an access on line {line}"),
        }
    }

    fn for_each_request(&self, unit: &str) -> String {
        let [cost, fewest] = [self.cost, self.fewest].map(|total| average(total, self.requests));
        format!("{cost} {unit} for each request, where {fewest} would do")
    }

    fn why_sectors(&self) -> String {
        let Request { width, lanes, .. } = &self.request;
        let mut addresses: Vec<u64> = lanes.iter().map(|lane| lane.address).collect();
        addresses.sort_unstable();
        let stretches = addresses.chunk_by(|a, b| b - a <= u64::from(*width)).count();
        if self.array.is_none() {
            "the threads of a warp use different arrays".to_owned()
        } else if stretches == 1 {
            format!("a warp's addresses start {} bytes into a sector", addresses[0] % SECTOR_BYTES)
        } else {
            let scattered = || format!("a warp's addresses lie in {stretches} separate stretches");
            self.spacing().unwrap_or_else(scattered)
        }
    }

    fn why_passes(&self) -> String {
        let words_in = |bank: u64| {
            let lanes = self.request.lanes.iter().filter(|lane| lane.bank() == bank);
            let mut words: Vec<u64> = lanes.map(|lane| lane.word()).collect();
            words.sort_unstable();
            words.dedup();
            words.len()
        };
        let bank = (0..BANKS).rev().max_by_key(|&bank| words_in(bank)).unwrap_or_default();
        let conflict = format!("a warp wants {} different words of bank {bank}", words_in(bank));
        self.spacing()
            .map_or_else(|| conflict.clone(), |spacing| format!("{spacing}, so {conflict}"))
    }

    /// How far apart the threads are, if all or most are equally far apart and leave gaps.
    fn spacing(&self) -> Option<String> {
        let Request { width, lanes, .. } = &self.request;
        let gap = |pair: &[LaneAddress]| pair[0].address.abs_diff(pair[1].address);
        let pairs_at = |bytes: u64| lanes.windows(2).filter(|pair| gap(pair) == bytes).count();
        let bytes = lanes.windows(2).map(gap).max_by_key(|&bytes| pairs_at(bytes))?;
        let (pairs, array) = (lanes.len() - 1, self.array.as_ref()?);
        if bytes <= u64::from(*width) || 4 * pairs_at(bytes) < 3 * pairs {
            return None;
        }
        let most = if pairs_at(bytes) < pairs { "most " } else { "" };
        let are_neighbours = usize::from(lanes[pairs].lane - lanes[0].lane) == pairs;
        let threads = if are_neighbours { "neighbouring threads" } else { "threads at work" };
        Some(format!("{most}{threads} are {} apart", array.distance(bytes)))
    }
}

impl Array {
    /// What a program would call the element at an address: `tile[5][0]`, `in[640]`.
    pub fn element_at(&self, address: u64) -> String {
        let index = address.saturating_sub(self.start) / self.element_bytes;
        match self.row {
            Some(row) if row > 0 => format!("{}[{}][{}]", self.name, index / row, index % row),
            _ => format!("{}[{index}]", self.name),
        }
    }

    /// "128 floats", or "12 bytes" among structs.
    fn distance(&self, bytes: u64) -> String {
        match &self.element_type {
            Some(name)
                if bytes.is_multiple_of(self.element_bytes) && bytes > self.element_bytes =>
            {
                format!("{} {name}s", bytes / self.element_bytes)
            }
            _ => format!("{bytes} bytes"),
        }
    }
}

/// `total / count`, to one decimal place unless it is whole.
fn average(total: u64, count: u64) -> String {
    let tenths = (10 * total + count / 2) / count;
    if total.is_multiple_of(count) {
        (total / count).to_string()
    } else {
        format!("{}.{}", tenths / 10, tenths % 10)
    }
}
