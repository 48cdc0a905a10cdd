//! Names and paths. C++ cannot be parsed without knowing which names are types and templates.

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use super::Parser;
use super::ast::{Path, Segment, TemplateArg, Type};
use crate::fault::{Result, unsupported};
use crate::lex::Token;
use crate::library::{is_reserved, refusal};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameKind {
    Value,
    Namespace,
    FunctionTemplate,
    Type,
    TypeTemplate,
}

/// The names declared in any namespace or class, without regard to which. Those marked `true`
/// belong to the library's classes, and mean nothing without a `::` or a `.` in front.
pub(crate) type KnownNames<'a> = FxHashMap<(&'a str, bool), NameKind>;

pub(super) struct Names<'a, 'p> {
    visible: FxHashMap<&'a str, NameKind>,
    /// What each declaration in an open scope hides.
    hidden: Vec<(&'a str, Option<NameKind>)>,
    members: KnownNames<'a>,
    library: Option<&'p KnownNames<'a>>,
}

impl<'a, 'p> Names<'a, 'p> {
    pub(super) fn new(library: Option<&'p KnownNames<'a>>) -> Self {
        let (visible, members) = Default::default();
        Names { visible, hidden: Vec::new(), members, library }
    }

    pub(super) fn into_known(self) -> KnownNames<'a> {
        self.members
    }

    pub(super) fn is_library(&self) -> bool {
        self.library.is_none()
    }

    pub(super) fn declare(&mut self, name: &'a str, kind: NameKind) {
        self.hidden.push((name, self.visible.insert(name, kind)));
    }

    /// Declares a name that a qualified path can reach too.
    pub(super) fn declare_member(&mut self, name: &'a str, kind: NameKind, in_class: bool) {
        let key = (name, in_class && self.is_library());
        let known = self.members.entry(key).or_insert(kind);
        *known = kind.max(*known);
        let overloads_template = kind == NameKind::Value && *known == NameKind::FunctionTemplate;
        self.declare(name, if overloads_template { NameKind::FunctionTemplate } else { kind });
    }

    pub(super) fn open_scope(&self) -> usize {
        self.hidden.len()
    }

    pub(super) fn close_scope(&mut self, scope: usize) {
        for (name, hidden) in self.hidden.drain(scope..).rev() {
            match hidden {
                Some(kind) => self.visible.insert(name, kind),
                None => self.visible.remove(name),
            };
        }
    }

    pub(super) fn kind(&self, name: &str) -> Option<NameKind> {
        let known = || {
            self.members.get(&(name, false)).or_else(|| self.library?.get(&(name, false))).copied()
        };
        self.visible.get(name).copied().or_else(known)
    }

    pub(super) fn member_kind(&self, name: &str, in_std: bool) -> Option<NameKind> {
        let among =
            |names: &KnownNames| names.get(&(name, false)).max(names.get(&(name, true))).copied();
        let own = among(&self.members).filter(|_| !in_std || self.is_library());
        own.or_else(|| among(self.library?))
    }
}

/// Whether a word is one of C++'s or CUDA's own, which nothing may be named.
#[rustfmt::skip]
pub(crate) fn is_keyword(word: &str) -> bool {
    super::specifiers::is_specifier(word) || matches!(word,
        "alignof" | "asm" | "__asm__" | "break" | "case" | "catch" | "const_cast" | "continue"
        | "default" | "delete" | "do" | "dynamic_cast" | "else" | "false" | "for" | "goto" | "if"
        | "namespace" | "new" | "noexcept" | "nullptr" | "operator" | "private" | "protected"
        | "public" | "reinterpret_cast" | "return" | "sizeof" | "static_assert" | "static_cast"
        | "switch" | "template" | "this" | "throw" | "true" | "try" | "typeid" | "using" | "while")
}

/// Turns a word of C into the C++ that means the same. C may use C++'s own words as names.
#[rustfmt::skip]
pub(super) fn respell_from_c<'a>(token: &mut Token<'a>, arena: &'a Bump) {
    token.text = match token.text {
        _ if token.span.is_library() => return,
        "restrict" => "__restrict__",
        "_Bool" => "bool",
        "_Static_assert" => "static_assert",
        "catch" | "class" | "delete" | "explicit" | "friend" | "mutable" | "namespace" | "new"
        | "operator" | "private" | "protected" | "public" | "template" | "this" | "throw" | "try"
        | "typename" | "using" | "virtual" => arena.alloc_str(&format!("{}_", token.text)),
        _ => return,
    };
}

impl<'a> Parser<'a, '_> {
    /// Looks over the path at `at`, and returns where it ends and what it names.
    pub(super) fn scan_path(&self, mut at: usize) -> (usize, Option<NameKind>) {
        let first = self.text_at(at);
        let mut is_qualified = first == "::";
        at += usize::from(is_qualified);
        loop {
            let kind = self.segment_kind(at, is_qualified, first);
            at = self.template_args_end(at + 1, kind).unwrap_or(at + 1);
            if self.text_at(at) != "::" || !self.is_name_at(at + 1) {
                return (at, kind);
            }
            (at, is_qualified) = (at + 1, true);
        }
    }

    fn segment_kind(&self, at: usize, is_qualified: bool, first: &str) -> Option<NameKind> {
        let name = self.text_at(at);
        if is_qualified {
            // `numeric_limits<T>::is_signed` is not the template of that name.
            let is_member =
                self.names.kind(self.text_at(at.saturating_sub(2))) != Some(NameKind::Namespace);
            match self.names.member_kind(name, matches!(first, "std" | "chrono")) {
                Some(NameKind::TypeTemplate) if is_member && self.text_at(at + 1) != "<" => {
                    Some(NameKind::Value)
                }
                kind => kind,
            }
        } else {
            self.names.kind(name)
        }
    }

    /// The end of the template arguments that start at `at`, after a name of this kind.
    pub(super) fn template_args_end(&self, mut at: usize, kind: Option<NameKind>) -> Option<usize> {
        let is_function = kind == Some(NameKind::FunctionTemplate);
        if self.text_at(at) != "<" || !(is_function || kind == Some(NameKind::TypeTemplate)) {
            return None;
        }
        let (mut angles, mut brackets) = (0, 0);
        // The bound keeps a file of unclosed `<`s from taking quadratic time.
        for _ in 0..4 * self.nesting {
            match self.text_at(at) {
                "(" | "[" => brackets += 1,
                ")" | "]" if brackets > 0 => brackets -= 1,
                ")" | "]" | ";" | "{" | "}" | "" => return None,
                "<" if brackets == 0 => angles += 1,
                close @ (">" | ">>" | ">>>") if brackets == 0 => angles -= close.len() as isize,
                _ => {}
            }
            if angles < 0 {
                // The rest of this `>>` closes an outer list.
                return (!is_function).then_some(at);
            }
            at += 1;
            if angles == 0 {
                // A member declared later may share its name with a function of the library.
                let fits = matches!(self.text_at(at), "(" | "<<<" | "<<" | ")" | "," | ";");
                return (fits || !is_function).then_some(at);
            }
        }
        None
    }

    /// path = "::"? segment ("::" segment)*
    pub(super) fn path(&mut self) -> Result<&'a Path<'a>> {
        let (start, first) = (self.at, self.peek());
        let is_rooted = self.eat("::");
        let mut qualifiers = Vec::new();
        loop {
            let kind = self.segment_kind(self.at, self.at > start, first);
            // `is_same_v<A, B>` is `is_same<A, B>::value`.
            if let Some(name) = self.peek().strip_suffix("_v").filter(|_| kind.is_none())
                && self.names.member_kind(name, true) == Some(NameKind::TypeTemplate)
                && self.peek_second() == "<"
            {
                self.advance();
                qualifiers.push(Segment { name, args: Some(self.template_args()?) });
                let (last, loc) = (Segment { name: "value", args: None }, self.since(start));
                return Ok(self.alloc(Path {
                    is_rooted,
                    qualifiers: self.slice(&qualifiers),
                    last,
                    loc,
                }));
            }
            let last = self.segment(kind)?;
            self.refuse_member_pointer()?;
            if kind.is_none() {
                self.refuse_unknown(start)?;
            }
            if !(self.is("::") && self.is_name_at(self.at + 1)) {
                let (qualifiers, loc) = (self.slice(&qualifiers), self.since(start));
                return Ok(self.alloc(Path { is_rooted, qualifiers, last, loc }));
            }
            self.advance();
            qualifiers.push(last);
        }
    }

    pub(super) fn refuse_member_pointer(&self) -> Result<()> {
        if self.is("::") && self.peek_second() == "*" {
            return Err(unsupported(self.here(), "pointers to members"));
        }
        Ok(())
    }

    /// Refuses a name from outside the subset now, before it can cause a puzzling syntax error.
    fn refuse_unknown(&self, start: usize) -> Result<()> {
        let is_qualified = self.at > start + 1;
        if let Some(refused) =
            self.refused_names.get(self.text_at(self.at - 1)).filter(|_| !self.in_class)
        {
            return Err(self.refusals[refused.0].clone());
        }
        if (self.in_class && !is_qualified) || self.names.is_library() {
            return Ok(());
        }
        let name = self.text_at(self.at - 1);
        let is_cuda = is_reserved(name) || name.starts_with("tex") || name.starts_with("surf");
        let is_template = is_cuda && self.is("<") && self.starts_type(self.at + 1);
        if name == "cuda" && self.is("::") {
            return Err(unsupported(self.since(start), &format!("`cuda::{}`", self.peek_second())));
        }
        if is_template || self.text_at(start) == "std" && (self.is("<") || self.is_name_at(self.at))
        {
            let path: String = (start..self.at).map(|at| self.text_at(at)).collect();
            return Err(unsupported(self.since(start), &format!("`{path}`")));
        }
        refusal(name, self.since(start)).map_or(Ok(()), Err)
    }

    /// segment = name template-args?
    pub(super) fn segment(&mut self, kind: Option<NameKind>) -> Result<Segment<'a>> {
        let name = self.name()?.text;
        let has_args = self.template_args_end(self.at, kind).is_some()
            || (kind == Some(NameKind::TypeTemplate) && self.is("<"));
        Ok(Segment { name, args: if has_args { Some(self.template_args()?) } else { None } })
    }

    /// template-args = "<" (template-arg ("," template-arg)*)? ">"
    pub(super) fn template_args(&mut self) -> Result<&'a [TemplateArg<'a>]> {
        self.enter()?;
        self.expect("<")?;
        let mut args = Vec::new();
        while !self.peek().starts_with('>') && (args.is_empty() || self.eat(",")) {
            args.push(self.template_arg()?);
        }
        self.close_angle()?;
        self.leave(self.slice(&args))
    }

    pub(super) fn template_arg(&mut self) -> Result<TemplateArg<'a>> {
        let is_signature = self.simple_type_end(self.at).is_some_and(|end| {
            self.text_at(end) == "(" && (self.text_at(end + 1) == ")" || self.starts_type(end + 1))
        });
        if is_signature || self.starts_type(self.at) {
            let ty = self.type_id()?;
            let kind = if self.is("(") { self.function_step(ty)? } else { ty.kind };
            return Ok(TemplateArg::Type(self.alloc(Type { kind, ..*ty })));
        }
        let outer = std::mem::replace(&mut self.in_angles, true);
        let value = self.conditional()?;
        self.in_angles = outer;
        Ok(TemplateArg::Value(value))
    }

    /// Reads one `>`, which may be the first half of a `>>`.
    pub(super) fn close_angle(&mut self) -> Result<()> {
        match self.peek().strip_prefix('>') {
            Some("") => self.at += 1,
            Some(rest) => self.tokens[self.at].text = rest,
            None => return Err(self.expected("`>`")),
        }
        Ok(())
    }
}
