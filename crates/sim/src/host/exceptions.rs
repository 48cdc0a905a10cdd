//! The jump from a `throw` to a `try`. What is thrown, and who catches it, is the library's affair.

use whichthread_lang::ir::Intrinsic;

use super::Host;
use crate::world::Stop;

/// An `EnterTry` that has not been left.
pub(super) struct Handler {
    pc: usize,
    /// How many calls were in progress.
    depth: usize,
    /// If not, it only destroys a variable.
    catches: bool,
}

impl Host<'_, '_> {
    /// Carries out `EnterTry`, `LeaveTry` or `Unwind`.
    pub(super) fn exception(
        &mut self,
        which: Intrinsic,
        pc: usize,
        catches: bool,
    ) -> Result<(), Stop> {
        match which {
            Intrinsic::EnterTry => {
                self.handlers.push(Handler { pc, depth: self.frames.len(), catches })
            }
            Intrinsic::LeaveTry => _ = self.handlers.pop(),
            _ if self.handlers.iter().any(|handler| handler.catches) => {
                return Err(Stop::Unwinding);
            }
            _ => {}
        }
        Ok(())
    }

    /// Abandons the calls made since the latest `EnterTry`, and returns where to go on.
    pub(super) fn unwind(&mut self, registers: &mut [u64]) -> usize {
        let Handler { pc, depth, .. } = self.handlers.pop().expect("`Unwind` has seen one");
        for call in self.frames.split_off(depth).into_iter().rev() {
            self.leave_routine(registers, call);
        }
        registers[self.code.instrs[pc].d as usize] = 1;
        pc + 1
    }
}
