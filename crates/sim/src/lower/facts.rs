//! What must be known about a function before its body is lowered.

use whichthread_lang::ir::{
    BinaryOp, Expr, ExprKind, Function, Intrinsic, LocalId, Node, PlaceKind, StmtKind, tree,
};

#[derive(Debug)]
pub(super) struct Facts {
    /// How many nodes the body has.
    pub size: usize,
    pub locals: Vec<LocalFacts>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LocalFacts {
    /// It, or a part of it, is assigned after its declaration.
    pub assigned: bool,
    pub declared_unset: bool,
    /// It is declared with a literal for its value.
    pub is_literal: bool,
    /// A shuffle passes it on, and only the lane that is read from needs a value.
    pub shuffled: bool,
    is_product: bool,
    loads: u32,
    /// Those of its loads that are operands of a sum or a difference.
    added: u32,
}

impl LocalFacts {
    /// Whether it is a floating-point product whose only use is to be added or subtracted.
    pub(super) fn is_fusable(self) -> bool {
        self.is_product && !self.assigned && self.loads == self.added
    }
}

impl Facts {
    pub(super) fn of(function: &Function) -> Self {
        let locals = vec![LocalFacts::default(); function.locals.len()];
        let mut facts = Self { size: 0, locals };
        for stmt in &function.body {
            Node::Stmt(stmt).walk(&mut |node| facts.note(node));
        }
        facts
    }

    fn note(&mut self, node: Node) {
        self.size += 1;
        match node {
            Node::Stmt(stmt) => {
                if let StmtKind::Declare { local, value } = &stmt.kind {
                    let local = &mut self.locals[local.index()];
                    local.declared_unset |= value.is_none();
                    local.is_literal = value
                        .as_ref()
                        .is_some_and(|it| matches!(tree::bare(it).kind, ExprKind::Literal(_)));
                    local.is_product = value.as_ref().and_then(float_product).is_some();
                }
            }
            Node::Expr(expr) => self.note_expr(expr),
            Node::Place(_) => {}
        }
    }

    fn note_expr(&mut self, expr: &Expr) {
        if let Some(local) = loaded_local(expr) {
            self.locals[local.index()].loads += 1;
        }
        if let ExprKind::Assign(place, _) | ExprKind::Update { place, .. } = &expr.kind
            && let Some(local) = tree::local_of(place)
        {
            self.locals[local.index()].assigned = true;
        }
        if let ExprKind::Intrinsic(Intrinsic::Shuffle(_), arguments) = &expr.kind
            && let Some(local) = arguments.get(1).and_then(loaded_local)
        {
            self.locals[local.index()].shuffled = true;
        }
        let terms = match &expr.kind {
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => [Some(a), Some(b)],
            ExprKind::Update { op: BinaryOp::Add | BinaryOp::Sub, value, .. } => {
                [Some(value), None]
            }
            _ => return,
        };
        for local in terms.into_iter().flatten().filter_map(|term| loaded_local(term)) {
            self.locals[local.index()].added += 1;
        }
    }
}

/// The factors of a floating-point product.
pub(super) fn float_product(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Binary(BinaryOp::Mul, a, b) if expr.ty.scalar()?.is_float() => Some((a, b)),
        _ => None,
    }
}

/// The local that an expression merely reads.
pub(super) fn loaded_local(expr: &Expr) -> Option<LocalId> {
    match &expr.kind {
        ExprKind::Load(place) => match place.kind {
            PlaceKind::Local(local) => Some(local),
            _ => None,
        },
        _ => None,
    }
}

/// Whether evaluating a node may assign to a variable.
pub(super) fn assigns(node: Node) -> bool {
    let mut found = false;
    node.walk(&mut |inner| {
        found |= matches!(
            inner,
            Node::Expr(Expr { kind: ExprKind::Assign(..) | ExprKind::Update { .. }, .. })
        );
    });
    found
}
