//! Notes the parts of the user's code in a [`Syntax`](crate::written::Syntax) as they are parsed.

use std::ops::Range;

use super::ast::{Body, Decl, Name, Specifiers, TypeKind, Variable};
use super::{Context, Parser};
use crate::Span;
use crate::fault::Result;
use crate::lex::TokenKind;
use crate::written::{
    Binary, Call, ConstantKind, Declaration, DeclarationKind, NamedConstant, Statement, Subscript,
};

/// Tokens, by their positions in the parser's list.
pub(super) type Tokens = Range<usize>;

impl<'a> Parser<'a, '_> {
    /// How the tokens from `start` to here are spelled, and each of these parts within that text.
    /// `None` if it is the library's, or if a macro's use straddles two of the parts.
    fn spell(&self, start: usize, parts: &[Tokens]) -> Option<(Span, Vec<Span>)> {
        let (frame, whole) = self.origins.common(self.token_at(start), self.token_at(self.at - 1));
        if whole.is_library() {
            return None;
        }
        let spell = |at: usize| self.origins.span_within(frame, self.token_at(at));
        let parts = parts.iter().map(|part| Some(spell(part.start)?.to(spell(part.end - 1)?)));
        let parts: Vec<Span> = parts.collect::<Option<_>>()?;
        parts.is_sorted_by(|a, b| a.end <= b.start).then_some((whole, parts))
    }

    /// Notes the expression that ends here, whose operator is the token at `operator`.
    pub(super) fn note_binary(&mut self, start: usize, operator: usize) {
        let parts = [start..operator, operator..operator + 1, operator + 1..self.at];
        if let Some((whole, parts)) = self.spell(start, &parts) {
            let binary = Binary { whole, left: parts[0], operator: parts[1], right: parts[2] };
            self.written.binaries.insert(whole, binary);
        }
    }

    pub(super) fn note_subscript(&mut self, start: usize, open: usize) {
        if let Some((whole, parts)) = self.spell(start, &[start..open, open + 1..self.at - 1]) {
            let subscript = Subscript { whole, array: parts[0], index: parts[1] };
            self.written.subscripts.insert(whole, subscript);
        }
    }

    /// Notes the call that ends here, whose arguments follow the bracket at `open`.
    pub(super) fn note_call(
        &mut self,
        callee: Tokens,
        config: &[Tokens],
        open: usize,
        arguments: &[Tokens],
    ) {
        let start = callee.start;
        let parts =
            [&[callee], config, &[Range { start: open, end: open + 1 }], arguments].concat();
        if let Some((whole, parts)) = self.spell(start, &parts) {
            let (config, rest) = parts[1..].split_at(config.len());
            let call = Call {
                whole,
                callee: parts[0],
                config: config.to_vec(),
                brackets: rest[0].to(whole.after()),
                arguments: rest[1..].to_vec(),
            };
            self.written.calls.insert(whole, call);
        }
    }

    pub(super) fn note_statement(&mut self, start: usize, in_block: bool) {
        let mut span = self.since(start).span;
        let is_inside_macro = self.loc_at(start - 1).span.overlaps(span);
        if span.is_library() || is_inside_macro {
            return;
        }
        if self.token_at(self.at - 1).frame != 0 {
            let after =
                (self.at..self.tokens.len()).find(|&at| !span.overlaps(self.loc_at(at).span));
            let semicolon = after.filter(|&at| self.text_at(at) == ";");
            span = semicolon.map_or(span, |at| span.to(self.loc_at(at).span));
        }
        self.written.statements.push(Statement { span, in_block });
    }

    /// Notes a variable that may be a number, whose initialiser is from `first` to here.
    pub(super) fn note_variable(
        &mut self,
        variable: &Variable<'a>,
        first: usize,
        context: Context,
    ) {
        let is_const = matches!(variable.ty.kind, TypeKind::Const(_));
        let ty = variable.ty.inner().filter(|_| is_const).unwrap_or(variable.ty);
        let value = first + 1..self.at - usize::from(self.text_at(first) != "=");
        let is_number = match ty.kind {
            TypeKind::Arith(_) => true,
            // `dim3 block(256)` and `vector<int> v(n)` are not.
            TypeKind::Named(path) => self.text_at(first) == "=" || path.last.name.ends_with("_t"),
            kind => matches!(kind, TypeKind::Auto(_)),
        };
        if is_number && self.text_at(value.start) != "{" {
            let is_const = is_const || variable.specifiers.is_constexpr;
            self.note_constant(variable.name, value, is_const, context);
        }
    }

    pub(super) fn note_constant(
        &mut self,
        name: Name<'a>,
        value: Tokens,
        is_const: bool,
        context: Context,
    ) {
        if value.is_empty() || name.loc.is_library() || name.loc.span != name.loc.spelling {
            return;
        }
        let is_constant = |at| match self.token_at(at).kind {
            TokenKind::Name if self.is_name_at(at) => {
                self.constant_names.contains(self.text_at(at)) || self.simple_type_end(at).is_some()
            }
            _ => !matches!(self.text_at(at), "." | "->" | "["),
        };
        let kind = match context {
            Context::Block if !value.clone().all(is_constant) => ConstantKind::Computed,
            Context::Block if is_const => ConstantKind::Local,
            Context::Block => ConstantKind::Variable,
            _ => ConstantKind::Global,
        };
        if kind != ConstantKind::Computed {
            self.constant_names.insert(name.text);
        }
        let span = self.loc_at(value.start).span.to(self.loc_at(value.end - 1).span);
        if !span.overlaps(name.loc.span) {
            self.written.constants.push(NamedConstant::new(name.text, kind, span));
        }
    }

    /// Parses a declaration outside any function's body.
    pub(super) fn noted_declaration(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<()> {
        let (start, first, first_member) = (self.at, out.len(), self.written.declarations.len());
        match context {
            Context::Namespace => self.declaration_or_refusal(context, out)?,
            _ => self.declaration(context, out)?,
        }
        let is_group = self.text_at(self.at - 1) == "}"
            && (self.text_at(start) == "namespace" || self.text_at(start + 2) == "{");
        let (span, decls) = (self.since(start).span, &out[first..]);
        if is_group || span.is_library() || self.text_at(start) == ";" {
            return Ok(());
        }
        let mut members = self.written.declarations.split_off(first_member);
        if !decls.iter().any(|decl| matches!(decl.untemplated(), Decl::Record(_))) {
            members.clear();
        }
        let kind = match decls.last().map_or(DeclarationKind::Other, kind_of) {
            _ if members.iter().any(|member| member.kind == DeclarationKind::DeviceCode) => {
                DeclarationKind::DeviceCode
            }
            kind => kind,
        };
        let names = decls.iter().flat_map(Decl::names).map(str::to_owned).collect();
        self.written.declarations.push(Declaration { span, kind, names, members });
        Ok(())
    }
}

fn kind_of(decl: &Decl) -> DeclarationKind {
    let is_marked = |it: Specifiers| {
        it.is_global || it.is_device || it.is_constant || it.is_shared || it.is_managed
    };
    match decl.untemplated() {
        Decl::Variable(variable) if is_marked(variable.specifiers) => DeclarationKind::DeviceCode,
        Decl::Function(function) if is_marked(function.specifiers) => DeclarationKind::DeviceCode,
        Decl::Function(function)
            if !function.specifiers.is_constexpr && !matches!(function.body, Body::Defaulted) =>
        {
            DeclarationKind::HostFunction
        }
        Decl::Refused(..) => DeclarationKind::HostFunction,
        Decl::UsingNamespace(_) => DeclarationKind::UsingNamespace,
        _ => DeclarationKind::Other,
    }
}
