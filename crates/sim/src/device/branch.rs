//! Jumps, at which a group of lanes may split.

use super::block::RunningLaunch;
use super::lane_set::LaneSet;
use super::memo::Memo;
use super::once::{agreed, ordered_bounds};
use super::schedule::Group;
use super::steps;
use crate::code::{Condition, Instr, Op, PATIENCE};
use crate::world::Stop;

/// Which of a group's lanes take a jump.
#[derive(Clone)]
enum Takers {
    All,
    None,
    /// Those that do, and the rest.
    Some([LaneSet; 2]),
}

/// How runs of lanes have divided over patterned values.
#[derive(Default)]
pub(super) struct Splits {
    memo: Memo,
    /// The answer to each of the memo's questions.
    takers: Vec<Takers>,
}

impl RunningLaunch<'_, '_> {
    /// Leaves in the group the lanes that jump, if any do, and queues the rest.
    #[inline]
    pub(super) fn branch(&mut self, group: &mut Group, instr: &Instr) -> Result<Jumped, Stop> {
        self.world.meter.charge(steps::INSTRUCTION)?;
        let pc = group.at.pc;
        let takers = self.takers(&group.lanes, pc, instr)?;
        group.at.pc = pc + 1;
        let jumped = match takers {
            Takers::None => return Ok(Jumped::Together),
            Takers::All => Jumped::Together,
            Takers::Some([takers, others]) => {
                self.world.meter.charge(steps::SPLIT)?;
                self.schedule.ready.push(Group { at: group.at.clone(), lanes: others });
                group.lanes = takers;
                Jumped::Apart
            }
        };
        group.at.pc = instr.c;
        if instr.c <= pc {
            self.spins += instr.d;
            if self.world.meter.wants_a_look() {
                let registers = self.registers.of_lane(group.lanes[0]);
                self.world.meter.report_loop(self.code.origins[pc as usize].span);
                self.world.meter.foresee(self.code.endless_loop(instr.c as usize, &registers));
            }
        }
        // A plain loop that others wait for is given longer, since a yield splits warps that a GPU
        // would keep together.
        let keeps_others_waiting = instr.d == 1 && !self.schedule.ready.is_empty();
        if self.spins >= PATIENCE * if keeps_others_waiting { 16 } else { 1 } {
            self.spins = 0;
            return Ok(Jumped::TooOften);
        }
        Ok(jumped)
    }

    #[inline]
    fn takers(&mut self, lanes: &LaneSet, pc: u32, instr: &Instr) -> Result<Takers, Stop> {
        if instr.op == Op::Jump {
            return Ok(Takers::All);
        }
        let (registers, condition) = (&self.registers, Condition::of(instr.op));
        let hull = usize::from(lanes[0])..usize::from(lanes[lanes.len() - 1]) + 1;
        let operand = |reg| registers.patterned_over(reg, &hull);
        let (Some(a), Some(b)) = (operand(instr.a), operand(instr.b)) else {
            return self.ask_each_lane(lanes, instr);
        };
        if let Some(taken) = agreed(&registers.patterns, condition, [a, b], &hull) {
            return Ok(if taken { Takers::All } else { Takers::None });
        }
        // Where neither value wraps around, only their difference matters.
        let number = ordered_bounds(&registers.patterns, condition, [a, b], &hull)
            .filter(|_| hull.len() == lanes.len())
            .and_then(|[a_bounds, b_bounds]| {
                let key = [
                    a.pattern.key() << 32 | b.pattern.key(),
                    a_bounds[0].checked_sub(b_bounds[0])?,
                    (hull.start as i64) << 32 | hull.end as i64,
                    instr.op as i64,
                ];
                self.splits.memo.number(pc as usize, key)
            });
        if let Some(takers) = number.and_then(|number| self.splits.takers.get(number)) {
            return Ok(takers.clone());
        }
        let takers = self.ask_each_lane(lanes, instr)?;
        self.splits.takers.extend(number.map(|_| takers.clone()));
        Ok(takers)
    }

    #[inline(never)]
    fn ask_each_lane(&mut self, lanes: &LaneSet, instr: &Instr) -> Result<Takers, Stop> {
        self.registers.spell_out(instr.a);
        self.registers.spell_out(instr.b);
        let (a, b) = (self.registers.row(instr.a), self.registers.row(instr.b));
        let condition = Condition::of(instr.op);
        let taken = |lane: u16| condition.holds(a[usize::from(lane)], b[usize::from(lane)]);
        let first = taken(lanes[0]);
        let agree = lanes.iter().all(|&lane| taken(lane) == first);
        self.world.meter.charge(steps::branch(lanes.len(), agree))?;
        Ok(match (agree, first) {
            (true, true) => Takers::All,
            (true, false) => Takers::None,
            (false, _) => Takers::Some(lanes.partition(taken)),
        })
    }
}

/// How a group came out of a jump.
pub(super) enum Jumped {
    Together,
    /// It has left some of its lanes behind.
    Apart,
    /// It has looped for so long that it may be waiting for other lanes.
    TooOften,
}
