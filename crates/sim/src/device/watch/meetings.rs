//! Records barriers, shuffles and votes. One is known to be over when a lane that waited at it
//! runs again.

use whichthread_lang::ir::Intrinsic;

use super::Scene;
use super::recorder::Recorder;
use crate::StepKind;
use crate::code::Operand;
use crate::device::WARP;
use crate::device::warp::source_lane;
use crate::record::Lineage;

/// What each lane is waiting at.
#[derive(Default)]
pub(super) struct Meetings {
    waits: Vec<Option<Wait>>,
    waiting: usize,
}

#[derive(Clone, Copy)]
struct Wait {
    pc: u32,
    which: Intrinsic,
    /// The mask, the value or predicate, and a shuffle's lane and width.
    args: [u64; 4],
}

impl Wait {
    fn is_barrier(self) -> bool {
        matches!(self.which, Intrinsic::SyncThreads | Intrinsic::SyncThreadsCount)
    }

    fn meets(self, other: Self) -> bool {
        self.is_barrier() && other.is_barrier()
            || (self.which, self.args[0]) == (other.which, other.args[0])
    }
}

impl Meetings {
    pub(super) fn new(width: usize) -> Self {
        Self { waits: vec![None; width], waiting: 0 }
    }

    /// Notes that a group is to wait, and returns whether this is an intrinsic at which it does.
    pub(super) fn wait(&mut self, scene: Scene, which: Intrinsic, operands: &[Operand]) -> bool {
        use Intrinsic::{Ballot, Shuffle, SyncThreads, SyncThreadsCount, SyncWarp};
        if !matches!(which, SyncThreads | SyncThreadsCount | SyncWarp | Ballot | Shuffle(_)) {
            return false;
        }
        for &lane in &scene.group.lanes {
            let args =
                std::array::from_fn(|n| operands.get(n).map_or(0, |it| scene.get(it.reg, lane)));
            self.waits[usize::from(lane)] = Some(Wait { pc: scene.group.at.pc, which, args });
        }
        self.waiting += scene.group.lanes.len();
        true
    }

    /// Takes the lanes that have met with this one, if it was waiting.
    fn release(&mut self, lane: u16) -> Vec<(u16, Wait)> {
        let Some(own) = self.waits[usize::from(lane)] else { return Vec::new() };
        let (width, first) = (self.waits.len(), usize::from(lane) / WARP * WARP);
        let among = if own.is_barrier() { 0..width } else { first..width.min(first + WARP) };
        let met = among
            .filter_map(|lane| Some((lane as u16, self.waits[lane].take_if(|it| own.meets(*it))?)));
        let met: Vec<_> = met.collect();
        self.waiting -= met.len();
        met
    }
}

impl Recorder {
    pub(super) fn end_meetings(&mut self, scene: Scene) {
        if self.meetings.waiting == 0 {
            return;
        }
        let mut released = Vec::new();
        for &lane in &scene.group.lanes {
            let met = self.meetings.release(lane);
            released.extend(self.hand_out(scene, &met));
        }
        // A barrier is one step even where it has diverged, and any other call has its own.
        let place = |wait: &Wait| (!wait.is_barrier()).then_some(wait.pc);
        released.sort_by_key(|(lane, wait, _)| (place(wait), *lane));
        for together in released.chunk_by(|(_, one, _), (_, next, _)| place(one) == place(next)) {
            let Wait { pc, which, .. } = together[0].1;
            let (kind, width) = match which {
                Intrinsic::Ballot => continue,
                Intrinsic::SyncWarp => (StepKind::WarpSync, 0),
                Intrinsic::Shuffle(_) => {
                    (StepKind::Shuffled(scene.launch.code.intrinsic_at(pc).2[1].shape.scalar()), 4)
                }
                _ => (StepKind::Barrier, 0),
            };
            let lanes: Vec<_> = together.iter().map(|(lane, ..)| *lane).collect();
            let words = together.iter().flat_map(|(.., words)| &words[..width]).copied().collect();
            self.add_step(scene.launch.span_at(pc), kind, &lanes, words, width);
        }
    }

    /// Gives each result of one meeting its lineage, and returns the words of a shuffle's step.
    fn hand_out(&mut self, scene: Scene, met: &[(u16, Wait)]) -> Vec<(u16, Wait, [u64; 4])> {
        let code = scene.launch.code;
        let offers: Vec<_> = (met.iter())
            .map(|&(lane, wait)| {
                let value = code.intrinsic_at(wait.pc).2.get(usize::from(!wait.is_barrier()));
                value.map_or(Lineage::NONE, |it| self.lineages.of(it.reg, lane))
            })
            .collect();
        let mut votes = None;
        let mut share = |&(lane, wait): &(u16, Wait)| {
            let (instr, _, operands) = code.intrinsic_at(wait.pc);
            let (mut words, lineages) = ([0; 4], &mut self.lineages);
            let lineage = if let Intrinsic::Shuffle(shuffle) = wait.which {
                let [mask, offered, operand, width] = wait.args;
                let own = usize::from(lane) % WARP;
                let within = source_lane(shuffle, own, operand as usize, width as usize);
                let source = lane - own as u16 + within as u16;
                let answer =
                    met.iter().position(|it| it.0 == source).filter(|_| mask >> within & 1 == 1);
                words = [offered, scene.get(instr.d, lane), source.into(), answer.is_some().into()];
                let choice = lineages.of(operands[2].reg, lane);
                lineages.join(choice, answer.map_or(Lineage::NONE, |at| offers[at]))
            } else {
                *votes.get_or_insert_with(|| {
                    offers.iter().fold(Lineage::NONE, |all, &offer| lineages.join(all, offer))
                })
            };
            lineages.set(instr.d, lane, lineage);
            (lane, wait, words)
        };
        met.iter().map(&mut share).collect()
    }
}
