//! Runs a program at other sizes, where its sizes are names that are set from numbers.

use serde::{Deserialize, Serialize};
use whichthread_diagnose::reach::Site;
use whichthread_diagnose::{Analysis, Finding, Options};
use whichthread_lang::written::NamedConstant;
use whichthread_lang::{Override, SourceMap, Span, TokenKind};
use whichthread_sim::{Buffer, Progress, Space};

use crate::clue::LaunchCall;
use crate::names::is_integer;
use crate::spell;

/// Smaller constants count channels or neighbours, and code is often written for just that many.
const SMALLEST: i64 = 5;
const MOST_SIZES: usize = 4;

/// A run with one of the program's sizes changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SizeTrial {
    /// The constant or variable.
    pub name: String,
    /// Its value in the file.
    pub original: i64,
    pub value: i64,
    /// The errors and warnings at that value. Their lines are those of the file.
    pub findings: Vec<Finding>,
    /// Why the simulator stopped the run, if it did.
    pub stopped: Option<String>,
}

/// Runs a program at awkward values of each of its sizes.
pub fn try_sizes(
    original: &Analysis,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Vec<SizeTrial> {
    let mut trials = Vec::new();
    for size in Size::all_of(original) {
        for value in size.awkward_values() {
            let run = Analysis::of(size.set_to(value, original), options, progress);
            let Some(run) = run.ok().filter(|run| is_resized(original, run)) else { continue };
            trials.push(SizeTrial {
                name: size.name.clone(),
                original: size.value,
                value,
                findings: run.findings.into_iter().filter(Finding::is_fault).collect(),
                stopped: run.stopped.map(|diagnostic| diagnostic.message),
            });
        }
    }
    trials
}

/// Whether some array has another length. If none has, what was changed is not a size.
pub(crate) fn is_resized(before: &Analysis, after: &Analysis) -> bool {
    let lengths = |run: &Analysis| Vec::from_iter(device_arrays(run).map(|buffer| buffer.bytes));
    lengths(before).iter().zip(lengths(after)).any(|(&before, after)| before != after)
}

fn device_arrays(run: &Analysis) -> impl Iterator<Item = &Buffer> {
    let buffers = run.record.buffers.iter();
    buffers.filter(|it| matches!(it.space, Space::Global | Space::Managed | Space::Pinned))
}

/// A name that is set from numbers alone, and may be the length of an array or of its side.
pub(crate) struct Size {
    pub(crate) name: String,
    pub(crate) value: i64,
    /// The numbers.
    span: Span,
    /// Where it is used, if it is a macro from the command line, which is written nowhere.
    uses: Vec<Span>,
    /// A program may rely on the size being a multiple of this.
    grain: i64,
}

impl Size {
    pub(crate) fn all_of(run: &Analysis) -> Vec<Size> {
        let flow = run.flow();
        let mut sizes: Vec<Size> = Vec::new();
        for size in flow.sites.iter().filter_map(|&site| Size::named_by(run, site)) {
            let is_same = |it: &&mut Size| {
                it.span == size.span && (size.uses.is_empty() || it.name == size.name)
            };
            match sizes.iter_mut().find(is_same) {
                Some(known) => known.uses.extend(size.uses),
                None => sizes.push(size),
            }
        }
        let mut divisors: Vec<_> = sizes.iter().map(|size| size.value).collect();
        let (mut grids, mut seen) = (Vec::new(), Vec::new());
        for launch in &run.record.launches {
            if seen.contains(&launch.span) {
                continue;
            }
            seen.push(launch.span);
            let Some(call) = LaunchCall::of(&run.program, flow, launch) else { continue };
            let extents = <[u32; 3]>::from(launch.block).map(i64::from);
            let [grid, block] = [call.grid, call.block].map(|shape| flow.slice([shape]));
            sizes
                .retain(|it| !(extents.contains(&it.value) && it.is_in(&block) && it.is_in(&grid)));
            divisors.extend(extents);
            grids.extend(grid);
        }
        sizes.retain(|size| {
            let fits = |buffer: &Buffer| buffer.elements() as i64 % size.value == 0;
            size.value >= SMALLEST && (size.is_in(&grids) || device_arrays(run).any(fits))
        });
        for size in &mut sizes {
            let is_proper = |&&it: &&i64| it > 0 && it < size.value && size.value % it == 0;
            for divisor in divisors.iter().filter(is_proper) {
                let mut multiples = (1..=*divisor).map(|times| size.grain * times);
                size.grain = multiples.find(|it| it % divisor == 0).unwrap_or(size.value);
            }
        }
        sizes.sort_by_key(|size| (!size.is_in(&grids), size.span));
        sizes.truncate(MOST_SIZES);
        sizes
    }

    fn named_by<'a>(run: &'a Analysis, site: Site<'a>) -> Option<Size> {
        let (program, flow) = (&run.program, run.flow());
        (is_integer(site.expr.ty) && spell::is_name(program.text(site.span()))).then_some(())?;
        let chain = flow.chain(site);
        let span = chain.last()?.spelling();
        let value = flow.value(site, &|_| None).filter(|value| (1..1 << 40).contains(value))?;
        let size = |name: &str, span, uses| {
            let grain = 1 << value.trailing_zeros();
            (!flow.varies(site)).then(|| Size { name: name.to_owned(), value, span, uses, grain })
        };
        let mut constants = program.syntax.constants().iter();
        if let Some(given) =
            constants.find(|it| it.span.is_library() && it.name == program.text(span))
        {
            return size(&given.name, given.span, vec![span]);
        }
        let name = match program.syntax.defines().iter().find(|it| it.body.contains(span)) {
            Some(define) => {
                let is_whole = program.text(define.body).trim_matches(['(', ')', ' '])
                    == program.text(span).trim_matches(['(', ')']);
                is_whole.then_some(define.name)?
            }
            None => chain.iter().nth_back(1)?.span(),
        };
        let is_numbers = program.sources.tokens(span).iter().all(|it| it.kind != TokenKind::Name);
        let is_ours = run.sources.is_editable(span.file);
        size(program.text(name), span, Vec::new()).filter(|_| is_numbers && is_ours)
    }

    pub(crate) fn is_in(&self, slice: &[Site]) -> bool {
        slice
            .iter()
            .any(|site| site.spelling() == self.span || self.uses.contains(&site.spelling()))
    }

    pub(crate) fn is(&self, constant: &NamedConstant) -> bool {
        match constant.span.is_library() {
            true => self.span.is_library() && constant.name == self.name,
            false => constant.span.contains(self.span),
        }
    }

    pub(crate) fn set_to(&self, value: i64, run: &Analysis) -> SourceMap {
        let syntax = &run.program.syntax;
        let is_given = |it: &&NamedConstant| self.is(it) && (it.is_set || it.span.is_library());
        if let Some(given) = syntax.constants().iter().find(is_given) {
            return run.sources.with_overrides([Override::of(given, value, syntax, &run.sources)]);
        }
        let edited = run.sources.edited([(self.span, value.to_string().as_str())]);
        edited.expect("a size is in a file that the user wrote")
    }

    /// A smaller and a larger value that are as awkward as they can be while dividing by all that
    /// this one divides by, so that a program which needs a multiple or a power of two gets one.
    pub(crate) fn fair_values(&self) -> Vec<i64> {
        let grains = self.value / self.grain;
        let larger = if grains == 1 { 2 } else { (grains * 3 / 2) | 1 };
        let smaller = Some((grains * 3 / 5) | 1).filter(|&smaller| smaller < grains);
        smaller.into_iter().chain([larger]).map(|grains| grains * self.grain).collect()
    }

    /// 1000 for 1024, one more, and an odd one well above.
    fn awkward_values(&self) -> [i64; 3] {
        let round = self.value - self.value % 10_i64.pow(self.value.ilog10());
        let is_power = self.grain == self.value && round < self.value;
        let smaller = if is_power { round } else { (self.value * 2 / 3) | 1 };
        [smaller, self.value + 1, (self.value * 3 / 2) | 1]
    }
}

/// Whether each axis of a launch's grid is worked out from a size. If not, the launch was written
/// for the sizes in the file, and says nothing by failing at others.
pub(crate) fn grid_follows(run: &Analysis, launch: usize, sizes: &[&Size]) -> bool {
    let flow = run.flow();
    let call =
        run.record.launches.get(launch).and_then(|it| LaunchCall::of(&run.program, flow, it));
    let Some(call) = call else { return false };
    let follows = |site: Site| sizes.iter().any(|size| size.is_in(&flow.slice([site])));
    let is_one = |site: Site| run.program.text(site.span()) == "1";
    follows(call.grid)
        && flow.components(call.grid).into_iter().flatten().all(|it| follows(it) || is_one(it))
}
