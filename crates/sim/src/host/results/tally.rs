//! Gathers all that happens at one comparison into a [`Comparison`].

use std::collections::BTreeSet;

use whichthread_lang::Span;
use whichthread_lang::ir::Scalar;

use super::tag::{Kind, Operand, Operation, Tag, distance, number};
use crate::code::Shape;
use crate::memory::Contents;
use crate::world::World;
use crate::{BufferId, Comparison, Place, Reference, Test, TransferKind};

/// This many mismatches are looked for among the inputs.
const INPUT_SAMPLES: u64 = 8;

/// What one execution of a comparison comes to.
pub(super) enum Reading {
    /// A difference, what was asked of it, and whether it passed.
    Difference(Tag, Test, bool),
    /// A difference beside the greatest so far: the greater of the two, and whether it is the first.
    Contender(Tag, f64, bool),
    /// The sign of a difference, on the way to its size.
    Sign,
    /// No check looks like this.
    Other,
}

/// How a reading's numbers are judged.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Passes,
    Fails,
    PassesIfEqual,
}

impl Reading {
    pub(super) fn tag(&self) -> Option<&Tag> {
        match self {
            Self::Difference(tag, ..) | Self::Contender(tag, ..) => Some(tag),
            Self::Sign | Self::Other => None,
        }
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Difference(.., true) => Some(Verdict::Passes),
            Self::Difference(.., false) => Some(Verdict::Fails),
            Self::Contender(..) => Some(Verdict::PassesIfEqual),
            Self::Sign | Self::Other => None,
        }
    }

    /// `literal_zero` is whether an operand is the constant 0, and not a variable that holds it.
    pub(super) fn of_order(
        operation: Operation,
        a: Operand,
        b: Operand,
        literal_zero: bool,
    ) -> Self {
        let on_left = a.0.is_difference();
        let ((tag, value), (other, bound)) = if on_left { (a, b) } else { (b, a) };
        let may_be_greatest =
            other.is_own() && bound <= 0.0 && !literal_zero || operation == Operation::Greater;
        match (tag.kind, other.kind) {
            (Kind::Error, Kind::Error) => {
                let newer = if other.place.offset > tag.place.offset { other } else { tag };
                Self::Contender(*newer, value.max(bound), false)
            }
            (Kind::Error, Kind::Own) if may_be_greatest => Self::Contender(*tag, value, true),
            (Kind::Difference { .. }, Kind::Own) if literal_zero => Self::Sign,
            _ if !tag.is_difference()
                || other.is_difference()
                || may_be_greatest && (bound == 0.0 || operation == Operation::Greater) =>
            {
                Self::Other
            }
            _ => {
                let holds = if operation == Operation::Less { a.1 < b.1 } else { a.1 <= b.1 };
                let passes = (holds == on_left) == (bound >= 0.0);
                // A NaN slips through `error > bound`, and that vouches for nothing.
                if passes && value.is_nan() {
                    Self::Other
                } else {
                    Self::Difference(*tag, Test::Within(bound), passes)
                }
            }
        }
    }
}

/// The comparisons made between two launches.
#[derive(Clone, Copy, PartialEq)]
struct Round {
    launches: usize,
    /// The launch before it, the array, and the first value expected.
    subject: (Option<Span>, BufferId, u64),
    first_wrong: Option<u64>,
}

pub(super) struct Tally {
    /// The instruction, and the calls that led to it: the first and the last.
    pub key: [usize; 3],
    span: Span,
    found: Option<Comparison>,
    ruled_out: bool,
    last: Option<(Place, f64)>,
    greatest: f64,
    rounds: [Option<Round>; 2],
}

impl Tally {
    pub(super) fn new(key: [usize; 3], span: Span) -> Self {
        Tally {
            key,
            span,
            found: None,
            ruled_out: false,
            last: None,
            greatest: 0.0,
            rounds: [None; 2],
        }
    }

    pub(super) fn may_be_a_check(&self) -> bool {
        !self.ruled_out
    }

    /// Returns whether the comparison may yet be a check.
    #[inline]
    pub(super) fn add(&mut self, reading: Reading, world: &World) -> bool {
        match reading {
            _ if self.ruled_out => {}
            Reading::Difference(tag, test, passes) => self.count(&tag, test, passes, world),
            Reading::Contender(tag, greatest, is_first) => {
                self.ruled_out = !is_first && greatest < self.greatest;
                (self.greatest, self.last) = (greatest, None);
                self.count(&tag, Test::Greatest, tag.error() == 0.0, world);
            }
            Reading::Sign => {}
            Reading::Other => self.ruled_out = true,
        }
        !self.ruled_out
    }

    #[inline]
    fn count(&mut self, tag: &Tag, test: Test, passes: bool, world: &World) {
        if self.rounds[1].is_none_or(|round| round.launches != world.launches.len()) {
            self.begin_round(tag, world);
        }
        // One result against one value after another is a search.
        let last = self.last.replace((tag.place, tag.expected));
        self.ruled_out |= last.is_some_and(|(place, it)| place == tag.place && it != tag.expected);
        let found = self.found.get_or_insert(Comparison {
            span: self.span,
            test,
            reference: if tag.expects_results { Reference::OtherKernel } else { Reference::Host },
            count: 0,
            mismatches: 0,
            example: None,
            mismatches_alike: true,
            only_expected: Some(tag.expected),
            largest_expected: 0.0,
            largest_error: 0.0,
        });
        self.ruled_out |= std::mem::discriminant(&found.test) != std::mem::discriminant(&test);
        if !passes {
            if found.mismatches < INPUT_SAMPLES
                && (found.mismatches == 0 || found.reference == Reference::Input)
            {
                let otherwise =
                    if tag.expects_results { Reference::OtherKernel } else { Reference::Host };
                found.reference =
                    if is_an_input(tag, world) { Reference::Input } else { otherwise };
            }
            if found.wants_as_example(tag.error()) {
                (found.example, found.mismatches_alike) = (Some(tag.mismatch()), true);
            }
            if let Some(round) = &mut self.rounds[1] {
                round.first_wrong.get_or_insert(tag.actual.to_bits());
            }
        }
        found.include(passes, tag.actual, tag.expected);
    }

    /// Counts a reading that is like one just added, but for a later element. Returns false, and
    /// does nothing, if it is a mismatch that has to be added in full.
    #[inline]
    pub(super) fn repeat(&mut self, verdict: Verdict, actual: f64, expected: f64) -> bool {
        let Some(found) = &mut self.found else { return false };
        let passes = match verdict {
            Verdict::PassesIfEqual => actual == expected,
            _ => matches!(verdict, Verdict::Passes),
        };
        let is_routine = passes
            || found.mismatches >= INPUT_SAMPLES
                && !found.wants_as_example(distance(actual, expected))
                && self.rounds[1].as_ref().is_some_and(|round| round.first_wrong.is_some());
        if is_routine {
            found.include(passes, actual, expected);
        }
        is_routine
    }

    #[cold]
    fn begin_round(&mut self, tag: &Tag, world: &World) {
        self.ruled_out |= self.follows_progress();
        let subject =
            (world.launches.last().map(|it| it.span), tag.place.buffer, tag.expected.to_bits());
        let round = Round { launches: world.launches.len(), subject, first_wrong: None };
        (self.rounds, self.last) = ([self.rounds[1], Some(round)], None);
    }

    /// Whether one launch ran twice and the same question got another answer, as in a loop that
    /// runs until it converges.
    fn follows_progress(&self) -> bool {
        matches!(self.rounds, [Some(a), Some(b)]
            if a.subject == b.subject && a.first_wrong.is_some() && a.first_wrong != b.first_wrong)
    }

    pub(super) fn finish(self) -> Option<Comparison> {
        let is_ruled_out = self.ruled_out || self.follows_progress();
        self.found.filter(|_| !is_ruled_out)
    }
}

impl Comparison {
    #[inline]
    fn wants_as_example(&self, error: f64) -> bool {
        self.example.is_none()
            || matches!(self.test, Test::Greatest) && error > 100.0 * self.largest_error
    }

    #[inline]
    fn include(&mut self, passes: bool, actual: f64, expected: f64) {
        self.count += 1;
        if self.only_expected.is_some_and(|it| it != expected) {
            self.only_expected = None;
        }
        if expected.abs() > self.largest_expected {
            self.largest_expected = expected.abs();
        }
        if !passes {
            self.mismatches += 1;
            self.mismatches_alike &=
                self.example.as_ref().is_some_and(|it| it.actual.to_bits() == actual.to_bits());
            self.largest_error = self.largest_error.max(distance(actual, expected));
        }
    }
}

/// Whether the value expected is what an array that the device was given holds at the same index.
#[cold]
fn is_an_input(tag: &Tag, world: &World) -> bool {
    let uploads = world.transfers.iter().filter(|it| it.kind == TransferKind::ToDevice);
    let uses = world.launches.iter().flat_map(|launch| &launch.uses);
    let read_only =
        uses.filter(|it| it.written.is_empty() && it.updated.is_empty()).map(|it| it.buffer);
    let inputs: BTreeSet<_> =
        uploads.filter_map(|it| Some(it.from?.buffer)).chain(read_only).collect();
    let element = |buffer: BufferId| world.memory.buffers[buffer.0 as usize].element;
    let ty = element(tag.place.buffer).scalar.filter(|ty| ty.size() == u64::from(tag.size));
    let ty = ty.unwrap_or(Scalar::U8);
    let (offset, size) = (tag.place.offset as usize, ty.size() as usize);
    let holds_it = |contents: &Contents| {
        offset + size <= contents.bytes.len()
            && number(Shape::Number(ty).extend(contents.load(offset, size)), ty) == tag.expected
    };
    tag.size > 0 && world.memory.contents_of(&inputs).any(holds_it)
}
