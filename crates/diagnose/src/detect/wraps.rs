//! Unsigned numbers that go below zero on their way to a clamp, a sign test or a `float`.

use whichthread_lang::ir::{
    BinaryOp, Expr, ExprKind, Intrinsic, Node, Scalar, StmtKind, UnaryOp, tree,
};
use whichthread_sim::Wrap;

use super::Facts;
use crate::reach::{Flow, Site, alike, variable_at};
use crate::{Diagnosis, Evidence, Symptom};

/// A number further than this below the top of its type, such as a hash, is meant to be large.
const DEEPEST: u64 = 1 << 24;

pub(super) fn find(facts: &Facts) -> Vec<Diagnosis> {
    let diagnose = |wrap: &Wrap| {
        let mut here = facts.flow.sites.iter().filter(|site| site.span() == wrap.span);
        let found = here.find_map(|&site| misled(facts.flow, site, wrap))?;
        let subtractions = found.iter().map(|it| it.span()).collect();
        let evidence = Evidence::Wrap { wrap: *wrap, subtractions };
        let diagnosis = Diagnosis::new(Symptom::Arithmetic, facts.suspicion(), evidence, wrap.span);
        Some(Diagnosis { launch: wrap.actor.map(|(launch, _)| launch), ..diagnosis })
    };
    let wraps = facts.record.observations.wraps.iter().filter(|wrap| wrap.depth < DEEPEST);
    let mut found: Vec<_> = wraps.filter_map(diagnose).collect();
    // One number usually meets both ends of a clamp, and one slip both axes.
    found.dedup_by_key(|it| it.launch);
    found
}

/// The subtractions whose wrap may be what makes this test or clamp give the wrong answer.
fn misled<'a>(flow: &Flow<'a>, site: Site<'a>, wrap: &Wrap) -> Option<Vec<Site<'a>>> {
    let (operands, is_least) = match &site.expr.kind {
        ExprKind::Intrinsic(which @ (Intrinsic::Min | Intrinsic::Max), operands) => {
            (operands, *which == Intrinsic::Min)
        }
        ExprKind::Call(callee, operands) => (operands, flow.program[*callee].name == "min"),
        ExprKind::Convert(operand)
            if site.expr.ty.scalar().is_some_and(|it| it.is_float() || it == Scalar::I64) =>
        {
            return matches!(operand.kind, ExprKind::Binary(BinaryOp::Sub, ..))
                .then(|| vec![site.with(operand)]);
        }
        _ => return misled_comparison(flow, site),
    };
    let operands = || operands.iter().map(|it| site.with(it));
    let found =
        operands().filter_map(|it| subtractions(flow, it)).min_by_key(|it| !flow.varies(it[0]))?;
    // `min(x, x - n)` and `min(a - b, b - a)` rely on the wrap.
    let relies_on_it = |other: Site<'a>| {
        let ExprKind::Binary(_, left, right) = &found[0].expr.kind else { return false };
        let is = |a, b| alike(Node::Expr(a), Node::Expr(b));
        is(left, other.expr)
            || matches!(&flow.origin(other).expr.kind, ExprKind::Binary(BinaryOp::Sub, a, b) if is(a, right) && is(b, left))
    };
    // The type's greatest value may stand for "none yet".
    let may_be_none = |it: Site<'a>| {
        flow.sources(it).iter().any(|&it| match &it.expr.kind {
            ExprKind::Load(place) => variable_at(it.function, place).is_none(),
            _ => flow.value(it, &|_| None).is_some_and(|it| !(0..1 << 31).contains(&it)),
        })
    };
    (!(is_least && operands().any(relies_on_it) || wrap.depth == 1 && operands().any(may_be_none)))
        .then_some(found)
}

fn misled_comparison<'a>(flow: &Flow<'a>, site: Site<'a>) -> Option<Vec<Site<'a>>> {
    let tests =
        |site| [true, false].into_iter().filter_map(move |on_left| Test::of(flow, site, on_left));
    let (test, found) = tests(site).find_map(|it| Some((it, subtractions(flow, it.value)?)))?;
    let same =
        |a: &[Node], b: &[Node]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(*a, *b));
    let outside = test.arm(flow, test.is_sign);
    let is_misled = if test.is_sign {
        // Beside `i >= n` with the same outcome, `i < 0` is merely idle.
        let others =
            flow.sites.iter().filter(|it| it.function == site.function).flat_map(|&it| tests(it));
        let mut uppers = others.filter(|it| {
            !it.is_sign && alike(Node::Expr(it.value.expr), Node::Expr(test.value.expr))
        });
        !uppers.any(|upper| same(&upper.arm(flow, false), &outside))
    } else {
        // `x > most ? most : x`. Other tests with an upper bound are the usual way to test both.
        let given = match outside[..] {
            [Node::Expr(value)] => value,
            [Node::Stmt(stmt)] => match &stmt.kind {
                StmtKind::Return(Some(value)) => value,
                StmtKind::Expr(Expr { kind: ExprKind::Assign(_, value), .. }) => value,
                _ => return None,
            },
            _ => return None,
        };
        alike(Node::Expr(given), Node::Expr(test.bound.expr))
    };
    is_misled.then_some(found)
}

/// An unsigned value held against a bound.
#[derive(Clone, Copy)]
struct Test<'a> {
    site: Site<'a>,
    value: Site<'a>,
    bound: Site<'a>,
    true_is_below: bool,
    is_sign: bool,
}

impl<'a> Test<'a> {
    fn of(flow: &Flow<'a>, site: Site<'a>, on_left: bool) -> Option<Self> {
        use BinaryOp::{Ge, Gt, Le, Lt};
        let ExprKind::Binary(op @ (Lt | Le | Gt | Ge), left, right) = &site.expr.kind else {
            return None;
        };
        let [value, bound] =
            if on_left { [left, right] } else { [right, left] }.map(|it| site.with(it));
        let is_sign = flow.value(bound, &|_| None) == Some(0);
        let true_is_below = matches!(op, Lt | Le) == on_left;
        matches!(left.ty.scalar(), Some(Scalar::U32 | Scalar::U64)).then_some(Test {
            site,
            value,
            bound,
            true_is_below,
            is_sign,
        })
    }

    /// What is done when the value is below the bound, or when it is not.
    fn arm(&self, flow: &Flow<'a>, below: bool) -> Vec<Node<'a>> {
        let mut outcome = self.true_is_below == below;
        for node in flow.ancestors(self.site) {
            match node {
                Node::Expr(expr) => match &expr.kind {
                    ExprKind::Unary(UnaryOp::Not, _) => outcome ^= true,
                    ExprKind::Conditional { then, otherwise, .. } => {
                        return vec![Node::Expr(if outcome { then } else { otherwise })];
                    }
                    _ => {}
                },
                Node::Stmt(stmt) => {
                    let StmtKind::If { then, otherwise, .. } = &stmt.kind else {
                        return vec![node];
                    };
                    return tree::unbraced(if outcome { then } else { otherwise })
                        .iter()
                        .map(Node::Stmt)
                        .collect();
                }
                Node::Place(_) => {}
            }
        }
        Vec::new()
    }
}

/// The subtractions that a value may come from, and the additions of a number that may be negative.
fn subtractions<'a>(flow: &Flow<'a>, site: Site<'a>) -> Option<Vec<Site<'a>>> {
    let is_signed = |it: Site<'a>| {
        it.expr.ty.scalar().is_some_and(Scalar::is_signed) && flow.constant(it).is_none()
    };
    let sources = flow.sources(site);
    let decreases = |update: &&Site| {
        matches!(&update.expr.kind, ExprKind::Update { place, op: BinaryOp::Sub, .. }
            if sources.iter().any(|&it| flow.variable(it).is_some() && flow.variable(it) == variable_at(update.function, place)))
    };
    let subtracts = |it: &&Site<'a>| match &it.expr.kind {
        ExprKind::Binary(BinaryOp::Sub, ..) => {
            flow.value(**it, &|_| None).is_none_or(|it| !(0..1 << 31).contains(&it))
        }
        ExprKind::Binary(BinaryOp::Add, left, right) => [left, right].iter().any(|side| {
            let side = it.with(side);
            is_signed(side)
                || matches!(flow.origin(side).expr.kind, ExprKind::Binary(BinaryOp::Sub, ..))
        }),
        _ => false,
    };
    let found = sources.iter().filter(subtracts).chain(flow.sites.iter().filter(decreases));
    Some(found.copied().collect::<Vec<_>>()).filter(|found| !found.is_empty())
}
