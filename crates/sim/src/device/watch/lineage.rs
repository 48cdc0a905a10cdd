//! Follows each value of a block back to the reads that it was computed from.

use std::ops::Range;

use super::Scene;
use crate::code::{Op, Reg};
use crate::record::Lineage;

/// The lineage of every register in every lane.
#[derive(Default)]
pub(super) struct Lineages {
    pub joins: Vec<[Lineage; 2]>,
    /// For each register a row of lanes, which is empty while none of them has a lineage.
    registers: Vec<Vec<Lineage>>,
    width: usize,
    /// For each lane, the branches on data that it is inside, outermost first.
    decisions: Vec<Vec<Decision>>,
    /// How many there are in all.
    decided: usize,
    /// For each lane, those of the routines that it has entered again.
    saved: Vec<Vec<Lineage>>,
}

struct Decision {
    /// The instructions that run, or not, because of it.
    governs: Range<u32>,
    /// The calls in progress when it was made.
    depth: usize,
    lineage: Lineage,
}

impl Lineages {
    pub(super) fn new(registers: usize, width: usize) -> Self {
        Self {
            registers: vec![Vec::new(); registers],
            width,
            decisions: (0..width).map(|_| Vec::new()).collect(),
            saved: vec![Vec::new(); width],
            ..Self::default()
        }
    }

    pub(super) fn of(&self, reg: Reg, lane: u16) -> Lineage {
        self.registers[reg as usize].get(usize::from(lane)).copied().unwrap_or_default()
    }

    pub(super) fn set(&mut self, reg: Reg, lane: u16, lineage: Lineage) {
        let row = &mut self.registers[reg as usize];
        if row.is_empty() && lineage != Lineage::NONE {
            row.resize(self.width, Lineage::NONE);
        }
        if let Some(cell) = row.get_mut(usize::from(lane)) {
            *cell = lineage;
        }
    }

    pub(super) fn join(&mut self, one: Lineage, other: Lineage) -> Lineage {
        if one == Lineage::NONE || one == other {
            return other;
        }
        if other == Lineage::NONE {
            return one;
        }
        if self.joins.last() != Some(&[one, other]) {
            self.joins.push([one, other]);
        }
        Lineage::join(self.joins.len() - 1)
    }

    /// That of some registers together, and of the branches that the lane is inside.
    pub(super) fn of_all(&mut self, regs: impl IntoIterator<Item = Reg>, lane: u16) -> Lineage {
        let decision = self.decisions[usize::from(lane)].last().map(|it| it.lineage);
        let join = |all, reg| self.join(all, self.of(reg, lane));
        regs.into_iter().fold(decision.unwrap_or_default(), join)
    }

    /// Forgets the branches that these lanes have come out of.
    pub(super) fn arrive(&mut self, scene: Scene) {
        let (pc, depth) = (scene.group.at.pc, scene.group.at.calls.len());
        let is_over =
            |it: &Decision| it.depth > depth || it.depth == depth && !it.governs.contains(&pc);
        for &lane in if self.decided > 0 { &scene.group.lanes[..] } else { &[] } {
            let decisions = &mut self.decisions[usize::from(lane)];
            while decisions.last().is_some_and(is_over) {
                decisions.pop();
                self.decided -= 1;
            }
        }
    }

    /// Follows an instruction that touches no memory and meets no other lane.
    pub(super) fn follow(&mut self, scene: Scene) {
        let Scene { launch, group, instr, .. } = scene;
        match instr.op {
            Op::Call => return self.call(scene),
            Op::Return => return self.leave(scene),
            Op::Jump => return,
            op if op.is_jump() => return self.decide(scene),
            _ => {}
        }
        let Some(result) = launch.code.written_by(instr) else { return };
        let (inputs, _) = launch.code.inputs_of(instr);
        let is_plain = |&reg: &Reg| self.registers[reg as usize].is_empty();
        if self.decided == 0 && inputs.iter().chain([&result]).all(is_plain) {
            return;
        }
        for &lane in &group.lanes {
            let lineage = self.of_all(inputs.iter().copied(), lane);
            self.set(result, lane, lineage);
        }
    }

    fn decide(&mut self, Scene { launch, group, instr, .. }: Scene) {
        let (pc, target, depth) = (group.at.pc, instr.c, group.at.calls.len());
        // A jump at the end of what is skipped leads past an `else`, or back to a loop's start.
        let last = (target > pc + 1).then(|| &launch.code.instrs[target as usize - 1]);
        let onward = last.filter(|it| it.op == Op::Jump).map_or(target, |it| it.c);
        let governs = pc.min(target).min(onward)..(pc + 1).max(target).max(onward);
        for &lane in &group.lanes {
            if [instr.a, instr.b].iter().all(|&reg| self.of(reg, lane) == Lineage::NONE) {
                continue;
            }
            let lineage = self.of_all([instr.a, instr.b], lane);
            let decisions = &mut self.decisions[usize::from(lane)];
            match decisions.last_mut().filter(|it| (&it.governs, it.depth) == (&governs, depth)) {
                Some(earlier_round) => earlier_round.lineage = lineage,
                None => {
                    decisions.push(Decision { governs: governs.clone(), depth, lineage });
                    self.decided += 1;
                }
            }
        }
    }

    fn call(&mut self, scene: Scene) {
        let Scene { launch, group, instr, .. } = scene;
        let call = &launch.code.calls[instr.c as usize];
        let kept = scene.reentered(&group.at.calls, call.routine);
        for &lane in &group.lanes {
            let kept: Vec<_> = kept.clone().map(|reg| self.of(reg as Reg, lane)).collect();
            self.saved[usize::from(lane)].extend(kept);
            let args: Vec<_> = call.args.iter().map(|&arg| self.of(arg, lane)).collect();
            for (&param, arg) in launch.code.routines[call.routine].params.iter().zip(args) {
                self.set(param, lane, arg);
            }
        }
    }

    fn leave(&mut self, scene: Scene) {
        let Scene { launch, group, instr, .. } = scene;
        let Some((&pc, outer)) = group.at.calls.split_last() else { return };
        let call = &launch.code.instrs[pc as usize];
        let kept = scene.reentered(outer, launch.code.calls[call.c as usize].routine);
        for &lane in &group.lanes {
            let result = self.of_all([instr.a], lane);
            let saved = &mut self.saved[usize::from(lane)];
            for (reg, lineage) in kept.clone().zip(saved.split_off(saved.len() - kept.len())) {
                self.set(reg as Reg, lane, lineage);
            }
            self.set(call.d, lane, result);
        }
    }
}

impl Scene<'_, '_, '_> {
    /// A routine's registers, if one of these calls is to it already.
    fn reentered(self, calls: &[u32], routine: usize) -> Range<usize> {
        let code = self.launch.code;
        let is_to_it =
            |&pc: &u32| code.calls[code.instrs[pc as usize].c as usize].routine == routine;
        if calls.iter().any(is_to_it) { code.routines[routine].registers.clone() } else { 0..0 }
    }
}
