//! `--set N=1000`: another value for a named constant, with no change to the file.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::fault::{Fault, Result, error};
use crate::lex::{TokenKind, tokens};
use crate::options::checked_name;
use crate::written::{ConstantKind, NamedConstant, Syntax};
use crate::{Loc, SourceMap};

/// Written `NAME=VALUE`, or `NAME@LINE=VALUE` where several constants have the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    name: String,
    line: Option<u32>,
    value: String,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (place, value) =
            text.split_once('=').ok_or("write it as NAME=VALUE, such as N=1000")?;
        let (name, line) = place.split_once('@').map_or((place, None), |it| (it.0, Some(it.1)));
        let line = line.map(|line| line.trim().parse().map_err(|_| format!("`{line}` is no line")));
        let (name, value) = (checked_name(name.trim())?.to_owned(), value.trim().to_owned());
        if !is_arithmetic(&value) {
            return Err(format!("`{value}` is not a number, such as 1000, 0.5 or '1<<10'"));
        }
        Ok(Override { name, line: line.transpose()?, value })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!("@{line}")).unwrap_or_default();
        write!(out, "{}{line}={}", self.name, self.value)
    }
}

/// Whether a text is numbers with operators between them, in balanced brackets. `^` is left out,
/// since whoever types `2^10` means a power.
fn is_arithmetic(text: &str) -> bool {
    let (mut depth, mut wants_number) = (0, true);
    for token in tokens(text) {
        let is_number = token.kind == TokenKind::Number && !token.text.contains('_');
        match (wants_number, token.text) {
            (true, "(") => depth += 1,
            (true, "-" | "+") => {}
            (true, word) if is_number || matches!(word, "true" | "false") => wants_number = false,
            (false, ")") if depth > 0 => depth -= 1,
            (false, "+" | "-" | "*" | "/" | "<<" | ">>") => wants_number = true,
            _ => return false,
        }
    }
    depth == 0 && !wants_number
}

impl Override {
    /// Sets this one of a program's constants, with its line only if the name alone would not do.
    pub fn of(constant: &NamedConstant, value: i64, syntax: &Syntax, sources: &SourceMap) -> Self {
        let plain = Override { name: constant.name.clone(), line: None, value: value.to_string() };
        match plain.targets(syntax, sources) {
            Ok(targets) if targets.contains(&constant) => plain,
            _ => Override { line: Some(line_of(constant, sources)), ..plain },
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The constants that it means. There are several only where files each define the same one.
    fn targets<'s>(
        &self,
        syntax: &'s Syntax,
        sources: &SourceMap,
    ) -> Result<Vec<&'s NamedConstant>> {
        let main = syntax.declarations().iter().filter(|it| it.names == ["main"]);
        let is_in_main = |it: &NamedConstant| main.clone().any(|main| main.span.contains(it.span));
        let is_meant = |it: &&NamedConstant| {
            it.name == self.name
                && self.line.is_none_or(|line| line == line_of(it, sources))
                && (it.kind != ConstantKind::Computed || is_in_main(it))
        };
        let mut found: Vec<_> = syntax.constants().iter().filter(is_meant).collect();
        // Any function of a header may have an `int n = 0`.
        let is_likely = |it: &&NamedConstant| it.kind != ConstantKind::Variable || is_in_main(it);
        if found.iter().any(is_likely) {
            found.retain(is_likely);
        }
        let is_repeat = |pair: &[&NamedConstant]| {
            pair.iter().all(|it| it.kind == ConstantKind::Global) && pair[0].value == pair[1].value
        };
        match found.is_empty() {
            true => Err(self.unknown(syntax)),
            false if found.windows(2).all(is_repeat) => Ok(found),
            false => Err(self.ambiguous(&found, sources)),
        }
    }

    fn unknown(&self, syntax: &Syntax) -> Fault {
        let place = self.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let message = format!("cannot set `{}`: no constant{place} has that name", self.name);
        let mut numbers: Vec<_> = syntax.constants().iter().collect();
        numbers.retain(|it| it.whole_number().is_some_and(|value| value > 1));
        numbers.sort_by_key(|it| (!it.name.eq_ignore_ascii_case(&self.name), it.span.file));
        let mut seen = BTreeSet::new();
        let names = numbers.iter().filter(|it| seen.insert(&it.name)).take(8);
        let names: Vec<_> = names.map(|it| format!("`{}`", it.name)).collect();
        error(Loc::default(), message).help(match names.is_empty() {
            true => "it must be a `#define`, or be given its value where it is declared".to_owned(),
            false => format!("this program has {}", names.join(", ")),
        })
    }

    fn ambiguous(&self, found: &[&NamedConstant], sources: &SourceMap) -> Fault {
        let Override { name, value, .. } = self;
        let loc = |it: &NamedConstant| Loc { span: it.span, spelling: it.span };
        let last = found[found.len() - 1];
        let message = format!("cannot set `{name}`: {} constants have that name", found.len());
        let others = found[..found.len() - 1].iter().take(4);
        others.fold(error(loc(last), message), |fault, it| fault.label(loc(it), "another")).help(
            format!("say which by its line: `--set {name}@{}={value}`", line_of(last, sources)),
        )
    }

    /// The value, as wide and as fractional as the one that it replaces: `N * N` must not begin to
    /// overflow, nor `1 / DT` to round down.
    fn in_place_of(&self, old: &str) -> String {
        let old = tokens(old);
        let numbers = || old.iter().filter(|it| it.kind == TokenKind::Number).map(|it| it.text);
        let is_real = |it: &&str| !it.contains(['x', 'X']) && it.contains(['.', 'e', 'E']);
        let value = &self.value;
        match numbers().find(is_real) {
            Some(real) if real.ends_with(['f', 'F']) => format!("(({value}) * 1.0f)"),
            Some(_) => format!("(({value}) * 1.0)"),
            None => {
                let suffix =
                    |it: &str| it[it.trim_end_matches(['u', 'U', 'l', 'L']).len()..].to_owned();
                let is_size = old.iter().any(|it| matches!(it.text, "size_t" | "sizeof"));
                match numbers().map(suffix).max_by_key(String::len).unwrap_or_default().as_str() {
                    _ if is_size => format!("(({value}) * 1UL)"),
                    "" if value.bytes().all(|byte| byte.is_ascii_digit()) => value.clone(),
                    "" => format!("({value})"),
                    suffix => format!("(({value}) * 1{suffix})"),
                }
            }
        }
    }
}

/// 0 for a macro from the command line.
fn line_of(constant: &NamedConstant, sources: &SourceMap) -> u32 {
    if constant.span.is_library() { 0 } else { sources.line(constant.span) }
}

/// The constants that are to be set, each with its new value. The last override of one wins.
pub(crate) fn resolve(sources: &SourceMap, syntax: &Syntax) -> Result<Vec<NamedConstant>> {
    let mut set: Vec<NamedConstant> = Vec::new();
    for wish in sources.overrides() {
        for constant in wish.targets(syntax, sources)? {
            set.retain(|earlier| !earlier.is(constant));
            let value = wish.in_place_of(&constant.value);
            set.push(NamedConstant { value, is_set: true, ..constant.clone() });
        }
    }
    Ok(set)
}
