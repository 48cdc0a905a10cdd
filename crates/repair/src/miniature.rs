//! Shrinks a program, so that hundreds of edits can be tried in the time that one would take.

use std::collections::BTreeSet;

use whichthread_diagnose::Analysis;
use whichthread_lang::written::NamedConstant;
use whichthread_lang::{Override, SourceMap};

use crate::judge::faults;
use crate::sizes::Size;
use crate::trials::{Trials, steps_when_mended};

/// The units in which sizes are tried, smallest first: a size becomes three or four of them.
const UNITS: [i64; 6] = [16, 64, 256, 1024, 4096, 32_768];
/// Along an axis with this many blocks, a launch has a first, a last and one between.
const ENOUGH_BLOCKS: u32 = 3;
/// An edit of a program that is allowed fewer steps takes hardly longer to run than to compile.
const WORTH_SHRINKING: u64 = 25_000_000;

/// A run of the program at much smaller sizes, with the same faults.
pub(crate) fn of(original: &Analysis, trials: &mut Trials) -> Option<Analysis> {
    let steps = steps_when_mended(original);
    let dimensions = (steps >= WORTH_SHRINKING).then(|| Dimensions::of(original))?;
    for unit in UNITS {
        let sources = dimensions.in_units_of(unit)?;
        let Some(program) = trials.compile(&sources) else { continue };
        // A program that is not much quicker at this unit will not be at a larger.
        let small = trials.run(program, (steps / 24).min(trials.steps_left() / 8), 0)?;
        if is_faithful(&small, original) {
            return Some(small);
        }
    }
    None
}

/// The constants that make a program large.
struct Dimensions<'a> {
    original: &'a Analysis,
    /// In order of their values.
    each: Vec<(&'a NamedConstant, i64)>,
}

impl<'a> Dimensions<'a> {
    /// Those that size its arrays or grids, or count its launches.
    fn of(original: &'a Analysis) -> Self {
        let (sizes, launches) = (Size::all_of(original), original.record.launches.len() as i64);
        let extents = block_extents(original);
        let dimension = |constant: &'a NamedConstant| {
            let size = sizes.iter().find(|size| size.is(constant)).map(|size| size.value);
            let rounds =
                constant.whole_number().filter(|it| (launches / 8..=launches).contains(it));
            Some((constant, size.or(rounds).filter(|value| !extents.contains(value))?))
        };
        let mut each: Vec<_> =
            original.program.syntax.constants().iter().filter_map(dimension).collect();
        each.sort_by_key(|&(_, value)| value);
        Dimensions { original, each }
    }

    /// The program with each of them a few units long, unless none is then much smaller.
    ///
    /// Each keeps its remainder by a block, and a power of two stays one. Equal sizes stay equal,
    /// and the others keep their order, since a mistake may be one size in place of another.
    fn in_units_of(&self, unit: i64) -> Option<SourceMap> {
        let odd_parts =
            block_extents(self.original).into_iter().map(|it| it >> it.trailing_zeros());
        let unit = odd_parts
            .fold(unit, |unit, odd| if unit % odd == 0 { unit } else { unit * odd.min(1 << 10) });
        let (mut overrides, mut floor) = (Vec::new(), 3 * unit - 1);
        for equals in self.each.chunk_by(|a, b| a.1 == b.1) {
            let value = equals[0].1;
            let smaller = match value.count_ones() {
                1 => (floor as u64 + 1).next_power_of_two() as i64,
                _ => floor + 1 + (value - floor - 1).rem_euclid(unit),
            };
            if smaller <= value / 2 {
                let Analysis { program, sources, .. } = self.original;
                overrides.extend(
                    equals.iter().map(|it| Override::of(it.0, smaller, &program.syntax, sources)),
                );
            }
            floor = floor.max(if smaller <= value / 2 { smaller } else { value });
        }
        (!overrides.is_empty()).then(|| self.original.sources.with_overrides(overrides))
    }
}

fn block_extents(run: &Analysis) -> BTreeSet<i64> {
    let extents = run.record.launches.iter().flat_map(|it| <[u32; 3]>::from(it.block));
    extents.filter(|extent| (1..=1024).contains(extent)).map(i64::from).collect()
}

/// Whether a shrunk program is as good as the original to try edits on: it has the same faults,
/// and its launches still have blocks enough for edits to differ.
fn is_faithful(small: &Analysis, original: &Analysis) -> bool {
    let diagnosed = |run: &Analysis| {
        let facts = faults(run).map(|fault| {
            let array = fault.buffer.map(|id| run.record.buffer(id).span);
            (fault.symptom, fault.cause, fault.span, array)
        });
        (facts.collect::<Vec<_>>(), run.own_check)
    };
    let mut seen = BTreeSet::new();
    let mut first_launches = original.record.launches.iter().filter(|it| seen.insert(it.span));
    diagnosed(small) == diagnosed(original)
        && first_launches.all(|large| {
            small.record.launches.iter().find(|it| it.span == large.span).is_some_and(|small| {
                let mut grids =
                    <[u32; 3]>::from(small.grid).into_iter().zip(<[u32; 3]>::from(large.grid));
                grids.all(|(small, large)| small >= large.min(ENOUGH_BLOCKS))
            })
        })
}
