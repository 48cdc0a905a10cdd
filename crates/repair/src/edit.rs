//! A proposed change to the user's files.

use std::collections::BTreeSet;

use whichthread_diagnose::Cause;
use whichthread_lang::Span;
use whichthread_lang::ir::{FunctionKind, Program};

use crate::spell;

/// Where an edit is to a statement, its span is anything in that statement.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edit {
    /// Exactly this text, in place of the span.
    Text(Span, String),
    /// An expression in place of another, in parentheses if its neighbours need them.
    Expression(Span, String),
    InsertBefore(Span, String),
    InsertAfter(Span, String),
    /// Runs the statement only if a condition holds.
    Guard(Span, String),
    ReplaceStatement(Span, String),
    Remove(Span),
}

impl Edit {
    pub(crate) fn text(span: Span, text: impl Into<String>) -> Self {
        Edit::Text(span, text.into())
    }

    pub(crate) fn expression(span: Span, text: impl Into<String>) -> Self {
        Edit::Expression(span, text.into())
    }

    pub(crate) fn swap(program: &Program, a: Span, b: Span) -> [Self; 2] {
        [Self::expression(a, program.text(b)), Self::expression(b, program.text(a))]
    }

    /// Where it is, and what it adds.
    pub(crate) fn parts(&self) -> (Span, &str) {
        match self {
            Edit::Text(span, text)
            | Edit::Expression(span, text)
            | Edit::InsertBefore(span, text)
            | Edit::InsertAfter(span, text)
            | Edit::Guard(span, text)
            | Edit::ReplaceStatement(span, text) => (*span, text),
            Edit::Remove(span) => (*span, ""),
        }
    }
}

/// How much it takes to believe an edit that runs clean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// The diagnosis calls for it, and any other cure would compute the same.
    Certain,
    /// One slip of the pen would explain the fault. Other slips are its rivals.
    Slip,
    /// It may compute anything, so the program's own check or a grader has to vouch for it.
    Guess,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) cause: Cause,
    pub(crate) rank: Rank,
    pub(crate) message: String,
    pub(crate) edits: Vec<Edit>,
    /// It has cause to leave some elements alone, as those whose neighbours do not exist.
    pub(crate) moves_work: bool,
    /// It goes against the way that code is usually written, so it yields to an equal rival.
    pub(crate) is_unusual: bool,
    /// It is one of the many general mutations, which are tried smallest first.
    pub(crate) is_mutation: bool,
    /// It exchanges two things. That can rearrange an array and still reach every element.
    pub(crate) is_exchange: bool,
    /// Other edits that must give the same results, to show that a stand-in value goes unused.
    pub(crate) control: Vec<Edit>,
}

impl Candidate {
    pub(crate) fn certain(
        cause: Cause,
        message: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let mut seen = BTreeSet::new();
        Candidate {
            cause,
            rank: Rank::Certain,
            message: message.into(),
            edits: edits.into_iter().filter(|edit| seen.insert(edit.clone())).collect(),
            moves_work: false,
            is_unusual: false,
            is_mutation: false,
            is_exchange: false,
            control: Vec::new(),
        }
    }

    pub(crate) fn ranked(self, rank: Rank) -> Self {
        Candidate { rank, ..self }
    }

    pub(crate) fn moving_work(self) -> Self {
        Candidate { moves_work: true, ..self }
    }

    pub(crate) fn is_in_device_code(&self, program: &Program) -> bool {
        let on_device = program.user_functions().filter(|it| it.1.kind != FunctionKind::Host);
        let bodies: Vec<_> = on_device.map(|(_, function)| function.body_loc.span).collect();
        self.edits.iter().all(|edit| bodies.iter().any(|body| body.contains(edit.parts().0)))
    }

    /// The tokens that it changes, where a repeated change or an exchange counts once.
    pub(crate) fn size(&self, program: &Program) -> usize {
        let change = |edit: &'_ Edit| {
            let (span, new) = edit.parts();
            let mut sides = [program.text(span).to_owned(), new.to_owned()];
            sides.sort();
            sides
        };
        let distance = |[a, b]: &[String; 2]| {
            let (a, b) = (spell::words(a), spell::words(b));
            let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
            let ends = a[start..].iter().rev().zip(b[start..].iter().rev());
            a.len().max(b.len()) - start - ends.take_while(|(a, b)| a == b).count()
        };
        self.edits.iter().map(change).collect::<BTreeSet<_>>().iter().map(distance).sum()
    }
}
