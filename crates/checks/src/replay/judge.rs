//! The judge: claims no more than it compared, and blames nothing that a device may rightly do.

use super::element::Value;
use super::{Comparison, Difference, Expected, ExpectedBuffer, Job, LaunchOutput, Precision};
use crate::Verdict;
use whichthread_geometry::Launch;

/// How many differences are listed.
const LISTED: usize = 10;
/// A last bit tips the odd comparison. More than one result in this many is another matter.
const TIPPED_ONE_IN: u64 = 20;
const TIPPED: &str =
    "the kernel compares or truncates floats, whose last bit varies between devices";

/// One buffer's bytes at the end, by each account.
struct Pair<'a> {
    buffer: &'a ExpectedBuffer,
    before: &'a [u8],
    simulated: &'a [u8],
    replayed: &'a [u8],
}

#[derive(Default)]
struct Tally {
    /// Floats that are unequal, but within the tolerance.
    close: u64,
    /// Elements with a number outside the tolerance.
    differing: u64,
    /// Those of them that cancellation between large floats could not explain.
    unexplained: u64,
    /// Whether any number is further out than an integer is when a truncation tips.
    is_far: bool,
    /// Whether any of them is an integer.
    has_integers: bool,
    first: Vec<Difference>,
}

impl<Code> Job<Code> {
    /// Compares every element of every buffer, written or not, and what was printed.
    pub fn judge(&self, read_back: &LaunchOutput) -> Comparison {
        let Some(pairs) = self.pairs(read_back) else {
            return Comparison::failed("the buffers that came back are not those that were sent");
        };
        let mut tally = Tally::default();
        if pairs.iter().any(Pair::differs) {
            let largest =
                pairs.iter().map(Pair::largest_float).fold(self.expected.floats.largest, f64::max);
            for pair in pairs.iter().filter(|pair| pair.differs()) {
                tally.add(
                    pair,
                    self.expected.floats.precision.tolerance(),
                    largest,
                    self.work.launch,
                );
            }
        }
        let printed = match &self.expected.log {
            Some(log) => Some(log.read(read_back)),
            None => read_back.printed.clone(),
        };
        let (verdict, reason) = match tally.differing {
            0 => self.expected.judge_agreement(&tally, &printed.unwrap_or_default()),
            _ => self.expected.judge_differences(&tally, &pairs),
        };
        let differences = if verdict == Verdict::Pass { Vec::new() } else { tally.first };
        Comparison { verdict, reason, folded: read_back.folded, differences }
    }

    fn pairs<'a>(&'a self, read_back: &'a LaunchOutput) -> Option<Vec<Pair<'a>>> {
        let buffers = self.expected.buffers.iter().zip(&self.work.buffers).enumerate();
        let pair = |(place, (buffer, before)): (usize, (&'a ExpectedBuffer, &'a Vec<u8>))| {
            let replayed = read_back.buffers.get(place)?.as_ref().unwrap_or(before);
            let simulated = buffer.after.as_ref().unwrap_or(before);
            (replayed.len() == simulated.len()).then_some(Pair {
                buffer,
                before,
                simulated,
                replayed,
            })
        };
        buffers.map(pair).collect()
    }
}

impl Expected {
    fn written(&self) -> u64 {
        self.buffers.iter().map(|buffer| buffer.written).sum()
    }

    /// The verdict where memory agrees.
    fn judge_agreement(&self, tally: &Tally, printed: &str) -> (Verdict, String) {
        let (ours, theirs) = (sorted_lines(&self.printed), sorted_lines(printed));
        if ours != theirs {
            return self.judge_printing(&ours, &theirs);
        }
        let how = match tally.close {
            0 => "exactly".to_owned(),
            _ => format!("to within {}%", self.floats.precision.tolerance() * 100.0),
        };
        let memory = format!("{} {how}", counted(self.written(), "written element", "agree"));
        let lines = match self.log {
            Some(_) => {
                counted(ours.len() as u64, "`printf` call", "agree") + " in format and numbers"
            }
            None => counted(ours.len() as u64, "printed line", "agree"),
        };
        match (self.written(), ours.is_empty()) {
            (0, true) => {
                (Verdict::Skipped, "it writes nothing, so there is nothing to compare".into())
            }
            (0, false) => (Verdict::Pass, lines),
            (_, true) => (Verdict::Pass, memory),
            (_, false) => (Verdict::Pass, format!("{memory}, and {lines}")),
        }
    }

    fn judge_printing(&self, ours: &[&str], theirs: &[&str]) -> (Verdict, String) {
        let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let line = |lines: &[&str]| {
            lines.get(same).map_or("nothing".into(), |l| format!("`{}`", l.trim_end()))
        };
        let seen =
            format!("printed lines differ: simulated {}, replayed {}", line(ours), line(theirs));
        let is_unfinished = |text: &&str| !text.ends_with('\n');
        let sorted_bytes = |lines: &[&str]| sorted(lines.iter().flat_map(|line| line.bytes()));
        let excuse = if self.order_dependent {
            "they depend on the order in which threads run"
        } else if self.log.is_none()
            && (ours.iter().any(is_unfinished) || sorted_bytes(ours) == sorted_bytes(theirs))
        {
            "threads print pieces of a line in any order"
        } else if self.log.is_none() && ours.iter().any(|line| line.contains("0x")) {
            "addresses differ from run to run"
        } else if self.floats.precision != Precision::Exact && wording(ours) == wording(theirs) {
            "rounding can change a float's last digits"
        } else if let Some(excuse) = self.floats.excuse() {
            excuse
        } else if self.floats.decides {
            TIPPED
        } else {
            return (Verdict::Fail, seen);
        };
        (Verdict::Skipped, format!("{seen}, but {excuse}"))
    }

    fn judge_differences(&self, tally: &Tally, pairs: &[Pair]) -> (Verdict, String) {
        let seen = counted(tally.differing, "element", "differ");
        let excuse = if self.order_dependent && pairs.iter().all(Pair::is_reordered) {
            "they are the same values in another order, which is up to the atomics"
        } else if self.order_dependent {
            "the result depends on the order in which threads reach an atomic"
        } else if tally.unexplained == 0 {
            "only as floats may where large ones cancel, or are not finite"
        } else if self.floats.decides
            && (!tally.is_far || tally.unexplained <= self.written().div_ceil(TIPPED_ONE_IN))
        {
            TIPPED
        } else if self.floats.rounds_in_loop && (self.floats.decides || !tally.has_integers) {
            "the kernel rounds floats in a loop, where a last bit's difference can grow at each turn"
        } else if let Some(excuse) = self.floats.excuse() {
            excuse
        } else {
            return (Verdict::Fail, seen);
        };
        (Verdict::Skipped, format!("{seen}, but {excuse}"))
    }
}

impl Pair<'_> {
    fn differs(&self) -> bool {
        self.simulated != self.replayed
    }

    fn largest_float(&self) -> f64 {
        let floats = self.buffer.layout.floats(self.simulated);
        floats.map(f64::abs).filter(|size| size.is_finite()).fold(0.0, f64::max)
    }

    fn is_reordered(&self) -> bool {
        let elements = |bytes| sorted(<[u8]>::chunks(bytes, self.buffer.layout.stride));
        !self.differs() || elements(self.simulated) == elements(self.replayed)
    }
}

impl Tally {
    /// `largest` is the largest float in any of the launch's buffers.
    fn add(&mut self, pair: &Pair, tolerance: f64, largest: f64, launch: Launch) {
        let ExpectedBuffer { name, layout, writers, .. } = pair.buffer;
        // Near zero a share of the value is too little to ask for.
        let floor = pair.largest_float().min(1.0);
        let (mut last_differing, mut last_unexplained) = (None, None);
        let values = layout.values(pair.simulated).zip(layout.values(pair.replayed));
        for ((index, member, ours), (.., theirs)) in values.filter(|(a, b)| !a.2.same(b.2)) {
            if is_within(ours, theirs, tolerance, floor) {
                self.close += 1;
                continue;
            }
            self.differing += u64::from(last_differing.replace(index) != Some(index));
            self.has_integers |= ours.float().is_none();
            self.is_far |= (ours.number() - theirs.number()).abs() != 1.0;
            let overflowed = tolerance > 0.0 && ours.float().is_some_and(|v| !v.is_finite());
            if !overflowed && !is_within(ours, theirs, tolerance, largest) {
                self.unexplained += u64::from(last_unexplained.replace(index) != Some(index));
            }
            if self.first.len() < LISTED {
                let thread = writers.of(index).and_then(|id| launch.thread_with_id(id));
                let before = member.read(&pair.before[index as usize * layout.stride..]);
                let is_untouched = before.is_some_and(|before| before.same(theirs));
                self.first.push(Difference {
                    buffer: name.clone(),
                    index,
                    member: member.path.clone(),
                    simulated: ours.to_string(),
                    replayed: if is_untouched { "unchanged".into() } else { theirs.to_string() },
                    thread: thread.map(|thread| launch.name_thread(thread)),
                });
            }
        }
    }
}

/// Whether two floats are apart by at most `tolerance` times the larger of ours and `floor`.
fn is_within(ours: Value, theirs: Value, tolerance: f64, floor: f64) -> bool {
    let Some((ours, theirs)) = ours.float().zip(theirs.float()) else { return false };
    // A device may flush a subnormal float to zero.
    let allowed = (tolerance * ours.abs().max(floor)).max(f32::MIN_POSITIVE.into());
    tolerance > 0.0 && ours.is_finite() && (ours - theirs).abs() <= allowed
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// Lines with their numbers taken out.
fn wording(lines: &[&str]) -> Vec<String> {
    sorted(lines.iter().map(|line| line.replace(|c| "0123456789.e+- ".contains(c), "")))
}

fn sorted_lines(text: &str) -> Vec<&str> {
    sorted(text.split_inclusive('\n'))
}

/// `1 element differs`, `2 elements differ`.
fn counted(count: u64, noun: &str, verb: &str) -> String {
    match count {
        1 => format!("1 {noun} {verb}s"),
        _ => format!("{count} {noun}s {verb}"),
    }
}
