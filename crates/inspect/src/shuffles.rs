//! One warp's values from shuffle to shuffle.

use std::ops::Range;

use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::inspection::{Arrow, Datum, Timeline, TimelineCell, TimelineRow};
use whichthread_lang::Span;
use whichthread_lang::ir::{Expr, ExprKind, Local, Node, Scalar, tree};
use whichthread_sim::{FaultKind, Probe, Step, StepKind};

use crate::Inspector;
use crate::arithmetic::Arithmetic;
use crate::block::Block;
use crate::datum::number;

/// A warp that shuffles more often has only its first shuffles shown.
pub(crate) const MOST_SHUFFLES: usize = 256;
/// How far after a shuffle to look for the assignment that uses it.
const MOST_STEPS_ON: usize = 400;

impl Inspector {
    /// The shuffles of a thread's warp. A row has what the lanes offer, or else what they have made
    /// of the same variable with what they got, or else just what they got.
    pub fn shuffles(&self, launch: usize, thread: u64) -> Option<Timeline> {
        let (block, lane) = self.traced_thread(launch, thread)?;
        Some(block.shuffles(lane).timeline)
    }
}

#[derive(Default)]
pub(crate) struct Shuffles {
    pub timeline: Timeline,
    /// For each row, the time of the shuffle that made it.
    pub made_at: Vec<Option<usize>>,
    /// For each row, the declaration of the variable that it shows.
    variables: Vec<Option<Span>>,
}

/// One shuffle by one warp.
struct Shuffle<'a> {
    block: &'a Block<'a>,
    arithmetic: &'a Arithmetic<'a>,
    lanes: Range<u16>,
    time: usize,
    step: &'a Step,
    scalar: Scalar,
    /// The one that is offered, if it is simply a variable.
    variable: Option<&'a Local>,
}

impl Block<'_> {
    /// The lanes of a lane's warp.
    pub(crate) fn warp(&self, lane: u16) -> Range<u16> {
        let first = lane - lane % WARP_SIZE as u16;
        first..self.width().min(first + WARP_SIZE as u16)
    }

    pub(crate) fn shuffles(&self, lane: u16) -> Shuffles {
        let (arithmetic, lanes, mut shuffles) =
            (&Arithmetic::new(self), self.warp(lane), Shuffles::default());
        let own = self.trace.steps.iter().enumerate().filter_map(|(time, step)| match step.kind {
            StepKind::Shuffled(scalar) if lanes.clone().any(|lane| step.has(lane)) => {
                Some((time, step, scalar))
            }
            _ => None,
        });
        for (count, (time, step, scalar)) in (1..).zip(own.take(MOST_SHUFFLES)) {
            let variable = offered_variable(arithmetic, step.span);
            let shuffle = Shuffle {
                block: self,
                arithmetic,
                lanes: lanes.clone(),
                time,
                step,
                scalar,
                variable,
            };
            let offers = shuffle.offers(&mut shuffles);
            shuffle.add_results(&mut shuffles, offers, count);
        }
        shuffles
    }
}

/// The value is the second argument, after a mask or a cooperative group.
fn offered_variable<'a>(arithmetic: &Arithmetic<'a>, span: Span) -> Option<&'a Local> {
    let (expr, function) = arithmetic.expression(span)?;
    let (ExprKind::Intrinsic(_, args) | ExprKind::Call(_, args)) = &tree::bare(expr).kind else {
        return None;
    };
    Some(&function[tree::local_named(args.get(1)?)?])
}

impl Shuffle<'_> {
    /// The row that has what the lanes offer, which is added unless it is there.
    fn offers(&self, shuffles: &mut Shuffles) -> usize {
        let offer = |lane| self.step.shuffle_of(lane).map(|swap| number(self.scalar, swap.offered));
        let declared = self.variable.map(|it| it.loc.span);
        let latest =
            shuffles.variables.iter().rposition(|it| declared.is_some() && *it == declared);
        // Text is compared, as a NaN does not equal itself.
        let agrees = |row: &usize| {
            let mut cells = self.lanes.clone().zip(&shuffles.timeline.rows[*row].cells);
            cells.all(|(lane, cell)| {
                offer(lane).is_none_or(|it| it.to_string() == cell.value.to_string())
            })
        };
        latest.filter(agrees).unwrap_or_else(|| {
            let cell = |lane| TimelineCell {
                value: offer(lane).unwrap_or(Datum::Unknown),
                writer: Some(self.block.thread(lane)),
                from: Vec::new(),
            };
            let label = self.variable.map_or("offered".to_owned(), |it| it.name.clone());
            let cells = self.lanes.clone().map(cell).collect();
            shuffles.add(
                TimelineRow { label, is_faulty: false, time: self.time as u32 - 1, cells },
                None,
                declared,
            )
        })
    }

    fn add_results(&self, shuffles: &mut Shuffles, offers: usize, count: usize) {
        let uses: Vec<_> = self.lanes.clone().map(|lane| self.use_by(lane)).collect();
        let declared =
            self.variable.map(|it| it.loc.span).filter(|_| uses.iter().any(Option::is_some));
        let mut faults = self.block.inspector.analysis.record.faults.iter();
        let is_suspect = faults
            .any(|it| matches!(it.kind, FaultKind::AbsentLane { .. }) && it.span == self.step.span);
        let above = &shuffles.timeline.rows[offers].cells;
        let arrow = |lane: u16, races| Arrow {
            row: offers as u32,
            column: (lane - self.lanes.start).into(),
            races,
        };
        let cell = |(lane, used): (u16, &Option<(usize, bool)>)| {
            let swap = self.step.shuffle_of(lane);
            let (value, keeps_own) = match (used, swap) {
                (Some((time, keeps_own)), _) => {
                    (self.block.probed(&self.block.trace.steps[*time], lane), *keeps_own)
                }
                (None, Some(swap)) if declared.is_none() && swap.is_answered => {
                    (number(self.scalar, swap.received), false)
                }
                (None, _) if declared.is_none() => {
                    return TimelineCell {
                        value: Datum::Unknown,
                        writer: Some(self.block.thread(lane)),
                        from: Vec::new(),
                    };
                }
                (None, _) => {
                    let value = above[usize::from(lane - self.lanes.start)].value.clone();
                    return TimelineCell { value, writer: None, from: vec![arrow(lane, false)] };
                }
            };
            let other = swap.filter(|swap| {
                self.lanes.contains(&swap.source) && (swap.is_answered || is_suspect)
            });
            let other = other.map(|swap| arrow(swap.source, !swap.is_answered));
            let from = keeps_own.then(|| arrow(lane, false)).into_iter().chain(other).collect();
            TimelineCell { value, writer: Some(self.block.thread(lane)), from }
        };
        let cells = self.lanes.clone().zip(&uses).map(cell).collect();
        let time = uses.iter().flatten().fold(self.time, |last, &(time, _)| last.max(time)) as u32;
        let is_unanswered = self
            .lanes
            .clone()
            .filter_map(|lane| self.step.shuffle_of(lane))
            .any(|it| !it.is_answered);
        let row = TimelineRow {
            label: format!("shuffle {count}"),
            is_faulty: is_suspect && is_unanswered,
            time,
            cells,
        };
        shuffles.add(row, Some(self.time), declared);
    }

    /// When a lane gives the offered variable a value made with the shuffle's result, and whether
    /// that is made with the variable's own value too.
    fn use_by(&self, lane: u16) -> Option<(usize, bool)> {
        let (variable, program) = (self.variable?.loc.span, self.block.program());
        let later =
            self.block.trace.steps.iter().enumerate().skip(self.time + 1).take(MOST_STEPS_ON);
        let mut holders = Vec::new();
        for (time, step) in later.filter(|(_, step)| self.step.has(lane) && step.has(lane)) {
            let declared = match step.kind {
                StepKind::Probed(Probe::Assigned(function, local), _) => {
                    program[function][local].loc.span
                }
                StepKind::Barrier | StepKind::Probed(Probe::RoundEnded, _) => return None,
                StepKind::Shuffled(_)
                    if offered_variable(self.arithmetic, step.span)
                        .is_some_and(|it| it.loc.span == variable) =>
                {
                    return None;
                }
                _ => continue,
            };
            let Some((expr, function)) = self.arithmetic.expression(step.span) else { continue };
            let named = |part: &Expr| tree::local_named(part).map(|local| function[local].loc.span);
            let parts = tree::expressions(Node::Expr(expr));
            let is_made_with_it = step.span.contains(self.step.span)
                || parts.iter().filter_map(|part| named(part)).any(|it| holders.contains(&it));
            if declared == variable {
                let is_own = |part: &&Expr| {
                    named(part) == Some(variable) && !self.step.span.contains(part.loc.span)
                };
                let keeps_own =
                    matches!(expr.kind, ExprKind::Update { .. }) || parts.iter().any(is_own);
                return is_made_with_it.then_some((time, keeps_own));
            }
            holders.extend(is_made_with_it.then_some(declared));
        }
        None
    }
}

impl Shuffles {
    fn add(&mut self, row: TimelineRow, made_at: Option<usize>, variable: Option<Span>) -> usize {
        self.timeline.rows.push(row);
        self.made_at.push(made_at);
        self.variables.push(variable);
        self.variables.len() - 1
    }
}
