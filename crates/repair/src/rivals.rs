//! Weighs edits that all run clean, by what else the program says about its data.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use whichthread_diagnose::reach::Site;
use whichthread_diagnose::{Analysis, Cause, OwnCheck};
use whichthread_lang::ir::{ExprKind, FunctionKind, Program};
use whichthread_sim::{Launch, Space};

use crate::clue::{Binary, access_span, stored, subscript};
use crate::edit::Candidate;
use crate::footprint::{Footprint, keys};
use crate::names::value_in;

/// Whether a candidate could also run clean and compute something else, or say the same better.
/// A check of the results leaves room only for a rearrangement, which a sum would not notice.
pub(crate) fn may_rival(
    it: &Candidate,
    found: &Candidate,
    program: &Program,
    is_checked: bool,
) -> bool {
    let line = |it: &Candidate| program.sources.lines(it.edits[0].parts().0.before());
    let is_layout = it.is_exchange || it.cause == Cause::WrongPitch;
    let is_simpler = !found.is_mutation && it.size(program) == 1 && it.is_in_device_code(program);
    let is_close = line(it) == line(found);
    let is_far_side = it.is_in_device_code(program) && !found.is_in_device_code(program);
    let is_small = it.size(program) <= found.size(program).max(2);
    match is_checked {
        true => is_simpler || it.is_exchange || is_layout && is_close && found.is_exchange,
        false => {
            is_simpler
                || !it.is_mutation
                || is_small && (is_layout || is_close || it.cause == found.cause || is_far_side)
        }
    }
}

/// What counts against an edit, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Doubts {
    is_unchecked: bool,
    wasted_elements: u64,
    allocated_elements: u64,
    unused_variables: usize,
    /// An index should agree with the others about how long a row is.
    row_lengths: usize,
    is_unusual: bool,
}

impl Doubts {
    pub(crate) fn of(run: &Analysis, edits: &[Candidate]) -> Self {
        let footprint = Footprint::of(run);
        Doubts {
            is_unchecked: run.own_check != OwnCheck::Passed,
            wasted_elements: footprint.wasted(),
            allocated_elements: footprint.arrays.values().map(|it| it.elements).sum(),
            unused_variables: footprint.unused.len(),
            row_lengths: row_lengths(run).len(),
            is_unusual: edits.iter().any(|edit| edit.is_unusual),
        }
    }
}

/// The lengths of the rows that the program's subscripts and array types step over. There are none
/// to go by if a kernel only moves elements, as it may mean to rearrange them.
fn row_lengths(run: &Analysis) -> BTreeSet<i64> {
    let flow = run.flow();
    let is_element = |site: Site| subscript(flow.origin(site)).is_some();
    let only_moves = |site: &Site| {
        run.program[site.function].kind != FunctionKind::Host
            && matches!(site.expr.kind, ExprKind::Assign(..))
            && subscript(*site).is_some()
            && stored(site.expr).is_some_and(|(_, value)| is_element(site.with(value)))
    };
    if flow.sites.iter().any(only_moves) {
        return BTreeSet::new();
    }
    let on_host = run.record.buffers.iter().filter(|buffer| buffer.space == Space::Host);
    let mut lengths: BTreeSet<_> = on_host.filter_map(|buffer| Some(buffer.row? as i64)).collect();
    for site in flow.slice(flow.sites.iter().filter_map(|&site| subscript(site))) {
        let launch = run.record.launches.iter().find(|launch| launch.kernel == site.function);
        let Some(binary) = Binary::of(&run.program, site) else { continue };
        // In `3 * width + 7`, which picks one element, the length comes second.
        let first = Binary::of(&run.program, binary.left.site)
            .filter(|it| it.op == "*" && binary.op == "+");
        let fixed = first.filter(|it| !flow.varies(it.whole.site)).map(|it| (it.left, it.right));
        if let Some((row, length)) = binary.scaling(flow).or(fixed)
            && !matches!(row.site.expr.kind, ExprKind::Special(..))
        {
            lengths.extend(value_in(flow, launch, length.site));
        }
    }
    lengths
}

/// A digest of what a run with snapshots computed: the arrays that left the device, or failing
/// that what it printed, which may hold times and launch sizes too.
pub(crate) fn results(run: &Analysis, edits: &[Candidate]) -> u64 {
    let (record, mut hasher) = (&run.record, DefaultHasher::new());
    let (keys, mut last) = (keys(record), BTreeMap::new());
    for snapshot in record.launches.iter().filter_map(|launch| launch.snapshot.as_ref()) {
        snapshot.stdout.hash(&mut hasher);
        for image in &snapshot.images {
            let mut sources = record.transfers.iter().filter_map(|transfer| transfer.from);
            if let Some(after) = &image.after
                && sources.any(|from| from.buffer == image.buffer)
            {
                last.insert(&keys[image.buffer.0 as usize], after);
            }
        }
    }
    let is_on_host = |edit: &Candidate| {
        matches!(edit.cause, Cause::MissingCopy | Cause::ReversedCopy | Cause::WrongPointer)
    };
    if edits.iter().any(is_on_host) || record.launches.iter().any(|it| it.snapshot.is_none()) {
        (&record.stdout, &record.files).hash(&mut hasher);
    }
    (last, &record.outputs).hash(&mut hasher);
    hasher.finish()
}

/// How an edited index takes its array to be laid out, as a sentence.
pub(crate) fn meaning(run: &Analysis, edit: &Candidate) -> Option<String> {
    let (program, flow) = (&run.program, run.flow());
    // What comes before the first edit has not moved.
    let edited = edit.edits.iter().map(|edit| edit.parts().0.before()).min()?;
    let describe = |launch: &Launch, access: Site| {
        let uses = |it: &&whichthread_sim::BufferUse| {
            it.sites.iter().any(|site| Some(site.span) == access_span(access.expr))
        };
        let buffer = run.record.buffer(launch.uses.iter().find(uses)?.buffer);
        let sum = Binary::of(program, flow.origin(subscript(access)?))?;
        let sides = [(sum.left, sum.right), (sum.right, sum.left)];
        let ((row, length), column) = sides.into_iter().find_map(|(product, column)| {
            Some((Binary::of(program, product.site)?.scaling(flow)?, column))
        })?;
        let length = value_in(flow, Some(launch), length.site)?;
        let rows = (buffer.elements() as i64).checked_div(length)?;
        (sum.op == "+" && sum.whole.span.contains(edited)).then(|| {
            let [row, column] = [row, column].map(|it| program.text(it.span));
            format!(
                "This takes `{}` to be {rows} rows of {length}, with `{row}` as the row and \
                 `{column}` as the column.",
                buffer.name
            )
        })
    };
    flow.sites.iter().find_map(|&access| {
        describe(run.record.launches.iter().find(|it| it.kernel == access.function)?, access)
    })
}
