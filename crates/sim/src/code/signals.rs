//! Finds the code with which one thread waits for another: spin loops, locks and tickets.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use whichthread_lang::ir::{Atomic, Intrinsic};

use super::{Code, Extended, Instr, Op, PATIENCE, Reg};

/// How many instructions after a result to look for its comparison.
const NEARBY: usize = 16;
/// How far to follow a result before giving it the benefit of the doubt.
const FUEL: usize = 10_000;

/// Where a value in a loop comes from, besides what is the same on every pass.
#[derive(Clone, Default)]
struct Sources {
    /// An earlier pass, as a counter does.
    varies: bool,
    /// These reads of a fixed address.
    reads: Vec<usize>,
}

impl Code<'_> {
    /// Fills in [`Self::polls`] and [`Self::signals`]. A compiler keeps a plain read inside a spin
    /// loop only if it is `volatile`, which `says_volatile` tells.
    pub(crate) fn find_signals(&mut self, says_volatile: impl FnOnce() -> bool) {
        let loops = self
            .instrs
            .iter()
            .enumerate()
            .filter(|(pc, it)| it.op.is_jump() && it.c as usize <= *pc);
        let mut polls: Vec<_> =
            loops.flat_map(|(end, jump)| self.polls_in(jump.c as usize..=end)).collect();
        if polls.iter().any(|&pc| self.instrs[pc].op.is_load()) && !says_volatile() {
            polls.retain(|&pc| !self.instrs[pc].op.is_load());
        }
        let fences = self
            .intrinsics()
            .any(|(_, it, _)| matches!(it, Intrinsic::ThreadFence | Intrinsic::BlockFence));
        // An atomic whose result decides nothing has not waited for anyone.
        let is_atomic = |&(_, which, used): &(usize, Intrinsic, bool)| {
            used && matches!(which, Intrinsic::Atomic(_))
        };
        let mut deciders: Vec<_> = self.intrinsics().filter(is_atomic).map(|(pc, ..)| pc).collect();
        deciders.retain(|&pc| self.decides_a_branch(pc));
        polls.extend(deciders.iter().filter(|&&pc| fences && self.tries_a_lock(pc)));
        polls.sort_unstable();
        for &pc in polls.iter().chain(&deciders) {
            let site = &mut self.sites[usize::from(self.instrs[pc].site)];
            (site.polls, site.acquires) = (polls.contains(&pc), true);
        }
        let takes_a_ticket = deciders.iter().any(|&pc| {
            matches!(
                self.intrinsic_at(pc as u32).1,
                Intrinsic::Atomic(Atomic::Add | Atomic::Sub | Atomic::Inc | Atomic::Dec)
            ) && self.compared_with(pc).is_some()
        });
        self.signals = !polls.is_empty() || takes_a_ticket || fences && !deciders.is_empty();
        self.polls = polls;
    }

    /// Makes a loop yield sooner if it polls or looks at an atomic's result, as it may be waiting.
    pub(crate) fn set_patience(&mut self) {
        let atomics = self
            .intrinsics()
            .filter(|&(_, which, used)| used && matches!(which, Intrinsic::Atomic(_)));
        let looks: HashSet<_> =
            atomics.map(|(pc, ..)| pc).chain(self.polls.iter().copied()).collect();
        let mut last_look = None;
        for (pc, instr) in self.instrs.iter_mut().enumerate() {
            if looks.contains(&pc) {
                last_look = Some(pc);
            } else if instr.op.is_jump() {
                instr.d = if last_look >= Some(instr.c as usize) { PATIENCE / 4 } else { 1 };
            }
        }
    }

    /// The register that an instruction's result is soon tested to equal.
    pub(crate) fn compared_with(&self, pc: usize) -> Option<Reg> {
        let mut holders = vec![self.instrs[pc].d];
        for instr in self.instrs[pc + 1..].iter().take(NEARBY) {
            let (a, b) = (holders.contains(&instr.a), holders.contains(&instr.b));
            match instr.op {
                Op::Eq | Op::Ne | Op::JumpEq | Op::JumpNe if a != b => {
                    return Some(if a { instr.b } else { instr.a });
                }
                Op::Move | Op::WrapS | Op::WrapU if a => holders.push(instr.d),
                _ => holders.retain(|&reg| Some(reg) != self.written_by(instr)),
            }
        }
        None
    }

    /// Whether an atomic swaps a constant in, as an attempt at a lock does.
    fn tries_a_lock(&self, pc: usize) -> bool {
        let (_, which, args) = self.intrinsic_at(pc as u32);
        let is_constant = |reg: Reg| self.registers[reg as usize] != 0;
        matches!(which, Intrinsic::Atomic(Atomic::Cas | Atomic::Exch))
            && args.last().is_some_and(|value| is_constant(value.reg))
    }

    /// Whether an instruction's result may reach a branch. Once it leaves its function, or is
    /// stored in something that is read, it is taken to.
    fn decides_a_branch(&self, pc: usize) -> bool {
        let is_read = |subject| {
            self.instrs
                .iter()
                .zip(&self.origins)
                .any(|(it, at)| it.op.is_load() && at.subject == subject)
        };
        let (mut holders, mut seen) = (vec![(pc + 1, self.instrs[pc].d)], HashSet::new());
        while let Some((pc, reg)) = holders.pop() {
            if !seen.insert((pc, reg)) {
                continue;
            }
            let instr = &self.instrs[pc];
            let (written, uses) = (self.written_by(instr), self.inputs_of(instr).0.contains(&reg));
            let reaches = match instr.op {
                Op::Call => self.calls[instr.c as usize].args.contains(&reg),
                op if op.is_store() => instr.d == reg && is_read(self.origins[pc].subject),
                op => uses && (op.is_jump() || op == Op::Return),
            };
            if reaches || seen.len() > FUEL {
                return true;
            }
            holders.extend(written.filter(|_| uses).map(|result| (pc + 1, result)));
            if instr.op.is_jump() {
                holders.push((instr.c as usize, reg));
            }
            if written != Some(reg) && !matches!(instr.op, Op::Jump | Op::Return) {
                holders.push((pc + 1, reg));
            }
        }
        false
    }

    /// The reads in a loop that are of one address on every pass and that alone decide a branch.
    fn polls_in(&self, body: RangeInclusive<usize>) -> Vec<usize> {
        let instrs = &self.instrs[body.clone()];
        let written: HashSet<Reg> =
            instrs.iter().filter_map(|instr| self.written_by(instr)).collect();
        let only_waits = instrs.iter().all(|instr| self.may_be_in_a_spin(instr));
        let (mut values, mut polls) = (HashMap::<Reg, Sources>::new(), Vec::new());
        for (pc, instr) in body.clone().zip(instrs) {
            let (inputs, reads_memory) = self.inputs_of(instr);
            let mut sources = Sources { varies: instr.op == Op::Call, reads: Vec::new() };
            for reg in inputs {
                sources.varies |= values.get(&reg).map_or(written.contains(&reg), |it| it.varies);
                sources.reads.extend(values.get(&reg).iter().flat_map(|it| &it.reads).take(NEARBY));
            }
            if reads_memory {
                sources.reads = vec![pc];
            }
            if instr.op.is_jump() && !sources.varies {
                let spins = only_waits && self.may_end(&body, pc);
                polls.extend(
                    sources.reads.iter().filter(|&&read| spins || !self.instrs[read].op.is_load()),
                );
            }
            values.extend(self.written_by(instr).map(|reg| (reg, sources)));
        }
        // `v = *flag; while (v == 0) v = *flag;` has a first read before the loop.
        let repeats = |first: &usize| {
            let same =
                |pc: usize| (self.instrs[pc].op, self.instrs[pc].d, self.origins[pc].subject);
            self.instrs[*first].op.is_load() && polls.iter().any(|&poll| same(poll) == same(*first))
        };
        let first_reads: Vec<_> =
            (body.start().saturating_sub(2)..*body.start()).filter(repeats).collect();
        polls.extend(first_reads);
        polls
    }

    /// Whether a jump leaves or repeats a loop, or decides whether a `break` or `return` is reached.
    fn may_end(&self, body: &RangeInclusive<usize>, pc: usize) -> bool {
        let leaves = |instr: &Instr| {
            instr.op == Op::Return || instr.op.is_jump() && !body.contains(&(instr.c as usize))
        };
        let target = self.instrs[pc].c as usize;
        target <= pc || self.instrs[pc..target].iter().any(leaves)
    }

    /// A loop with a barrier, a launch or a call to the runtime is doing more than waiting.
    fn may_be_in_a_spin(&self, instr: &Instr) -> bool {
        use Intrinsic::{Atomic, BlockFence, Clock, Printf, Sleep, ThreadFence};
        match self.extension(instr) {
            Some(Extended::Intrinsic { which, .. }) => {
                matches!(which, Atomic(_) | BlockFence | Clock | Printf | Sleep | ThreadFence)
            }
            Some(Extended::Launch { .. }) => false,
            _ => instr.op != Op::Call,
        }
    }

    /// The registers that an instruction's result depends on, and whether it comes from memory.
    pub(crate) fn inputs_of(&self, instr: &Instr) -> (Vec<Reg>, bool) {
        match self.extension(instr) {
            Some(Extended::Intrinsic { which: Intrinsic::Atomic(_), args, .. }) => {
                (args.iter().map(|arg| arg.reg).collect(), true)
            }
            Some(Extended::Intrinsic { args, .. }) => {
                (args.iter().map(|arg| arg.reg).collect(), false)
            }
            _ if matches!(instr.op, Op::FmaF32 | Op::FmaF64) => {
                (vec![instr.a, instr.b, instr.c], false)
            }
            _ => (vec![instr.a, instr.b], instr.op.is_load()),
        }
    }

    pub(crate) fn written_by(&self, instr: &Instr) -> Option<Reg> {
        let writes = match self.extension(instr) {
            Some(extended) => matches!(extended, Extended::Intrinsic { .. }),
            None => !(instr.op.is_jump() || instr.op.is_store() || instr.op == Op::Return),
        };
        writes.then_some(instr.d)
    }
}
