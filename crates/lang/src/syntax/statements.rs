//! Statements.

use super::ast::{
    Decl, Expr, ExprKind, Handler, Init, Name, Path, Specifiers, Stmt, StmtKind, Variable,
};
use super::names::NameKind;
use super::{Context, Parser};
use crate::fault::{Result, error, unsupported};

impl<'a> Parser<'a, '_> {
    /// block = "{" statement* "}"
    pub(super) fn block(&mut self) -> Result<&'a Stmt<'a>> {
        let (open, scope) = (self.at, self.names.open_scope());
        self.expect("{")?;
        let mut statements = Vec::new();
        while !matches!(self.peek(), "}" | "") {
            statements.push(*self.placed_statement(true)?);
        }
        self.close_brace(open)?;
        self.names.close_scope(scope);
        Ok(self.stmt(StmtKind::Block(self.slice(&statements)), open))
    }

    fn stmt(&self, kind: StmtKind<'a>, start: usize) -> &'a Stmt<'a> {
        self.alloc(Stmt { kind, loc: self.since(start) })
    }

    /// An arm, or the body of a loop.
    fn statement(&mut self) -> Result<&'a Stmt<'a>> {
        self.placed_statement(false)
    }

    fn placed_statement(&mut self, in_block: bool) -> Result<&'a Stmt<'a>> {
        let start = self.at;
        self.enter()?;
        while self.is("[") && self.peek_second() == "[" {
            self.skip_brackets()?;
        }
        let statement = match self.peek() {
            "{" => self.block()?,
            "if" => self.if_statement()?,
            "for" => self.for_statement()?,
            "try" => self.try_statement()?,
            "while" | "do" | "switch" => self.tested_statement()?,
            _ => self.simple_statement()?,
        };
        self.note_statement(start, in_block);
        self.leave(statement)
    }

    /// A statement with no other inside it.
    fn simple_statement(&mut self) -> Result<&'a Stmt<'a>> {
        let start = self.at;
        let (kind, closer) = match self.advance() {
            ";" => return Ok(self.stmt(StmtKind::Empty, start)),
            "break" => (StmtKind::Break, ";"),
            "continue" => (StmtKind::Continue, ";"),
            "return" => (StmtKind::Return(self.optional_expression(";")?), ";"),
            "case" => (StmtKind::Case(Some(self.conditional()?)), ":"),
            "default" => (StmtKind::Case(None), ":"),
            "goto" => (StmtKind::Goto(self.name()?), ";"),
            "asm" | "__asm__" => return Err(unsupported(self.since(start), "inline assembly")),
            "else" => {
                return Err(error(self.since(start), "this `else` has no `if`")
                    .help("an `if` with several statements needs `{ }` around them, and no `;` after its condition"));
            }
            text if self.is(":") && self.is_name_at(start) => {
                (StmtKind::Label(Name { text, loc: self.since(start) }), ":")
            }
            _ => {
                self.at = start;
                if self.starts_declaration() || self.starts_misspelled_declaration() {
                    let mut decls = Vec::new();
                    self.declaration(Context::Block, &mut decls)?;
                    return Ok(self.stmt(StmtKind::Decls(self.slice(&decls)), start));
                }
                (StmtKind::Expr(self.expression()?), ";")
            }
        };
        self.expect(closer)?;
        Ok(self.stmt(kind, start))
    }

    /// Such as `_shared_ float tile[32];`.
    fn starts_misspelled_declaration(&self) -> bool {
        self.is_name_at(self.at)
            && self.names.kind(self.peek()).is_none()
            && super::specifiers::is_basic_type(self.peek_second())
    }

    fn optional_expression(&mut self, closer: &str) -> Result<Option<&'a Expr<'a>>> {
        if self.is(closer) { Ok(None) } else { self.expression().map(Some) }
    }

    /// Puts a statement in a block after its initialiser, if it has one.
    fn after(&self, init: Option<&'a Stmt<'a>>, kind: StmtKind<'a>, start: usize) -> &'a Stmt<'a> {
        let statement = self.stmt(kind, start);
        match init {
            Some(init) => self.stmt(StmtKind::Block(self.slice(&[*init, *statement])), start),
            None => statement,
        }
    }

    /// condition = "(" expression ")"
    fn condition(&mut self) -> Result<&'a Expr<'a>> {
        if self.is("(") && self.starts_type(self.at + 1) {
            return Err(unsupported(
                self.loc_at(self.at + 1),
                "declaring a variable in this condition",
            )
            .help("declare it on the line before"));
        }
        self.parenthesised()
    }

    /// if = "if" "constexpr"? if-head statement ("else" statement)?
    fn if_statement(&mut self) -> Result<&'a Stmt<'a>> {
        let start = self.at;
        self.advance();
        let is_constexpr = self.eat("constexpr");
        let scope = self.names.open_scope();
        let ((init, condition), then) = (self.if_head()?, self.statement()?);
        let otherwise = if self.eat("else") { Some(self.statement()?) } else { None };
        self.names.close_scope(scope);
        Ok(self.after(init, StmtKind::If { is_constexpr, condition, then, otherwise }, start))
    }

    /// if-head = condition | "(" specifiers declarator "=" assignment (";" expression)? ")"
    fn if_head(&mut self) -> Result<(Option<&'a Stmt<'a>>, &'a Expr<'a>)> {
        let start = self.at + 1;
        if !(self.is("(") && self.starts_type(start)) {
            return Ok((None, self.parenthesised()?));
        }
        self.advance();
        let base = self.base_type()?;
        let (name, ty) = self.declarator(base)?;
        self.names.declare(name.text, NameKind::Value);
        self.expect("=")?;
        let (init, specifiers) = (Init::Value(self.assignment()?), Specifiers::default());
        let variable =
            Decl::Variable(self.alloc(Variable { name, owner: None, ty, specifiers, init }));
        let declaration = self.stmt(StmtKind::Decls(self.slice(&[variable])), start);
        let itself = Expr { kind: ExprKind::Path(self.alloc(Path::from(name))), loc: name.loc };
        let condition = if self.eat(";") { self.expression()? } else { self.alloc(itself) };
        self.expect(")")?;
        Ok((Some(declaration), condition))
    }

    /// "while" condition statement | "do" statement "while" condition ";" | "switch" condition statement
    fn tested_statement(&mut self) -> Result<&'a Stmt<'a>> {
        let start = self.at;
        let kind = match self.advance() {
            "switch" => StmtKind::Switch(self.condition()?, self.statement()?),
            "while" => {
                let condition = Some(self.condition()?);
                StmtKind::Loop { condition, test_first: true, step: None, body: self.statement()? }
            }
            _ => {
                let body = self.statement()?;
                self.expect("while")?;
                let condition = Some(self.condition()?);
                self.expect(";")?;
                StmtKind::Loop { condition, test_first: false, step: None, body }
            }
        };
        Ok(self.stmt(kind, start))
    }

    /// for = "for" "(" (simple-statement expression? ";" expression? | range-head) ")" statement
    fn for_statement(&mut self) -> Result<&'a Stmt<'a>> {
        let (start, scope) = (self.at, self.names.open_scope());
        self.advance();
        self.expect("(")?;
        let statement = if self.starts_range_head() {
            let (variable, parts, range) = self.range_head()?;
            let (bindings, mut body) =
                (self.stmt(StmtKind::Decls(self.slice(&parts)), start), self.statement()?);
            if !parts.is_empty() {
                body = self.alloc(Stmt {
                    kind: StmtKind::Block(self.slice(&[*bindings, *body])),
                    ..*body
                });
            }
            self.stmt(StmtKind::RangeFor { variable, range, body }, start)
        } else {
            let init =
                Some(self.simple_statement()?).filter(|init| !matches!(init.kind, StmtKind::Empty));
            let condition = self.optional_expression(";")?;
            self.expect(";")?;
            let step = self.optional_expression(")")?;
            self.expect(")")?;
            let body = self.statement()?;
            refuse_hiding(init, body)?;
            let kind = StmtKind::Loop { condition, test_first: true, step, body };
            self.after(init, kind, start)
        };
        self.names.close_scope(scope);
        Ok(statement)
    }

    /// try = "try" block ("catch" "(" ("..." | specifiers declarator) ")" block)+
    pub(super) fn try_statement(&mut self) -> Result<&'a Stmt<'a>> {
        let start = self.at;
        self.advance();
        let (body, mut handlers) = (self.block()?, Vec::new());
        while handlers.is_empty() || self.is("catch") {
            let (scope, mut caught) = (self.names.open_scope(), None);
            self.expect("catch")?;
            self.expect("(")?;
            if !self.eat("...") {
                let (name, ty) = self.base_type().and_then(|base| self.declarator(base))?;
                self.names.declare(name.text, NameKind::Value);
                let (specifiers, init) = (Specifiers::default(), Init::None);
                caught = Some(self.alloc(Variable { name, owner: None, ty, specifiers, init }));
            }
            self.expect(")")?;
            handlers.push(Handler { caught, body: self.block()? });
            self.names.close_scope(scope);
        }
        Ok(self.stmt(StmtKind::Try(body, self.slice(&handlers)), start))
    }

    fn starts_range_head(&self) -> bool {
        let mut ahead = (self.at..).map(|at| self.text_at(at));
        ahead.find(|text| matches!(*text, ":" | ";" | "=" | "?" | "{" | "")) == Some(":")
    }

    /// range-head = specifiers pointers (name | bindings) ":" expression ")"
    fn range_head(&mut self) -> Result<(&'a Variable<'a>, Vec<Decl<'a>>, &'a Expr<'a>)> {
        let base = self.base_type()?;
        let ty = self.pointers(base)?;
        let (name, parts) =
            if self.is("[") { self.bindings()? } else { (self.name()?, Vec::new()) };
        self.expect(":")?;
        let range = self.expression()?;
        self.expect(")")?;
        self.names.declare(name.text, NameKind::Value);
        let specifiers = Specifiers::default();
        Ok((
            self.alloc(Variable { name, owner: None, ty, specifiers, init: Init::None }),
            parts,
            range,
        ))
    }
}

/// A `for` and the block that is its body are one scope.
fn refuse_hiding(init: Option<&Stmt>, body: &Stmt) -> Result<()> {
    fn variables<'a>(stmt: &Stmt<'a>) -> impl Iterator<Item = Name<'a>> + use<'a> {
        let decls = if let StmtKind::Decls(decls) = stmt.kind { decls } else { &[] };
        decls
            .iter()
            .filter_map(|decl| if let Decl::Variable(it) = decl { Some(it.name) } else { None })
    }
    let (Some(init), StmtKind::Block(statements)) = (init, body.kind) else { return Ok(()) };
    for name in statements.iter().flat_map(variables) {
        if let Some(first) = variables(init).find(|first| first.text == name.text) {
            return Err(error(name.loc, format!("`{}` is declared twice", name.text))
                .label(first.loc, "first declared here"));
        }
    }
    Ok(())
}
