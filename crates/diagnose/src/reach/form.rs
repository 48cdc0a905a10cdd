//! Integers as sums of thread coordinates.

use whichthread_lang::fold;
use whichthread_lang::ir::{Axis, BinaryOp, Scalar, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Thread(Axis),
    Block(Axis),
    /// How many times a loop has gone round. The number tells loops apart.
    Pass(u32),
    /// A quotient or a remainder, as when a 1D index is folded into 2D.
    Part(u32),
}

impl Symbol {
    pub fn axis(self) -> Option<Axis> {
        match self {
            Self::Thread(axis) | Self::Block(axis) => Some(axis),
            Self::Pass(_) | Self::Part(_) => None,
        }
    }
}

/// `factor * symbol`, where the symbol runs from 0 up to `count`, or on without a known end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub symbol: Symbol,
    pub(crate) factor: i64,
    pub(crate) count: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub constant: i64,
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Sum(Sum),
    /// Worked out from coordinates and arguments in some other way.
    Computed,
    /// It depends on what memory holds.
    Data,
    /// The fields of a struct that the kernel was passed.
    Fields(Vec<Form>),
}

impl Sum {
    pub(crate) fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn factor(&self, symbol: Symbol) -> Option<i64> {
        self.terms.iter().find(|term| term.symbol == symbol).map(|term| term.factor)
    }

    /// The greatest value that any thread gives it, if that is known.
    pub fn highest(&self) -> Option<i64> {
        self.terms.iter().try_fold(self.constant, |total, term| {
            total.checked_add(term.factor.max(0).checked_mul(term.count? - 1)?)
        })
    }

    /// Whether it is a loop's counter that starts at 0, the same in all threads.
    pub fn is_counter(&self) -> bool {
        self.constant == 0 && matches!(self.terms[..], [Term { symbol: Symbol::Pass(_), .. }])
    }

    /// The terms that take more than one value, finest first.
    pub(super) fn varying(&self) -> Vec<Term> {
        let mut terms: Vec<_> = self.terms.iter().copied().filter(|t| t.count != Some(1)).collect();
        terms.sort_by_key(|term| term.factor.unsigned_abs());
        terms
    }

    /// The distance between neighbouring values.
    pub fn stride(&self) -> i64 {
        self.varying().first().map_or(1, |term| term.factor.saturating_abs())
    }

    /// Where one block or pass starts further on than the one before it ended: how many values
    /// each covers, how far apart they start, and what it is that repeats.
    pub(crate) fn skip(&self) -> Option<(i64, i64, Symbol)> {
        self.varying().windows(2).find_map(|pair| {
            let covered = pair[0].factor.saturating_abs().checked_mul(pair[0].count?)?;
            let apart = pair[1].factor.saturating_abs();
            let repeats = matches!(pair[1].symbol, Symbol::Block(_) | Symbol::Pass(_));
            (repeats && apart > covered).then_some((covered, apart, pair[1].symbol))
        })
    }

    /// Whether a loop moves it by the same step as the next thread does, as a window's does.
    pub fn slides(&self) -> bool {
        let is_thread = |term: &&Term| matches!(term.symbol, Symbol::Thread(_));
        let mut passes = self.terms.iter().filter(|term| matches!(term.symbol, Symbol::Pass(_)));
        passes
            .any(|pass| self.terms.iter().filter(is_thread).any(|t| t.factor == pass.factor.abs()))
    }

    fn plus(&self, other: &Sum) -> Option<Sum> {
        let mut sum = self.clone();
        sum.constant = sum.constant.checked_add(other.constant)?;
        for term in &other.terms {
            match sum.terms.iter_mut().find(|ours| ours.symbol == term.symbol) {
                Some(ours) => ours.factor = ours.factor.checked_add(term.factor)?,
                None => sum.terms.push(*term),
            }
        }
        sum.terms.retain(|term| term.factor != 0);
        Some(sum)
    }

    fn times(&self, factor: i64) -> Option<Sum> {
        let scale = |term: &Term| Some(Term { factor: term.factor.checked_mul(factor)?, ..*term });
        let terms = self.terms.iter().map(scale).collect::<Option<_>>()?;
        Sum::default().plus(&Sum { constant: self.constant.checked_mul(factor)?, terms })
    }

    /// A quotient or remainder, as a new symbol with the range that it can take.
    fn part(&self, op: BinaryOp, divisor: i64, symbol: Symbol) -> Option<Sum> {
        let count = self.highest().map(|highest| match op {
            BinaryOp::Div => (highest / divisor).saturating_add(1),
            _ => divisor.min(highest.saturating_add(1)),
        });
        (count.is_none_or(|count| count > 0)).then(|| Sum::from(Term { symbol, factor: 1, count }))
    }

    fn apply(&self, op: BinaryOp, other: &Sum, fresh: Symbol) -> Option<Sum> {
        match (op, self.as_constant(), other.as_constant()) {
            (_, Some(left), Some(right)) => {
                fold::binary(op, Scalar::I64, Value::Int(left), Value::Int(right))?
                    .integer()
                    .map(Sum::from)
            }
            (BinaryOp::Add, ..) => self.plus(other),
            (BinaryOp::Sub, ..) => self.plus(&other.times(-1)?),
            (BinaryOp::Mul, Some(factor), _) => other.times(factor),
            (BinaryOp::Mul, _, Some(factor)) => self.times(factor),
            (BinaryOp::Shl, _, Some(bits @ 0..62)) => self.times(1 << bits),
            (BinaryOp::Shr, _, Some(bits @ 0..62)) => {
                self.apply(BinaryOp::Div, &Sum::from(1 << bits), fresh)
            }
            (BinaryOp::Div | BinaryOp::Rem, _, Some(divisor @ 1..)) => {
                self.part(op, divisor, fresh)
            }
            _ => None,
        }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Sum { constant, terms: Vec::new() }
    }
}

impl From<Term> for Sum {
    fn from(term: Term) -> Self {
        Sum { constant: 0, terms: vec![term] }
    }
}

impl Form {
    pub(crate) fn constant(value: i64) -> Form {
        Form::Sum(value.into())
    }

    pub fn sum(&self) -> Option<&Sum> {
        match self {
            Form::Sum(sum) => Some(sum),
            _ => None,
        }
    }

    pub(crate) fn as_constant(&self) -> Option<i64> {
        self.sum()?.as_constant()
    }

    /// Some function of both that is not followed.
    pub(super) fn mixed(&self, other: &Form) -> Form {
        if *self == Form::Data || *other == Form::Data { Form::Data } else { Form::Computed }
    }

    /// One or the other.
    pub(super) fn either(&self, other: &Form) -> Form {
        if self == other { self.clone() } else { self.mixed(other) }
    }

    /// `fresh` names the result if it has to become a symbol of its own.
    pub(super) fn apply(&self, op: BinaryOp, other: &Form, fresh: Symbol) -> Form {
        let sum = self.sum().zip(other.sum()).and_then(|(a, b)| a.apply(op, b, fresh));
        sum.map_or_else(|| self.mixed(other), Form::Sum)
    }
}
