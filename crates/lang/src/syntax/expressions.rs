//! Operators, from the loosest to the tightest.

use super::Parser;
use super::ast::{CastKind, Expr, ExprKind, New, Path, Prefix, Type, TypeKind};
use super::notes::Tokens;
use crate::fault::{Result, error, unsupported};
use crate::ir::{BinaryOp, LogicalOp};

/// An operator and how tightly it binds.
fn binary_operator(text: &str) -> Option<(BinaryOp, u8)> {
    use BinaryOp::*;
    Some(match text {
        "|" => (BitOr, 3),
        "^" => (BitXor, 4),
        "&" => (BitAnd, 5),
        "==" => (Eq, 6),
        "!=" => (Ne, 6),
        "<" => (Lt, 7),
        "<=" => (Le, 7),
        ">" => (Gt, 7),
        ">=" => (Ge, 7),
        "<<" => (Shl, 8),
        ">>" => (Shr, 8),
        "+" => (Add, 9),
        "-" => (Sub, 9),
        "*" => (Mul, 10),
        "/" => (Div, 10),
        "%" => (Rem, 10),
        _ => return None,
    })
}

fn step_operator(text: &str) -> BinaryOp {
    if text == "++" { BinaryOp::Add } else { BinaryOp::Sub }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn expr(&self, kind: ExprKind<'a>, start: usize) -> &'a Expr<'a> {
        self.alloc(Expr { kind, loc: self.since(start) })
    }

    /// expression = assignment ("," assignment)*
    pub(super) fn expression(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let mut left = self.assignment()?;
        while self.eat(",") {
            let (operator, right) = (self.at - 1, self.assignment()?);
            self.note_binary(start, operator);
            left = self.expr(ExprKind::Comma(left, right), start);
        }
        Ok(left)
    }

    /// An expression between brackets of some kind, where `>` is an operator again.
    pub(super) fn bracketed_expression(&mut self) -> Result<&'a Expr<'a>> {
        let outer = std::mem::take(&mut self.in_angles);
        let inner = self.expression();
        self.in_angles = outer;
        inner
    }

    pub(super) fn parenthesised(&mut self) -> Result<&'a Expr<'a>> {
        self.expect("(")?;
        let inner = self.bracketed_expression()?;
        self.expect(")")?;
        Ok(inner)
    }

    /// arguments = (assignment ("," assignment)*)? closer
    pub(super) fn arguments(&mut self, closer: &str) -> Result<&'a [Expr<'a>]> {
        self.placed_arguments(closer).map(|(args, _)| args)
    }

    fn placed_arguments(&mut self, closer: &str) -> Result<(&'a [Expr<'a>], Vec<Tokens>)> {
        let outer = std::mem::take(&mut self.in_angles);
        let (mut args, mut places) = (Vec::new(), Vec::new());
        while !self.is(closer) && (args.is_empty() || self.eat(",")) {
            if closer == "}" && self.is("}") {
                break;
            }
            let start = self.at;
            args.push(*self.assignment()?);
            places.push(start..self.at);
        }
        self.expect(closer)?;
        self.in_angles = outer;
        Ok((self.slice(&args), places))
    }

    /// The arguments of a call whose opening bracket has just been read.
    pub(super) fn call_arguments(
        &mut self,
        callee: Tokens,
        config: &[Tokens],
    ) -> Result<&'a [Expr<'a>]> {
        let open = self.at - 1;
        let (args, places) =
            self.placed_arguments(if self.text_at(open) == "{" { "}" } else { ")" })?;
        self.note_call(callee, config, open, &places);
        Ok(args)
    }

    /// assignment = conditional (assignment-operator assignment)?
    pub(super) fn assignment(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let left = self.conditional()?;
        let op = match self.peek().strip_suffix('=') {
            Some("") => None,
            Some(op) => binary_operator(op).map(|(op, _)| op),
            None => return Ok(left),
        };
        self.advance();
        self.enter()?;
        let (operator, right) = (self.at - 1, self.assignment()?);
        self.note_binary(start, operator);
        self.leave(self.expr(ExprKind::Assign(op, left, right), start))
    }

    /// conditional = binary ("?" expression ":" assignment)?
    pub(super) fn conditional(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        self.enter()?;
        let then = self.bracketed_expression()?;
        self.expect(":")?;
        let otherwise = self.assignment()?;
        self.leave(self.expr(ExprKind::Conditional(condition, then, otherwise), start))
    }

    /// binary = unary (operator binary)*, for operators that bind more tightly than `floor`
    fn binary(&mut self, floor: u8) -> Result<&'a Expr<'a>> {
        self.enter()?;
        let start = self.at;
        let mut left = self.unary()?;
        loop {
            let text = self.peek();
            let closes_launch = text == ">>" && matches!(self.peek_second(), ">");
            let operator = binary_operator(text);
            let tightness = match text {
                _ if closes_launch || (self.in_angles && text.starts_with('>')) => 0,
                "||" => 1,
                "&&" => 2,
                _ => operator.map_or(0, |(_, tightness)| tightness),
            };
            if tightness <= floor {
                return self.leave(left);
            }
            self.advance();
            let (at, right) = (self.at - 1, self.binary(tightness)?);
            self.note_binary(start, at);
            let kind = match operator {
                Some((op, _)) => ExprKind::Binary(op, left, right),
                None if text == "&&" => ExprKind::Logical(LogicalOp::And, left, right),
                None => ExprKind::Logical(LogicalOp::Or, left, right),
            };
            left = self.expr(kind, start);
        }
    }

    /// unary = (prefix-operator | "(" type-id ")") unary | sizeof | new | delete | throw | postfix
    fn unary(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let kind = match self.advance() {
            "+" => ExprKind::Prefix(Prefix::Plus, self.operand()?),
            "-" => ExprKind::Prefix(Prefix::Minus, self.operand()?),
            "!" => ExprKind::Prefix(Prefix::Not, self.operand()?),
            "~" => ExprKind::Prefix(Prefix::Complement, self.operand()?),
            "*" => ExprKind::Prefix(Prefix::Deref, self.operand()?),
            "&" => ExprKind::Prefix(Prefix::AddressOf, self.operand()?),
            step @ ("++" | "--") => ExprKind::Step {
                op: step_operator(step),
                is_postfix: false,
                operand: self.operand()?,
            },
            "(" if self.starts_type(self.at) => {
                let ty = self.type_id()?;
                self.expect(")")?;
                ExprKind::Cast(CastKind::C, ty, self.operand()?)
            }
            "sizeof" => ExprKind::SizeOf(self.measured_type()?),
            "alignof" => ExprKind::AlignOf(self.measured_type()?),
            "new" => self.new_expression()?,
            "delete" => {
                let is_array = self.eat("[") && self.expect("]").map(|()| true)?;
                ExprKind::Delete { is_array, pointer: self.operand()? }
            }
            "throw" if self.is(";") => ExprKind::Throw(None),
            "throw" => {
                self.enter()?;
                let thrown = self.assignment()?;
                self.leave(ExprKind::Throw(Some(thrown)))?
            }
            _ => {
                self.at = start;
                return self.postfix();
            }
        };
        Ok(self.expr(kind, start))
    }

    fn operand(&mut self) -> Result<&'a Expr<'a>> {
        self.enter()?;
        let operand = self.unary()?;
        self.leave(operand)
    }

    /// measured-type = "(" type-id ")" | unary
    fn measured_type(&mut self) -> Result<&'a Type<'a>> {
        if self.is("(") && self.starts_type(self.at + 1) {
            self.advance();
            let ty = self.type_id()?;
            self.expect(")")?;
            return Ok(ty);
        }
        let operand = self.operand()?;
        Ok(self.alloc(Type { kind: TypeKind::Decltype(operand), loc: operand.loc }))
    }

    /// new = "new" ("(" expression ")")? specifiers pointers ("[" expression "]")* direct-init
    fn new_expression(&mut self) -> Result<ExprKind<'a>> {
        let placement = if self.is("(") { Some(self.parenthesised()?) } else { None };
        let (start, base) = (self.at, self.base_type()?);
        let element = self.pointers(base)?;
        let ty = self.array_suffixes(element)?;
        let init = self.direct_init(start)?;
        Ok(ExprKind::New(self.alloc(New { placement, ty, init })))
    }

    /// postfix = primary ("[" expression "]" | "(" arguments ")" | ("." | "->") name | "++" | "--" | launch)*
    fn postfix(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let mut left = self.primary()?;
        loop {
            let open = self.at;
            let kind = match self.advance() {
                "[" => {
                    let index = self.bracketed_expression()?;
                    self.expect("]")?;
                    self.note_subscript(start, open);
                    ExprKind::Index(left, index)
                }
                "(" => ExprKind::Call(left, self.call_arguments(start..open, &[])?),
                access @ ("." | "->") => ExprKind::Member {
                    object: left,
                    is_arrow: access == "->",
                    member: self.member_name()?,
                },
                step @ ("++" | "--") => {
                    ExprKind::Step { op: step_operator(step), is_postfix: true, operand: left }
                }
                "<<<" => self.launch(left, start..open)?,
                // Some editors format a launch as `<< <…>> >`.
                "<<" if self.eat("<") => self.launch(left, start..open)?,
                _ => {
                    self.at -= 1;
                    return Ok(left);
                }
            };
            left = self.expr(kind, start);
        }
    }

    fn member_name(&mut self) -> Result<&'a Path<'a>> {
        if matches!(self.peek(), "~" | "operator" | "*") {
            return Err(unsupported(self.here(), &format!("`{}` after `.` or `->`", self.peek())));
        }
        self.eat("template");
        if self.peek_second() == "::" {
            return self.path();
        }
        let loc = self.here();
        let kind = self.names.member_kind(self.peek(), false);
        let last =
            self.segment(kind.filter(|kind| *kind == super::names::NameKind::FunctionTemplate))?;
        Ok(self.alloc(Path { is_rooted: false, qualifiers: &[], last, loc }))
    }

    /// launch = "<<<" assignment ("," assignment)* ">>>" "(" arguments ")"
    fn launch(&mut self, kernel: &'a Expr<'a>, name: Tokens) -> Result<ExprKind<'a>> {
        let (start, mut config, mut places) = (self.at - 1, Vec::new(), Vec::new());
        while config.is_empty() || self.eat(",") {
            let first = self.at;
            config.push(*self.assignment()?);
            places.push(first..self.at);
        }
        if !(self.eat(">>>") || (self.eat(">>") && self.eat(">"))) {
            return Err(error(self.loc_at(start), "this `<<<` has no `>>>`")
                .help("a launch is written `kernel<<<blocks, threads>>>(arguments);`"));
        }
        self.expect("(")?;
        let args = self.call_arguments(name, &places)?;
        Ok(ExprKind::Launch { kernel, config: self.slice(&config), args })
    }
}
