//! Puts a thread's numbers into the learner's own expressions.

use std::collections::BTreeMap;

use whichthread_geometry::inspection::Datum;
use whichthread_geometry::{Role, Step, Token};
use whichthread_lang::Span;
use whichthread_lang::ir::{
    self, Expr, ExprKind, Function, FunctionKind, Intrinsic, Node, Place, PlaceKind, Special, tree,
};
use whichthread_sim::{AccessEffect, AccessKind, Probe, StepKind};

use crate::block::Block;

/// How far back an expression's operands are looked for. Any beyond a long call stay as written.
const MOST_STEPS_BACK: usize = 2000;

/// The device code of a block's program, by where each part is written.
pub(crate) struct Arithmetic<'a> {
    block: &'a Block<'a>,
    /// The outermost expression at each place, and the function that it is in.
    expressions: BTreeMap<Span, (&'a Expr, &'a Function)>,
    /// The index of each `array[index]`.
    subscripts: BTreeMap<Span, &'a Expr>,
}

/// The values that led up to one step, by the expressions that had them.
type Operands = BTreeMap<Span, Datum>;

/// A part of an expression that a number replaces.
struct Term {
    span: Span,
    role: Role,
    /// `None` if it was not evaluated, as on the far side of `&&`.
    number: Option<String>,
}

impl<'a> Arithmetic<'a> {
    pub(crate) fn new(block: &'a Block<'a>) -> Self {
        let (mut expressions, mut subscripts) = (BTreeMap::new(), BTreeMap::new());
        let functions = block.program().user_functions().map(|(_, function)| function);
        for function in functions.filter(|function| function.kind != FunctionKind::Host) {
            for stmt in &function.body {
                Node::Stmt(stmt).walk(&mut |node| match node {
                    Node::Expr(expr) => {
                        _ = expressions.entry(expr.loc.span).or_insert((expr, function))
                    }
                    Node::Place(place) => subscripts.extend(subscript(place)),
                    Node::Stmt(_) => {}
                });
            }
        }
        Self { block, expressions, subscripts }
    }

    pub(crate) fn expression(&self, span: Span) -> Option<(&'a Expr, &'a Function)> {
        self.expressions.get(&span).copied()
    }

    /// The source of a span, on one line.
    pub(crate) fn text(&self, span: Span) -> String {
        one_line(self.block.program().text(span))
    }

    /// The assignment or the condition at a probe, such as `i = blockIdx.x * blockDim.x +
    /// threadIdx.x = 2 * 4 + 1 = 9`. One with nothing to work out has no formula.
    pub(crate) fn step(&self, time: usize, lane: u16) -> Option<Step> {
        let step = &self.block.trace.steps[time];
        let StepKind::Probed(probe, _) = step.kind else { return None };
        let expr = self.expression(step.span).map(|(expr, _)| expr);
        let name = match probe {
            // A reference is another name for a place, and has no value of its own.
            Probe::Assigned(function, local)
                if self.block.program()[function][local].is_reference =>
            {
                return None;
            }
            Probe::Assigned(function, local) => self.block.program()[function][local].name.clone(),
            Probe::Stored => self.name_stored(time, lane, tree::target(tree::bare(expr?))?),
            Probe::Condition => String::new(),
            _ => return None,
        };
        let operands = self.operands(time, lane);
        let working = match expr.map(|expr| (expr, &tree::bare(expr).kind)) {
            Some((expr, _)) if probe == Probe::Condition => self.work(expr, &operands),
            // A macro's statements all have the one place, so they cannot be told apart.
            Some((expr, ExprKind::Assign(..) | ExprKind::Update { .. })) if is_from_macro(expr) => {
                Step::default()
            }
            Some((_, ExprKind::Assign(_, given))) => self.work_unless_plain(given, &operands),
            Some((_, ExprKind::Update { place, op, value, .. })) => {
                self.update(place, *op, value, &operands)
            }
            Some((expr, _)) => self.work_unless_plain(expr, &operands),
            None => Step::default(),
        };
        Some(Step { name, value: self.block.probed(step, lane).to_string(), ..working })
    }

    /// The index of an access, if there is arithmetic between its brackets.
    pub(crate) fn index(&self, time: usize, lane: u16) -> Option<Step> {
        let index = *self.subscripts.get(&self.block.trace.steps[time].span)?;
        if let ExprKind::Load(_)
        | ExprKind::Literal(_)
        | ExprKind::Constant(_)
        | ExprKind::Special(..) = tree::bare(index).kind
        {
            return None;
        }
        let operands = self.operands(time, lane);
        let value = operands.get(&index.loc.span)?.to_string();
        Some(Step { name: "index".to_owned(), value, ..self.work(index, &operands) })
    }

    /// The element that was written just before a probe, or else the place as it is written.
    fn name_stored(&self, time: usize, lane: u16, place: &Place) -> String {
        let trace = &self.block.trace;
        let before = time.checked_sub(1).map(|before| &trace.steps[before]);
        let write = before.filter(|it| matches!(it.kind, StepKind::Accessed(AccessKind::Write, _)));
        let mut deeds =
            write.into_iter().flat_map(|step| self.block.deeds(trace.accesses_of(step, lane)));
        match (deeds.next(), deeds.next()) {
            (Some(only), None) => self.block.moved(only).0,
            _ => self.text(place.loc.span),
        }
    }

    /// Goes back no further than the last time that the lane took the same step.
    fn operands(&self, time: usize, lane: u16) -> Operands {
        let (trace, mut operands) = (&self.block.trace, Operands::new());
        let own = &trace.steps[time];
        let is_same = |step: &whichthread_sim::Step| match (&step.kind, &own.kind) {
            (StepKind::Accessed(one, _), StepKind::Accessed(other, _)) => one == other,
            (one, other) => one == other,
        };
        let earlier = trace.steps[time.saturating_sub(MOST_STEPS_BACK)..time].iter().rev();
        let earlier = earlier.filter(|step| step.has(lane));
        let mut just_seen = None;
        for step in earlier.take_while(|step| step.span != own.span || !is_same(step)) {
            match step.kind {
                // A number that is tested says more than the truth value that it becomes.
                StepKind::Probed(Probe::Value, _)
                    if own.span.overlaps(step.span)
                        && operands
                            .get(&step.span)
                            .is_none_or(|it| matches!(it, Datum::Bool(_))) =>
                {
                    operands.insert(step.span, self.block.probed(step, lane));
                    just_seen = Some(step.span);
                }
                // The simulator gives zero for these, which a GPU need not.
                StepKind::Accessed(AccessKind::Read, _) if just_seen.take() == Some(step.span) => {
                    match trace.accesses[trace.accesses_of(step, lane)].first().map(|it| it.effect)
                    {
                        Some(AccessEffect::Dropped) => {
                            _ = operands.insert(step.span, Datum::Unknown)
                        }
                        Some(AccessEffect::ReadUnset) => {
                            _ = operands.insert(step.span, Datum::Unset)
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        operands
    }

    /// `i += stride` as `i + stride`.
    fn update(&self, place: &Place, op: ir::BinaryOp, by: &Expr, operands: &Operands) -> Step {
        let operand = match &tree::bare(by).kind {
            // The 1 of `i++` is written nowhere.
            ExprKind::Literal(value) => {
                let tokens = vec![plain(literal(*value))];
                Step { formula: tokens.clone(), numbers: tokens, ..Step::default() }
            }
            _ => self.work(by, operands),
        };
        let needs_brackets = match tree::bare(by).kind {
            ExprKind::Binary(inner, ..) => op != ir::BinaryOp::Add || inner != ir::BinaryOp::Mul,
            ExprKind::Logical(..) | ExprKind::Conditional { .. } => true,
            _ => false,
        };
        let (open, close) = if needs_brackets { ("(", ")") } else { ("", "") };
        let joined = |left: &str, right: Vec<Token>| {
            let start = plain(format!("{left} {} {open}", op.symbol()));
            [vec![start], right, vec![plain(close.to_owned())]].concat()
        };
        let name = self.text(place.loc.span);
        let old = operands.get(&place.loc.span).map_or_else(|| name.clone(), Datum::to_string);
        let (formula, numbers) = (joined(&name, operand.formula), joined(&old, operand.numbers));
        Step { formula, numbers, ..Step::default() }
    }

    /// A literal, a pointer and a struct have no working worth showing.
    fn work_unless_plain(&self, expr: &Expr, operands: &Operands) -> Step {
        let is_plain =
            matches!(tree::bare(expr).kind, ExprKind::Literal(_)) || expr.ty.scalar().is_none();
        if is_plain { Step::default() } else { self.work(expr, operands) }
    }

    /// The expression as written, and again with its terms replaced.
    fn work(&self, expr: &Expr, operands: &Operands) -> Step {
        let (whole, mut terms) = (expr.loc.span, Vec::new());
        find_terms(tree::bare(expr), operands, &mut terms);

        let mut step = Step::default();
        let mut push = |start, end, role, number: Option<String>| {
            let text = self.text(Span { start, end, ..whole });
            if !text.is_empty() {
                step.numbers.push(Token { text: number.unwrap_or_else(|| text.clone()), role });
                step.formula.push(Token { text, role });
            }
        };
        let mut at = whole.start;
        for Term { span, role, number } in terms {
            if at <= span.start && whole.contains(span) {
                push(at, span.start, Role::Plain, None);
                push(span.start, span.end, role, number);
                at = span.end;
            }
        }
        push(at, whole.end, Role::Plain, None);
        step
    }
}

fn find_terms(expr: &Expr, operands: &Operands, terms: &mut Vec<Term>) {
    let span = expr.loc.span;
    let seen = || operands.get(&span).map(Datum::to_string);
    let (role, number) = match &expr.kind {
        ExprKind::Special(special, _) => (role(*special), seen()),
        ExprKind::Literal(value) if is_from_macro(expr) => (Role::Plain, Some(literal(*value))),
        ExprKind::Constant(_)
        | ExprKind::Load(_)
        | ExprKind::Call(..)
        | ExprKind::Update { .. }
        | ExprKind::Intrinsic(
            Intrinsic::Shuffle(_) | Intrinsic::Atomic(_) | Intrinsic::Ballot,
            _,
        ) => (Role::Plain, seen()),
        _ if is_from_macro(expr) => (Role::Plain, seen()),
        _ => {
            return Node::Expr(expr).children(&mut |child| {
                if let Node::Expr(part) = child {
                    find_terms(part, operands, terms);
                }
            });
        }
    };
    terms.push(Term { span, role, number });
}

fn is_from_macro(expr: &Expr) -> bool {
    expr.loc.span != expr.loc.spelling
}

/// `9 + 11 = 20`, or just `20` where the numbers say no more than that.
pub(crate) fn outcome(step: &Step) -> String {
    let numbers: String = step.numbers.iter().map(|token| token.text.as_str()).collect();
    match &step.value {
        value if numbers.is_empty() || numbers == *value => value.clone(),
        value if step.name.is_empty() => format!("{numbers} is {value}"),
        // A copy of what is unset or out of bounds is no better known.
        _ if matches!(&*numbers, "?" | "unset") => numbers,
        value => format!("{numbers} = {value}"),
    }
}

/// An access's place, through any fields, and its index.
fn subscript(place: &Place) -> Option<(Span, &Expr)> {
    match &place.kind {
        PlaceKind::Index { index, .. } => Some((place.loc.span, index)),
        PlaceKind::Element { array, index } if subscript(array).is_none() => {
            Some((place.loc.span, index))
        }
        PlaceKind::Field(record, _) => Some((place.loc.span, subscript(record)?.1)),
        _ => None,
    }
}

fn role(special: Special) -> Role {
    match special {
        Special::ThreadIdx => Role::ThreadIdx,
        Special::BlockIdx => Role::BlockIdx,
        Special::BlockDim => Role::BlockDim,
        Special::GridDim => Role::GridDim,
    }
}

fn literal(value: ir::Value) -> String {
    match value {
        ir::Value::Int(value) => value.to_string(),
        ir::Value::Float(value) if f64::from(value as f32) == value => {
            format!("{:?}", value as f32)
        }
        ir::Value::Float(value) => format!("{value:?}"),
    }
}

fn plain(text: String) -> Token {
    Token { text, role: Role::Plain }
}

/// Each run of white space as one space.
fn one_line(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if !character.is_whitespace() {
            line.push(character);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}
