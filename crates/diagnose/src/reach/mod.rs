//! What a kernel's text says that it means to reach, under one launch's numbers.
//!
//! A record shows that elements were left alone, but not whether that was meant. The guards do:
//! `i < n` with no thread near `n` is a short grid, while `0 < i && i < n - 1` is a border. So each
//! index and guard is worked out as a sum of thread coordinates. This is only ever used to explain
//! what the record shows, and gives up on whatever is not such a sum. [`Flow`] leads from a value back
//! to the expressions that make it.

mod alike;
mod dimensions;
mod flow;
mod form;
mod walk;

pub(crate) use alike::alike;
pub use dimensions::Dimension;
pub use flow::{Flow, Site, Variable, variable_at};
pub use form::{Form, Sum, Symbol};
use whichthread_geometry::Dim3;
use whichthread_lang::Span;
use whichthread_lang::ir::{Axis, Expr, Program};
use whichthread_sim::{AccessKind, BufferUse, Launch, Truncation};

use crate::Limit;

/// An expression that touches memory.
#[derive(Clone, Debug)]
pub struct Access<'a> {
    pub span: Span,
    /// In bytes from the start of its buffer.
    pub offset: Form,
    /// How many bytes it moves.
    pub bytes: u64,
    pub stores: bool,
    /// What must hold for a thread to get there.
    pub guards: Vec<Guard<'a>>,
}

#[derive(Clone, Debug)]
pub enum Guard<'a> {
    Below(Bound<'a>),
    /// A lower bound that keeps some threads out.
    Above,
    /// Any other test of the coordinates, such as `tid == 0` or `col <= row`.
    Selects,
    /// A test of what memory holds.
    Data,
}

/// `value < limit`, however it was written.
#[derive(Clone, Debug)]
pub struct Bound<'a> {
    pub value: Sum,
    pub limit: i64,
    /// Whether it was written to let its bound through, as `i <= n` does.
    pub inclusive: bool,
    pub condition: &'a Expr,
    pub value_expr: &'a Expr,
    pub limit_expr: &'a Expr,
}

impl Bound<'_> {
    pub(crate) fn written(&self) -> Limit {
        let [condition, value, bound] =
            [self.condition, self.value_expr, self.limit_expr].map(|expr| expr.loc.span);
        Limit { condition, value, bound, limit: self.limit }
    }

    /// The highest value, if the launch ends before the limit does.
    pub(crate) fn falls_short(&self) -> Option<i64> {
        let highest = self.value.highest()?;
        (highest.saturating_add(self.value.stride()) < self.limit).then_some(highest)
    }
}

impl<'a> Access<'a> {
    pub fn bounds(&self) -> impl Iterator<Item = &Bound<'a>> {
        self.guards.iter().filter_map(|guard| match guard {
            Guard::Below(bound) => Some(bound),
            _ => None,
        })
    }

    /// Whether a symbol that is `wanted` goes into the address.
    pub fn has(&self, wanted: impl Fn(Symbol) -> bool) -> bool {
        self.offset.sum().is_some_and(|sum| sum.terms.iter().any(|term| wanted(term.symbol)))
    }

    /// The bounds on coordinates of the address, each with the bytes that one step of it moves.
    /// The coarsest is first.
    pub fn axes(&self) -> Vec<(&Bound<'a>, i64)> {
        let scale = |bound: &Bound| {
            let term = bound.value.terms.first()?;
            self.offset.sum()?.factor(term.symbol)?.checked_div(term.factor).filter(|&it| it > 0)
        };
        let mut axes: Vec<_> = self.bounds().filter_map(|it| Some((it, scale(it)?))).collect();
        axes.sort_by_key(|&(_, scale)| std::cmp::Reverse(scale));
        axes
    }
}

/// Every access in a launch's kernel and the functions that it calls.
pub fn accesses<'a>(program: &'a Program, launch: &Launch) -> Vec<Access<'a>> {
    walk::kernel(program, launch).0
}

/// The divisions of a launch's own numbers that drop a remainder.
pub(crate) fn truncations(program: &Program, launch: &Launch) -> Vec<Truncation> {
    walk::kernel(program, launch).1
}

/// Those of `accesses` that touched a buffer: its stores, or its loads.
pub fn touching<'r, 'a>(
    accesses: &'r [Access<'a>],
    used: &BufferUse,
    stores: bool,
) -> Vec<&'r Access<'a>> {
    let touched = |access: &&Access| {
        let mut sites = used.sites.iter().filter(|site| (site.kind != AccessKind::Read) == stores);
        access.stores == stores && sites.any(|site| site.span == access.span)
    };
    accesses.iter().filter(touched).collect()
}

pub fn along(shape: Dim3, axis: Axis) -> i64 {
    <[u32; 3]>::from(shape)[axis as usize].into()
}
