//! The conditions of `#if`, whose arithmetic is all in 64 bits.

use super::{Origins, Preprocessor, macro_name};
use crate::arithmetic::Arith;
use crate::fault::{Result, error, too_deep};
use crate::fold::binary;
use crate::ir::{BinaryOp, LogicalOp, Scalar, Value};
use crate::lex::{Token, TokenKind, lex};
use crate::syntax::ast::{Expr, ExprKind, Prefix};
use crate::syntax::parse_expression;
use crate::{Loc, Span};

const HAS_INCLUDE: &str = "__has_include";

impl<'a> Preprocessor<'a, '_, '_> {
    pub(super) fn condition(
        &mut self,
        directive: &str,
        line: &[Token<'a>],
        loc: Loc,
    ) -> Result<bool> {
        const ARCHITECTURE: &str = "__CUDA_ARCH__";
        let on_device = self.holds(directive, line, loc)?;
        if !self.macros.contains_key(ARCHITECTURE) {
            self.macros.insert(ARCHITECTURE, None);
            let on_host = self.holds(directive, line, loc).ok();
            self.macros.remove(ARCHITECTURE);
            self.surroundings.device_conditions.extend((on_host != Some(on_device)).then_some(loc));
        }
        Ok(on_device)
    }

    fn holds(&mut self, directive: &str, line: &[Token<'a>], loc: Loc) -> Result<bool> {
        if directive != "if" {
            return Ok(self.is_defined(macro_name(line, loc)?) == (directive == "ifdef"));
        }
        if line.is_empty() {
            return Err(error(loc, "this directive needs a condition"));
        }
        let resolved = self.resolve_questions(line, loc)?;
        let mut tokens = self.expand_alone(&resolved)?;
        for token in tokens.iter_mut().filter(|token| token.kind == TokenKind::Name) {
            match token.text {
                "and" | "or" | "not" => {}
                name => *token = truth(name == "true", token),
            }
        }
        let nesting = self.options.limits.nesting;
        let expr = parse_expression(tokens, &self.origins, nesting, self.arena)?;
        Ok(evaluate(expr, 0, nesting)?.0 != 0)
    }

    fn is_defined(&self, name: &str) -> bool {
        name == HAS_INCLUDE || self.find_macro(name).is_some()
    }

    /// Answers each `defined` and `__has_include`.
    fn resolve_questions(&mut self, mut line: &[Token<'a>], loc: Loc) -> Result<Vec<Token<'a>>> {
        let mut output = Vec::new();
        while let [token, rest @ ..] = line {
            line = rest;
            if token.text == HAS_INCLUDE {
                let close = rest.iter().position(|it| it.text == ")");
                let close = close.filter(|_| rest[0].text == "(").ok_or_else(|| {
                    error(loc, "`__has_include` needs a header's name between `(` and `)`")
                })?;
                output.push(truth(self.has_header(&rest[1..close], loc)?, token));
                line = &rest[close + 1..];
                continue;
            }
            if token.text != "defined" {
                output.push(*token);
                continue;
            }
            let bracketed =
                matches!(rest, [open, _, close, ..] if (open.text, close.text) == ("(", ")"));
            let name = macro_name(&rest[usize::from(bracketed)..], loc)?;
            output.push(truth(self.is_defined(name), token));
            line = &rest[if bracketed { 3 } else { 1 }..];
        }
        Ok(output)
    }
}

/// The value of arithmetic on numbers, which may have casts and be written as `1e6`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    const NESTING: usize = 16;
    let (arena, mut tokens) = (bumpalo::Bump::new(), Vec::<Token>::new());
    for mut token in lex(text, Span::default()) {
        let is_type = |it: &&Token| crate::syntax::is_keyword(it.text) || it.text.ends_with("_t");
        let words = tokens.iter().rev().take_while(is_type).count();
        let cast = tokens.len().checked_sub(words + 1).filter(|&at| tokens[at].text == "(");
        if let Some(open) = cast.filter(|_| words > 0 && token.text == ")") {
            tokens.truncate(open);
            continue;
        }
        let real = token.text.parse::<f64>().ok().filter(|_| token.text.contains(['.', 'e', 'E']));
        if let Some(whole) = real.filter(|real| real.fract() == 0.0) {
            token.text = arena.alloc_str(&(whole as i64).to_string());
        }
        tokens.push(token);
    }
    let expr = parse_expression(tokens, &Origins::default(), NESTING, &arena).ok()?;
    Some(evaluate(expr, 0, NESTING).ok()?.0)
}

fn truth<'a>(value: bool, at: &Token<'a>) -> Token<'a> {
    Token { kind: TokenKind::Number, text: if value { "1" } else { "0" }, ..*at }
}

/// The value, and whether it is unsigned.
fn evaluate(expr: &Expr, depth: usize, nesting: usize) -> Result<(i64, bool)> {
    if depth > nesting {
        return Err(too_deep(expr.loc, nesting));
    }
    let inner = |expr| evaluate(expr, depth + 1, nesting);
    Ok(match expr.kind {
        ExprKind::Number(Value::Int(value), ty) => {
            (value, matches!(ty, Arith::UInt | Arith::ULong | Arith::ULongLong))
        }
        ExprKind::Paren(operand) | ExprKind::Prefix(Prefix::Plus, operand) => inner(operand)?,
        ExprKind::Prefix(Prefix::Not, operand) => ((inner(operand)?.0 == 0).into(), false),
        ExprKind::Prefix(Prefix::Minus, operand) => {
            inner(operand).map(|(v, u)| (v.wrapping_neg(), u))?
        }
        ExprKind::Prefix(Prefix::Complement, operand) => inner(operand).map(|(v, u)| (!v, u))?,
        ExprKind::Logical(op, left, right) => {
            let left = inner(left)?.0 != 0;
            let settled = left == (op == LogicalOp::Or);
            (if settled { left } else { inner(right)?.0 != 0 }.into(), false)
        }
        ExprKind::Conditional(test, then, otherwise) => {
            inner(if inner(test)?.0 != 0 { then } else { otherwise })?
        }
        ExprKind::Binary(op, left, right) => {
            let (left, right) = (inner(left)?, inner(right)?);
            let unsigned = left.1 || (right.1 && !matches!(op, BinaryOp::Shl | BinaryOp::Shr));
            let ty = if unsigned { Scalar::U64 } else { Scalar::I64 };
            match binary(op, ty, Value::Int(left.0), Value::Int(right.0)) {
                Some(Value::Int(value)) => (value, unsigned && !op.is_comparison()),
                _ => return Err(error(expr.loc, "this divides by zero or shifts too far")),
            }
        }
        _ => return Err(error(expr.loc, "`#if` can only do arithmetic on whole numbers")),
    })
}
