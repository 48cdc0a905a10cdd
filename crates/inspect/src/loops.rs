//! The loops that one thread ran, round by round.

use std::ops::Range;

use whichthread_lang::Span;
use whichthread_sim::{Probe, StepKind};

use crate::block::Block;

/// One time that a loop was run.
pub(crate) struct LoopRun {
    pub span: Span,
    pub entered: usize,
    /// The times of each round's body.
    pub rounds: Vec<Range<usize>>,
}

impl Block<'_> {
    /// In the order that they were entered.
    pub(crate) fn loops(&self, lane: u16) -> Vec<LoopRun> {
        let mut runs: Vec<LoopRun> = Vec::new();
        // The runs that have not been left, each with whether its body is under way.
        let mut open: Vec<(usize, bool)> = Vec::new();
        for (time, step) in self.steps_of(lane) {
            match step.kind {
                StepKind::Probed(Probe::LoopEntered, _) => {
                    open.push((runs.len(), false));
                    runs.push(LoopRun { span: step.span, entered: time, rounds: Vec::new() });
                }
                StepKind::Probed(edge @ (Probe::RoundBegun | Probe::RoundEnded), _) => {
                    let Some(at) = open.iter().rposition(|&(run, _)| runs[run].span == step.span)
                    else {
                        continue;
                    };
                    open.truncate(at + 1);
                    open[at].1 = edge == Probe::RoundBegun;
                    runs[open[at].0].rounds.extend(open[at].1.then_some(time..time));
                }
                StepKind::Probed(Probe::LoopLeft, _) => _ = open.pop(),
                _ => {}
            }
            for &(run, _) in open.iter().filter(|(_, is_in_body)| *is_in_body) {
                runs[run].rounds.last_mut().into_iter().for_each(|round| round.end = time + 1);
            }
        }
        runs
    }
}
