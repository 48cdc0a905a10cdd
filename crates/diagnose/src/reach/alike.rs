//! Whether two pieces of one function say the same.

use std::mem::discriminant;

use whichthread_lang::ir::{ExprKind, Node, PlaceKind, tree};

/// Conversions make no difference.
pub(crate) fn alike(a: Node, b: Node) -> bool {
    let [a, b] = [a, b]
        .map(|node| if let Node::Expr(it) = node { Node::Expr(tree::bare(it)) } else { node });
    let same_kind = match (a, b) {
        (Node::Stmt(a), Node::Stmt(b)) => discriminant(&a.kind) == discriminant(&b.kind),
        (Node::Expr(a), Node::Expr(b)) => match (&a.kind, &b.kind) {
            (ExprKind::Literal(a), ExprKind::Literal(b)) => a == b,
            (ExprKind::Constant(a), ExprKind::Constant(b)) => a == b,
            (ExprKind::Special(a, along), ExprKind::Special(b, axis)) => (a, along) == (b, axis),
            (ExprKind::Binary(a, ..), ExprKind::Binary(b, ..)) => a == b,
            (ExprKind::Call(a, _), ExprKind::Call(b, _)) => a == b,
            (a, b) => discriminant(a) == discriminant(b),
        },
        (Node::Place(a), Node::Place(b)) => match (&a.kind, &b.kind) {
            (PlaceKind::Local(a), PlaceKind::Local(b)) => a == b,
            (PlaceKind::Global(a), PlaceKind::Global(b)) => a == b,
            (PlaceKind::Field(_, a), PlaceKind::Field(_, b)) => a == b,
            (a, b) => discriminant(a) == discriminant(b),
        },
        _ => false,
    };
    let [mut ours, mut theirs] = [Vec::new(), Vec::new()];
    a.children(&mut |child| ours.push(child));
    b.children(&mut |child| theirs.push(child));
    same_kind
        && ours.len() == theirs.len()
        && ours.into_iter().zip(theirs).all(|(a, b)| alike(a, b))
}
