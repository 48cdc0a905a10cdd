//! What a program does about a comparison. A check is quiet while all is well.

use whichthread_lang::ir::{
    BinaryOp, Expr, ExprKind, Intrinsic, LogicalOp, Node, Place, Scalar, Stmt, StmtKind, TypeId,
    UnaryOp, tree,
};
use whichthread_sim::{Comparison, Test};

use crate::reach::{Flow, Site, Variable, variable_at};

/// The library's functions that compare two arrays.
const COMPARERS: [&str; 7] =
    ["memcmp", "strcmp", "strncmp", "equal", "mismatch", "operator==", "operator!="];
/// An outcome is followed through this many variables and calls.
const MOST_HOPS: u32 = 4;

#[derive(Clone, Copy)]
pub(super) enum Reaction {
    /// It `decides` if one mismatch stops the loop or sets a flag, or their count is tested.
    OnMismatch {
        decides: bool,
    },
    /// The matches `is_totalled` if their count is compared with a number of elements.
    OnMatch {
        is_totalled: bool,
    },
    Always,
}

pub(super) struct Use {
    pub reaction: Reaction,
    pub is_with_a_constant: bool,
    /// Whether each side is read from an array.
    pub is_of_two_arrays: bool,
    /// Whether it only ends a loop, and nothing then tests where that was.
    pub only_finds_a_place: bool,
}

impl Use {
    /// `None` for one that the library makes for its own ends, or that a `switch` makes.
    pub(super) fn of(flow: &Flow, comparison: &Comparison) -> Option<Self> {
        let plain = |reaction| {
            Some(Use {
                reaction,
                is_with_a_constant: false,
                is_of_two_arrays: false,
                only_finds_a_place: false,
            })
        };
        if comparison.test == Test::Greatest {
            return plain(Reaction::Always);
        }
        // In a macro, many expressions share a span.
        let mut here = flow.sites.iter().copied().filter(|site| site.span() == comparison.span);
        let fits = |op: BinaryOp| {
            op.is_comparison() && (is_equality(op) || comparison.test != Test::Equal)
        };
        let written = here.clone().find_map(|site| match &site.expr.kind {
            ExprKind::Binary(op, left, right) if fits(*op) => {
                Some((site, *op, [left, right].map(|it| site.with(it))))
            }
            _ => None,
        });
        let Some((site, op, sides)) = written else {
            let calls = |site: Site| matches!(site.expr.kind, ExprKind::Call(id, _) if COMPARERS.contains(&flow.program[id].name.as_str()));
            if here.clone().any(calls) {
                return plain(Reaction::OnMismatch { decides: true });
            }
            // `if (difference)`
            let tested =
                here.find(|it| it.expr.ty == Scalar::Bool.id() && comparison.test != Test::Equal)?;
            return plain(reaction(flow, tested, true, MOST_HOPS));
        };
        let subtracts = |side| {
            flow.slice([side])
                .iter()
                .any(|it| matches!(it.expr.kind, ExprKind::Binary(BinaryOp::Sub, ..)))
        };
        let true_is_mismatch = match comparison.test {
            Test::Within(bound) if !is_equality(op) => {
                let is_on_left = subtracts(sides[0]) || !subtracts(sides[1]);
                (matches!(op, BinaryOp::Gt | BinaryOp::Ge) == is_on_left) == (bound >= 0.0)
            }
            _ => op == BinaryOp::Ne,
        };
        let is_constant = |side: &Site| flow.constant(*side).is_some();
        let is_element = |part: &&Expr| matches!(&part.kind, ExprKind::Load(it) if variable_at(site.function, it).is_none());
        let reads_an_array = |side: &Site| {
            tree::expressions(Node::Expr(flow.origin(*side).expr)).iter().any(is_element)
        };
        Some(Use {
            is_of_two_arrays: comparison.test == Test::Equal && sides.iter().all(reads_an_array),
            only_finds_a_place: only_finds_a_place(flow, site),
            reaction: reaction(flow, site, true_is_mismatch, MOST_HOPS),
            is_with_a_constant: comparison.test == Test::Equal && sides.iter().any(is_constant),
        })
    }
}

fn is_equality(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Eq | BinaryOp::Ne)
}

/// Follows the truth value at `site` outwards, to whatever acts on it.
fn reaction<'a>(
    flow: &Flow<'a>,
    site: Site<'a>,
    mut true_is_mismatch: bool,
    hops: u32,
) -> Reaction {
    // In `ok = ok && same`, the outcome that changes the flag.
    let mut sets_flag_when = None;
    for node in flow.ancestors(site) {
        let when = |outcome: bool, decides, counter: Option<&Place>| {
            let tests =
                counter.and_then(|it| variable_at(site.function, it)).map(|it| tests_of(flow, it));
            let [with_zero, with_total] = tests.unwrap_or_default();
            match outcome == true_is_mismatch {
                true => Reaction::OnMismatch { decides: decides || with_zero },
                false => Reaction::OnMatch { is_totalled: with_total },
            }
        };
        let onwards = |variable: Option<Variable>| {
            let is_its = |it: &&Site| variable.is_some() && flow.variable(**it) == variable;
            match (sets_flag_when, flow.sites.iter().find(is_its)) {
                (Some(outcome), Some(read))
                    if flow.ancestors(*read).iter().any(|it| is_same_node(*it, node)) =>
                {
                    when(outcome, true, None)
                }
                (_, Some(&read)) if hops > 0 => reaction(flow, read, true_is_mismatch, hops - 1),
                _ => Reaction::Always,
            }
        };
        match node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Unary(UnaryOp::Not, _) => true_is_mismatch ^= true,
                ExprKind::Logical(op, ..) => sets_flag_when = Some(*op == LogicalOp::Or),
                ExprKind::Convert(_)
                | ExprKind::Sequence(_)
                | ExprKind::Binary(BinaryOp::BitAnd | BinaryOp::BitOr, ..) => {}
                ExprKind::Update { op: BinaryOp::Add, place, .. } => {
                    return when(true, false, Some(place));
                }
                ExprKind::Update { op, .. } => return when(*op == BinaryOp::BitOr, true, None),
                ExprKind::Assign(place, _) => return onwards(variable_at(site.function, place)),
                // `assert`
                ExprKind::Conditional { .. } if expr.ty == TypeId::VOID => {
                    return when(false, true, None);
                }
                _ => break,
            },
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::If { then, otherwise, .. } => {
                    let (outcome, arm) = match (tree::unbraced(then), tree::unbraced(otherwise)) {
                        ([] | [Stmt { kind: StmtKind::Continue, .. }], arm) => (false, arm),
                        (arm, []) => (true, arm),
                        _ => break,
                    };
                    let parts: Vec<_> =
                        arm.iter().flat_map(|it| tree::expressions(Node::Stmt(it))).collect();
                    let counter =
                        parts.iter().find(|it| matches!(it.kind, ExprKind::Update { .. }));
                    let decides =
                        tree::leaves(arm) || parts.iter().any(|it| is_a_verdict(flow, it));
                    return when(outcome, decides, counter.and_then(|it| tree::target(it)));
                }
                StmtKind::Loop { .. } => return when(false, true, None),
                StmtKind::Declare { local, .. } => {
                    return onwards(Some(Variable::Local(site.function, *local)));
                }
                StmtKind::Return(_) => return onwards(Some(Variable::Result(site.function))),
                _ => break,
            },
            Node::Place(_) => break,
        }
    }
    Reaction::Always
}

/// As in `while (i < n && v[i] == 7) i++;`, where `i` is then used as any number would be.
fn only_finds_a_place<'a>(flow: &Flow<'a>, site: Site<'a>) -> bool {
    let around = flow.ancestors(site);
    let mut statements = around.iter().filter_map(|node| match *node {
        Node::Stmt(stmt) => Some(stmt),
        _ => None,
    });
    let is_place = |value: &Expr| {
        tree::expressions(Node::Expr(value))
            .iter()
            .all(|it| matches!(it.kind, ExprKind::Load(_) | ExprKind::Convert(_)))
    };
    let keeps_the_place = |stmt: &Stmt| match &stmt.kind {
        StmtKind::Return(Some(value)) => is_place(value),
        StmtKind::Expr(Expr { kind: ExprKind::Assign(_, value), .. }) => is_place(value),
        kind => matches!(kind, StmtKind::Break),
    };
    let stops = match statements.clone().next().map(|it| &it.kind) {
        Some(StmtKind::If { then, otherwise, .. }) => {
            otherwise.is_empty()
                && tree::leaves(then)
                && tree::unbraced(then).iter().all(keeps_the_place)
        }
        kind => matches!(kind, Some(StmtKind::Loop { .. })),
    };
    let search = statements.find(|it| matches!(it.kind, StmtKind::Loop { .. }));
    let Some(search) = search.filter(|_| stops) else { return false };
    let changed = tree::expressions(Node::Stmt(search)).into_iter().filter_map(tree::target);
    let mut places: Vec<_> = changed.filter_map(|it| variable_at(site.function, it)).collect();
    places.push(Variable::Result(site.function));
    let is_a_place = |part: &&'a Expr, test: Site<'a>| {
        let sources = flow.sources(test.with(part));
        sources.iter().any(|&it| flow.variable(it).is_some_and(|it| places.contains(&it)))
    };
    let is_a_test =
        |it: &&Site| it.expr.ty == Scalar::Bool.id() && !search.loc.span.contains(it.span());
    let mut tests = flow.sites.iter().filter(is_a_test);
    !tests
        .any(|&test| tree::expressions(Node::Expr(test.expr)).iter().any(|it| is_a_place(it, test)))
}

fn is_same_node(a: Node, b: Node) -> bool {
    matches!((a, b), (Node::Expr(a), Node::Expr(b)) if std::ptr::eq(a, b))
}

/// Whether it sets a flag or ends the program.
fn is_a_verdict(flow: &Flow, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Assign(place, value) => {
            tree::local_at(place).is_some() && flow.program.evaluate(value).is_some()
        }
        kind => matches!(kind, ExprKind::Intrinsic(Intrinsic::Exit, _)),
    }
}

/// Whether a counter is tested against zero, and whether it is tested for equality with a total.
fn tests_of(flow: &Flow, counter: Variable) -> [bool; 2] {
    let mut found = [false; 2];
    let is_counter = |site| flow.sources(site).iter().any(|&it| flow.variable(it) == Some(counter));
    for site in flow.sites.iter().filter(|site| site.expr.ty == Scalar::Bool.id()) {
        match &site.expr.kind {
            ExprKind::Convert(operand) => found[0] |= is_counter(site.with(operand)),
            ExprKind::Binary(op, left, right) => {
                for [ours, other] in
                    [[left, right], [right, left]].map(|it| it.map(|it| site.with(it)))
                {
                    match flow.value(other, &|_| None) {
                        Some(0) => found[0] |= is_counter(ours),
                        Some(1) => {}
                        _ => found[1] |= is_equality(*op) && is_counter(ours),
                    }
                }
            }
            _ => {}
        }
    }
    found
}
