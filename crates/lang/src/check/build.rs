//! Shorthands for making IR.

use crate::Loc;
use crate::ir::{
    BinaryOp, Expr, ExprKind, LocalId, Node, Place, PlaceKind, Stmt, StmtKind, TypeId, Value,
};

pub(super) fn literal(value: i64, ty: TypeId, loc: Loc) -> Expr {
    let is_float = ty.scalar().is_some_and(|scalar| scalar.is_float());
    let value = if is_float { Value::Float(value as f64) } else { Value::Int(value) };
    Expr { kind: ExprKind::Literal(value), ty, loc }
}

/// An expression that does nothing.
pub(super) fn nothing(loc: Loc) -> Expr {
    converted(literal(0, crate::ir::Scalar::I32.id(), loc), TypeId::VOID)
}

pub(super) fn converted(value: Expr, ty: TypeId) -> Expr {
    if value.ty == ty {
        return value;
    }
    Expr { ty, loc: value.loc, kind: ExprKind::Convert(Box::new(value)) }
}

pub(super) fn load(place: Place) -> Expr {
    Expr { ty: place.ty, loc: place.loc, kind: ExprKind::Load(Box::new(place)) }
}

pub(super) fn product(left: Expr, right: Expr) -> Expr {
    let (ty, loc) = (left.ty, left.loc);
    Expr { kind: ExprKind::Binary(BinaryOp::Mul, Box::new(left), Box::new(right)), ty, loc }
}

/// An assignment that yields nothing.
pub(super) fn store(place: Place, value: Expr) -> Expr {
    let loc = place.loc;
    Expr { kind: ExprKind::Assign(Box::new(place), Box::new(value)), ty: TypeId::VOID, loc }
}

pub(super) fn sequence(mut parts: Vec<Expr>, loc: Loc) -> Expr {
    if parts.len() <= 1 {
        return parts.pop().unwrap_or_else(|| nothing(loc));
    }
    Expr { ty: parts[parts.len() - 1].ty, kind: ExprKind::Sequence(parts), loc }
}

pub(super) fn conditional(condition: Expr, then: Expr, otherwise: Expr, loc: Loc) -> Expr {
    let ty = then.ty;
    let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
    Expr { kind: ExprKind::Conditional { condition, then, otherwise }, ty, loc }
}

pub(super) fn deref(pointer: Expr, ty: TypeId, loc: Loc) -> Place {
    Place { kind: PlaceKind::Deref(Box::new(pointer)), ty, loc }
}

pub(super) fn after(effect: Expr, place: Place) -> Place {
    Place {
        ty: place.ty,
        loc: place.loc,
        kind: PlaceKind::After(Box::new(effect), Box::new(place)),
    }
}

pub(super) fn run(expr: Expr) -> Stmt {
    Stmt { loc: expr.loc, kind: StmtKind::Expr(expr) }
}

pub(super) fn declare(local: LocalId, value: Option<Expr>, loc: Loc) -> Stmt {
    Stmt { kind: StmtKind::Declare { local, value }, loc }
}

/// Whether evaluating it twice is the same as once.
pub(super) fn is_pure(node: Node) -> bool {
    let mut is_pure = true;
    node.walk(&mut |node| {
        use ExprKind::{Assign, Call, Intrinsic, Launch, Update};
        let Node::Expr(expr) = node else { return };
        is_pure &=
            !matches!(expr.kind, Assign(..) | Update { .. } | Call(..) | Intrinsic(..) | Launch(_));
    });
    is_pure
}
