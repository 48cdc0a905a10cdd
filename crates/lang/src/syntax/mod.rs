//! The parser: recursive descent with no backtracking, one function for each rule of the grammar.

pub(crate) mod ast;
mod bindings;
mod declarations;
mod declarators;
mod expressions;
mod functions;
mod literal;
mod names;
mod notes;
mod primaries;
mod records;
mod recovery;
mod specifiers;
mod statements;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use names::KnownNames;
pub(crate) use names::is_keyword;

use crate::Loc;
use crate::fault::{Fault, Result, error, too_deep};
use crate::lex::{Token, TokenKind};
use crate::preprocess::{Origins, Preprocessed, Surroundings};
use crate::written::Syntax;
use ast::{Decl, Expr, Name, Refusal, Specifiers};
use names::Names;

/// A program's compiled files.
#[derive(Default)]
pub(crate) struct Parsed<'a> {
    pub files: Vec<ParsedFile<'a>>,
    pub written: Syntax,
    pub refusals: Vec<Fault>,
    pub has_try: bool,
}

pub(crate) struct ParsedFile<'a> {
    pub decls: &'a [Decl<'a>],
    pub surroundings: Surroundings<'a>,
}

impl<'a> Parsed<'a> {
    /// Parses one more, given the library's names (`None` for the library itself). Gives its own.
    pub(crate) fn add(
        &mut self,
        file: Preprocessed<'a>,
        library: Option<&KnownNames<'a>>,
        nesting: usize,
        arena: &'a Bump,
    ) -> Result<KnownNames<'a>> {
        let Preprocessed { mut tokens, origins, written, surroundings, .. } = file;
        if surroundings.is_c() {
            tokens.iter_mut().for_each(|token| names::respell_from_c(token, arena));
        }
        self.has_try |= tokens.iter().any(|token| token.text == "try");
        let mut parser = Parser::new(tokens, &origins, library, nesting, arena);
        (parser.written, parser.refusals) = (written, std::mem::take(&mut self.refusals));
        parser.linkage.has_c_linkage = surroundings.is_c();
        let decls = parser.declarations(Context::Namespace)?;
        if parser.is("}") {
            return Err(error(parser.here(), "this `}` has no `{`")
                .help("look above for a missing `{` or an extra `}`"));
        }
        self.files.push(ParsedFile { decls, surroundings });
        self.written.join(parser.written);
        self.refusals = parser.refusals;
        Ok(parser.names.into_known())
    }
}

pub(crate) fn parse_expression<'a>(
    tokens: Vec<Token<'a>>,
    origins: &Origins,
    nesting: usize,
    arena: &'a Bump,
) -> Result<&'a Expr<'a>> {
    let mut parser = Parser::new(tokens, origins, None, nesting, arena);
    let expr = parser.expression()?;
    if parser.is("") { Ok(expr) } else { Err(parser.expected("the end of the line")) }
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context<'a> {
    Namespace,
    Class { name: &'a str, is_private: bool },
    Block,
}

struct Parser<'a, 'p> {
    arena: &'a Bump,
    origins: &'p Origins,
    /// Closed by an `End`, whose text is empty.
    tokens: Vec<Token<'a>>,
    at: usize,
    names: Names<'a, 'p>,
    written: Syntax,
    refusals: Vec<Fault>,
    /// The names that only a refused declaration has declared.
    refused_names: FxHashMap<&'a str, Refusal>,
    /// What an enclosing `extern "C"` or unnamed namespace says of each declaration.
    linkage: Specifiers<'a>,
    /// The names that have been given constant values.
    constant_names: FxHashSet<&'a str>,
    depth: usize,
    nesting: usize,
    /// Whether `>` would close a list of template arguments.
    in_angles: bool,
    /// Whether a class is open, whose later members may already be in use.
    in_class: bool,
    /// Whether the next name to be declared is a template's.
    template_pending: bool,
}

impl<'a, 'p> Parser<'a, 'p> {
    fn new(
        mut tokens: Vec<Token<'a>>,
        origins: &'p Origins,
        library: Option<&'p KnownNames<'a>>,
        nesting: usize,
        arena: &'a Bump,
    ) -> Self {
        for token in &mut tokens {
            let text = match token.text {
                "and" => "&&",
                "or" => "||",
                "not" => "!",
                "xor" => "^",
                "bitand" => "&",
                "bitor" => "|",
                "compl" => "~",
                "not_eq" => "!=",
                _ => continue,
            };
            *token = Token { kind: TokenKind::Punct, text, ..*token };
        }
        // `::template` says only what the names' kinds already do.
        tokens.dedup_by(|next, before| (before.text, next.text) == ("::", "template"));
        let names = Names::new(library);
        Parser {
            arena,
            origins,
            tokens,
            at: 0,
            names,
            written: Syntax::default(),
            refusals: Vec::new(),
            refused_names: FxHashMap::default(),
            linkage: Specifiers::default(),
            constant_names: FxHashSet::default(),
            depth: 0,
            nesting,
            in_angles: false,
            in_class: false,
            template_pending: false,
        }
    }

    fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    fn slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }

    fn token_at(&self, at: usize) -> &Token<'a> {
        &self.tokens[at.min(self.tokens.len() - 1)]
    }

    fn text_at(&self, at: usize) -> &'a str {
        self.token_at(at).text
    }

    fn peek(&self) -> &'a str {
        self.text_at(self.at)
    }

    fn peek_second(&self) -> &'a str {
        self.text_at(self.at + 1)
    }

    fn is(&self, text: &str) -> bool {
        self.peek() == text
    }

    fn advance(&mut self) -> &'a str {
        let text = self.peek();
        self.at += 1;
        text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    /// Whether the token is a name that is no keyword.
    fn is_name_at(&self, at: usize) -> bool {
        self.token_at(at).kind == TokenKind::Name && !names::is_keyword(self.text_at(at))
    }

    fn name(&mut self) -> Result<Name<'a>> {
        if !self.is_name_at(self.at) {
            return Err(self.expected("a name"));
        }
        let loc = self.here();
        Ok(Name { text: self.advance(), loc })
    }

    /// A name if there is one, or else an empty one.
    fn optional_name(&mut self) -> Name<'a> {
        let loc = self.here();
        Name { text: if self.is_name_at(self.at) { self.advance() } else { "" }, loc }
    }

    fn loc_at(&self, at: usize) -> Loc {
        self.origins.loc(self.token_at(at), self.token_at(at))
    }

    /// The next token or, at the end of the file, the last.
    fn here(&self) -> Loc {
        self.loc_at(self.at.min(self.tokens.len().saturating_sub(2)))
    }

    /// From the token at `start` to the last one read.
    fn since(&self, start: usize) -> Loc {
        self.origins.loc(self.token_at(start), self.token_at(self.at.max(start + 1) - 1))
    }

    fn expected(&self, what: &str) -> Fault {
        let found = match self.peek() {
            "" => "the end of the file".to_owned(),
            word if names::is_keyword(word) => format!("the keyword `{word}`"),
            text => format!("`{text}`"),
        };
        let fault = error(self.here(), format!("expected {what}, but found {found}"));
        match (self.token_at(self.at).frame, self.peek()) {
            _ if self.text_at(self.at.saturating_sub(2)) == ">>" => fault
                .help("a launch has three brackets on each side: `kernel<<<blocks, threads>>>(…)`"),
            (1.., ";" | "=") => fault.help("a `#define` has no `=` and no `;`: `#define N 256`"),
            (1.., _) if self.token_at(self.at).kind == TokenKind::Number => fault.help(
                "a macro is replaced wherever its name appears, so no variable can share that name",
            ),
            _ => fault,
        }
    }

    /// Punctuation left off the end of a line is reported there, not at the line after.
    fn missing(&self, text: &str) -> Fault {
        let next = self.token_at(self.at);
        if self.at > 0 && (next.starts_line || next.text == "}") && matches!(text, ";" | ")" | "]")
        {
            return error(self.loc_at(self.at - 1), format!("a `{text}` is missing after this"));
        }
        self.expected(&format!("`{text}`"))
    }

    /// Reads the `}` that matches the `{` at `open`.
    fn close_brace(&mut self, open: usize) -> Result<()> {
        if self.is("") {
            return Err(error(self.loc_at(open), "this `{` has no `}`")
                .help("the `}` may be missing from any block inside it"));
        }
        self.expect("}")
    }

    /// Goes a level deeper, until `leave`. An error ends the parse, so it need not leave.
    fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > self.nesting { Err(too_deep(self.here(), self.nesting)) } else { Ok(()) }
    }

    fn leave<T>(&mut self, parsed: T) -> Result<T> {
        self.depth -= 1;
        Ok(parsed)
    }

    /// Skips from an opening bracket to just past its partner.
    fn skip_brackets(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.advance() {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "" => return Err(self.expected("a closing bracket")),
                _ => {}
            }
            if depth <= 0 {
                return Ok(());
            }
        }
    }
}
