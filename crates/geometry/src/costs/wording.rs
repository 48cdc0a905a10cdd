//! Costs in words.

use super::{Array, LaunchCosts, LineCosts, WarpAccess, Waste};
use crate::hardware::{BANKS, LaneAddress, Request, SECTOR_BYTES};
use crate::thousands;

/// What to say wherever counts are shown.
pub const AS_WRITTEN: &str = "These are counts for the source as written: an optimising compiler \
    may merge accesses. Times come from a model of an H100, and are no measurement.";

/// A longer expression is left out of a sentence.
const LONGEST_EXPRESSION: usize = 48;

/// A noun in the singular and the plural.
type Units = [&'static str; 2];
const SECTORS: Units = ["sector", "sectors"];
const PASSES: Units = ["pass", "passes"];

impl LaunchCosts {
    /// `transpose<<<(4, 4), (32, 8)>>>`.
    pub fn call(&self) -> String {
        let [grid, block] = [self.grid, self.block].map(|shape| shape.as_index(shape.rank()));
        format!("{}<<<{grid}, {block}>>>", self.kernel)
    }
}

impl LineCosts {
    /// Its costs in a word or two, for a margin. `None` if it has none to speak of.
    pub fn label(&self) -> Option<String> {
        Some(match (self.waste(), &self.global, &self.shared) {
            (Some(Waste::Collisions), ..) => "collides".to_owned(),
            (Some(Waste::Divergence), ..) => "diverges".to_owned(),
            (Some(Waste::Passes(access)), ..) => access.for_one(PASSES),
            (_, Some(access), _) => access.for_one(SECTORS),
            (_, _, Some(access)) if access.excess() == 0 => "no conflict".to_owned(),
            (_, _, Some(access)) => access.for_one(PASSES),
            _ => return None,
        })
    }

    /// A whole sentence: its waste if it has any, and otherwise what its requests cost.
    pub fn describe(&self, line: &str) -> String {
        let plain = |access: &WarpAccess, verb, units| {
            let (cost, requests) = (access.for_one(units), thousands(access.requests));
            let requests = match access.requests {
                1 => "its one request".to_owned(),
                _ => format!("each of its {requests} requests"),
            };
            let verdict = if access.excess() == 0 { "as few as" } else { "nearly as few as" };
            format!(
                "{} {verb} {cost} in {requests}, {verdict} there could be",
                access.subject(line)
            )
        };
        let mut sentence = self.explain_at(line).unwrap_or_else(|| {
            let global = self.global.as_ref().map(|it| plain(it, "touches", SECTORS));
            let shared = self.shared.as_ref().map(|it| plain(it, "takes", PASSES));
            let parts: Vec<_> = global.into_iter().chain(shared).collect();
            match self.counts.divergent_branches {
                _ if !parts.is_empty() => parts.join("; "),
                0 => format!("{line} touches no global or shared memory, and divides no warp"),
                _ => self.divisions(line),
            }
        });
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        sentence + "."
    }

    fn divisions(&self, line: &str) -> String {
        let [divided, tests] =
            [self.counts.divergent_branches, self.counts.branches].map(thousands);
        format!("{line} divides a warp in {divided} of its {tests} tests")
    }

    /// Says what it wastes and why, with no capital or full stop. `None` if that is too little.
    pub fn explain(&self) -> Option<String> {
        self.explain_at(&format!("line {}", self.at.line))
    }

    /// The same, where the line goes by a longer name, such as "line 9 of tile.cuh".
    pub fn explain_at(&self, line: &str) -> Option<String> {
        let counts = &self.counts;
        Some(match self.waste()? {
            Waste::Sectors(access) => {
                let (subject, cost) = (access.subject(line), access.for_each_request(SECTORS));
                format!("{subject} touches {cost}: {}", access.why_sectors())
            }
            Waste::Passes(access) => {
                let (subject, cost) = (access.subject(line), access.for_each_request(PASSES));
                format!("{subject} takes {cost}: {}", access.why_passes())
            }
            Waste::Collisions => format!(
                "{line} makes {} of its {} atomics wait: threads of one warp update the same \
                 address, and must take turns",
                thousands(counts.atomic_collisions),
                thousands(counts.atomics())
            ),
            Waste::Divergence => {
                format!("{}: lanes that go one way wait while the others run", self.divisions(line))
            }
        })
    }
}

impl WarpAccess {
    fn subject(&self, line: &str) -> String {
        match self.expression.len() {
            1..=LONGEST_EXPRESSION => format!("`{}` on {line}", self.expression),
            _ => format!("an access on {line}"),
        }
    }

    /// "4 sectors": the cost of a request, on average.
    fn for_one(&self, [one, several]: Units) -> String {
        let unit = if self.cost == self.requests { one } else { several };
        format!("{} {unit}", average(self.cost, self.requests))
    }

    fn for_each_request(&self, units: Units) -> String {
        let (cost, fewest) = (self.for_one(units), average(self.fewest, self.requests));
        format!("{cost} for each request, where {fewest} would do")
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
