//! The preprocessor: directives here, headers in `include`, macro expansion in `expand`.

mod condition;
mod expand;
mod include;
mod origins;
mod packing;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use condition::whole_number;
pub use include::{FoundHeader, HeaderReader};
pub(crate) use origins::Origins;
pub(crate) use packing::PACKING;

use crate::fault::{Result, error, unsupported};
use crate::lex::{Token, TokenKind, stray, tokens};
use crate::written::{ConstantKind, Define, NamedConstant, Syntax};
use crate::{FileId, Loc, MacroOption, Options, SourceKind, SourceMap, Span};

#[derive(Clone, Copy)]
pub(crate) struct Macro<'a> {
    /// `None` for an object-like macro. A variadic one ends with its variadic parameter.
    params: Option<&'a [&'a str]>,
    is_variadic: bool,
    body: &'a [Token<'a>],
}

/// `None` records an `#undef`, which may hide a predefined macro.
pub(crate) type Macros<'a> = FxHashMap<&'a str, Option<Macro<'a>>>;

pub(crate) struct Preprocessed<'a> {
    pub tokens: Vec<Token<'a>>,
    pub origins: Origins,
    pub macros: Macros<'a>,
    /// The directives.
    pub written: Syntax,
    pub surroundings: Surroundings<'a>,
}

/// What the directives mean for the checker.
#[derive(Default)]
pub(crate) struct Surroundings<'a> {
    /// The compiled file.
    pub file: FileId,
    pub language: SourceKind,
    /// The first header that was included, and of which the library has nothing.
    pub foreign_header: Option<&'a str>,
    /// The conditions on `__CUDA_ARCH__` that the host would decide the other way. The device's
    /// branch is the one that is kept.
    pub device_conditions: Vec<Loc>,
}

impl Surroundings<'_> {
    pub(crate) fn is_c(&self) -> bool {
        self.language == SourceKind::C
    }
}

/// A program's files, and what all of its compiled files together have used of the limits.
pub(crate) struct Inputs<'r> {
    pub sources: SourceMap,
    /// Asked for each header, which is then added to `sources`.
    reader: Option<&'r mut HeaderReader<'r>>,
    /// Their values take the place of those that are written.
    pub set_constants: Vec<NamedConstant>,
    bytes_read: usize,
    tokens_produced: usize,
}

impl<'r> Inputs<'r> {
    pub(crate) fn new(sources: SourceMap, reader: Option<&'r mut HeaderReader<'r>>) -> Self {
        Inputs { sources, reader, set_constants: Vec::new(), bytes_read: 0, tokens_produced: 0 }
    }

    pub(crate) fn read_again_with(&mut self, set_constants: Vec<NamedConstant>) {
        (self.set_constants, self.bytes_read, self.tokens_produced) = (set_constants, 0, 0);
    }
}

pub(crate) fn preprocess<'a>(
    inputs: &mut Inputs,
    text: Span,
    predefined: &Macros<'a>,
    options: &Options,
    arena: &'a Bump,
) -> Result<Preprocessed<'a>> {
    let mut preprocessor = Preprocessor {
        arena,
        options,
        predefined,
        inputs,
        unread: Vec::new(),
        header_ends: Vec::new(),
        included_once: Vec::new(),
        guards: FxHashMap::default(),
        written: Syntax::default(),
        surroundings: Surroundings::default(),
        pending: Vec::new(),
        macros: Macros::default(),
        expanding: FxHashSet::default(),
        origins: Origins::default(),
        conditionals: Vec::new(),
        packing: Default::default(),
        depth: 0,
    };
    preprocessor.start(text)?;
    let tokens = preprocessor.expand_to_end()?;
    if let Some(open) = preprocessor.conditionals.last() {
        return Err(error(open.loc, "this `#if` has no `#endif`"));
    }
    let Preprocessor { origins, macros, mut written, surroundings, included_once, guards, .. } =
        preprocessor;
    written.read_once.extend(included_once.into_iter().chain(guards.into_keys()));
    match tokens.iter().find(|token| token.kind == TokenKind::Stray) {
        Some(token) => Err(stray(token.text, origins.loc(token, token))),
        None => Ok(Preprocessed { tokens, origins, macros, written, surroundings }),
    }
}

struct Conditional {
    loc: Loc,
    is_active: bool,
    /// Whether no later branch may be taken.
    is_settled: bool,
    has_else: bool,
}

struct Preprocessor<'a, 'p, 'r> {
    arena: &'a Bump,
    options: &'p Options,
    predefined: &'p Macros<'a>,
    inputs: &'p mut Inputs<'r>,
    /// The rest of the open files, last first. The main file's `End` is never taken.
    unread: Vec<Token<'a>>,
    /// For each open header, how many tokens will be unread at its end.
    header_ends: Vec<usize>,
    /// The files that have said `#pragma once`.
    included_once: Vec<FileId>,
    /// The headers that are empty while a macro is defined.
    guards: FxHashMap<FileId, &'a str>,
    written: Syntax,
    surroundings: Surroundings<'a>,
    /// What to read before the rest of the file, last first.
    pending: Vec<expand::Pending<'a>>,
    macros: Macros<'a>,
    expanding: FxHashSet<&'a str>,
    origins: Origins,
    conditionals: Vec<Conditional>,
    packing: packing::Packing<'a>,
    depth: usize,
}

impl<'a> Preprocessor<'a, '_, '_> {
    /// Opens the compiled file, and sets the macros that it starts with.
    fn start(&mut self, text: Span) -> Result<()> {
        let loc = Loc { span: text.before(), spelling: text.before() };
        self.unread = self.read(text, loc)?;
        if let Some(generated) = self.inputs.sources.generated_after(text.file) {
            let tokens = self.read(self.inputs.sources.whole(generated), loc)?;
            self.unread.splice(1..1, tokens.into_iter().skip(1));
        }
        self.surroundings.file = text.file;
        self.surroundings.language = self.options.language(&self.inputs.sources, text.file);
        let absent: &[&str] = match self.surroundings.language {
            SourceKind::C => &["__CUDACC__", "__CUDA_ARCH__", "__cplusplus"],
            SourceKind::Cpp => &["__CUDACC__", "__CUDA_ARCH__"],
            SourceKind::Cuda | SourceKind::Header => &[],
        };
        self.macros.extend(absent.iter().map(|&name| (name, None)));
        for option in &self.options.macros {
            self.obey(option.clone())?;
        }
        Ok(())
    }

    fn obey(&mut self, mut option: MacroOption) -> Result<()> {
        match &mut option {
            MacroOption::Define(line) => {
                let (name, value) = line.split_once(' ').unwrap_or((line, ""));
                let mut constant = NamedConstant::new(name, ConstantKind::Global, Span::GENERATED);
                constant.value = value.to_owned();
                if let Some(set) = self.inputs.set_constants.iter().find(|set| set.is(&constant)) {
                    *line = format!("{} {}", set.name, set.value);
                }
                self.written.constants.retain(|earlier| !earlier.is(&constant));
                self.written.constants.push(constant);
                self.define(&self.unwritten(line), Loc::GENERATED)?;
            }
            MacroOption::Undefine(name) => {
                self.written.constants.retain(|constant| constant.name != *name);
                self.macros.insert(self.arena.alloc_str(name), None);
            }
        }
        self.written.macro_options.push(option);
        Ok(())
    }

    /// Puts the values that are set in the place of those that are written.
    fn set_constants(&self, tokens: &mut Vec<Token<'a>>) {
        for NamedConstant { span, value, .. } in &self.inputs.set_constants {
            let is_old = |token: &Token| !token.text.is_empty() && span.contains(token.span);
            if let Some(first) = tokens.iter().position(is_old) {
                let count = tokens[first..].iter().take_while(|token| is_old(token)).count();
                let placed = |token| Token { span: *span, follows_space: true, ..token };
                tokens.splice(first..first + count, self.unwritten(value).into_iter().map(placed));
            }
        }
    }

    /// The tokens of a text from the command line. Like the library's, they are reported where they
    /// are used, and no fix edits them.
    fn unwritten(&self, text: &str) -> Vec<Token<'a>> {
        let tokens = tokens(self.arena.alloc_str(text)).into_iter();
        tokens.map(|token| Token { span: Span::GENERATED, starts_line: false, ..token }).collect()
    }

    fn loc(&self, token: &Token) -> Loc {
        self.origins.loc(token, token)
    }

    fn find_macro(&self, name: &str) -> Option<Macro<'a>> {
        *self.macros.get(name).or_else(|| self.predefined.get(name))?
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.is_active)
    }

    /// The file's next token, obeying the directives on the way to it.
    fn next_in_file(&mut self) -> Result<Token<'a>> {
        loop {
            let Some(token) = self.unread.pop_if(|token| token.kind != TokenKind::End) else {
                return Ok(self.unread[0]);
            };
            if token.starts_line && token.text == "#" {
                let rest = std::iter::from_fn(|| self.unread.pop_if(|token| !token.starts_line));
                let line: Vec<Token> = rest.collect();
                if let Some((name, rest)) = line.split_first() {
                    let loc = self.origins.loc(&token, rest.last().unwrap_or(name));
                    self.directive(name.text, rest, loc)?;
                }
            } else if self.is_active() {
                self.note_packing(token);
                return Ok(token);
            }
        }
    }

    fn directive(&mut self, name: &str, rest: &[Token<'a>], loc: Loc) -> Result<()> {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let is_active = self.is_active() && self.condition(name, rest, loc)?;
                let is_settled = is_active || !self.is_active();
                self.conditionals.push(Conditional { loc, is_active, is_settled, has_else: false });
            }
            "elif" | "else" | "endif" => self.next_branch(name, rest, loc)?,
            _ if !self.is_active() => {}
            "define" => self.define(rest, loc)?,
            "undef" => {
                self.macros.insert(macro_name(rest, loc)?, None);
            }
            "include" => self.include(rest, loc)?,
            "error" => return Err(error(loc, format!("#error {}", expand::spell(rest)))),
            "pragma" if rest.first().is_some_and(|word| word.text == "pack") => {
                self.pack(&rest[1..], loc)?
            }
            "pragma" if rest.first().is_some_and(|word| word.text == "once") => {
                self.included_once.push(loc.span.file);
            }
            "pragma" | "warning" => {}
            "line" => return Err(unsupported(loc, "`#line`")),
            _ => {
                return Err(error(loc, format!("`#{name}` is not a preprocessor directive")).help(
                    "the usual ones are `#include` and `#define`; a comment starts with `//`",
                ));
            }
        }
        Ok(())
    }

    fn next_branch(&mut self, name: &str, rest: &[Token<'a>], loc: Loc) -> Result<()> {
        let open = self.conditionals.pop().filter(|open| name == "endif" || !open.has_else);
        let mut open = open.ok_or_else(|| error(loc, format!("this `#{name}` has no `#if`")))?;
        if name != "endif" {
            open.has_else = name == "else";
            open.is_active =
                !open.is_settled && (open.has_else || self.condition("if", rest, loc)?);
            open.is_settled |= open.is_active;
            self.conditionals.push(open);
        }
        Ok(())
    }

    fn define(&mut self, line: &[Token<'a>], loc: Loc) -> Result<()> {
        let name = macro_name(line, loc)?;
        let mut definition = Macro { params: None, is_variadic: false, body: &[] };
        let (mut body, mut parameters) = (&line[1..], None);
        if body.first().is_some_and(|token| token.text == "(" && !token.follows_space) {
            let malformed = || error(loc, "a macro's parameters are names between `(` and `)`");
            let close = body.iter().position(|token| token.text == ")").ok_or_else(malformed)?;
            let mut params = Vec::new();
            for param in body[1..close].split(|token| token.text == ",").filter(|_| close > 1) {
                let first =
                    param.first().filter(|_| !definition.is_variadic).ok_or_else(malformed)?;
                definition.is_variadic = param[param.len() - 1].text == "...";
                let is_named = first.kind == TokenKind::Name;
                if param.len() != usize::from(is_named) + usize::from(definition.is_variadic) {
                    return Err(malformed());
                }
                params.push(if is_named { first.text } else { "__VA_ARGS__" });
            }
            definition.params = Some(self.arena.alloc_slice_copy(&params));
            parameters = Some(body[0].span.to(body[close].span));
            body = &body[close + 1..];
        }
        let end = loc.span.after();
        let written = body.first().map_or(end, |first| first.span.to(end));
        if !loc.is_library() {
            self.written.defines.push(Define { name: line[0].span, parameters, body: written });
            if parameters.is_none() && !body.is_empty() {
                self.written.constants.push(NamedConstant::new(
                    name,
                    ConstantKind::Global,
                    written,
                ));
            }
        }
        definition.body = self.arena.alloc_slice_copy(body);
        self.macros.insert(name, Some(definition));
        Ok(())
    }
}

fn macro_name<'a>(line: &[Token<'a>], loc: Loc) -> Result<&'a str> {
    let name = line.first().filter(|token| token.kind == TokenKind::Name);
    name.map(|token| token.text).ok_or_else(|| error(loc, "this directive needs a macro's name"))
}
