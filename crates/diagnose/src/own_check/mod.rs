//! What a program makes of its own results, judging by what it does and never by what it prints.
//!
//! The simulator lists where the host compared results with other values. Not every comparison is
//! a check: a program may count its live cells, or the pixels that changed. What is in doubt is
//! taken for no check, so that a correct program is not told that it failed.

mod reaction;

use serde::{Deserialize, Serialize};
use whichthread_lang::ir::{ExprKind, Node, PlaceKind, StmtKind, Value, tree};
use whichthread_sim::{
    Comparison, Ending, FaultKind, Mismatch, Record, Reference, Test, TransferKind,
};

use self::reaction::{Reaction, Use};
use crate::reach::{Flow, Site};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OwnCheck {
    /// It has no check, or none that can be told from other uses of its results.
    #[default]
    Absent,
    Passed,
    Failed,
}

/// The verdict, and the first comparison that failed.
pub(crate) fn judge<'r>(flow: &Flow, record: &'r Record) -> (OwnCheck, Option<&'r Comparison>) {
    let asserted = record.faults.iter().any(|it| it.kind == FaultKind::Assertion);
    let gave_up = asserted || exits_in_failure(flow, record);
    let all = record.observations.comparisons.iter();
    let mut verdicts: Vec<_> =
        all.filter_map(|it| Some((it, passes(flow, record, it, gave_up)?))).collect();
    // A greatest error that is then held against a bound is for that bound to judge.
    if verdicts.iter().any(|(it, passes)| *passes && matches!(it.test, Test::Within(_))) {
        verdicts.retain(|(it, _)| it.test != Test::Greatest);
    }
    match verdicts.iter().find(|(_, passes)| !passes) {
        Some(&(failed, _)) => (OwnCheck::Failed, Some(failed)),
        None if gave_up => (OwnCheck::Failed, None),
        None if verdicts.is_empty() => (OwnCheck::Absent, None),
        None => (OwnCheck::Passed, None),
    }
}

/// Whether the values differ by no more than a few units in a `float`'s last place.
pub(crate) fn differs_by_rounding(comparison: &Comparison) -> bool {
    const ROUNDING: f64 = 1e-6;
    comparison.example.is_some_and(|Mismatch { actual, expected, .. }| {
        (actual.fract() != 0.0 || expected.fract() != 0.0)
            && (actual - expected).abs() <= ROUNDING * expected.abs()
            && comparison.largest_error <= ROUNDING * comparison.largest_expected
    })
}

/// Whether it ran a kernel and then ended with a status other than the one that it always gives.
fn exits_in_failure(flow: &Flow, record: &Record) -> bool {
    let Ending::Exited(status @ 1..) = record.ending else { return false };
    let program = flow.program;
    let last = program.main.and_then(|main| {
        let body = &program[main].body;
        let written = body.iter().rfind(|stmt| stmt.loc != program[main].body_loc)?;
        let mut returns = 0;
        body.iter().filter(|stmt| stmt.loc != program[main].body_loc).for_each(|stmt| {
            Node::Stmt(stmt).walk(&mut |node| {
                returns += usize::from(
                    matches!(node, Node::Stmt(it) if matches!(it.kind, StmtKind::Return(_))),
                );
            });
        });
        let StmtKind::Return(Some(value)) = &written.kind else { return None };
        program.evaluate(value)?.integer().filter(|_| returns == 1)
    });
    !record.launches.is_empty() && last.is_none_or(|last| last & 0xff != i64::from(status))
}

/// Whether a comparison passed, if it is a check.
fn passes(flow: &Flow, record: &Record, it: &Comparison, gave_up: bool) -> Option<bool> {
    let used = Use::of(flow, it)?;
    let is_many = it.count > 1;
    // The one value that all results are held against.
    let is_elementwise = it.only_expected.is_none() || used.is_of_two_arrays;
    let constant =
        it.only_expected.filter(|_| !is_elementwise && (is_many || used.is_with_a_constant));
    if constant.is_some() && used.only_finds_a_place {
        return None;
    }
    if let Test::Within(bound) = it.test {
        let (least, share) = if is_elementwise {
            (1.0, 0.01)
        } else if is_many {
            (0.01, 0.001)
        } else {
            (0.1, 0.01)
        };
        (bound.abs() <= (share * it.largest_expected).max(least)).then_some(())?;
    }
    let acts_on_mismatch = matches!(used.reaction, Reaction::OnMismatch { .. });
    let is_decisive = matches!(used.reaction, Reaction::OnMismatch { decides: true });
    let is_rounding =
        it.test == Test::Greatest && it.largest_error <= 1e-3 * it.largest_expected.max(1.0);
    if it.mismatches == 0 || is_rounding {
        return (!constant.is_some_and(is_flag)).then_some(true);
    }
    if gave_up && acts_on_mismatch {
        return Some(false);
    }
    let is_check = match (it.test, used.reaction) {
        (Test::Greatest, _) => it.largest_error > 0.1 * it.largest_expected,
        (_, Reaction::OnMatch { is_totalled }) => is_totalled,
        (_, Reaction::OnMismatch { .. }) => true,
        (_, Reaction::Always) => is_elementwise || !is_many,
    };
    let is_a_reference = match it.reference {
        Reference::Host => true,
        // Unless it has been there and back, this asks what a kernel changed.
        Reference::Input => is_decisive && record.launches.len() > 1,
        Reference::OtherKernel => is_elementwise,
    };
    let looks_wrong = |constant| {
        let is_approximate = matches!(it.test, Test::Within(bound) if bound != 0.0);
        // An array's elements may well stop at a limit that the kernel was given.
        let is_plausible = match is_an_argument(record, it, constant) {
            true => is_decisive || is_many && it.mismatches_alike,
            false => is_decisive || it.mismatches_alike || 2 * it.mismatches <= it.count,
        };
        is_plausible && (is_approximate || !is_marker(flow, record, constant))
    };
    (is_check && is_a_reference && constant.is_none_or(looks_wrong)).then_some(false)
}

/// Whether the launch that filled an array was passed this number.
fn is_an_argument(record: &Record, it: &Comparison, value: f64) -> bool {
    let Some(Mismatch { source: Some((place, _)), launch: Some(launch), .. }) = it.example else {
        return false;
    };
    let mut arguments =
        record.launches[launch].arguments.iter().filter_map(|it| it.value.integer());
    record.buffer(place.buffer).elements() > 1 && arguments.any(|it| it as f64 == value)
}

fn is_flag(value: f64) -> bool {
    [0.0, -1.0, 255.0, u32::MAX.into()].contains(&value)
}

/// Whether a value stands for "none" or "yes", being one that the program itself puts in memory.
fn is_marker(flow: &Flow, record: &Record, value: f64) -> bool {
    let is_it = |site: Site| match flow.constant(site) {
        Some(Value::Int(stored)) => stored as f64 == value,
        Some(Value::Float(stored)) => stored as f32 == value as f32,
        None => false,
    };
    let may_be = |site: Site| flow.sources(site).into_iter().any(is_it);
    let stores = |site: &Site| match &site.expr.kind {
        ExprKind::Assign(place, stored) => {
            !matches!(place.kind, PlaceKind::Local(_)) && may_be(site.with(stored))
        }
        // A variable that is copied to the device.
        ExprKind::AddressOf(place) if tree::local_at(place).is_some() => {
            let variable = crate::reach::variable_at(site.function, place);
            let is_uploaded = record
                .transfers
                .iter()
                .any(|it| it.kind == TransferKind::ToDevice && it.span.contains(site.span()));
            is_uploaded
                && variable.is_some_and(|it| flow.definitions(it).iter().any(|&it| may_be(it)))
        }
        // `std::fill`, a container's first value, or an atomic's.
        ExprKind::Call(callee, arguments) => {
            let callee = &flow.program[*callee];
            callee.loc.is_library()
                && ["fill", "fill_n", "assign", "resize", "vector"].contains(&callee.name.as_str())
                && arguments.len() > 2
                && arguments.last().is_some_and(|it| may_be(site.with(it)))
        }
        _ => false,
    };
    let is_filled = |byte: u8| {
        [1, 2, 4]
            .iter()
            .any(|&size| (u32::from_le_bytes([byte; 4]) >> (32 - 8 * size)) as f64 == value)
    };
    is_flag(value)
        || value == 1.0
        || flow.sites.iter().any(|site| !site.span().is_library() && stores(site))
        || record
            .transfers
            .iter()
            .any(|it| matches!(it.kind, TransferKind::Fill(with) if is_filled(with as u8)))
}
