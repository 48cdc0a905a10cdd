//! Statements and branches.

use whichthread_lang::ir::{
    BinaryOp, Case, Expr, ExprKind, LocalId, LogicalOp, Node, Stmt, StmtKind, TypeId, UnaryOp,
};

use super::emit::Target;
use super::{Home, Lowering, ZERO};
use crate::Probe;
use crate::code::{Extended, Op, Shape};

impl<'p> Lowering<'p> {
    pub(super) fn block(&mut self, block: &'p [Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    /// Lowers code that may not run, so that what it assigns is not certain afterwards.
    pub(super) fn perhaps(&mut self, lower: impl FnOnce(&mut Self)) {
        let mark = self.scope().assigned.len();
        lower(self);
        self.scope().assigned.truncate(mark);
    }

    fn stmt(&mut self, stmt: &'p Stmt) {
        self.scoped(|this| this.at(Node::Stmt(stmt), |this| this.stmt_kind(&stmt.kind)));
    }

    fn stmt_kind(&mut self, kind: &'p StmtKind) {
        match kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare { local, value: Some(value) } => self.initialise(*local, value),
            StmtKind::Declare { local, value: None } => self.declare_unset(*local),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { condition, then, otherwise } => {
                let otherwise = (!otherwise.is_empty()).then_some(otherwise);
                self.picks = super::wrap::picks_a_value(then);
                self.choose(condition, then, otherwise, |this, block| this.block(block));
            }
            StmtKind::Loop { condition, test_first, body, step } => {
                self.repeat(condition.as_ref(), *test_first, body, step.as_ref());
            }
            StmtKind::Switch { value, cases } => self.switch(value, cases),
            StmtKind::Break => {
                let target = *self.scope().breaks.last().expect("`break` is checked");
                self.jump(target);
            }
            StmtKind::Continue => {
                let target = *self.scope().continues.last().expect("`continue` is checked");
                self.jump(target);
            }
            StmtKind::Return(value) => self.leave(value.as_ref(), true),
        }
    }

    fn initialise(&mut self, local: LocalId, value: &'p Expr) {
        let bits = match self.home(local) {
            Home::Memory(address) if self.shape(value.ty) == Shape::Aggregate => {
                self.fill_slot(address, value);
                address
            }
            Home::Memory(address) => {
                let bits = self.value(value);
                self.store(address.into(), value.ty, bits);
                bits
            }
            Home::Register { reg, factors: Some(factors), .. } => {
                self.keep_product(reg, factors, value);
                reg
            }
            Home::Register { reg, .. } => {
                self.value_in(reg, value);
                self.note_set(local);
                reg
            }
        };
        let declared = &self.scope().function[local];
        if !declared.loc.is_library() && !declared.name.is_empty() {
            self.name_new_memory(bits, value, || declared.name.clone());
            self.at(Node::Expr(value), |this| this.observe_variable(bits, local));
        }
    }

    fn declare_unset(&mut self, local: LocalId) {
        match self.home(local) {
            Home::Memory(address) => {
                _ = self.extended(Extended::Reset { defined: false }, address, ZERO)
            }
            Home::Register { reg, set, .. } => {
                for reg in std::iter::once(reg).chain(set) {
                    self.copy_register(reg, ZERO);
                }
            }
        }
    }

    /// Lowers one arm or the other.
    pub(super) fn choose<T>(
        &mut self,
        condition: &'p Expr,
        then: T,
        otherwise: Option<T>,
        arm: impl Fn(&mut Self, T),
    ) {
        let (skip, end) = (self.target(), self.target());
        self.test(condition, false, skip);
        self.perhaps(|this| arm(this, then));
        if otherwise.is_some() {
            self.jump(end);
        }
        self.place_target(skip);
        if let Some(otherwise) = otherwise {
            self.perhaps(|this| arm(this, otherwise));
        }
        self.place_target(end);
    }

    /// The test comes last, so that a pass takes one jump.
    fn repeat(
        &mut self,
        condition: Option<&'p Expr>,
        test_first: bool,
        body: &'p [Stmt],
        step: Option<&'p Expr>,
    ) {
        let [top, next, test, end] = [(); 4].map(|()| self.target());
        self.observe(ZERO, TypeId::VOID, Probe::LoopEntered);
        if test_first && condition.is_some() {
            self.jump(test);
        }
        self.place_target(top);
        self.observe(ZERO, TypeId::VOID, Probe::RoundBegun);
        self.scope().breaks.push(end);
        self.scope().continues.push(next);
        self.perhaps(|this| this.block(body));
        self.scope().breaks.pop();
        self.scope().continues.pop();
        self.place_target(next);
        self.observe(ZERO, TypeId::VOID, Probe::RoundEnded);
        if let Some(step) = step {
            self.perhaps(|this| this.effect(step));
        }
        self.place_target(test);
        match condition {
            Some(condition) => self.perhaps(|this| this.test_at_end(condition, top, end)),
            None => self.jump(top),
        }
        self.place_target(end);
        self.observe(ZERO, TypeId::VOID, Probe::LoopLeft);
    }

    /// Lanes must go back together, so on the device `a || b` may not jump back twice.
    fn test_at_end(&mut self, condition: &'p Expr, top: Target, end: Target) {
        if self.mode.device && !matches!(condition.kind, ExprKind::Binary(..)) {
            self.test(condition, false, end);
            self.jump(top);
        } else {
            self.test(condition, true, top);
        }
    }

    fn switch(&mut self, value: &'p Expr, cases: &'p [Case]) {
        let (value, end) = (self.value(value), self.target());
        let starts: Vec<Target> = cases.iter().map(|_| self.target()).collect();
        for (case, &start) in cases.iter().zip(&starts) {
            for &label in &case.values {
                let label = self.constant(label as u64);
                self.jump_if(Op::JumpEq, value, label, start);
            }
        }
        self.jump(cases.iter().position(|case| case.is_default).map_or(end, |at| starts[at]));
        self.scope().breaks.push(end);
        for (case, start) in cases.iter().zip(starts) {
            self.place_target(start);
            self.perhaps(|this| this.block(&case.body));
        }
        self.scope().breaks.pop();
        self.place_target(end);
    }

    /// Jumps if the condition of an `if`, a loop or a `?:` is `sense`.
    fn test(&mut self, condition: &'p Expr, sense: bool, target: Target) {
        if !self.mode.observe {
            return self.branch(condition, sense, target);
        }
        let value = self.value(condition);
        self.at(Node::Expr(condition), |this| this.observe(value, condition.ty, Probe::Condition));
        self.jump_if(if sense { Op::JumpNe } else { Op::JumpEq }, value, ZERO, target);
    }

    /// Jumps if `condition` is `sense`, without computing a `bool` where that can be avoided.
    pub(super) fn branch(&mut self, condition: &'p Expr, sense: bool, target: Target) {
        let picks = std::mem::take(&mut self.picks);
        match &condition.kind {
            _ if self.mode.observe => self.branch_on_value(condition, sense, target),
            ExprKind::Unary(UnaryOp::Not, operand) => self.branch(operand, !sense, target),
            ExprKind::Logical(op, left, right) => {
                let (decisive, past) = (*op == LogicalOp::Or, self.target());
                self.branch(left, decisive, if decisive == sense { target } else { past });
                self.perhaps(|this| this.branch(right, sense, target));
                self.place_target(past);
            }
            ExprKind::Binary(op, left, right) if !self.shape(left.ty).scalar().is_float() => {
                let (a, b) = (self.value(left), self.value(right));
                let (op, swap) = jump_op(*op, sense, self.shape(left.ty).scalar().is_signed());
                let (a, b) = if swap { (b, a) } else { (a, b) };
                self.at(Node::Expr(condition), |this| {
                    this.watch_comparison(condition, [a, b], picks);
                    this.jump_if(op, a, b, target);
                });
            }
            _ => self.branch_on_value(condition, sense, target),
        }
    }

    fn branch_on_value(&mut self, condition: &'p Expr, sense: bool, target: Target) {
        let value = self.value(condition);
        self.jump_if(if sense { Op::JumpNe } else { Op::JumpEq }, value, ZERO, target);
    }
}

/// The jump taken when an integer comparison is `sense`, and whether it swaps the operands.
fn jump_op(op: BinaryOp, sense: bool, signed: bool) -> (Op, bool) {
    let (less, at_most) =
        if signed { (Op::JumpLtS, Op::JumpLeS) } else { (Op::JumpLtU, Op::JumpLeU) };
    match (op, sense) {
        (BinaryOp::Eq, true) | (BinaryOp::Ne, false) => (Op::JumpEq, false),
        (BinaryOp::Lt, true) | (BinaryOp::Ge, false) => (less, false),
        (BinaryOp::Le, true) | (BinaryOp::Gt, false) => (at_most, false),
        (BinaryOp::Gt, true) | (BinaryOp::Le, false) => (less, true),
        (BinaryOp::Ge, true) | (BinaryOp::Lt, false) => (at_most, true),
        _ => (Op::JumpNe, false),
    }
}
