//! Tallies one comparison over the lanes of a batch.

use super::tag::Operation;
use super::trail::{Trail, numbers, trail_after};
use crate::host::Host;
use crate::host::loops::{LANES, Step, Values};

/// The quarters of a step for a lane that is only counted, and for one that is read in full.
const COUNTED: u64 = 24;
const READ: u64 = 160;

impl Host<'_, '_> {
    /// A lane that comes out as an earlier one did differs from it only in its numbers, so it is
    /// counted without a tag or a reading of its own.
    pub(super) fn tally_lanes(
        &mut self,
        step: &Step,
        at: usize,
        values: &mut Values,
        trails: &[Trail],
    ) {
        let instr = &self.code.instrs[step.pc];
        let (operation, ty) = Operation::of(instr.op, self.code.builtins.get(instr.c as usize));
        let [mut actual, mut expected, mut errors, mut bounds] = [[1.0; LANES]; 4];
        let trail = self.checked_trail(step, values, trails);
        if let Some(difference) = trail.and_then(|trail| trail.difference) {
            difference.numbers(values, [&mut actual, &mut expected]);
        }
        if operation != Operation::Equal {
            let [a, b, _] = step.operands;
            let (error, bound) = if trails[a].difference.is_some() { (a, b) } else { (b, a) };
            numbers(values, error, ty, &mut errors);
            numbers(values, bound, ty, &mut bounds);
        }
        let has_outcomes = !instr.op.is_jump() && operation != Operation::Greater;

        // For each outcome, how such a lane is judged, once one has been read.
        let (mut verdicts, mut read) = ([None; 2], 0);
        for lane in 0..values.lanes() {
            let outcome = usize::from(has_outcomes && values.at(step.value, lane) != 0);
            let same_sign = bounds[lane] > 0.0 && bounds[0] > 0.0 || bounds[lane] == bounds[0];
            let is_usual = same_sign && !errors[lane].is_nan();
            if let Some(verdict) = verdicts[outcome]
                && is_usual
                && self.results.tallies[at].repeat(verdict, actual[lane], expected[lane])
            {
                continue;
            }
            let Some(reading) = self.computed_in(step, values, trails, lane).1 else { continue };
            let place = trail.map(|trail| trail.tag_in(values, lane).place);
            if is_usual && place.is_some() && reading.tag().map(|tag| tag.place) == place {
                verdicts[outcome] = reading.verdict();
            }
            self.results.tallies[at].add(reading, self.world);
            read += 1;
        }
        values.charge(COUNTED + READ * read / values.lanes() as u64);
    }

    /// The difference that a comparison tests, if each lane's is of a later element than the last.
    fn checked_trail(&self, step: &Step, values: &mut Values, trails: &[Trail]) -> Option<Trail> {
        let operands = step.operands.map(|node| trails[node]);
        let trail = match operands.map(|it| it.tag.is_difference()) {
            [false, false, _] => {
                let instr = &self.code.instrs[step.pc];
                let tag = *self.computed_in(step, values, trails, 0).1?.tag()?;
                trail_after(tag, Operation::of(instr.op, None), step, operands, values)?
            }
            _ => match operands.map(|it| it.difference.is_some()) {
                [true, false, _] => operands[0],
                [false, true, _] => operands[1],
                _ => return None,
            },
        };
        values.ascends(trail.address?).then_some(trail)
    }
}
