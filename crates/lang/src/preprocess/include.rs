//! `#include`: finding a header as a compiler does, and reading it once where it asks for that.

use super::{Preprocessor, expand};
use crate::fault::{Fault, Result, error, limit, unsupported};
use crate::lex::{Token, TokenKind, lex, stray};
use crate::library::{Header, standard_header};
use crate::written::Include;
use crate::{DiagnosticKind, FileId, Loc, Span, paths};

/// What each `#include` adds to the bytes read, so that empty headers count too.
const BYTES_TO_OPEN: usize = 64;

/// A file that a [`HeaderReader`] found.
pub struct FoundHeader {
    /// The same for every path that leads to this file.
    pub name: String,
    pub text: String,
}

/// Gives the file at a path, `None` if there is none, or why it may not or cannot be read.
pub type HeaderReader<'r> =
    dyn FnMut(&str) -> std::result::Result<Option<FoundHeader>, String> + 'r;

/// What stands after `#include`.
pub(super) struct HeaderName {
    text: String,
    is_quoted: bool,
}

impl<'a> Preprocessor<'a, '_, '_> {
    /// The tokens of a text, last first.
    pub(super) fn read(&mut self, text: Span, loc: Loc) -> Result<Vec<Token<'a>>> {
        let limits = self.options.limits;
        let most = limits.source_bytes.min(i32::MAX as usize);
        if self.inputs.sources.file_text(text.file).len() > most && !text.is_library() {
            return Err(limit(loc, "source size", most, "bytes"));
        }
        self.inputs.bytes_read += text.len() + BYTES_TO_OPEN;
        let most = limits.included_bytes.max(2 * most);
        if self.inputs.bytes_read > most {
            return Err(limit(loc, "included text", most, "bytes")
                .help("a header counts each time that it is read"));
        }
        let mut tokens = lex(self.arena.alloc_str(self.inputs.sources.text(text)), text);
        self.set_constants(&mut tokens);
        tokens.reverse();
        match tokens.get(1).filter(|last| last.text.starts_with("/*")) {
            Some(comment) => {
                let span = Span { end: comment.span.start + 2, ..comment.span };
                Err(error(Loc { span, spelling: span }, "this comment has no closing `*/`"))
            }
            None => Ok(tokens),
        }
    }

    pub(super) fn include(&mut self, rest: &[Token<'a>], loc: Loc) -> Result<()> {
        let header = self.header_name(rest, loc)?;
        let file = self.find_header(&header, loc)?;
        self.written.includes.push(Include { span: loc.span, file });
        if let Some(file) = file {
            return self.include_file(file, loc);
        }
        let name = header.text.as_str();
        if matches!(name, "assert.h" | "cassert") && self.find_macro("NDEBUG").is_some() {
            self.macros.insert("assert", self.find_macro("__assert_disabled"));
        }
        if standard_header(name).ok_or_else(|| self.missing(&header, loc))? == Header::Foreign {
            self.surroundings.foreign_header.get_or_insert(self.arena.alloc_str(name));
        }
        Ok(())
    }

    /// The answer to `__has_include`. A header of which the library has nothing is not here.
    pub(super) fn has_header(&mut self, name: &[Token<'a>], loc: Loc) -> Result<bool> {
        let header = self.header_name(name, loc)?;
        Ok(self.find_header(&header, loc)?.is_some()
            || standard_header(&header.text) == Some(Header::Known))
    }

    fn header_name(&mut self, line: &[Token<'a>], loc: Loc) -> Result<HeaderName> {
        if let Some(token) = line.iter().find(|token| token.kind == TokenKind::Stray) {
            return Err(stray(token.text, self.loc(token)));
        }
        let spelled = match line.first() {
            Some(first) if first.kind == TokenKind::Name => {
                expand::spell(&self.expand_alone(line)?)
            }
            _ => expand::spell(line),
        };
        // Like a compiler, this ignores what follows the name, such as a stray `;`.
        let between = |open, close| Some(spelled.strip_prefix(open)?.split_once(close)?.0.trim());
        let text = between('<', '>').or_else(|| between('"', '"')).filter(|it| !it.is_empty());
        let text = text.ok_or_else(|| {
            error(loc, "`#include` needs a header's name, as in `#include <stdio.h>`")
        })?;
        Ok(HeaderName { text: text.to_owned(), is_quoted: spelled.starts_with('"') })
    }

    fn folders(&self, header: &HeaderName, includer: FileId) -> Vec<String> {
        let sources = &self.inputs.sources;
        let own = header.is_quoted.then(|| paths::folder(sources.name(includer)));
        let given = self.options.include_folders.iter().chain(sources.search_folders.iter());
        own.into_iter().chain(given.map(String::as_str)).map(str::to_owned).collect()
    }

    /// `None` if it is not one of the user's files.
    fn find_header(&mut self, header: &HeaderName, loc: Loc) -> Result<Option<FileId>> {
        if !self.inputs.sources.is_users(loc.span) {
            return Ok(None);
        }
        if let Some(supplied) = self.inputs.sources.supplied(&header.text) {
            return Ok(Some(supplied));
        }
        for folder in self.folders(header, loc.span.file) {
            let path = paths::joined(&folder, &header.text);
            self.ask_reader(&path);
            let found = self.inputs.sources.header_at(&path).map_err(|why| {
                let mut refusal = error(loc, why);
                refusal.kind = DiagnosticKind::Unsupported;
                refusal
            })?;
            if found.is_some() {
                self.inputs.sources.check_file_count(self.options.limits, loc)?;
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn ask_reader(&mut self, path: &str) {
        let Some(reader) = &mut self.inputs.reader else { return };
        if !self.inputs.sources.has_looked_for(path) {
            self.inputs.sources.remember(path, reader(path));
        }
    }

    fn missing(&self, header: &HeaderName, loc: Loc) -> Fault {
        let mut searched = Vec::new();
        for folder in self.folders(header, loc.span.file) {
            let shown = match paths::normalised(&folder).as_str() {
                "" => "the current folder".to_owned(),
                folder => format!("`{folder}`"),
            };
            if !searched.contains(&shown) {
                searched.push(shown);
            }
        }
        let (name, folders) = (&header.text, searched.join(", "));
        if header.is_quoted {
            return error(loc, format!("cannot find the header `{name}`"))
                .help(format!("searched {folders}; `-I FOLDER` adds another"));
        }
        let searched = match folders.as_str() {
            "" => "only the folders given with `-I` are searched, and there are none".to_owned(),
            folders => format!("searched {folders}"),
        };
        unsupported(loc, &format!("the header `{name}`")).help(format!(
            "{searched}; if it is your own, write `#include \"{name}\"` or add `-I FOLDER`"
        ))
    }

    fn include_file(&mut self, file: FileId, loc: Loc) -> Result<()> {
        let is_guarded = self.guards.get(&file).is_some_and(|it| self.find_macro(it).is_some());
        if is_guarded || self.included_once.contains(&file) {
            return Ok(());
        }
        let left = self.unread.len();
        self.header_ends.retain(|&end| end <= left);
        self.header_ends.push(left);
        let most = self.options.limits.include_depth;
        if self.header_ends.len() > most {
            return Err(limit(loc, "include depth", most, "headers")
                .help("headers that include each other need `#pragma once`"));
        }
        let tokens = self.read(self.inputs.sources.whole(file), loc)?;
        self.guards.extend(guard(&tokens[1..]).map(|name| (file, name)));
        self.unread.extend(&tokens[1..]);
        Ok(())
    }
}

/// The macro of an `#ifndef` that encloses a whole header, whose tokens come last first.
fn guard<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let [.., name, Token { text: "ifndef", .. }, Token { text: "#", .. }] = tokens else {
        return None;
    };
    let mut depth = 0;
    for (at, pair) in tokens.windows(2).enumerate().rev() {
        match pair[0].text {
            _ if pair[1].text != "#" || !pair[1].starts_line => {}
            "if" | "ifdef" | "ifndef" => depth += 1,
            "else" | "elif" if depth == 1 => return None,
            "endif" if depth == 1 => return (at == 0).then_some(name.text),
            "endif" => depth -= 1,
            _ => {}
        }
    }
    None
}
