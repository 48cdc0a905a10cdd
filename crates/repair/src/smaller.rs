//! Finds the constants to lower, and how far, for a program that reached a limit to run to its end.

use whichthread_diagnose::{Analysis, Options};
use whichthread_lang::Override;
use whichthread_lang::written::NamedConstant;
use whichthread_sim::{Ending, Limit};

/// Each trial is stopped here, so that what is suggested is quick, and so is finding it.
const TRIAL_STEPS: u64 = 250_000_000;
const MOST_CONSTANTS: usize = 6;
/// A larger constant is taken for an array's length, and a smaller for a side or a count of rounds.
const LARGEST_SIDE: i64 = 1 << 15;

/// What to lower each kind of constant to. Of a pair, the second is for a round decimal number.
struct Scale {
    length: [i64; 2],
    side: [i64; 2],
    /// The `n` of `1 << n`.
    exponent: i64,
}

const SCALES: [Scale; 3] = [
    Scale { length: [1 << 16, 100_000], side: [256, 200], exponent: 16 },
    Scale { length: [1 << 12, 5000], side: [64, 50], exponent: 12 },
    Scale { length: [1 << 10, 1000], side: [16, 10], exponent: 6 },
];

/// Values with which the program has been run to its end. Empty if none were found.
pub fn smaller_sizes(original: &Analysis, options: &Options) -> Vec<Override> {
    if !matches!(original.record.ending, Ending::Limit { limit, .. } if limit != Limit::Recursion) {
        return Vec::new();
    }
    let mut options = options.clone();
    (options.run.detail_bytes, options.run.snapshot_bytes) = (0, 0);
    options.run.limits.steps = options.run.limits.steps.min(TRIAL_STEPS);
    // How much is wrong at these values, if the program ends. It may refuse a size, and exit.
    let faults_with = |overrides: &[Override]| {
        let sources = original.sources.with_overrides(overrides.iter().cloned());
        let run = Analysis::of(sources, &options, &mut |_| {}).ok()?;
        let faults = run.findings.iter().filter(|finding| finding.is_fault()).count();
        let has_launched = !run.record.launches.is_empty() || original.record.launches.is_empty();
        (run.stopped.is_none() && has_launched).then_some(faults)
    };
    let constants = large_constants(original);
    let mut tried = vec![Vec::new()];
    for scale in &SCALES {
        let mut kept: Vec<_> =
            constants.iter().filter_map(|it| lowered(it, scale, original)).collect();
        if tried.contains(&kept) {
            continue;
        }
        tried.push(kept.clone());
        let Some(mut faults) = faults_with(&kept) else { continue };
        for at in (0..kept.len()).rev() {
            let fewer = [&kept[..at], &kept[at + 1..]].concat();
            if let Some(now) = (!fewer.is_empty()).then(|| faults_with(&fewer)).flatten()
                && now <= faults
            {
                (kept, faults) = (fewer, now);
            }
        }
        return kept;
    }
    Vec::new()
}

struct Large<'a> {
    constant: &'a NamedConstant,
    value: i64,
    is_exponent: bool,
}

/// The constants that are set from numbers, largest first. Those that only headers mention come after
/// the others.
fn large_constants(run: &Analysis) -> Vec<Large<'_>> {
    let program = &run.program;
    let shifts = program.syntax.binaries().filter(|it| program.text(it.operator) == "<<");
    let shifts = shifts.filter(|it| program.text(it.left).starts_with('1'));
    let exponents: Vec<_> = shifts.map(|it| program.text(it.right)).collect();
    let mut all = Vec::from_iter(program.syntax.constants().iter().filter_map(|constant| {
        let value = constant.whole_number()?;
        let is_exponent = value < 64 && exponents.contains(&constant.name.as_str());
        (value > 10).then_some(Large { constant, value, is_exponent })
    }));
    let compiled: Vec<_> = run.sources.compiled_files().collect();
    let words = compiled.iter().flat_map(|&file| run.sources.tokens(run.sources.whole(file)));
    let words: std::collections::BTreeSet<_> = words.map(|token| token.text).collect();
    all.sort_by_key(|it| {
        let size = if it.is_exponent { 1 << it.value.min(62) } else { it.value };
        (!words.contains(it.constant.name.as_str()), std::cmp::Reverse(size))
    });
    all.truncate(MOST_CONSTANTS);
    all
}

fn lowered(large: &Large, scale: &Scale, run: &Analysis) -> Option<Override> {
    let is_decimal = usize::from(large.value % 10 == 0 && large.value % 1024 != 0);
    let value = match large.value {
        _ if large.is_exponent => scale.exponent,
        ..=LARGEST_SIDE => scale.side[is_decimal],
        _ => scale.length[is_decimal],
    };
    let set = || Override::of(large.constant, value, &run.program.syntax, &run.sources);
    (value < large.value).then(set)
}
