//! Small questions about the IR.

use super::{
    Expr, ExprKind, Function, LocalId, Node, Place, PlaceKind, Stmt, StmtKind, Type, TypeId, Types,
};

/// The expression under any conversions.
pub fn bare(mut expr: &Expr) -> &Expr {
    while let ExprKind::Convert(operand) = &expr.kind {
        expr = operand;
    }
    expr
}

/// The variable that an expression simply names.
pub fn local_named(expr: &Expr) -> Option<LocalId> {
    match &bare(expr).kind {
        ExprKind::Load(place) => local_at(place),
        _ => None,
    }
}

pub fn local_at(place: &Place) -> Option<LocalId> {
    match place.kind {
        PlaceKind::Local(local) => Some(local),
        _ => None,
    }
}

/// The variable at the bottom of `a[i].x` or `*(a + i)`.
pub fn root(place: &Place) -> Option<&Place> {
    match &place.kind {
        PlaceKind::Local(_) | PlaceKind::Global(_) => Some(place),
        PlaceKind::Deref(pointer) | PlaceKind::Index { pointer, .. } => pointer_root(pointer),
        PlaceKind::Element { array: inner, .. }
        | PlaceKind::Field(inner, _)
        | PlaceKind::After(_, inner) => root(inner),
        PlaceKind::String(_) => None,
    }
}

/// The variable at the bottom of `a + i` or `&a[i]`.
pub fn pointer_root(pointer: &Expr) -> Option<&Place> {
    match &bare(pointer).kind {
        ExprKind::Load(place) | ExprKind::AddressOf(place) | ExprKind::Decay(place) => root(place),
        ExprKind::Offset { pointer, .. } => pointer_root(pointer),
        _ => None,
    }
}

/// The place that an expression stores to.
pub fn target(expr: &Expr) -> Option<&Place> {
    match &expr.kind {
        ExprKind::Assign(place, _) | ExprKind::Update { place, .. } => Some(place),
        _ => None,
    }
}

/// Every expression at or under a node, outermost first.
pub fn expressions(node: Node<'_>) -> Vec<&Expr> {
    let mut found = Vec::new();
    node.walk(&mut |node| {
        if let Node::Expr(expr) = node {
            found.push(expr);
        }
    });
    found
}

pub fn expressions_of(function: &Function) -> Vec<&Expr> {
    function.body.iter().flat_map(|stmt| expressions(Node::Stmt(stmt))).collect()
}

/// The statements of an arm or a loop's body, inside its braces if it has them.
pub fn unbraced(block: &[Stmt]) -> &[Stmt] {
    match block {
        [Stmt { kind: StmtKind::Block(inner), .. }] => inner,
        _ => block,
    }
}

/// Whether control never reaches the end of these statements.
pub fn leaves(block: &[Stmt]) -> bool {
    unbraced(block).last().is_some_and(|last| {
        matches!(last.kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue)
    })
}

/// The local that a place is, or is a part of. Unlike [`root`], this follows no pointer.
pub fn local_of(place: &Place) -> Option<LocalId> {
    match &place.kind {
        PlaceKind::Local(local) => Some(*local),
        PlaceKind::Element { array: whole, .. }
        | PlaceKind::Field(whole, _)
        | PlaceKind::After(_, whole) => local_of(whole),
        _ => None,
    }
}

/// Whether a value of this type is a pointer, or has one among its parts.
pub fn holds_pointer(types: &Types, ty: TypeId) -> bool {
    match &types[ty] {
        Type::Pointer(_) => true,
        Type::Array { element, .. } => holds_pointer(types, *element),
        Type::Struct(record) => record.fields.iter().any(|field| holds_pointer(types, field.ty)),
        Type::Void | Type::Scalar(_) => false,
    }
}
