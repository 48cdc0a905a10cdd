//! Follows the device's results through host code, to see what they are compared with.
//!
//! Only instructions that a result has been seen to reach are *watched*, so code that makes inputs
//! or a reference runs at full speed.

mod batches;
mod checks;
mod memory;
mod tag;
mod tally;
mod trail;
mod watches;

pub(crate) use memory::Writers;
pub(crate) use tag::Tag;
use tag::{Operation, number};
use tally::{Reading, Tally};
use watches::Watches;

use super::Host;
use crate::code::{Code, Instr, Op};
use crate::memory::locate;
use crate::world::Stop;
use crate::{Comparison, Test, Truncation};

const MOST_TRUNCATIONS: usize = 512;
const MOST_TALLIES: usize = 256;

pub(super) struct Results {
    pub watches: Watches,
    /// For each instruction and then each register, as a parameter: whether those that use the
    /// value that it is given are watched.
    spread: Vec<bool>,
    /// For each register; empty until the first result is loaded.
    tags: Vec<Tag>,
    /// The tags of the routines that have been entered again, each with the depth of that call.
    saved: Vec<(usize, Vec<Tag>)>,
    tallies: Vec<Tally>,
}

impl Results {
    pub(super) fn new(code: &Code) -> Self {
        let (tags, saved, tallies) = Default::default();
        let spread = vec![false; code.instrs.len() + code.registers.len()];
        Results { watches: Watches::new(code), spread, tags, saved, tallies }
    }

    pub(super) fn take_comparisons(&mut self) -> impl Iterator<Item = Comparison> {
        self.tallies.drain(..).filter_map(Tally::finish)
    }

    #[inline]
    fn tally_of(&self, key: [usize; 3]) -> Option<usize> {
        self.tallies.iter().rposition(|tally| tally.key == key)
    }

    /// Tags the register that the instruction at `pc` writes.
    #[inline]
    fn set(&mut self, code: &Code, pc: usize, tag: Tag) {
        let reg = code.instrs[pc].d;
        self.tags[reg as usize] = tag;
        if !tag.is_own() && !std::mem::replace(&mut self.spread[pc], true) {
            self.watches.follow_uses(code, pc + 1, reg);
        }
    }
}

impl Host<'_, '_> {
    /// Takes in a watched instruction that has just run on these operands. `next` is where it went.
    #[inline(never)]
    pub(super) fn follow(
        &mut self,
        pc: usize,
        [a, b]: [u64; 2],
        registers: &[u64],
        next: usize,
    ) -> Result<(), Stop> {
        let (code, (follows, samples)) = (self.code, self.results.watches.take_report(pc));
        let instr = &code.instrs[pc];
        if samples {
            self.sample_division(pc, a as i64, b as i64);
        }
        if !follows {
            return Ok(());
        }
        if self.results.tags.is_empty() {
            self.results.tags = vec![Tag::default(); registers.len()];
            let calls = (0..code.instrs.len())
                .filter(|&pc| matches!(code.instrs[pc].op, Op::Call | Op::Return));
            calls.for_each(|pc| self.results.watches.follow(pc));
        }
        // A call never rests, or its routine would keep the tags of the last.
        let mut is_quiet = !matches!(instr.op, Op::Call | Op::Return);
        match instr.op {
            Op::Call => self.pass_tags(instr),
            Op::Return => self.return_tag(instr, next - 1),
            op if op.is_store() => {
                let (id, offset) = locate(a, instr.scaled(b));
                let tag = self.results.tags[instr.d as usize];
                if let Some(allocation) = self.world.memory.get_mut(id).filter(|_| !tag.is_own()) {
                    allocation.keep_derived(offset as usize, op.access_size(), tag)?;
                    is_quiet = false;
                }
            }
            op => {
                let (tag, reading) = match op {
                    Op::Offset | Op::Unless | Op::Extended | Op::Jump => (Tag::default(), None),
                    _ if op.is_load() => {
                        let (id, offset) = locate(a, instr.scaled(b));
                        (self.world.tag_at(id, offset as usize, op.access_size()), None)
                    }
                    _ => {
                        let tags = [instr.a, instr.b, instr.third()]
                            .map(|reg| &self.results.tags[reg as usize]);
                        let result = if op.is_jump() { 0 } else { registers[instr.d as usize] };
                        self.computed(instr, tags, [a, b, result])
                    }
                };
                is_quiet = !tag.is_difference() & !reading.is_some_and(|it| self.tally(pc, it));
                if !op.is_jump() {
                    self.results.set(code, pc, tag);
                }
            }
        }
        if self.results.watches.settle(pc, is_quiet) && !instr.op.is_jump() {
            self.results.tags[instr.d as usize].size = 0;
        }
        Ok(())
    }

    fn sample_division(&mut self, pc: usize, dividend: i64, by: i64) {
        let is_shift = matches!(self.code.instrs[pc].op, Op::ShrS | Op::ShrU);
        let divisor = if is_shift { 1 << by.clamp(0, 62) } else { by };
        let truncation = Truncation { span: self.code.origins[pc].span, dividend, divisor };
        let kept = &mut self.world.observations.truncations;
        let is_inexact = 0 < divisor && divisor < dividend && dividend % divisor != 0;
        if is_inexact
            && !truncation.span.is_library()
            && kept.len() < MOST_TRUNCATIONS
            && !kept.contains(&truncation)
        {
            kept.push(truncation);
        }
    }

    fn pass_tags(&mut self, instr: &Instr) {
        let (code, results) = (self.code, &mut self.results);
        let call = &code.calls[instr.c as usize];
        let routine = &code.routines[call.routine];
        if self.active[call.routine] > 1 {
            results
                .saved
                .push((self.frames.len(), results.tags[routine.registers.clone()].to_vec()));
        }
        for (&param, &arg) in routine.params.iter().zip(&call.args) {
            // In a recursion, the arguments may be among the registers that they replace.
            let tag = match results.saved.last().filter(|saved| saved.0 == self.frames.len()) {
                Some((_, saved)) if routine.registers.contains(&(arg as usize)) => {
                    saved[arg as usize - routine.registers.start]
                }
                _ => results.tags[arg as usize],
            };
            results.tags[param as usize] = tag;
            if !tag.is_own()
                && !std::mem::replace(&mut results.spread[code.instrs.len() + param as usize], true)
            {
                results.watches.follow_uses(code, routine.entry as usize, param);
            }
        }
    }

    fn return_tag(&mut self, instr: &Instr, call: usize) {
        let (code, results) = (self.code, &mut self.results);
        let tag = results.tags[instr.a as usize];
        if let Some((_, saved)) = results.saved.pop_if(|saved| saved.0 > self.frames.len()) {
            let routine = code.calls[code.instrs[call].c as usize].routine;
            results.tags[code.routines[routine].registers.clone()].copy_from_slice(&saved);
        }
        results.set(code, call, tag);
    }

    /// What an instruction makes of its operands' tags. `bits` are `a`, `b` and the result.
    #[inline(always)]
    fn computed(
        &self,
        instr: &Instr,
        [mut a, b, c]: [&Tag; 3],
        bits: [u64; 3],
    ) -> (Tag, Option<Reading>) {
        let launches = &self.world.launches;
        if matches!(instr.op, Op::FmaF32 | Op::FmaF64) && a.is_own() {
            a = c;
        }
        if a.is_own() && b.is_own() {
            return (Tag::default(), None);
        }
        let (operation, ty) = Operation::of(instr.op, self.code.builtins.get(instr.c as usize));
        let (a, b) = ((a, number(bits[0], ty)), (b, number(bits[1], ty)));
        let literal_zero = instr.a == 0 || instr.b == 0;
        let after = || Tag::after(operation, a, b, number(bits[2], ty), launches);
        let (tag, reading) = match operation {
            Operation::Equal => {
                let equal = if ty.is_float() { a.1 == b.1 } else { bits[0] == bits[1] };
                let reading = match [a.0, b.0].into_iter().find(|tag| tag.is_difference()) {
                    Some(tag) => {
                        literal_zero.then_some(Reading::Difference(*tag, Test::Within(0.0), equal))
                    }
                    None => Tag::difference(a, b, launches)
                        .map(|it| Reading::Difference(it, Test::Equal, equal)),
                };
                (Tag::default(), reading.unwrap_or(Reading::Other))
            }
            Operation::Less | Operation::LessOrEqual => {
                (Tag::default(), Reading::of_order(operation, a, b, literal_zero))
            }
            Operation::Greater => (after(), Reading::of_order(operation, a, b, false)),
            _ => return (after(), None),
        };
        (tag, Some(reading))
    }

    #[inline]
    fn tally_key(&self, pc: usize) -> [usize; 3] {
        let [first, last] =
            [self.frames.first(), self.frames.last()].map(|it| it.copied().unwrap_or(0));
        [pc, first, last]
    }

    /// Returns whether the comparison may yet be a check.
    #[inline]
    fn tally(&mut self, pc: usize, reading: Reading) -> bool {
        let key = self.tally_key(pc);
        let has_room = self.results.tallies.len() < MOST_TALLIES;
        match self.results.tally_of(key) {
            Some(at) => self.results.tallies[at].add(reading, self.world),
            None if has_room => {
                self.locate(pc);
                let mut tally = Tally::new(key, self.world.here.span);
                tally.add(reading, self.world);
                self.results.tallies.push(tally);
                true
            }
            None => false,
        }
    }
}
