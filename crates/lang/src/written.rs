//! The parts of the user's code as they are written, for whoever edits or quotes it.
//!
//! The IR forgets parentheses and operators' places, and its operands inside a macro point to the
//! macro's arguments. Here every part is in the same text as its whole. Look one up by the
//! [`spelling`](crate::Loc::spelling) of a node of the IR.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::{FileId, MacroOption, SourceMap, Span};

/// Arithmetic, a comparison, `&&`, `||`, a comma or an assignment. The sides keep their parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binary {
    pub whole: Span,
    pub left: Span,
    pub operator: Span,
    pub right: Span,
}

/// `array[index]`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscript {
    pub whole: Span,
    pub array: Span,
    pub index: Span,
}

/// A call, a launch, `dim3(a, b)`, or the `grid(a, b)` of `dim3 grid(a, b)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub whole: Span,
    pub callee: Span,
    /// What stands between a launch's `<<<` and `>>>`.
    pub config: Vec<Span>,
    /// The arguments with the brackets around them.
    pub brackets: Span,
    pub arguments: Vec<Span>,
}

/// A statement with its `;`. The use of a macro is one statement, however many it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub span: Span,
    /// False for an arm or a loop's body, beside which another statement needs braces.
    pub in_block: bool,
}

/// A `#define` that took effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Define {
    pub name: Span,
    /// With their parentheses.
    pub(crate) parameters: Option<Span>,
    pub body: Span,
}

/// A name that is given its value where it is declared, and so can be given another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedConstant {
    pub name: String,
    pub(crate) kind: ConstantKind,
    /// Where the value is written; [`Span::GENERATED`] for a macro from the command line.
    pub span: Span,
    /// The text of the value that was compiled.
    pub value: String,
    /// Whether that is an [`Override`](crate::Override)'s.
    pub is_set: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantKind {
    /// A macro, or anything outside a function.
    Global,
    /// In a function, and `const`.
    Local,
    /// In a function, and only starts as a constant.
    Variable,
    /// In a function, and worked out as the program runs.
    Computed,
}

impl NamedConstant {
    pub(crate) fn new(name: &str, kind: ConstantKind, span: Span) -> Self {
        NamedConstant { name: name.to_owned(), kind, span, value: String::new(), is_set: false }
    }

    /// Whether both are one constant, whatever their values.
    pub(crate) fn is(&self, other: &Self) -> bool {
        (&self.name, self.span) == (&other.name, other.span)
    }

    /// Its value, if that is made of numbers alone.
    pub fn whole_number(&self) -> Option<i64> {
        crate::preprocess::whole_number(&self.value)
    }
}

/// An `#include` that took effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Include {
    pub span: Span,
    /// `None` for a header of the library.
    pub file: Option<FileId>,
}

/// A declaration in the file, in a namespace or in a struct, with its `;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub span: Span,
    pub kind: DeclarationKind,
    /// What it declares, an enum's items included.
    pub names: Vec<String>,
    /// Those of a struct that it defines.
    pub members: Vec<Declaration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    /// A function or variable that is marked for the device, or a struct with one.
    DeviceCode,
    /// A function that only runs on the host, and never in a constant.
    HostFunction,
    UsingNamespace,
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Syntax {
    pub(crate) binaries: BTreeMap<Span, Binary>,
    pub(crate) subscripts: BTreeMap<Span, Subscript>,
    pub(crate) calls: BTreeMap<Span, Call>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) defines: Vec<Define>,
    pub(crate) includes: Vec<Include>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) read_once: BTreeSet<FileId>,
    pub(crate) constants: Vec<NamedConstant>,
    pub(crate) macro_options: Vec<MacroOption>,
}

/// Adds the items of `more` whose keys are new.
fn join<T, K: Ord>(all: &mut Vec<T>, more: Vec<T>, key: impl Fn(&T) -> K) {
    let known: BTreeSet<K> = all.iter().map(&key).collect();
    all.extend(more.into_iter().filter(|item| !known.contains(&key(item))));
}

impl Syntax {
    /// Adds the parts of another compiled file, but not those of a header that both include.
    pub(crate) fn join(&mut self, mut other: Syntax) {
        self.binaries.append(&mut other.binaries);
        self.subscripts.append(&mut other.subscripts);
        self.calls.append(&mut other.calls);
        join(&mut self.statements, other.statements, |it| it.span);
        join(&mut self.defines, other.defines, |it| it.name);
        join(&mut self.includes, other.includes, |it| it.span);
        join(&mut self.declarations, other.declarations, |it| it.span);
        self.read_once.append(&mut other.read_once);
        self.constants.append(&mut other.constants);
        self.macro_options = other.macro_options;
    }

    /// Gives the constants their texts, and lists each once.
    pub(crate) fn spell_constants(&mut self, sources: &SourceMap) {
        let mut seen = BTreeSet::new();
        self.constants.retain(|it| {
            (sources.is_users(it.span) || !it.value.is_empty())
                && seen.insert((it.span, it.name.clone()))
        });
        for constant in self.constants.iter_mut().filter(|it| it.value.is_empty()) {
            constant.value = sources.text(constant.span).to_owned();
        }
    }

    /// Whether a header has `#pragma once` or a guard.
    pub fn is_read_once(&self, header: FileId) -> bool {
        self.read_once.contains(&header)
    }

    pub fn constants(&self) -> &[NamedConstant] {
        &self.constants
    }

    /// The `-D` and `-U` that every file was read with.
    pub fn macro_options(&self) -> &[MacroOption] {
        &self.macro_options
    }

    pub fn binary(&self, spelling: Span) -> Option<Binary> {
        self.binaries.get(&spelling).copied()
    }

    /// Finds a declaration's arguments by the variable's name or by their brackets too.
    pub fn call(&self, spelling: Span) -> Option<&Call> {
        let has_part = |call: &&Call| call.callee == spelling || call.brackets == spelling;
        self.calls.get(&spelling).or_else(|| self.calls().find(has_part))
    }

    pub fn binaries(&self) -> impl Iterator<Item = Binary> {
        self.binaries.values().copied()
    }

    pub fn subscripts(&self) -> impl Iterator<Item = Subscript> {
        self.subscripts.values().copied()
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.calls.values()
    }

    /// The statements that hold a span, outermost first. A function's body is not one of them.
    pub fn statements_around(&self, span: Span) -> Vec<Statement> {
        let around = self.statements.iter().filter(|statement| statement.span.contains(span));
        let mut around: Vec<_> = around.copied().collect();
        around.sort_by_key(|statement| Reverse(statement.span.len()));
        around
    }

    pub fn defines(&self) -> &[Define] {
        &self.defines
    }

    pub fn includes(&self) -> &[Include] {
        &self.includes
    }

    /// Those of the file and of its namespaces, in order.
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }
}
