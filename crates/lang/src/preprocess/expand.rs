//! Macro expansion.

use super::{Macro, Preprocessor};
use crate::fault::{Result, count, error, limit, too_deep};
use crate::lex::{Token, TokenKind, measure};

pub(super) enum Pending<'a> {
    Token(Token<'a>),
    /// The end of this macro's expansion, after which it may be expanded again.
    Leave(&'a str),
}

type Tokens<'a> = Vec<Token<'a>>;

/// The text of tokens, with one space wherever there was any.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text += token.text;
    }
    text
}

impl<'a> Preprocessor<'a, '_, '_> {
    fn next_unexpanded(&mut self) -> Result<Token<'a>> {
        loop {
            match self.pending.pop() {
                Some(Pending::Token(token)) => return Ok(token),
                Some(Pending::Leave(name)) => self.expanding.remove(name),
                None => return self.next_in_file(),
            };
        }
    }

    /// Expands everything up to and including the next `End`.
    pub(super) fn expand_to_end(&mut self) -> Result<Tokens<'a>> {
        let mut output = Vec::new();
        loop {
            let mut token = self.next_unexpanded()?;
            if token.kind == TokenKind::Name && !token.is_painted && self.expand(&mut token)? {
                continue;
            }
            output.push(token);
            if token.kind == TokenKind::End {
                return Ok(output);
            }
        }
    }

    /// Expands tokens apart from what follows them. The result keeps its `End`.
    pub(super) fn expand_alone(&mut self, tokens: &[Token<'a>]) -> Result<Tokens<'a>> {
        let last = *tokens.last().unwrap_or(&self.unread[0]);
        self.spend(tokens.len(), &last)?;
        self.depth += 1;
        if self.depth > self.options.limits.nesting {
            return Err(too_deep(self.loc(&last), self.options.limits.nesting));
        }
        self.pending.push(Pending::Token(Token { kind: TokenKind::End, text: "", ..last }));
        self.pending.extend(tokens.iter().rev().copied().map(Pending::Token));
        let output = self.expand_to_end();
        self.depth -= 1;
        output
    }

    pub(super) fn spend(&mut self, tokens: usize, at: &Token) -> Result<()> {
        self.inputs.tokens_produced += tokens;
        let most = self.options.limits.macro_tokens;
        if self.inputs.tokens_produced.max(self.origins.len()) > most {
            return Err(limit(self.loc(at), "macro expansion", most, "tokens"));
        }
        Ok(())
    }

    /// If `name` starts the use of a macro, queues its expansion and returns true.
    fn expand(&mut self, name: &mut Token<'a>) -> Result<bool> {
        let Some(definition) = self.find_macro(name.text) else {
            self.expand_position(name)?;
            return Ok(false);
        };
        if self.expanding.contains(name.text) {
            name.is_painted = true;
            return Ok(false);
        }
        let (mut args, mut last) = (Vec::new(), *name);
        if definition.params.is_some() {
            let next = self.next_unexpanded()?;
            if next.text != "(" {
                self.pending.push(Pending::Token(next));
                return Ok(false);
            }
            (args, last) = self.arguments(name, definition)?;
        }
        let frame = self.origins.enter_macro(name, &last);
        let mut tokens = self.substitute(definition, &args, frame)?;
        self.spend(tokens.len(), name)?;
        let nesting = self.options.limits.nesting;
        if tokens.iter().any(|token| self.origins.depth(token.frame) > 2 * nesting) {
            return Err(too_deep(self.loc(name), nesting));
        }
        if let Some(first) = tokens.first_mut() {
            first.follows_space = name.follows_space;
        }
        self.expanding.insert(name.text);
        self.pending.push(Pending::Leave(name.text));
        self.pending.extend(tokens.into_iter().rev().map(Pending::Token));
        Ok(true)
    }

    fn expand_position(&mut self, name: &mut Token<'a>) -> Result<()> {
        let text = match name.text {
            "__FILE__" => quote(self.inputs.sources.name(self.loc(name).span.file)),
            "__LINE__" => self.inputs.sources.line(self.loc(name).span).to_string(),
            _ => return Ok(()),
        };
        self.respell(name, &text)
    }

    fn respell(&mut self, token: &mut Token<'a>, text: &str) -> Result<()> {
        // Pasting and quoting can double a token's length each time, so bytes count too.
        self.spend(text.len() / 8, token)?;
        let (kind, length) = measure(text);
        if length != text.len() {
            return Err(error(
                self.loc(token),
                format!("`##` made `{text}`, which is not one token"),
            ));
        }
        *token = Token { kind, text: self.arena.alloc_str(text), is_painted: false, ..*token };
        Ok(())
    }

    /// Reads a macro's arguments, and returns them with the closing `)`.
    fn arguments(
        &mut self,
        name: &Token,
        definition: Macro,
    ) -> Result<(Vec<Tokens<'a>>, Token<'a>)> {
        let wanted = definition.params.map_or(0, <[_]>::len);
        let (mut args, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        let close = loop {
            let mut token = self.next_unexpanded()?;
            token.is_painted |= self.expanding.contains(token.text);
            match token.text {
                "" => {
                    let message =
                        format!("this use of the macro `{}` has no closing `)`", name.text);
                    return Err(error(self.loc(name), message));
                }
                ")" if depth == 0 => break token,
                "," if depth == 0 && !(definition.is_variadic && args.len() + 1 == wanted) => {
                    args.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        };
        if wanted > 0 || !args.is_empty() || !current.is_empty() {
            args.push(current);
        }
        if definition.is_variadic && args.len() + 1 == wanted {
            args.push(Vec::new());
        }
        if args.len() != wanted {
            let (wanted, given) = (count(wanted, "argument"), args.len());
            let message = format!("the macro `{}` takes {wanted}, but is given {given}", name.text);
            return Err(error(self.origins.loc(name, &close), message));
        }
        Ok((args, close))
    }

    fn substitute(
        &mut self,
        definition: Macro<'a>,
        args: &[Tokens<'a>],
        frame: u32,
    ) -> Result<Tokens<'a>> {
        let (body, params) = (definition.body, definition.params.unwrap_or_default());
        let text_at = |at: usize| body.get(at).map_or("", |token| token.text);
        let param_at = |at: usize| params.iter().position(|param| *param == text_at(at));
        let mut output: Tokens = Vec::new();
        let (mut at, mut pastes, mut left_is_empty) = (0, false, true);
        while let Some(token) = body.get(at) {
            let mut token = Token { frame, ..*token };
            at += 1;
            let piece = if token.text == "##" {
                pastes = true;
                continue;
            } else if let ("#", Some(param)) = (token.text, param_at(at)) {
                at += 1;
                self.respell(&mut token, &quote(&spell(&args[param])))?;
                vec![token]
            } else if let Some(param) = param_at(at - 1) {
                let is_raw = pastes || text_at(at) == "##";
                // GNU's `, ##__VA_ARGS__` drops the comma when there are no arguments.
                if pastes && output.last().is_some_and(|left| left.text == ",") {
                    output.truncate(output.len() - usize::from(args[param].is_empty()));
                    pastes = false;
                }
                self.argument(&args[param], &token, is_raw)?
            } else {
                vec![token]
            };
            let mut rest = &piece[..];
            if let (true, Some(left), [right, tail @ ..]) =
                (pastes && !left_is_empty, output.last_mut(), rest)
            {
                self.respell(left, &[left.text, right.text].concat())?;
                rest = tail;
            }
            output.extend(rest);
            left_is_empty = piece.is_empty() && (left_is_empty || !pastes);
            pastes = false;
        }
        Ok(output)
    }

    fn argument(
        &mut self,
        tokens: &[Token<'a>],
        param: &Token,
        is_raw: bool,
    ) -> Result<Tokens<'a>> {
        let mut tokens = if is_raw { tokens.to_vec() } else { self.expand_alone(tokens)? };
        tokens.pop_if(|last| last.kind == TokenKind::End);
        self.origins.enter_argument(param.frame, param.span, &mut tokens);
        self.spend(tokens.len(), param)?;
        if let Some(first) = tokens.first_mut() {
            first.follows_space = param.follows_space;
        }
        Ok(tokens)
    }
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}
