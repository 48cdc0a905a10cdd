//! Which instructions the interpreter reports, so that the others run at full speed.

use std::collections::HashSet;

use crate::code::{Code, Instr, Op, Reg};

/// A division is looked at this many times.
const DIVISIONS_SAMPLED: u8 = 32;
/// A loop that only adds results up is left alone after this many passes.
const QUIET_PASSES: u16 = 256;

#[derive(Clone, Copy, Default)]
pub(in crate::host) struct Watch {
    pub reports: bool,
    /// A result may be in one of its registers.
    pub follows: bool,
    divisions_left: u8,
    /// How often it has run in that quiet spell.
    passes: u16,
    spell: u32,
}

pub(in crate::host) struct Watches {
    each: Vec<Watch>,
    /// Counts the stretches of the run in which no tag has mattered.
    spell: u32,
    /// Followed instructions whose tags have settled.
    resting: Vec<usize>,
}

impl Watches {
    pub(super) fn new(code: &Code) -> Self {
        let watch = |instr: &Instr| {
            let reports = matches!(instr.op, Op::DivS | Op::DivU | Op::ShrS | Op::ShrU);
            Watch {
                reports,
                divisions_left: u8::from(reports) * DIVISIONS_SAMPLED,
                ..Watch::default()
            }
        };
        Watches { each: code.instrs.iter().map(watch).collect(), spell: 0, resting: Vec::new() }
    }

    #[inline(always)]
    pub(in crate::host) fn reports(&self, pc: usize) -> bool {
        self.each[pc].reports
    }

    /// One for each instruction.
    #[inline(always)]
    pub(in crate::host) fn all(&self) -> &[Watch] {
        &self.each
    }

    /// Whether it is a division that is still looked at.
    pub(super) fn samples(&self, pc: usize) -> bool {
        self.each[pc].divisions_left > 0
    }

    #[inline(always)]
    pub(in crate::host) fn follow(&mut self, pc: usize) {
        let watch = &mut self.each[pc];
        if !watch.follows {
            (watch.follows, watch.reports) = (true, true);
        }
    }

    /// For an instruction that has been reported: whether it is followed, and whether it is a
    /// division to look at.
    #[inline]
    pub(super) fn take_report(&mut self, pc: usize) -> (bool, bool) {
        let watch = &mut self.each[pc];
        let samples = watch.divisions_left > 0;
        watch.divisions_left -= u8::from(samples);
        watch.reports = watch.follows || watch.divisions_left > 0;
        (watch.follows, samples)
    }

    /// Notes whether following an instruction came to nothing that needs following again, and
    /// returns whether it now rests. All wake as soon as one runs that has not kept pace with them.
    #[inline]
    pub(super) fn settle(&mut self, pc: usize, is_quiet: bool) -> bool {
        let watch = &mut self.each[pc];
        watch.passes = if watch.spell == self.spell { watch.passes.saturating_add(1) } else { 1 };
        watch.spell = self.spell;
        let rests = is_quiet && watch.passes >= QUIET_PASSES;
        if rests {
            watch.reports = false;
            self.resting.push(pc);
        } else if !is_quiet || !self.resting.is_empty() {
            self.spell = self.spell.wrapping_add(1);
            while let Some(pc) = self.resting.pop() {
                self.each[pc].reports = true;
            }
        }
        rests
    }

    /// Follows whatever reads a register, on any path from `start`, up to what next writes it.
    #[cold]
    pub(super) fn follow_uses(&mut self, code: &Code, start: usize, reg: Reg) {
        let (mut pending, mut seen) = (vec![start], HashSet::new());
        while let Some(pc) = pending.pop() {
            let Some(instr) = code.instrs.get(pc).filter(|_| seen.insert(pc)) else { continue };
            let names_it = instr.d == reg && !instr.op.is_jump();
            let adds_it = matches!(instr.op, Op::FmaF32 | Op::FmaF64) && instr.c == reg;
            if names_it || adds_it || instr.a == reg || instr.b == reg {
                self.follow(pc);
            }
            match instr.op {
                Op::Jump => pending.push(instr.c as usize),
                op if op.is_jump() => pending.extend([pc + 1, instr.c as usize]),
                // The tag is still there when the routine is next called.
                Op::Return => {
                    let entries = code.routines.iter().map(|routine| routine.entry as usize);
                    pending.extend(entries.filter(|&entry| entry <= pc).max());
                }
                op if names_it && !op.is_store() => {}
                _ => pending.push(pc + 1),
            }
        }
    }
}
