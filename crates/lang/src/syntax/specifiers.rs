//! The words that start a declaration, such as `static const unsigned int`.

use super::ast::{Decl, Expr, ExprKind, Specifiers, Type, TypeKind};
use super::names::NameKind;
use super::{Context, Parser};
use crate::arithmetic::Arith;
use crate::fault::{Result, error, unsupported};
use crate::preprocess::PACKING;

#[rustfmt::skip]
pub(super) fn is_basic_type(word: &str) -> bool {
    matches!(word, "void" | "bool" | "char" | "short" | "int" | "long" | "signed" | "unsigned"
        | "float" | "double")
}

/// Words that change nothing that a simulation can see.
#[rustfmt::skip]
pub(super) fn is_ignored(word: &str) -> bool {
    matches!(word, "volatile" | "__restrict__" | "__restrict" | "inline" | "__inline__" | "__inline"
        | "__forceinline__" | "__noinline__" | "register" | "__grid_constant__")
}

#[rustfmt::skip]
pub(super) fn is_specifier(word: &str) -> bool {
    is_basic_type(word) || is_ignored(word) || matches!(word,
        "const" | "auto" | "decltype" | "typename" | "struct" | "class" | "enum" | "union"
        | "typedef" | "static" | "extern" | "constexpr" | "explicit" | "friend" | "mutable"
        | "virtual" | "thread_local" | "alignas" | "__align__" | "__attribute__" | "__global__"
        | "__device__" | "__host__" | "__shared__" | "__constant__" | "__managed__"
        | "__launch_bounds__")
}

impl<'a> Parser<'a, '_> {
    /// Whether a type starts at `at`, or only something that looks like one, such as `float(x)`.
    pub(super) fn starts_type(&self, at: usize) -> bool {
        let Some(end) = self.simple_type_end(at) else { return is_specifier(self.text_at(at)) };
        match self.text_at(end) {
            "{" => false,
            "(" if !matches!(self.text_at(end + 1), "*" | "&") => false,
            "(" => {
                let inner = (end + 2..).find(|&at| !is_specifier(self.text_at(at))).unwrap_or(end);
                let close = inner + usize::from(self.is_name_at(inner));
                let close = close + 3 * usize::from(self.text_at(close) == "[");
                self.text_at(close) == ")" && matches!(self.text_at(close + 1), "(" | "[")
            }
            _ => true,
        }
    }

    /// The end of the one word or path at `at`, if it names a type.
    pub(super) fn simple_type_end(&self, at: usize) -> Option<usize> {
        if is_basic_type(self.text_at(at)) {
            return Some(at + 1);
        }
        if !self.is_name_at(at + usize::from(self.text_at(at) == "::")) {
            return None;
        }
        let (end, kind) = self.scan_path(at);
        // A member that is declared later may share its name with a template of the library.
        let is_variable = kind == Some(NameKind::TypeTemplate)
            && end == at + 1
            && matches!(self.text_at(end), "[" | "." | "->" | "=");
        (kind >= Some(NameKind::Type) && !is_variable).then_some(end)
    }

    /// Whether a declaration starts here. Two names in a row can be nothing else.
    pub(super) fn starts_declaration(&self) -> bool {
        self.starts_type(self.at)
            || (self.is_name_at(self.at) && self.is_name_at(self.scan_path(self.at).0))
            || matches!(self.peek(), "using" | "static_assert" | "namespace" | "template")
    }

    /// specifiers = (storage | qualifier | type-word | path | record | enum)+
    ///
    /// A struct or enum defined here goes to `out`. A constructor has no type.
    pub(super) fn specifiers(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<(Specifiers<'a>, Option<&'a Type<'a>>)> {
        let is_private = matches!(context, Context::Class { is_private: true, .. });
        let mut specifiers = Specifiers { is_private, ..self.linkage };
        // It is said of one declaration, and not of those within that.
        self.linkage.is_extern = false;
        let (mut words, mut kind, mut is_const, mut range) = (Vec::new(), None, false, None);
        loop {
            if self.storage_specifier(&mut specifiers)? {
                continue;
            }
            let start = self.at;
            if self.eat("const") {
                is_const = true;
            } else if is_basic_type(self.peek()) && kind.is_none() {
                words.push(self.advance());
            } else if kind.is_none() && words.is_empty() && !self.starts_special_member(context) {
                kind = self.named_type(context, out)?;
            }
            if self.at == start {
                break;
            }
            range = Some((range.map_or(start, |(first, _)| first), self.at - 1));
        }
        let Some((first, last)) = range else { return Ok((specifiers, None)) };
        let loc = self.origins.loc(self.token_at(first), self.token_at(last));
        let kind = match kind {
            Some(kind) => kind,
            None => basic_type(&mut words, loc)?,
        };
        let ty = self.alloc(Type { kind, loc });
        Ok((
            specifiers,
            Some(if is_const { self.alloc(Type { kind: TypeKind::Const(ty), loc }) } else { ty }),
        ))
    }

    fn named_type(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<Option<TypeKind<'a>>> {
        self.eat("typename");
        Ok(Some(match self.peek() {
            "struct" | "class" | "union" => self.record(context, out)?,
            "enum" => self.enumeration(context, out)?,
            "main" if context == Context::Namespace && self.peek_second() == "(" => {
                return Ok(None);
            }
            "auto" => TypeKind::Auto(self.advance()),
            "decltype" => {
                self.advance();
                TypeKind::Decltype(self.parenthesised()?)
            }
            word if word == "::" || self.is_name_at(self.at) => TypeKind::Named(self.path()?),
            _ => return Ok(None),
        }))
    }

    /// Reads a specifier that is no part of the type, if there is one.
    pub(super) fn storage_specifier(&mut self, specifiers: &mut Specifiers<'a>) -> Result<bool> {
        let flag = match self.peek() {
            "typedef" => &mut specifiers.is_typedef,
            "static" => &mut specifiers.is_static,
            "extern" => &mut specifiers.is_extern,
            "inline" | "__inline__" | "__inline" | "__forceinline__" => &mut specifiers.is_inline,
            "constexpr" => &mut specifiers.is_constexpr,
            "explicit" => &mut specifiers.is_explicit,
            "friend" => &mut specifiers.is_friend,
            "mutable" => &mut specifiers.is_mutable,
            "__global__" => &mut specifiers.is_global,
            "__device__" => &mut specifiers.is_device,
            "__host__" => &mut specifiers.is_host,
            "__shared__" => &mut specifiers.is_shared,
            "__constant__" => &mut specifiers.is_constant,
            "__managed__" => &mut specifiers.is_managed,
            "virtual" => &mut specifiers.is_virtual,
            word @ ("thread_local" | "__int128" | "_Complex") => {
                return Err(unsupported(self.here(), &format!("`{word}`")));
            }
            _ => return self.attribute(specifiers),
        };
        *flag = true;
        self.advance();
        Ok(true)
    }

    pub(super) fn attribute(&mut self, specifiers: &mut Specifiers<'a>) -> Result<bool> {
        match self.peek() {
            "__launch_bounds__" => specifiers.max_threads = self.attribute_argument()?,
            "alignas" | "__align__" => specifiers.align = self.attribute_argument()?,
            "[" if self.peek_second() == "[" => self.skip_brackets()?,
            "__attribute__" => self.gnu_attribute(specifiers)?,
            word if word.starts_with(PACKING) => {
                specifiers.packing = self.advance()[PACKING.len()..].parse().ok()
            }
            word if is_ignored(word) => self.at += 1,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// gnu-attribute = "__attribute__" "(" "(" name ("(" arguments ")")? ")" ")"
    fn gnu_attribute(&mut self, specifiers: &mut Specifiers<'a>) -> Result<()> {
        let (start, attribute) = (self.at, self.text_at(self.at + 3));
        let is_alone = |end: usize| self.text_at(start + end) == ")";
        match attribute.trim_matches('_') {
            "unused" | "noinline" | "always_inline" | "noreturn" | "format"
                if is_alone(4) || self.text_at(start + 4) == "(" => {}
            "packed" if is_alone(4) => specifiers.packing = Some(1),
            "aligned" if self.text_at(start + 4) == "(" => {
                self.at += 3;
                specifiers.align = self.attribute_argument()?;
            }
            _ => return Err(unsupported(self.here(), &format!("the attribute `{attribute}`"))),
        }
        self.at = start + 1;
        self.skip_brackets()
    }

    fn attribute_argument(&mut self) -> Result<Option<&'a Expr<'a>>> {
        self.advance();
        self.expect("(")?;
        if !self.starts_type(self.at) {
            return Ok(self.arguments(")")?.first());
        }
        let ty = self.type_id()?;
        self.expect(")")?;
        Ok(Some(self.alloc(Expr { kind: ExprKind::AlignOf(ty), loc: ty.loc })))
    }
}

pub(super) fn basic_type<'a>(words: &mut Vec<&str>, loc: crate::Loc) -> Result<TypeKind<'a>> {
    let sign = words.iter().position(|word| word.ends_with("signed")).map(|at| words.remove(at));
    let pick = |signed, unsigned| if sign == Some("unsigned") { unsigned } else { signed };
    let longs = words.iter().filter(|word| **word == "long").count();
    words.retain(|word| *word != "long");
    Ok(TypeKind::Arith(match (&words[..], longs, sign) {
        (["void"], 0, None) => return Ok(TypeKind::Void),
        (["bool"], 0, None) => Arith::Bool,
        (["float"], 0, None) => Arith::Float,
        (["double"], 0, None) => Arith::Double,
        (["double"], 1, None) => return Err(unsupported(loc, "`long double`").help("use `double`")),
        (["char"], 0, None) => Arith::Char,
        (["char"], 0, _) => pick(Arith::SChar, Arith::UChar),
        (["short"] | ["short", "int"] | ["int", "short"], 0, _) => {
            pick(Arith::Short, Arith::UShort)
        }
        ([], 0, None) => return Err(error(loc, "a type is missing here")),
        ([] | ["int"], 0, _) => pick(Arith::Int, Arith::UInt),
        ([] | ["int"], 1, _) => pick(Arith::Long, Arith::ULong),
        ([] | ["int"], 2, _) => pick(Arith::LongLong, Arith::ULongLong),
        _ => return Err(error(loc, "these words do not make a type")),
    }))
}
