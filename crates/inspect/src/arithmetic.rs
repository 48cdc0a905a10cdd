//! Puts a thread's numbers into the learner's own expressions.

use std::collections::BTreeMap;

use whichthread_geometry::{Role, Step, Token};
use whichthread_lang::Span;
use whichthread_lang::ir::{
    self, Expr, ExprKind, FunctionKind, Node, Place, PlaceKind, Program, Special,
};
use whichthread_sim::Value;

use whichthread_lang::ir::tree;

/// Follows a trace, and remembers the latest value of each expression and variable.
pub(crate) struct Arithmetic<'a> {
    program: &'a Program,
    /// The outermost expression at each place in device code.
    expressions: BTreeMap<Span, &'a Expr>,
    /// The index of each `array[index]`.
    subscripts: BTreeMap<Span, &'a Expr>,
    /// Each with the time at which it was seen.
    values: BTreeMap<Span, (usize, Value)>,
    /// When each expression was last worked out. Older values are from that earlier round.
    worked_at: BTreeMap<Span, usize>,
    variables: BTreeMap<&'a str, Value>,
    now: usize,
}

/// A part of an expression that a number replaces.
struct Term {
    span: Span,
    role: Role,
    /// `None` if it was not evaluated, as on the far side of `&&`.
    number: Option<String>,
}

impl<'a> Arithmetic<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        let (mut expressions, mut subscripts) = (BTreeMap::new(), BTreeMap::new());
        let functions = program.user_functions().map(|(_, function)| function);
        for function in functions.filter(|function| function.kind != FunctionKind::Host) {
            for stmt in &function.body {
                Node::Stmt(stmt).walk(&mut |node| match node {
                    Node::Expr(expr) => _ = expressions.entry(expr.loc.span).or_insert(expr),
                    Node::Place(place) => subscripts.extend(subscript(place)),
                    Node::Stmt(_) => {}
                });
            }
        }
        let (values, worked_at, variables) = Default::default();
        Self { program, expressions, subscripts, values, worked_at, variables, now: 0 }
    }

    pub(crate) fn see(&mut self, span: Span, value: Value) {
        self.now += 1;
        self.values.insert(span, (self.now, value));
    }

    /// `i = blockIdx.x * blockDim.x + threadIdx.x = 2 * 4 + 1 = 9`, for an integer variable.
    pub(crate) fn assignment(&mut self, name: &'a str, span: Span, value: Value) -> Option<Step> {
        let before = self.variables.insert(name, value);
        if name.is_empty() || !matches!(value, Value::Int(_) | Value::Uint(_) | Value::Bool(_)) {
            return None;
        }
        let expr = *self.expressions.get(&span)?;
        let step = match &tree::bare(expr).kind {
            ExprKind::Assign(_, given) => self.work(given),
            ExprKind::Update { op, value: operand, .. } => self.update(name, before, *op, operand),
            _ => self.work(expr),
        };
        Some(Step { name: name.to_owned(), value: spell(value)?, ..step })
    }

    /// `i < n: 1003 < 1000 is false`.
    pub(crate) fn guard(&mut self, span: Span, holds: bool) -> Option<Step> {
        let step = self.work(self.expressions.get(&span)?);
        Some(Step { value: holds.to_string(), ..step })
    }

    /// The index of the access at `span`, if there is arithmetic between its brackets.
    pub(crate) fn index(&mut self, span: Span) -> Option<Step> {
        let index = *self.subscripts.get(&span)?;
        let value = spell(self.values.get(&index.loc.span)?.1)?;
        let is_computed = !matches!(
            tree::bare(index).kind,
            ExprKind::Load(_) | ExprKind::Literal(_) | ExprKind::Constant(_)
        );
        is_computed.then(|| Step { name: "index".to_owned(), value, ..self.work(index) })
    }

    /// `i += stride` as `i + stride`.
    fn update(&mut self, name: &str, old: Option<Value>, op: ir::BinaryOp, by: &Expr) -> Step {
        let operand = match &tree::bare(by).kind {
            // The 1 of `i++` is written nowhere.
            ExprKind::Literal(ir::Value::Int(number)) => {
                let tokens = vec![plain(number.to_string())];
                Step { formula: tokens.clone(), numbers: tokens, ..Step::default() }
            }
            _ => self.work(by),
        };
        let is_compound = matches!(
            tree::bare(by).kind,
            ExprKind::Binary(..) | ExprKind::Logical(..) | ExprKind::Conditional { .. }
        );
        let (open, close) = if is_compound { ("(", ")") } else { ("", "") };
        let joined = |left: &str, right: Vec<Token>| {
            let start = plain(format!("{left} {} {open}", op.symbol()));
            [vec![start], right, vec![plain(close.to_owned())]].concat()
        };
        let old = old.and_then(spell).unwrap_or_else(|| name.to_owned());
        let (formula, numbers) = (joined(name, operand.formula), joined(&old, operand.numbers));
        Step { formula, numbers, ..Step::default() }
    }

    /// The expression as written, and again with its terms replaced.
    fn work(&mut self, expr: &Expr) -> Step {
        let whole = expr.loc.span;
        let since = self.worked_at.insert(whole, self.now).unwrap_or(0);
        let mut terms = Vec::new();
        self.find_terms(tree::bare(expr), since, &mut terms);

        let mut step = Step::default();
        let mut push = |start, end, role, number: Option<String>| {
            let text = one_line(self.program.text(Span { start, end, ..whole }));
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

    fn find_terms(&self, expr: &Expr, since: usize, terms: &mut Vec<Term>) {
        let span = expr.loc.span;
        let seen = || self.values.get(&span).filter(|(time, _)| *time > since).map(|seen| seen.1);
        let from_macro = span != expr.loc.spelling;
        let (role, number) = match &expr.kind {
            ExprKind::Special(special, _) => (role(*special), seen().and_then(spell)),
            ExprKind::Literal(value) if from_macro => (Role::Plain, Some(literal(*value))),
            ExprKind::Constant(id) => (Role::Plain, Some(literal(self.program[*id].value))),
            ExprKind::Load(_) | ExprKind::Call(..) | ExprKind::Update { .. } => {
                (Role::Plain, seen().and_then(spell))
            }
            _ if from_macro => (Role::Plain, seen().and_then(spell)),
            _ => {
                return Node::Expr(expr).children(&mut |child| {
                    if let Node::Expr(part) = child {
                        self.find_terms(part, since, terms);
                    }
                });
            }
        };
        terms.push(Term { span, role, number });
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

/// A number as text. Pointers and structs have none.
pub(crate) fn spell(value: Value) -> Option<String> {
    match value {
        Value::Bool(value) => Some(value.to_string()),
        Value::Int(value) => Some(value.to_string()),
        Value::Uint(value) => Some(value.to_string()),
        Value::Float(value) => Some(format!("{value:?}")),
        Value::Double(value) => Some(format!("{value:?}")),
        Value::Pointer(_) | Value::Aggregate => None,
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
