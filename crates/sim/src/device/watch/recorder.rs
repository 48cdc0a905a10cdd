//! Makes the trace of one block.

use std::collections::HashMap;
use std::rc::Rc;

use whichthread_lang::Span;
use whichthread_lang::ir::TypeId;

use super::Scene;
use super::accesses::ByteTags;
use super::lineage::Lineages;
use super::meetings::Meetings;
use crate::code::{Extended, Op, Shape};
use crate::memory::locate;
use crate::{BlockTrace, Probe, Step, StepKind, TracedAccess};

/// The largest struct or array whose value a probe keeps.
const MOST_PROBED_BYTES: u64 = 64;

#[derive(Default)]
pub(super) struct Recorder {
    pub steps: Vec<Step>,
    pub accesses: Vec<TracedAccess>,
    pub lineages: Lineages,
    pub tags: ByteTags,
    pub meetings: Meetings,
    /// The latest words of each probe. Most are the same in every round of a loop, and are shared.
    latest: HashMap<u32, Rc<[u64]>>,
    /// What the steps' lanes and words take.
    step_bytes: usize,
    /// The lanes that have not returned, once the block has begun.
    running: Option<usize>,
}

impl Recorder {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.steps[..])
            + self.step_bytes
            + size_of_val(&self.accesses[..])
            + size_of_val(&self.lineages.joins[..])
            + self.tags.bytes()
    }

    pub(super) fn into_trace(self, block: u64, has_ended: bool) -> BlockTrace {
        let bytes = self.bytes();
        let Self { steps, accesses, lineages, running, .. } = self;
        let is_complete = has_ended || running == Some(0);
        BlockTrace { block, steps, accesses, is_complete, bytes, joins: lineages.joins }
    }

    /// Gives `None`, and records nothing, if the instruction alone would take more than `room`.
    pub(super) fn see(&mut self, scene: Scene, room: usize) -> Option<()> {
        let Scene { launch, group, instr, .. } = scene;
        if self.running.is_none() {
            self.running = Some(launch.width());
            self.lineages = Lineages::new(launch.code.registers.len(), launch.width());
            self.meetings = Meetings::new(launch.width());
        }
        self.end_meetings(scene);
        self.lineages.arrive(scene);
        let movements = scene.movements();
        let moved = movements.iter().flat_map(|(lanes, movement)| {
            movement.accesses().map(|access| access.size.saturating_mul(lanes.len() as u64))
        });
        if moved.fold(0, u64::saturating_add) > (room / size_of::<TracedAccess>()) as u64 {
            return None;
        }
        match scene.extended() {
            _ if !movements.is_empty() => {
                movements
                    .into_iter()
                    .for_each(|(lanes, movement)| self.carry_out(scene, lanes, movement));
            }
            Some(&Extended::Observe { ty, probe }) => self.probe(scene, probe, ty),
            Some(Extended::Reset { .. }) => self.reset(scene),
            Some(Extended::Intrinsic { which, args, .. })
                if self.meetings.wait(scene, *which, args) => {}
            _ => self.lineages.follow(scene),
        }
        if instr.op == Op::Return && group.at.calls.is_empty() {
            self.running = self.running.map(|running| running - group.lanes.len());
        }
        Some(())
    }

    fn probe(&mut self, scene: Scene, probe: Probe, ty: TypeId) {
        let Scene { launch, group, instr, .. } = scene;
        let types = &launch.world.program.types;
        let bits = group.lanes.iter().map(|&lane| (lane, scene.get(instr.a, lane)));
        let words: Vec<u64> = match (Shape::of(types, ty), types.size(ty)) {
            (Shape::Aggregate, size @ ..=MOST_PROBED_BYTES) => {
                bits.flat_map(|(lane, pointer)| scene.words_at(lane, pointer, size)).collect()
            }
            (Shape::Aggregate | Shape::Void, _) => Vec::new(),
            (Shape::Number(_) | Shape::Pointer, _) => bits.map(|(_, bits)| bits).collect(),
        };
        let width = words.len() / group.lanes.len();
        let all_agree = words[width..] == words[..words.len() - width];
        let words = if all_agree { &words[..width] } else { &words[..] };
        let latest = self.latest.entry(group.at.pc).or_default();
        if **latest != *words {
            *latest = words.into();
            self.step_bytes += size_of_val(words) + size_of::<Rc<[u64]>>();
        }
        let (words, span) = (latest.clone(), launch.span_at(group.at.pc));
        self.add_step(span, StepKind::Probed(probe, ty), &group.lanes, words, width);
    }

    pub(super) fn add_step(
        &mut self,
        span: Span,
        kind: StepKind,
        lanes: &[u16],
        words: Rc<[u64]>,
        width: usize,
    ) {
        let lanes = match self.steps.last().filter(|last| *last.lanes == *lanes) {
            Some(last) => last.lanes.clone(),
            None => {
                self.step_bytes += size_of_val(lanes);
                lanes.into()
            }
        };
        if matches!(kind, StepKind::Shuffled(_)) {
            self.step_bytes += size_of_val(&*words);
        }
        self.steps.push(Step { span, kind, lanes, words, width: width as u8 });
    }
}

impl Scene<'_, '_, '_> {
    /// The `size` bytes that a lane's pointer points to, or zeros if there are none.
    fn words_at(self, lane: u16, pointer: u64, size: u64) -> impl Iterator<Item = u64> {
        let (id, offset) = locate(pointer, 0);
        let allocation = self.launch.world.memory.live(id).ok().filter(|it| it.holds(offset, size));
        (0..size as usize).step_by(8).map(move |skipped| {
            allocation.map_or(0, |it| {
                let start = offset as usize + usize::from(lane) * it.stride + skipped;
                it.contents.load(start, (size as usize - skipped).min(8))
            })
        })
    }
}
