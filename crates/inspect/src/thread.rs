//! A thread's variables at one time, line by line, and the same across its warp.

use std::collections::{BTreeMap, HashSet};

use whichthread_geometry::inspection::{Datum, LoopRounds, ThreadState, WarpRow};
use whichthread_geometry::{SourceLine, Step, WARP_SIZE};
use whichthread_lang::Span;
use whichthread_lang::ir::{FunctionKind, tree};
use whichthread_sim::{AccessKind, Probe, StepKind};

use crate::arithmetic::{Arithmetic, outcome};
use crate::block::Block;
use crate::datum::number;
use crate::loops::LoopRun;

const MOST_COLUMNS: usize = 40;

/// Something that a lane can have a value for. They sort into the order of the table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Item {
    /// By its declaration.
    Variable(Span),
    /// By when it is worked out: an expression ends after its parts do.
    Expression { end: u32, length: usize, span: Span, is_access: bool },
}

/// What one lane has done lately.
#[derive(Default)]
struct Recent {
    /// The last time for each item in the present round of every loop, the latest first.
    live: Vec<(Item, usize)>,
    /// When each variable was last given a value, in whatever round.
    variables: BTreeMap<Span, usize>,
}

impl Block<'_> {
    /// The steps up to `since` belong to an earlier stop.
    pub(crate) fn thread_state(&self, lane: u16, time: usize, since: Option<usize>) -> ThreadState {
        let arithmetic = Arithmetic::new(self);
        let warp: Vec<_> = self.warp(lane).map(|lane| (lane, self.recent(lane, time))).collect();
        let own = &warp[usize::from(lane) % WARP_SIZE as usize].1;
        let is_new = |time: usize| since.is_none_or(|since| time > since);

        let tables: Vec<_> =
            warp.iter().map(|(_, recent)| self.table_entries(recent, &is_new)).collect();
        let items: BTreeMap<_, _> =
            tables.iter().flatten().map(|(&item, &time)| (item, time)).collect();
        let items: Vec<_> = items.into_iter().take(MOST_COLUMNS).collect();
        let row = |((lane, _), entries): (&(u16, Recent), &BTreeMap<Item, usize>)| {
            let value =
                |(item, _): &(Item, usize)| entries.get(item).map(|&time| self.entry(time, *lane));
            let values = items.iter().map(|item| value(item).unwrap_or_default()).collect();
            WarpRow { thread: self.thread(*lane), name: self.name_lane(*lane), values }
        };
        let is_statement = |&&(_, time): &&(Item, usize)| {
            matches!(self.trace.steps[time].kind, StepKind::Probed(..))
        };
        ThreadState {
            id: self.thread(lane),
            notes: self.notes(&arithmetic, lane, own),
            at: own
                .live
                .iter()
                .find(is_statement)
                .map(|&(_, time)| self.line(self.trace.steps[time].span)),
            loops: self.present_loops(lane, time, &is_new),
            warp: u32::from(lane) / WARP_SIZE,
            columns: items.iter().map(|&(_, time)| self.heading(&arithmetic, time)).collect(),
            rows: warp.iter().zip(&tables).map(row).collect(),
        }
    }

    /// Goes backwards, passing over a loop's earlier rounds and a function's earlier calls.
    fn recent(&self, lane: u16, time: usize) -> Recent {
        let (mut recent, mut seen) = (Recent::default(), HashSet::new());
        let (mut begun, mut skipped, mut called) = (Vec::new(), None, Vec::<Span>::new());
        let steps = self.trace.steps.iter().enumerate().take(time + 1).rev();
        for (time, step) in steps.filter(|(_, step)| {
            !matches!(step.kind, StepKind::Probed(Probe::Value, _)) && step.has(lane)
        }) {
            let expression = |is_access| Item::Expression {
                end: step.span.end,
                length: step.span.len(),
                span: step.span,
                is_access,
            };
            let item = match step.kind {
                StepKind::Probed(Probe::Assigned(function, local), _) => {
                    let (function, declared) =
                        (&self.program()[function], self.program()[function][local].loc.span);
                    recent.variables.entry(declared).or_insert(time);
                    if step.span == declared
                        && skipped.is_none()
                        && !called.contains(&function.body_loc.span)
                    {
                        called.push(function.body_loc.span);
                    }
                    Item::Variable(declared)
                }
                StepKind::Probed(Probe::Stored | Probe::Condition, _) | StepKind::Shuffled(_) => {
                    expression(false)
                }
                StepKind::Accessed(AccessKind::Read | AccessKind::Atomic, _) => expression(true),
                StepKind::Probed(edge, _) => {
                    match edge {
                        Probe::RoundBegun if skipped.is_none() => begun.push(step.span),
                        Probe::RoundEnded
                            if skipped.is_none() && begun.last() == Some(&step.span) =>
                        {
                            skipped = Some(step.span)
                        }
                        Probe::LoopEntered if skipped.is_none_or(|span| span == step.span) => {
                            skipped = None;
                            begun.pop_if(|span| *span == step.span);
                        }
                        _ => {}
                    }
                    continue;
                }
                _ => continue,
            };
            let is_stale = skipped.is_some() || called.iter().any(|body| body.contains(step.span));
            if !is_stale && seen.insert((item, step.span)) {
                recent.live.push((item, time));
            }
        }
        recent
    }

    fn notes(
        &self,
        arithmetic: &Arithmetic,
        lane: u16,
        recent: &Recent,
    ) -> Vec<(SourceLine, String)> {
        let (mut lines, mut seen) = (BTreeMap::<SourceLine, Vec<String>>::new(), HashSet::new());
        for &(item, time) in &recent.live {
            let step = &self.trace.steps[time];
            let note = match step.kind {
                StepKind::Probed(..) => {
                    arithmetic.step(time, lane).filter(says_something).map(|step| {
                        match &*step.name {
                            "" => outcome(&step),
                            name => format!("{name} = {}", outcome(&step)),
                        }
                    })
                }
                StepKind::Shuffled(_) => Some(format!("shuffle: {}", self.entry(time, lane))),
                StepKind::Accessed(AccessKind::Atomic, _) => {
                    let (name, value) = self
                        .deeds(self.trace.accesses_of(step, lane))
                        .map(|at| self.moved(at))
                        .next()
                        .unzip();
                    name.zip(value).map(|(name, value)| format!("{name} = {value}"))
                }
                _ => None,
            };
            // A loop's first line gives its counter a value twice, and only the later one holds.
            let line = self.line(step.span);
            if let Some(note) = note.filter(|_| seen.insert((item, line.line))) {
                lines.entry(line).or_default().insert(0, note);
            }
        }
        lines.into_iter().map(|(line, notes)| (line, notes.join(";  "))).collect()
    }

    /// A kernel's arguments are the same for every thread, and a reference has no value, so
    /// neither gets a column.
    fn table_entries(
        &self,
        recent: &Recent,
        is_new: &dyn Fn(usize) -> bool,
    ) -> BTreeMap<Item, usize> {
        let is_left_out = |time: usize| match self.trace.steps[time].kind {
            StepKind::Probed(Probe::Assigned(function, local), _) => {
                let function = &self.program()[function];
                let is_parameter = self.trace.steps[time].span == function[local].loc.span;
                function.kind == FunctionKind::Kernel && is_parameter
                    || function[local].is_reference
            }
            _ => false,
        };
        let variables = recent.variables.iter().filter(|&(_, &time)| !is_left_out(time));
        let expressions = recent
            .live
            .iter()
            .filter(|(item, time)| matches!(item, Item::Expression { .. }) && is_new(*time));
        variables
            .map(|(&declared, &time)| (Item::Variable(declared), time))
            .chain(expressions.copied())
            .collect()
    }

    fn heading(&self, arithmetic: &Arithmetic, time: usize) -> String {
        let step = &self.trace.steps[time];
        let target = || tree::target(arithmetic.expression(step.span)?.0);
        match step.kind {
            StepKind::Probed(Probe::Assigned(function, local), _) => {
                self.program()[function][local].name.clone()
            }
            StepKind::Probed(Probe::Stored, _) => {
                format!("new {}", arithmetic.text(target().map_or(step.span, |it| it.loc.span)))
            }
            StepKind::Shuffled(_) => format!("shuffle, {}", self.name_line(step.span)),
            _ => arithmetic.text(step.span),
        }
    }

    fn entry(&self, time: usize, lane: u16) -> String {
        let step = &self.trace.steps[time];
        match (&step.kind, step.shuffle_of(lane)) {
            (&StepKind::Shuffled(scalar), Some(swap)) => {
                let value =
                    if swap.is_answered { number(scalar, swap.received) } else { Datum::Unknown };
                format!("{value} from lane {}", u32::from(swap.source) % WARP_SIZE)
            }
            // An atomic yields what it read.
            (StepKind::Accessed(..), _) => {
                let positions = self.trace.accesses_of(step, lane);
                let reads = positions
                    .filter(|&at| !self.trace.accesses[at].is_write && self.pieces(at).start == at);
                reads.take(4).map(|at| self.moved(at).1.to_string()).collect::<Vec<_>>().join(", ")
            }
            _ => self.probed(step, lane).to_string(),
        }
    }

    fn present_loops(
        &self,
        lane: u16,
        time: usize,
        is_new: &dyn Fn(usize) -> bool,
    ) -> Vec<LoopRounds> {
        let runs = self.loops(lane);
        let begun = runs.iter().filter(|run| run.entered <= time);
        let latest: BTreeMap<_, _> = begun.map(|run| (run.span, run)).collect();
        let recent = latest
            .into_values()
            .filter(|run| run.rounds.last().is_some_and(|it| is_new(it.end - 1)));
        let mut recent: Vec<_> = recent.filter(|run| run.rounds.len() > 1).collect();
        recent.sort_by_key(|run| run.entered);
        let rounds = |run: &LoopRun| LoopRounds {
            at: self.line(run.span),
            times: run.rounds.iter().map(|round| round.end as u32 - 1).collect(),
            round: run.rounds.partition_point(|round| round.start <= time).saturating_sub(1),
        };
        recent.into_iter().map(rounds).collect()
    }
}

/// Not `in = in`, for a parameter that has the name of the array that it points to.
fn says_something(step: &Step) -> bool {
    step.name != step.value
}
