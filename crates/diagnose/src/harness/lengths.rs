//! How long an array is, as a formula in a function's sizes, from how far a trial run reached.

use whichthread_sim::{Buffer, BufferId, IndexSet, Record};

/// Channels of a pixel, or parts of a complex number.
const MOST_FACTOR: u64 = 4;
/// What a window adds to a line, or takes from it.
const MOST_OFFSET: u64 = 64;

/// What a trial run did to one array.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// Just past the last byte or element that it touched.
    pub end: u64,
    pub is_read: bool,
    pub is_changed: bool,
    /// Whether plain stores alone set every element up to the end.
    pub is_filled: bool,
}

impl Reach {
    /// `is_counted` tells the function's own copies from those that set up its arguments.
    pub(super) fn of(
        record: &Record,
        id: BufferId,
        is_counted: &dyn Fn(whichthread_lang::Span) -> bool,
    ) -> Self {
        let Buffer { element, .. } = record.buffer(id);
        let [mut read, mut written, mut updated] = [(); 3].map(|()| IndexSet::default());
        for used in record.launches.iter().filter_map(|launch| launch.use_of(id)) {
            read = read.union(&used.read);
            written = written.union(&used.written);
            updated = updated.union(&used.updated);
        }
        for copy in record.transfers.iter().filter(|copy| is_counted(copy.span)) {
            if copy.from.is_some_and(|place| place.buffer == id) {
                read = read.union(&copy.read);
            }
            if copy.to.is_some_and(|place| place.buffer == id) {
                written = written.union(&copy.written);
            }
        }
        let last = [&read, &written, &updated].into_iter().filter_map(IndexSet::last).max();
        let elements = last.map_or(0, |last| last as u64 + 1);
        Reach {
            end: elements * element.size,
            is_read: !read.is_empty(),
            is_changed: !written.is_empty() || !updated.is_empty(),
            is_filled: read.is_empty() && updated.is_empty() && written.len() == elements,
        }
    }
}

/// A factor times some of the sizes, plus an offset.
#[derive(Clone)]
pub(super) struct Formula {
    factor: u64,
    /// Positions in the list of sizes, which may repeat.
    sizes: Vec<usize>,
    offset: i64,
    /// False if the trial stopped a little short, as one that skips a border does.
    pub is_exact: bool,
}

impl Formula {
    /// The simplest that gives `length` at these sizes.
    pub(super) fn fitting(length: u64, sizes: &[u64]) -> Option<Self> {
        let each = || 0..sizes.len();
        let mut terms: Vec<_> = each().map(|a| vec![a]).collect();
        terms.extend(each().flat_map(|a| (a..sizes.len()).map(move |b| vec![a, b])));
        terms.extend(each().flat_map(|a| {
            (a..sizes.len()).flat_map(move |b| (b..sizes.len()).map(move |c| vec![a, b, c]))
        }));
        let formula = |factor, sizes: &Vec<usize>| Formula {
            factor,
            sizes: sizes.clone(),
            offset: 0,
            is_exact: true,
        };
        let products =
            || (1..=MOST_FACTOR).flat_map(|factor| terms.iter().map(move |it| formula(factor, it)));
        let shifted = || {
            let near =
                each().find(|&at| sizes[at].abs_diff(length) <= MOST_OFFSET.min(sizes[at] / 8))?;
            Some(Formula { offset: length as i64 - sizes[near] as i64, ..formula(1, &vec![near]) })
        };
        let just_above = || {
            let above =
                products().filter(|it| (length..length + length / 25).contains(&it.at(sizes)));
            Some(Formula { is_exact: false, ..above.min_by_key(|it| it.at(sizes))? })
        };
        products().find(|it| it.at(sizes) == length).or_else(shifted).or_else(just_above)
    }

    pub(super) fn at(&self, sizes: &[u64]) -> u64 {
        let product = self.sizes.iter().fold(self.factor, |all, &at| all.saturating_mul(sizes[at]));
        product.saturating_add_signed(self.offset)
    }

    pub(super) fn uses(&self, size: usize) -> bool {
        self.sizes.contains(&size)
    }

    /// The value of its one size at which it gives `length`.
    pub(super) fn size_for(&self, length: u64) -> Option<u64> {
        let product = length.saturating_add_signed(-self.offset) / self.factor;
        match self.sizes[..] {
            [_] => Some(product),
            [a, b] if a == b => Some(product.isqrt()),
            _ => None,
        }
    }
}
