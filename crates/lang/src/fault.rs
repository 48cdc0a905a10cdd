//! Raising diagnostics. Their files, lines and columns are filled in on the way out of `compile`.

use crate::{Diagnostic, DiagnosticKind, Label, Loc};

pub(crate) type Fault = Box<Diagnostic>;
pub(crate) type Result<T> = std::result::Result<T, Fault>;

fn fault(kind: DiagnosticKind, loc: Loc, message: String) -> Fault {
    let mut labels = Vec::new();
    if loc.spelling != loc.span && !loc.spelling.is_library() {
        labels.push(Label::new(loc.spelling, "in this part of the macro"));
    }
    Box::new(Diagnostic { labels, ..Diagnostic::unplaced(kind, message, loc.span) })
}

pub(crate) fn error(loc: Loc, message: impl Into<String>) -> Fault {
    fault(DiagnosticKind::CompileError, loc, message.into())
}

/// Refuses a feature, whose name completes "whichthread does not support …".
pub(crate) fn unsupported(loc: Loc, feature: &str) -> Fault {
    fault(DiagnosticKind::Unsupported, loc, format!("whichthread does not support {feature}"))
}

pub(crate) fn limit(loc: Loc, name: &str, value: usize, unit: &str) -> Fault {
    fault(DiagnosticKind::Limit, loc, format!("the {name} limit of {value} {unit} was reached"))
}

pub(crate) fn too_deep(loc: Loc, nesting: usize) -> Fault {
    limit(loc, "nesting", nesting, "levels").help("split this into smaller steps")
}

impl Diagnostic {
    pub(crate) fn help(mut self: Box<Self>, help: impl Into<String>) -> Fault {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn label(mut self: Box<Self>, loc: Loc, message: &str) -> Fault {
        if !loc.is_library() {
            self.labels.push(Label::new(loc.span, message));
        }
        self
    }
}

/// "1 argument", "2 arguments".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
