//! Finds which of its pointers a kernel may write through, so that the other buffers need no
//! race check.

use std::collections::HashSet;

use whichthread_lang::ir::Intrinsic;

use super::{Code, Extended, Instr, Op, Reg};

impl Code<'_> {
    /// The registers from which every address that is written derives, if all can be traced to
    /// ones that never change: the kernel's parameters, constants, and the addresses of locals.
    pub(crate) fn find_written_pointers(&self) -> Option<Vec<Reg>> {
        let params = self.routines[1..].iter().flat_map(|routine| routine.params.iter().copied());
        let results = self.instrs.iter().filter_map(|instr| self.written_by(instr));
        let changing: HashSet<Reg> = params.chain(results).collect();
        let jumps = self.instrs.iter().filter(|instr| instr.op.is_jump()).map(|jump| jump.c);
        let joins: HashSet<u32> = jumps.chain(self.routines.iter().map(|it| it.entry)).collect();

        // Only straight-line code is followed back.
        let source = |(mut pc, mut reg): (usize, Reg)| {
            while changing.contains(&reg) {
                pc = pc.checked_sub(1).filter(|_| !joins.contains(&(pc as u32)))?;
                match self.instrs[pc] {
                    Instr { op: Op::Move | Op::Offset, d, a, .. } if d == reg => reg = a,
                    ref other if self.written_by(other) == Some(reg) => return None,
                    _ => {}
                }
            }
            Some(reg)
        };
        let instrs = self.instrs.iter().enumerate();
        instrs.filter_map(|(pc, it)| Some((pc, self.address_written(it)?))).map(source).collect()
    }

    /// The register with the pointer through which an instruction writes memory.
    fn address_written(&self, instr: &Instr) -> Option<Reg> {
        use Intrinsic::{Atomic, Memcpy, Memset};
        match self.extension(instr) {
            Some(Extended::Copy { .. }) => Some(instr.a),
            Some(Extended::Intrinsic { which: Atomic(_) | Memcpy | Memset, args, .. }) => {
                Some(args[0].reg)
            }
            _ => instr.op.is_store().then_some(instr.a),
        }
    }
}
