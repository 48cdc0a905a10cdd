//! What one thread did, in order.

use std::collections::BTreeMap;

use whichthread_diagnose::words;
use whichthread_geometry::inspection::{Access, Datum, Followed, Moment, Story};
use whichthread_geometry::{Step, WARP_SIZE, Worked};
use whichthread_lang::ir::{ExprKind, FunctionKind};
use whichthread_sim::{AccessKind, Probe, StepKind, Swap};

use crate::Inspector;
use crate::arithmetic::{Arithmetic, outcome};
use crate::block::Block;
use crate::datum::number;

/// How much of a story to tell.
#[derive(Clone, Copy, Debug)]
pub struct StoryLength {
    /// The rounds at the start of each loop. Its last round is told too.
    pub rounds: usize,
    pub moments: usize,
}

impl Default for StoryLength {
    fn default() -> Self {
        Self { rounds: 2, moments: 120 }
    }
}

impl Inspector {
    /// A thread's assignments, conditions, accesses, shuffles and barriers.
    pub fn thread(&self, launch: usize, thread: u64, length: StoryLength) -> Option<Story> {
        let (block, lane) = self.traced_thread(launch, thread)?;
        Some(block.story(lane, length))
    }

    /// A thread's story, with all that it read.
    pub fn follow_thread(&self, launch: usize, thread: u64) -> Option<Followed> {
        let (block, lane) = self.traced_thread(launch, thread)?;
        let accesses = block.trace.accesses.iter().filter(|it| it.lane == lane && !it.is_write);
        Some(Followed {
            stories: vec![block.story(lane, StoryLength::default())],
            inputs: block.sets(accesses.map(|access| block.element_of(access)).collect()),
            left_out: block.cut_short(),
        })
    }
}

impl Block<'_> {
    pub(crate) fn story(&self, lane: u16, length: StoryLength) -> Story {
        let mut teller =
            Teller { block: self, arithmetic: Arithmetic::new(self), lane, moments: Vec::new() };
        let (gaps, mut resume) = (self.gaps(lane, length.rounds.max(1)), 0);
        let mut ending = self.cut_short();
        for (time, _) in self.steps_of(lane) {
            if time < resume {
                continue;
            }
            if teller.moments.len() >= length.moments {
                ending = Some("… and more.".to_owned());
                break;
            }
            teller.tell(time);
            if let Some((end, words)) = gaps.get(&(time + 1)) {
                teller.moments.push(remark(words.clone()));
                resume = *end;
            }
        }
        let is_idle = self.trace.accesses.iter().all(|access| access.lane != lane);
        let ending = ending.or_else(|| is_idle.then(|| "It touches no array.".to_owned()));
        teller.moments.extend(ending.map(remark));
        let (warp, place) = (u32::from(lane) / WARP_SIZE, u32::from(lane) % WARP_SIZE);
        let heading = format!("{} · warp {warp}, lane {place}", self.name_thread(lane));
        Story { heading, moments: teller.moments }
    }

    /// `block 1, thread 5`.
    pub(crate) fn name_thread(&self, lane: u16) -> String {
        format!(
            "{}, thread {}",
            crate::name_block(self.launch, self.trace.block),
            self.name_lane(lane)
        )
    }

    pub(crate) fn cut_short(&self) -> Option<String> {
        let words = "The block goes on for too long to record, so what it does later is left out.";
        (!self.trace.is_complete).then(|| words.to_owned())
    }

    /// By when it starts, each stretch of a loop's rounds that goes untold: its end, and a remark.
    fn gaps(&self, lane: u16, told: usize) -> BTreeMap<usize, (usize, String)> {
        let runs =
            self.loops(lane).into_iter().filter(|run| run.rounds.len() > told.saturating_add(2));
        runs.map(|run| {
            let (all, line) = (run.rounds.len(), self.name_line(run.span));
            let words = format!(
                "… rounds {} to {} of the {all} of the loop on {line} …",
                told + 1,
                all - 1
            );
            (run.rounds[told - 1].end, (run.rounds[all - 2].end, words))
        })
        .collect()
    }

    /// `gets 7 from lane 18`, or why what it gets is undefined.
    pub(crate) fn tell_swap(&self, swap: Swap, received: &Datum) -> String {
        let source = u32::from(swap.source) % WARP_SIZE;
        match swap.is_answered {
            true => format!("gets {received} from lane {source}"),
            false => {
                format!("asks lane {source}, which takes no part, so what it gets is undefined")
            }
        }
    }

    pub(crate) fn access_moment(&self, position: usize, text: String) -> Moment {
        let access = &self.trace.accesses[position];
        let (element, at) =
            (self.element_of(access), self.line(self.trace.steps[access.step as usize].span));
        let (thread, outside) = (self.thread(access.lane), !self.place(element).is_empty());
        Moment::Access(Access { at, thread, element, outside, text })
    }
}

struct Teller<'a> {
    block: &'a Block<'a>,
    arithmetic: Arithmetic<'a>,
    lane: u16,
    moments: Vec<Moment>,
}

impl Teller<'_> {
    fn tell(&mut self, time: usize) {
        let (block, step) = (self.block, &self.block.trace.steps[time]);
        let text = match step.kind {
            StepKind::Probed(Probe::Assigned(function, local), _) => {
                let function = &block.program()[function];
                let is_argument =
                    function.kind == FunctionKind::Kernel && step.span == function[local].loc.span;
                return self
                    .work(time, self.arithmetic.step(time, self.lane).filter(|_| !is_argument));
            }
            StepKind::Probed(Probe::Stored, _) if self.follows_a_write(time) => return,
            StepKind::Probed(..) => return self.work(time, self.arithmetic.step(time, self.lane)),
            StepKind::Accessed(kind, _) => return self.accesses(time, kind),
            StepKind::Shuffled(scalar) => {
                let Some(swap) = step.shuffle_of(self.lane) else { return };
                let outcome = block.tell_swap(swap, &number(scalar, swap.received));
                format!("offers {} to a shuffle, and {outcome}", number(scalar, swap.offered))
            }
            StepKind::WarpSync => "waits for its warp at `__syncwarp()`".to_owned(),
            StepKind::Barrier => "waits for its block at `__syncthreads()`".to_owned(),
        };
        self.moments.push(Moment::Remark { at: Some(block.line(step.span)), text });
    }

    fn work(&mut self, time: usize, step: Option<Step>) {
        let Some(step) = step else { return };
        let at = self.block.line(self.block.trace.steps[time].span);
        let moment = match step {
            Step { name, formula, value, .. } if formula.is_empty() => {
                Moment::Remark { at: Some(at), text: format!("`{name}` = {value}") }
            }
            guard if guard.name.is_empty() => {
                Moment::Work { at, worked: Worked { steps: vec![], guards: vec![guard] } }
            }
            step => Moment::Work { at, worked: Worked { steps: vec![step], guards: vec![] } },
        };
        self.moments.push(moment);
    }

    fn follows_a_write(&self, time: usize) -> bool {
        let (trace, before) = (&self.block.trace, &self.block.trace.steps[time.saturating_sub(1)]);
        matches!(before.kind, StepKind::Accessed(AccessKind::Write, _))
            && !trace.accesses_of(before, self.lane).is_empty()
    }

    fn accesses(&mut self, time: usize, kind: AccessKind) {
        let (block, trace) = (self.block, &self.block.trace);
        let (step, next) = (&trace.steps[time], trace.steps.get(time + 1));
        let is_stored =
            next.is_some_and(|it| matches!(it.kind, StepKind::Probed(Probe::Stored, _)));
        // `c[i + 1] += x` reads and writes through one index.
        let is_update = is_stored
            && next
                .and_then(|it| self.arithmetic.expression(it.span))
                .is_some_and(|(expr, _)| matches!(expr.kind, ExprKind::Update { .. }));
        if !is_update {
            self.work(time, self.arithmetic.index(time, self.lane));
        }
        let deeds: Vec<_> = block.deeds(trace.accesses_of(step, self.lane)).collect();
        let stored = (is_stored && deeds.len() == 1)
            .then(|| self.arithmetic.step(time + 1, self.lane))
            .flatten();
        for position in deeds {
            let (name, value) = block.moved(position);
            let place = block.place(block.element_of(&trace.accesses[position]));
            let detail = match (kind, value) {
                (_, Datum::Unknown) => place.to_owned(),
                (_, Datum::Unset) => ", which is unset".to_owned(),
                (AccessKind::Atomic, value) => format!(" to {value}"),
                (_, value) => {
                    format!(" = {}", stored.as_ref().map_or_else(|| value.to_string(), outcome))
                }
            };
            self.moments.push(
                block.access_moment(position, format!("{} `{name}`{detail}", words::verb(kind, 1))),
            );
        }
    }
}

pub(crate) fn remark(text: String) -> Moment {
    Moment::Remark { at: None, text }
}
