//! The sizes at which answers are run.

use whichthread_geometry::{Axis, Size};

use super::document::{Entry, FormatError, Header};

pub(crate) const MOST_ELEMENTS: u64 = 1 << 22;
/// A size of more elements than this takes long to run, and shows that an answer has to scale.
pub(crate) const LARGE: u64 = 20_000;
const MOST_SIZES: usize = 40;

/// By rank. Each list ends just past 1024 blocks of 256 threads, which exposes swapped launch
/// arguments. The ragged square and cube tell a mixed-up extent from a missing guard.
const USUAL: [&str; 3] = [
    "0, 1, 31, 32, 611, 1024, 1025, 262145",
    "1x1, 5x3, 3x7, 45x19, 19x47, 32x32, 35x35, 64x32, 1030x3, 3x1031, 613x431",
    "1x1x1, 5x3x2, 2x3x7, 8x8x8, 3x5x70, 19x7x9, 6x21x10, 11x11x11, 32x16x8, 83x59x54",
];

#[derive(Clone, Debug)]
pub(crate) struct Sizes {
    /// The shown and the hidden ones together, smallest first.
    pub all: Vec<Size>,
    pub hidden: Vec<Size>,
    /// Whether the exercise leaves the shown ones to us.
    pub are_usual: bool,
    /// Whether the grader may choose more.
    pub allows_further: bool,
}

impl Sizes {
    pub(super) fn read(header: &Header, rank: usize) -> Result<Self, FormatError> {
        let usual = Entry { line: 1, key: "sizes".to_owned(), value: USUAL[rank - 1].to_owned() };
        let (own, further) = (header.optional("sizes")?, header.optional("further-sizes")?);
        if let Some(entry) = further.filter(|entry| !entry.value.eq_ignore_ascii_case("none")) {
            return Err(entry.error("write `none`, or leave the line out"));
        }
        let (are_usual, allows_further) = (own.is_none(), further.is_none());
        let mut sizes = Sizes { all: Vec::new(), hidden: Vec::new(), are_usual, allows_further };
        for entry in [own.unwrap_or(&usual)].into_iter().chain(header.optional("hidden-sizes")?) {
            for size in list(&entry.value, rank).map_err(|why| entry.error(why))? {
                let is_new = sizes.add(size).map_err(|why| entry.error(why))?;
                sizes.hidden.extend((is_new && entry.key != "sizes").then_some(size));
            }
        }
        Ok(sizes)
    }

    /// Gives whether it is new.
    fn add(&mut self, size: Size) -> Result<bool, String> {
        if self.all.contains(&size) {
            return Ok(false);
        }
        if self.all.len() == MOST_SIZES {
            return Err(format!("there may be at most {MOST_SIZES} sizes in all"));
        }
        self.all.insert(self.all.partition_point(|it| it.elements() <= size.elements()), size);
        Ok(true)
    }

    /// Adds a size that students will read of.
    pub(super) fn show(&mut self, size: Size) -> Result<(), String> {
        match self.hidden.contains(&size) {
            true => Err("students see this line, so it cannot name a hidden size".to_owned()),
            false => self.add(size).map(drop),
        }
    }

    pub(crate) fn shown(&self) -> impl Iterator<Item = Size> + Clone {
        self.all.iter().copied().filter(|size| !self.hidden.contains(size))
    }

    /// The nearest size upwards that a task with these sizes must mean too. What they all have in
    /// common, such as being multiples of 32 or square, the task may have promised.
    pub(crate) fn like_these(&self, size: Size) -> Option<Size> {
        let shown = self.shown().filter(|size| size.elements() > 0);
        let scales = self.are_usual || shown.clone().any(|size| size.elements() > LARGE);
        let alike = |a, b| shown.clone().all(|size| size.along(a) == size.along(b));
        let length = |axis: Axis| {
            let lengths = || shown.clone().map(|size| size.along(axis));
            let (least, most) = (lengths().min()?, lengths().max()?);
            let tied = Axis::ALL.into_iter().filter(|&other| alike(axis, other));
            let wanted = tied.map(|other| size.along(other)).max()?.max(least);
            let step = lengths().fold(0, |step, length| divisor(step, length - least));
            let length = match step {
                0 => least,
                _ if lengths().all(u64::is_power_of_two) => wanted.next_power_of_two(),
                _ => least + (wanted - least).next_multiple_of(step),
            };
            (scales || length <= most).then_some(length)
        };
        Some(Size::new(length(Axis::X)?, length(Axis::Y)?, length(Axis::Z)?))
    }
}

/// The greatest that they have in common.
fn divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { divisor(b, a % b) }
}

pub(super) fn list(text: &str, rank: usize) -> Result<Vec<Size>, String> {
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    if text.split(',').skip(1).any(|part| digits(part) == 3) {
        return Err("a comma could separate thousands or sizes: write 262145, or put a space after the comma".to_owned());
    }
    let size = |text: &str| {
        let size: Size = text.parse().map_err(|why| format!("{why}"))?;
        if text.split(['x', 'X', '×', '*']).count() != rank {
            let example = ["611", "45x19", "19x7x9"][rank - 1];
            return Err(format!(
                "each size needs one number for each name in `shape`, such as {example}"
            ));
        }
        if [size.elements(), size.x, size.y, size.z].iter().any(|&count| count > MOST_ELEMENTS) {
            return Err(format!("a size may have at most {MOST_ELEMENTS} elements"));
        }
        Ok(size)
    };
    text.trim_end_matches(',').split(',').map(size).collect()
}
