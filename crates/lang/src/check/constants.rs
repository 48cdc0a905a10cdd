//! Evaluating constant expressions, including calls of `constexpr` functions on scalars.

use rustc_hash::FxHashMap;

use super::Checker;
use super::types::Ty;
use crate::Loc;
use crate::arithmetic::{binary, convert, is_true};
use crate::fault::{Fault, Result, error};
use crate::ir::{
    BinaryOp, Constant, ConstantId, Expr, ExprKind, FunctionId, FunctionKind, Intrinsic, LocalId,
    LogicalOp, Node, Place, PlaceKind, Stmt, StmtKind, UnaryOp, Value,
};
use crate::syntax::ast::{self, Name};

type Locals = FxHashMap<LocalId, Value>;

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

/// Its methods give `None` for anything that is not constant.
struct Evaluator<'c, 'a> {
    checker: &'c Checker<'a>,
    /// `None` outside any call, where the checker's `const` locals are seen and none may change.
    frame: Option<Locals>,
    steps: usize,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Result<Option<Value>> {
        let mut evaluator = Evaluator { checker: self, frame: None, steps: 0, depth: self.depth };
        let value = evaluator.expr(expr);
        self.spend(evaluator.steps, expr.loc)?;
        Ok(value)
    }

    pub(super) fn not_constant(&self, loc: Loc, what: &str) -> Fault {
        let help = match self.body.kind {
            FunctionKind::Host => "use a number, a `#define` or a `const` that is set from them",
            _ => {
                "use a `#define` or a `const`; for a shared array sized at the launch, use `extern __shared__`"
            }
        };
        error(loc, format!("{what} must be known when the program is compiled")).help(help)
    }

    /// Checks an expression that must be a constant of type `ty`.
    pub(super) fn constant(
        &mut self,
        written: &'a ast::Expr<'a>,
        ty: Ty,
        what: &str,
    ) -> Result<(i64, Expr)> {
        let expr = self.full_expression(|checker| checker.converted_expr(written, ty))?;
        match self.evaluate(&expr)? {
            Some(Value::Int(value)) => Ok((value, expr)),
            _ => Err(self.not_constant(written.loc, what)),
        }
    }

    pub(super) fn add_constant(
        &mut self,
        name: Name,
        value: Value,
        definition: Option<Expr>,
    ) -> ConstantId {
        let definition = definition.filter(|expr| is_self_contained(expr, true));
        self.constants.push(Constant {
            name: name.text.to_owned(),
            value,
            definition,
            loc: name.loc,
        });
        ConstantId(self.constants.len() as u32 - 1)
    }
}

/// Whether it reads no variable, names no local and, unless `may_call`, calls nothing.
pub(super) fn is_self_contained(expr: &Expr, may_call: bool) -> bool {
    let mut holds = true;
    Node::Expr(expr).walk(&mut |node| match node {
        Node::Place(Place { kind: PlaceKind::Local(_), .. })
        | Node::Expr(Expr { kind: ExprKind::Load(_) | ExprKind::Special(..), .. }) => holds = false,
        _ => {}
    });
    holds && (may_call || super::build::is_pure(Node::Expr(expr)))
}

impl Evaluator<'_, '_> {
    fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let limits = self.checker.limits;
        self.steps += 1;
        if self.steps > limits.program_size || self.depth > 2 * limits.nesting {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn expr(&mut self, expr: &Expr) -> Option<Value> {
        let ty = expr.ty.scalar()?;
        self.step(|this| match &expr.kind {
            ExprKind::Literal(value) => Some(*value),
            ExprKind::Constant(id) => Some(this.checker.constants[id.index()].value),
            ExprKind::SizeOf(of) => Some(Value::Int(this.checker.types.lowered.size(*of) as i64)),
            ExprKind::Load(place) => this.load(place),
            ExprKind::Convert(from) => convert(this.expr(from)?, from.ty.scalar()?, ty),
            ExprKind::Unary(op, operand) => match (op, this.expr(operand)?) {
                (UnaryOp::Negate, Value::Float(value)) => Some(Value::Float(-value)),
                (UnaryOp::Negate, value) => binary(BinaryOp::Sub, ty, Value::Int(0), value),
                (UnaryOp::Complement, value) => binary(BinaryOp::BitXor, ty, Value::Int(-1), value),
                (UnaryOp::Not, value) => Some(Value::Int((!is_true(value)).into())),
            },
            ExprKind::Binary(op, left, right) => {
                binary(*op, left.ty.scalar()?, this.expr(left)?, this.expr(right)?)
            }
            ExprKind::Logical(op, left, right) => match this.expr(left)? {
                left if is_true(left) == (*op == LogicalOp::Or) => Some(left),
                _ => this.expr(right),
            },
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = if is_true(this.expr(condition)?) { then } else { otherwise };
                this.expr(chosen)
            }
            ExprKind::Intrinsic(which @ (Intrinsic::Min | Intrinsic::Max), args) => {
                let (a, b) = (this.expr(args.first()?)?, this.expr(args.get(1)?)?);
                Some(if is_true(binary(BinaryOp::Lt, ty, a, b)?) == (*which == Intrinsic::Min) {
                    a
                } else {
                    b
                })
            }
            ExprKind::Call(function, args) => this.call(*function, args),
            _ => this.effect(expr),
        })
    }

    fn load(&self, place: &Place) -> Option<Value> {
        let PlaceKind::Local(local) = place.kind else { return None };
        self.frame.as_ref().unwrap_or(&self.checker.body.known).get(&local).copied()
    }

    fn effect(&mut self, expr: &Expr) -> Option<Value> {
        let (place, new, yielded) = match &expr.kind {
            ExprKind::Assign(place, value) => (place, self.expr(value)?, None),
            ExprKind::Update { place, op, value, operand_ty, yields_old } => {
                let (ty, operand_ty) = (place.ty.scalar()?, operand_ty.scalar()?);
                let (value, old) = (self.expr(value)?, self.load(place)?);
                let new = binary(*op, operand_ty, convert(old, ty, operand_ty)?, value)?;
                (place, convert(new, operand_ty, ty)?, yields_old.then_some(old))
            }
            _ => return None,
        };
        let PlaceKind::Local(local) = place.kind else { return None };
        self.frame.as_mut()?.insert(local, new);
        Some(yielded.unwrap_or(new))
    }

    fn call(&mut self, function: FunctionId, args: &[Expr]) -> Option<Value> {
        let checker = self.checker;
        let definition =
            checker.functions[function.index()].as_ref().filter(|known| known.is_constexpr)?;
        let mut frame = Locals::default();
        for (local, arg) in (0..).map(LocalId).zip(args) {
            frame.insert(local, self.expr(arg)?);
        }
        let outer = self.frame.replace(frame);
        let flow = self.block(&definition.function.body)?;
        self.frame = outer;
        if let Flow::Return(value) = flow { Some(value) } else { None }
    }

    fn block(&mut self, block: &[Stmt]) -> Option<Flow> {
        for stmt in block {
            match self.step(|this| this.stmt(stmt))? {
                Flow::Next => {}
                other => return Some(other),
            }
        }
        Some(Flow::Next)
    }

    fn stmt(&mut self, stmt: &Stmt) -> Option<Flow> {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr).map(|_| Flow::Next),
            StmtKind::Declare { local, value } => {
                let value = self.expr(value.as_ref()?)?;
                self.frame.as_mut()?.insert(*local, value);
                Some(Flow::Next)
            }
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { condition, then, otherwise } => {
                let chosen = if is_true(self.expr(condition)?) { then } else { otherwise };
                self.block(chosen)
            }
            StmtKind::Loop { condition, test_first: true, body, step } => {
                while is_true(self.expr(condition.as_ref()?)?) {
                    match self.block(body)? {
                        Flow::Break => break,
                        Flow::Return(value) => return Some(Flow::Return(value)),
                        Flow::Next | Flow::Continue => {}
                    }
                    if let Some(step) = step {
                        self.effect(step)?;
                    }
                }
                Some(Flow::Next)
            }
            StmtKind::Break => Some(Flow::Break),
            StmtKind::Continue => Some(Flow::Continue),
            StmtKind::Return(value) => self.expr(value.as_ref()?).map(Flow::Return),
            StmtKind::Loop { .. } | StmtKind::Switch { .. } => None,
        }
    }
}
