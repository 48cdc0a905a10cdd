//! Expressions with no operator at the top.

use super::ast::{CastKind, Expr, ExprKind, Init, Type, TypeKind};
use super::specifiers::{basic_type, is_basic_type};
use super::{Parser, literal};
use crate::arithmetic::Arith;
use crate::fault::{Result, error, unsupported};
use crate::ir::Value;
use crate::lex::TokenKind;

impl<'a> Parser<'a, '_> {
    /// primary = literal | "(" expression ")" | list | lambda | named-cast | construction | path
    pub(super) fn primary(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        let kind = match self.peek() {
            "(" if self.peek_second() == "{" => {
                return Err(unsupported(self.here(), "statement expressions"));
            }
            "(" => ExprKind::Paren(self.parenthesised()?),
            "{" => return self.list(),
            "[" => self.lambda()?,
            "static_cast" | "dynamic_cast" | "reinterpret_cast" | "const_cast" => {
                self.named_cast()?
            }
            word if word == "typename" || self.simple_type_end(start).is_some() => {
                self.construction()?
            }
            _ => self.atom()?,
        };
        Ok(self.expr(kind, start))
    }

    fn atom(&mut self) -> Result<ExprKind<'a>> {
        let (text, loc) = (self.peek(), self.here());
        let kind = match self.token_at(self.at).kind {
            TokenKind::Number => {
                literal::number(text, loc).map(|(value, ty)| ExprKind::Number(value, ty))?
            }
            TokenKind::Char => ExprKind::Number(literal::character(text, loc)?, Arith::Char),
            TokenKind::String => return Ok(self.strings()),
            _ => match text {
                "true" | "false" => {
                    ExprKind::Number(Value::Int((text == "true").into()), Arith::Bool)
                }
                "nullptr" => ExprKind::Nullptr,
                "this" => ExprKind::This,
                "typeid" => return Err(unsupported(loc, "`typeid`")),
                "L" | "u8" if self.peek_second().starts_with(['"', '\'']) => {
                    return Err(unsupported(loc, "wide strings"));
                }
                "." if matches!(self.text_at(self.at.saturating_sub(1)), "{" | ",") => {
                    self.advance();
                    let name = self.name()?;
                    let value = if self.eat("=") { self.assignment()? } else { self.list()? };
                    return Ok(ExprKind::Designated(self.alloc(name), value));
                }
                _ if text == "::" || self.is_name_at(self.at) => {
                    return Ok(ExprKind::Path(self.path()?));
                }
                _ => return Err(self.expected("a value")),
            },
        };
        self.advance();
        Ok(kind)
    }

    fn strings(&mut self) -> ExprKind<'a> {
        let mut bytes = Vec::new();
        while self.token_at(self.at).kind == TokenKind::String {
            bytes.extend(literal::unquote(self.advance()));
        }
        ExprKind::String(self.slice(&bytes))
    }

    /// list = "{" arguments ","? "}"
    pub(super) fn list(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.at;
        self.expect("{")?;
        let items = self.arguments("}")?;
        Ok(self.expr(ExprKind::List(items), start))
    }

    /// named-cast = cast-keyword "<" type-id ">" "(" expression ")"
    fn named_cast(&mut self) -> Result<ExprKind<'a>> {
        let kind = match self.advance() {
            "static_cast" => CastKind::Static,
            "dynamic_cast" => CastKind::Dynamic,
            "const_cast" => CastKind::Const,
            _ => CastKind::Reinterpret,
        };
        self.expect("<")?;
        let ty = self.type_id()?;
        self.close_angle()?;
        Ok(ExprKind::Cast(kind, ty, self.parenthesised()?))
    }

    /// construction = (type-word | "typename"? path) direct-init
    fn construction(&mut self) -> Result<ExprKind<'a>> {
        self.eat("typename");
        let (start, loc) = (self.at, self.here());
        let kind = if is_basic_type(self.peek()) {
            basic_type(&mut vec![self.advance()], loc)?
        } else {
            TypeKind::Named(self.path()?)
        };
        let ty = self.alloc(Type { kind, loc: self.since(start) });
        match self.direct_init(start)? {
            Init::None => Err(error(ty.loc, "expected a value, but found a type")),
            init => Ok(ExprKind::Construct(ty, self.alloc(init))),
        }
    }
}
