//! A neighbour that does not exist, as `a[i - 1]` at the first element.

use whichthread_lang::Span;
use whichthread_lang::ir::{ExprKind, StmtKind};

use super::missing_guard::Guard;
use crate::fix::candidate::{Candidate, Edit, Rank};
use crate::fix::clue::{Clue, access_span, subscript};
use crate::fix::code::Site;
use crate::fix::{Cause, text};
use crate::reach::{Access, Bound};
use crate::{Symptom, tree};

pub(super) fn propose(clue: &Clue) -> Vec<Candidate> {
    if !clue.is(&[Symptom::OutOfBounds]) || clue.launch.is_none() || clue.in_shared_memory() {
        return Vec::new();
    }
    let mut found: Vec<_> = skip_the_border(clue).into_iter().collect();
    found.extend(test_each_index(clue));
    if clue.strays_by_a_neighbour() {
        // In this order: a narrower guard, then a test for each access.
        let ranks = [Rank::Likely, Rank::Plausible, Rank::LastResort];
        found =
            found.into_iter().zip(ranks).map(|(candidate, rank)| candidate.ranked(rank)).collect();
    }
    found
}

/// How far the accesses reach to either side of one guarded coordinate.
struct Reach<'r, 'a> {
    bound: &'r Bound<'a>,
    before: i64,
    after: i64,
}

/// Splits an access's constant offset among its guarded coordinates, as rows and then columns.
fn offsets<'r, 'a>(access: &'r Access<'a>) -> Option<Vec<(&'r Bound<'a>, i64)>> {
    let offset = access.offset.sum()?;
    let scale = |bound: &Bound| {
        let term = bound.value.terms.first()?;
        offset.factor(term.symbol)?.checked_div(term.factor).filter(|&scale| scale > 0)
    };
    let mut scaled: Vec<_> =
        access.bounds().filter_map(|bound| Some((bound, scale(bound)?))).collect();
    crate::sorting::sort_by_key(&mut scaled, |&(_, scale)| std::cmp::Reverse(scale));
    let own = scaled.iter().map(|(bound, scale)| bound.value.constant.saturating_mul(*scale));
    let mut rest = own.fold(offset.constant, i64::saturating_sub);
    let share = |(bound, scale): (&'r Bound<'a>, i64)| {
        let steps = rest.saturating_add(scale / 2).div_euclid(scale);
        rest = rest.saturating_sub(steps.saturating_mul(scale));
        (bound, steps)
    };
    Some(scaled.into_iter().map(share).collect())
}

/// Narrows the guard to the elements that have all their neighbours.
fn skip_the_border(clue: &Clue) -> Option<Candidate> {
    let code = clue.code;
    let mut reaches: Vec<Reach> = Vec::new();
    for access in crate::reach::touching(&clue.accesses, clue.used()?, false) {
        // A window usually shrinks at the edge, and every element still gets a value.
        if access.offset.sum()?.slides() {
            return None;
        }

        for (bound, steps) in offsets(access)? {
            let is_same = |reach: &Reach| std::ptr::eq(reach.bound.condition, bound.condition);
            let at = reaches.iter().position(is_same).unwrap_or(reaches.len());
            if at == reaches.len() {
                reaches.push(Reach { bound, before: 0, after: 0 });
            }
            let reach = &mut reaches[at];
            (reach.before, reach.after) = (reach.before.max(-steps), reach.after.max(steps));
        }
    }
    let is_neighbourly = |reach: &Reach| 2 * reach.before.max(reach.after) < reach.bound.limit;
    if !reaches.iter().all(is_neighbourly) {
        return None;
    }
    let has_lower_bound = |reach: &Reach| {
        let name = code.text(reach.bound.value_expr.loc.span);
        let guard = code.statements_around(reach.bound.condition.loc.span).pop();
        let words = guard.map(|stmt| text::words(code.text(stmt.loc.span))).unwrap_or_default();
        words
            .windows(3)
            .any(|w| w[0] == name && [">", ">="].contains(&w[1]) && w[2].parse::<u32>().is_ok())
    };
    let edits: Vec<_> =
        reaches.iter().filter_map(|reach| narrow(clue, reach, has_lower_bound(reach))).collect();
    let message = "Leave out the border: an element at the edge has no neighbour on that side.";
    (!edits.is_empty()).then(|| {
        Candidate::new(Cause::MissingGuard, Rank::Plausible, message, edits).trimming_border()
    })
}

fn narrow(clue: &Clue, reach: &Reach, has_lower_bound: bool) -> Option<Edit> {
    let (code, bound) = (clue.code, reach.bound);
    let (value, limit) =
        (code.text(bound.value_expr.loc.span), code.text(bound.limit_expr.loc.span));
    let kernel = clue.launch?.kernel;
    let size = clue.value(Site { function: kernel, expr: bound.limit_expr });
    let already_trimmed = text::words(limit).contains(&"-") || size != Some(bound.limit);
    let mut parts = Vec::new();
    match reach.before {
        _ if has_lower_bound => {}
        0 => {}
        1 => parts.push(Guard { inside: format!("{value} > 0"), outside: format!("{value} == 0") }),
        far => parts.push(Guard {
            inside: format!("{value} >= {far}"),
            outside: format!("{value} < {far}"),
        }),
    }
    let trims_end = reach.after > 0 && !already_trimmed;
    let limit = if trims_end {
        format!("{} - {}", text::term(limit), reach.after)
    } else {
        limit.to_owned()
    };
    if parts.is_empty() && !trims_end {
        return None;
    }
    parts.push(Guard::below(value, &limit));
    let guard = Guard::all(&parts);
    let returns = match &code.statements_around(bound.condition.loc.span).last()?.kind {
        StmtKind::If { then, .. } => tree::leaves(then),
        _ => return None,
    };
    Some(Edit::replace(
        bound.condition.loc.span,
        if returns { guard.outside } else { guard.inside },
    ))
}

/// Each stray access, with the test that would keep its own index in range.
fn stray_accesses<'a>(clue: &Clue<'a>) -> Vec<(Site<'a>, Guard)> {
    let code = clue.code;
    let test = |fault: &whichthread_sim::Fault| {
        let access =
            *clue.suspects.iter().find(|site| access_span(site.expr) == Some(fault.span))?;
        let elements = clue.record.buffer(fault.buffer?).elements() as i64;
        if let Some(guard) = test_row_and_column(clue, subscript(access)?, elements) {
            return Some((access, guard));
        }
        let index = text::term(code.text(subscript(access)?.span()));
        let mut parts = Vec::new();
        if fault.indices.first()? < 0 {
            parts.push(not_negative(&index));
        }
        if fault.indices.last()? >= 0 {
            parts.push(Guard::below(&index, clue.spellings_of(elements, access.function).first()?));
        }
        Some((access, Guard::all(&parts)))
    };
    clue.faults().filter_map(test).collect()
}

fn not_negative(value: &str) -> Guard {
    Guard { inside: format!("{value} >= 0"), outside: format!("{value} < 0") }
}

/// For `row * width + col`, where a test of the sum would let columns wrap into the next row.
fn test_row_and_column<'a>(clue: &Clue<'a>, index: Site<'a>, elements: i64) -> Option<Guard> {
    let code = clue.code;
    let index = code.origin(index);
    let mut first = code.binary(index).filter(|_| clue.strays_by_a_neighbour())?;
    while let Some(inner) = code.binary(first.left).filter(|inner| ["+", "-"].contains(&inner.op)) {
        first = inner;
    }
    let product = code.binary(first.left).filter(|product| product.op == "*" && first.op == "+")?;
    let height = elements.checked_div(clue.value(product.right)?)?;
    let height = clue.spellings_of(height, index.function).into_iter().next()?;
    let column =
        code.text(first.written.right.to(Span { start: index.spelling().end, ..index.spelling() }));
    let (row, width) = (code.text(product.left.span()), code.text(product.written.right));
    let column = if column.ends_with(')') { code.text(first.right.span()) } else { column };
    Some(Guard::all(&[
        not_negative(row),
        Guard::below(row, &height),
        not_negative(column),
        Guard::below(column, width),
    ]))
}

/// Tests each stray index itself: to skip its statement, or to read zero in its place.
fn test_each_index(clue: &Clue) -> Vec<Candidate> {
    let code = clue.code;
    let strays = stray_accesses(clue);
    if strays.is_empty() {
        return Vec::new();
    }
    let mut statements: Vec<(Span, Vec<&str>)> = Vec::new();
    for (access, guard) in &strays {
        let Some(statement) = code.statement_at(access.span()) else { continue };
        match statements.iter_mut().find(|(known, _)| *known == statement) {
            Some((_, tests)) if tests.contains(&guard.inside.as_str()) => {}
            Some((_, tests)) => tests.push(&guard.inside),
            None => statements.push((statement, vec![&guard.inside])),
        }
    }
    let skips = statements
        .iter()
        .map(|(span, tests)| Edit::before(*span, format!("if ({}) ", tests.join(" && "))));
    let loads = strays.iter().filter(|(access, _)| matches!(access.expr.kind, ExprKind::Load(_)));
    let zeros = loads.map(|(load, guard)| {
        Edit::replace(load.span(), format!("({} ? {} : 0)", guard.inside, code.text(load.span())))
    });
    vec![
        Candidate::new(
            Cause::MissingGuard,
            Rank::LastResort,
            "Test that the index is inside the array before using it.",
            skips,
        ),
        Candidate::new(
            Cause::MissingGuard,
            Rank::LastResort,
            "Take an element outside the array as 0.",
            zeros,
        ),
    ]
}
