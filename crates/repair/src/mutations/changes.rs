//! One name, number or operator in place of another.

use std::collections::{BTreeMap, BTreeSet};

use whichthread_diagnose::{Cause, Symptom, words};
use whichthread_lang::Span;
use whichthread_lang::ir::{ExprKind, Scalar, Special};

use super::slice::{Part, Slice};
use crate::clue::{Binary, Operand, access_span, subscript};
use crate::edit::{Candidate, Edit, Rank};
use crate::names::{Name, is_integer};
use crate::spell::{self, AXES};

struct Change {
    edit: Edit,
    cause: Cause,
    /// The expression that it is a part of.
    context: Span,
}

pub(super) fn propose(slice: &Slice) -> Vec<Candidate> {
    let (mut changes, mut names) = (Vec::new(), BTreeMap::new());
    for &operand in &slice.operands {
        let line = slice.clue.program.sources.lines(operand.site.span().before());
        let names = names.entry(line).or_insert_with(|| slice.clue.names(operand.site));
        let is = |side: Operand| std::ptr::eq(side.site.expr, operand.site.expr);
        let parent = slice.binaries.iter().find(|it| is(it.left) || is(it.right));
        let context = parent.map_or(operand.span, |it| it.whole.span);
        let mut new = other_names(slice, operand, parent, names);
        new.extend(other_amounts(slice, operand, parent, names));
        new.retain(|(_, new)| new != slice.clue.text(operand.span));
        let edit = |new| Edit::Expression(operand.span, new);
        changes.extend(new.into_iter().map(|it| Change { edit: edit(it.1), cause: it.0, context }));
    }
    changes.extend(slice.binaries.iter().flat_map(|binary| other_operators(slice, binary)));
    repeated(slice, &changes)
}

/// A factor or a divisor in an index is the length of a row.
fn cause_of_scaling(slice: &Slice, operand: Operand) -> Cause {
    let is_built_in = matches!(operand.site.expr.kind, ExprKind::Special(..));
    if slice.part == Part::Index && !is_built_in { Cause::WrongPitch } else { slice.cause() }
}

fn is_scaled(parent: Option<&Binary>) -> bool {
    parent.is_some_and(|it| ["*", "/", "%"].contains(&it.op))
}

fn other_names<'a>(
    slice: &Slice<'_, 'a>,
    operand: Operand<'a>,
    parent: Option<&Binary>,
    names: &[Name],
) -> Vec<(Cause, String)> {
    let (clue, part, ty) = (slice.clue, slice.part, operand.site.expr.ty);
    let (old, value) = (clue.text(operand.span), clue.value(operand.site));
    let those = |test: &dyn Fn(&Name) -> bool| {
        Vec::from_iter(names.iter().filter(|it| test(it)).map(|it| it.text.clone()))
    };
    let is_whole = |&access| subscript(access).is_some_and(|it| it.span() == operand.span);
    let is_subscript = clue.suspects.iter().any(is_whole);
    let (mut found, mut cause) = (other_axes(slice, operand), slice.cause());
    if part == Part::Pointers {
        let others = slice.operands.iter().filter(|it| it.site.expr.ty == ty);
        found.extend(others.map(|it| clue.text(it.span).to_owned()));
        found.extend(those(&|it| it.ty == ty));
        // Only an edit that names the array at fault can be sure to concern it.
        let blamed = clue.buffer().map_or("", |buffer| &buffer.name);
        found.retain(|new| slice.rank == Rank::Guess || old == blamed || new == blamed);
    } else if !is_integer(ty) {
        found.extend(those(&|it| it.ty == ty && spell::is_name(old)));
    } else if is_subscript && (old == "0" || spell::is_name(old)) {
        found.extend(those(&|it| is_integer(it.ty) && it.varies));
        found.extend(["threadIdx.x", "blockIdx.x"].map(str::to_owned));
    } else if clue.flow.varies(operand.site) {
        let is_variable = clue.flow.variable(operand.site).is_some();
        found.extend(those(&|it| is_integer(it.ty) && it.varies && is_variable));
    } else if old != "0" && old != "1" && (part != Part::Launch || spell::words(old).len() < 4) {
        let differs = |it: &Name| it.value.is_none_or(|new| Some(new) != value && new > 0);
        let may_differ = |it: &Name| differs(it) || slice.rank == Rank::Guess;
        found.extend(those(&|it| is_integer(it.ty) && !it.varies && may_differ(it)));
        let call = clue.call.filter(|call| call.written.config.contains(&operand.span));
        found.extend(those(&|it| call.is_some_and(|call| it.ty == call.launch.grid.ty)));
        if is_scaled(parent) {
            cause = cause_of_scaling(slice, operand);
        } else if let (Some(buffer), Part::Guards | Part::Arguments) = (clue.buffer(), part) {
            found.extend(clue.spellings_of(buffer.elements() as i64, operand.site));
        }
    }
    found.into_iter().map(|new| (cause, new)).collect()
}

/// `blockDim.y` or `gridDim.x` for `blockDim.x`, and `block.y` for `block.x`.
fn other_axes(slice: &Slice, operand: Operand) -> Vec<String> {
    const PARTNERS: [&str; 4] = ["blockIdx", "threadIdx", "gridDim", "blockDim"];
    let member = slice.clue.text(operand.span).split_once('.');
    let Some((name, axis)) = member.filter(|it| AXES.contains(&it.1)) else { return Vec::new() };
    let mut found: Vec<_> = slice.clue.axes().iter().map(|it| format!("{name}.{it}")).collect();
    if let ExprKind::Special(which, _) = operand.site.expr.kind {
        found.push(format!("{}.{axis}", PARTNERS[which as usize]));
    }
    found
}

/// One more or less, half as much, or a factor that was left out.
fn other_amounts<'a>(
    slice: &Slice<'_, 'a>,
    operand: Operand<'a>,
    parent: Option<&Binary<'a>>,
    names: &[Name],
) -> Vec<(Cause, String)> {
    let (clue, part, old) = (slice.clue, slice.part, slice.clue.text(operand.span));
    let (varies, op) = (clue.flow.varies(operand.site), parent.map_or("", |it| it.op));
    let overruns = clue.is(&[Symptom::OutOfBounds]);
    let mut found = Vec::new();
    let may_shift = match op {
        _ if varies || part == Part::Bytes || !is_integer(operand.site.expr.ty) => false,
        "-" => parent.is_some_and(|it| clue.flow.varies(it.right.site)),
        "*" | "/" | "%" => part == Part::Index && old.parse::<u32>().is_ok_and(|it| it < 8),
        _ => op != "+",
    };
    if may_shift {
        let cause = if part == Part::Guards { Cause::OffByOneGuard } else { slice.cause() };
        let cause = if is_scaled(parent) { Cause::WrongPitch } else { cause };
        // Nobody means to scale or shift by nothing, or to shift nothing.
        let may_be_zero = !is_scaled(parent) && !["<<", ">>"].contains(&op);
        let amounts = [-1, 1].map(|by| spell::plus(old, by)).into_iter();
        found.extend(amounts.filter(|new| may_be_zero || new != "0").map(|new| (cause, new)));
    }
    if !varies && op.is_empty() && part == Part::Index && (overruns || clue.in_shared_memory()) {
        found.push((Cause::WrongStride, format!("{} / 2", spell::binding(old, spell::TIGHTEST))));
    }
    let may_scale = match part {
        Part::Index => varies && ["", "+"].contains(&op) && !overruns,
        _ => part == Part::Bytes && op.is_empty(),
    };
    let sizes = names.iter().filter(|it| is_integer(it.ty) && !it.varies && it.value != Some(1));
    let usual: &[_] = match operand.site.expr.kind {
        ExprKind::Special(Special::ThreadIdx, _) => &["blockDim.x"],
        ExprKind::Special(Special::BlockIdx, _) => &["blockDim.x", "gridDim.x"],
        _ => &["2", "3", "4"],
    };
    let factors = sizes.map(|it| &*it.text).chain(usual.iter().copied()).filter(|_| may_scale);
    found.extend(factors.map(|it| (cause_of_scaling(slice, operand), spell::product(old, it))));
    found
}

/// Another operator, or an operand dropped.
fn other_operators<'a>(slice: &Slice<'_, 'a>, binary: &Binary<'a>) -> Vec<Change> {
    use Cause::{OffByOneGuard, WronglyJoinedGuard};
    let (clue, context) = (slice.clue, binary.whole.span);
    let is_test = binary.left.site.expr.ty == Scalar::Bool.id();
    // `i + 1` as `i * 1` or `i - 1` would only mean another neighbour.
    let is_offset = ["+", "-"].contains(&binary.op) && clue.text(binary.right.span) == "1";
    let (cause, others): (_, &[&str]) = match binary.op {
        "<=" | "!=" => (OffByOneGuard, &["<"]),
        "<" => (OffByOneGuard, &["<=", ">="]),
        ">" => (OffByOneGuard, &[">=", "<"]),
        ">=" => (OffByOneGuard, &[">", "<"]),
        "==" => (OffByOneGuard, &[">="]),
        "," if is_test => (WronglyJoinedGuard, &[" &&"]),
        "||" | "|" if is_test => (WronglyJoinedGuard, &["&&"]),
        "&&" | "&" if is_test => (WronglyJoinedGuard, &["||"]),
        _ if slice.part == Part::Guards && is_offset => (OffByOneGuard, &[]),
        _ if slice.part == Part::Launch || is_offset => (slice.cause(), &[]),
        "+" => (slice.cause(), &["*", "-"]),
        "-" => (slice.cause(), &["+"]),
        "*" => (slice.cause(), &["+", "/"]),
        "/" => (slice.cause(), &["%", "*"]),
        "%" => (slice.cause(), &["/"]),
        _ => (slice.cause(), &[]),
    };
    let mut edits: Vec<_> = others.iter().map(|&new| Edit::text(binary.operator, new)).collect();
    let unscaled = binary.scaling(clue.flow).filter(|_| slice.part == Part::Index).map(|it| it.0);
    let kept = unscaled.or(is_offset.then_some(binary.left));
    edits.extend(kept.map(|kept| Edit::expression(context, clue.text(kept.span))));
    edits.into_iter().map(|edit| Change { edit, cause, context }).collect()
}

/// A slip is often repeated, so each change is made wherever the code reads alike, then in memory
/// of one kind, in its statement, in its expression, and alone.
fn repeated(slice: &Slice, changes: &[Change]) -> Vec<Candidate> {
    let (clue, syntax) = (slice.clue, &slice.clue.program.syntax);
    let shared = clue.nearby.iter().filter(|&&it| clue.is_to_shared(it));
    let shared: Vec<_> = shared.filter_map(|it| access_span(it.expr)).collect();
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, change) in changes.iter().enumerate() {
        let (span, new) = change.edit.parts();
        // `i / n` and `i % n` belong together.
        let reading = clue.text(change.context).replace('%', "/").replace(' ', "");
        let statement = syntax.statements_around(span).pop().map(|it| it.span);
        let expressions = syntax.binaries().map(|it| it.whole).filter(|it| it.contains(span));
        let expression = expressions.max_by_key(|it| it.len()).unwrap_or(span);
        let is_shared = shared.iter().any(|it| it.contains(span));
        let circles = [
            (reading.clone(), false, None),
            (reading, is_shared, None),
            (String::new(), false, statement),
            (String::new(), false, Some(expression)),
            (String::new(), false, Some(span)),
        ];
        for (width, circle) in circles.into_iter().enumerate() {
            alike.entry((width, circle, clue.text(span), new)).or_default().push(at);
        }
    }
    let mut sets: BTreeSet<_> = alike.into_values().collect();
    sets.retain(|set| set.iter().any(|&at| slice.is_suspect(changes[at].edit.parts().0)));
    let candidate = |set: Vec<usize>| {
        let set: Vec<_> = set.into_iter().map(|at| &changes[at]).collect();
        let (span, new) = set[0].edit.parts();
        let mut what = format!("Use {}, not {}", words::code(new.trim()), clue.quote(span));
        if set[0].context != span {
            what += &format!(", in {}", clue.quote(set[0].context));
        }
        let edits: Vec<_> = set.iter().map(|it| it.edit.clone()).collect();
        let is_unusual = ["/", "%"].contains(&new);
        Candidate { is_unusual, ..slice.candidate(set[0].cause, &what, edits) }
    };
    sets.into_iter().map(candidate).collect()
}
