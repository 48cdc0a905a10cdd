//! The state of the function being checked.

use rustc_hash::FxHashMap;

use super::Checker;
use super::functions::FuncId;
use super::jumps::Label;
use super::spaces::Needs;
use super::types::Ty;
use crate::Loc;
use crate::ir::{
    Block, Expr, FunctionKind, Local, LocalId, Node, Place, PlaceKind, Stmt, Value, tree,
};
use crate::syntax::ast::Name;

/// A statement that `break` leaves.
#[derive(Clone, Copy)]
pub(super) struct Breakable {
    pub is_loop: bool,
    /// How many cleanups were due outside it.
    pub cleanups: usize,
}

/// How to destroy a temporary at the end of its full expression.
pub(super) struct Temporary {
    pub destroy: Expr,
    /// For one made in a branch, the local that says whether it was.
    pub flag: Option<LocalId>,
}

pub(super) struct Body {
    pub func: Option<FuncId>,
    pub kind: FunctionKind,
    pub locals: Vec<Local>,
    /// The values of `const` locals, where known.
    pub known: FxHashMap<LocalId, Value>,
    /// The innermost open block.
    pub block: Block,
    /// How to destroy each variable in scope, oldest first.
    pub cleanups: Vec<(LocalId, Expr)>,
    pub breakables: Vec<Breakable>,
    pub labels: Vec<Label>,
    pub depth_of_jumps: usize,
    pub temporaries: Vec<Temporary>,
    pub in_branch: bool,
    /// Inside `sizeof` or `decltype`.
    pub is_unevaluated: bool,
    pub needs: Needs,
    /// While a template or a part of the library that it needs is declared, which is of neither side.
    pub is_aside: bool,
    /// Whether it tests `__CUDA_ARCH__`, so that the host would have compiled other code.
    pub is_device_branch: bool,
}

impl Body {
    pub(super) fn new(func: Option<FuncId>, kind: FunctionKind) -> Self {
        Body {
            func,
            kind,
            locals: Vec::new(),
            known: FxHashMap::default(),
            block: Vec::new(),
            cleanups: Vec::new(),
            breakables: Vec::new(),
            labels: Vec::new(),
            depth_of_jumps: 0,
            temporaries: Vec::new(),
            in_branch: false,
            is_unevaluated: false,
            needs: Needs::default(),
            is_aside: false,
            is_device_branch: false,
        }
    }

    pub(super) fn emit(&mut self, stmt: Stmt) {
        self.block.push(stmt);
    }

    pub(super) fn place(&self, local: LocalId, loc: Loc) -> Place {
        Place { kind: PlaceKind::Local(local), ty: self.locals[local.index()].ty, loc }
    }

    pub(super) fn mark_addresses_taken(&mut self) {
        use crate::ir::ExprKind::{AddressOf, Decay};
        let mut mark = |node: Node| {
            if let Node::Expr(Expr { kind: AddressOf(place) | Decay(place), .. }) = node
                && let Some(local) = tree::local_of(place)
            {
                self.locals[local.index()].address_taken = true;
            }
        };
        self.block.iter().for_each(|stmt| Node::Stmt(stmt).walk(&mut mark));
    }
}

impl Checker<'_> {
    pub(super) fn add_local(&mut self, name: Name, ty: Ty, type_loc: Loc) -> LocalId {
        let referent = self.types.referent(ty);
        self.body.locals.push(Local {
            name: name.text.to_owned(),
            ty: self.types.lower(ty),
            address_taken: false,
            is_reference: referent.is_some(),
            points_to_const: referent
                .or(self.types.pointee(ty))
                .is_some_and(|target| target.is_const),
            loc: name.loc,
            type_loc,
        });
        LocalId(self.body.locals.len() as u32 - 1)
    }

    pub(super) fn temporary(&mut self, ty: Ty, loc: Loc) -> LocalId {
        self.add_local(Name { text: "", loc }, ty, Loc::GENERATED)
    }
}
