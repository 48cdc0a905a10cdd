//! Intrinsics. The pure ones become arithmetic, and the rest are left to each machine's library.

use whichthread_lang::ir::{Atomic, Expr, Intrinsic, Math, TypeId};

use super::{Lowering, ZERO};
use crate::AccessKind;
use crate::code::{Builtin, Extended, Op, Operand, Reg, Shape};

impl<'p> Lowering<'p> {
    pub(super) fn intrinsic(
        &mut self,
        which: Intrinsic,
        args: &'p [Expr],
        ty: TypeId,
        used: bool,
    ) -> Reg {
        if which == Intrinsic::OnDevice {
            return self.constant(self.mode.device.into());
        }
        let regs = self.arguments(args);
        if let Some(result) = self.pure_intrinsic(which, args, &regs, ty) {
            return result;
        }
        // A query whose answer is ignored tells the host nothing.
        if !used && matches!(which, Intrinsic::CudaStreamQuery | Intrinsic::CudaEventQuery) {
            return ZERO;
        }
        if matches!(which, Intrinsic::CudaMemcpy | Intrinsic::CudaMemset) {
            self.suggest_names(&regs, args);
        }
        self.code.syncs_warps |= which == Intrinsic::SyncWarp;
        let operands = (regs.iter().zip(args))
            .map(|(&reg, arg)| Operand { reg, shape: self.shape(arg.ty) })
            .collect();
        let (site, result) = (self.intrinsic_sites(which, ty), self.temporary());
        let extended = Extended::Intrinsic { which, args: operands, result_used: used };
        let instr = self.extended(extended, ZERO, ZERO);
        (instr.site, instr.d) = (site, result);
        if let Intrinsic::CudaMalloc
        | Intrinsic::CudaMallocManaged
        | Intrinsic::CudaMallocHost
        | Intrinsic::CudaMallocAsync = which
        {
            self.name_through(regs[0], &args[0]);
        }
        result
    }

    fn pure_intrinsic(
        &mut self,
        which: Intrinsic,
        args: &[Expr],
        regs: &[Reg],
        ty: TypeId,
    ) -> Option<Reg> {
        use Intrinsic::{Abs, LeadingZeros, Max, Min, PopCount, ReverseBits};
        let (a, b, scalar) = (*regs.first()?, *regs.last()?, args[0].ty.scalar()?);
        Some(match which {
            Intrinsic::Math(Math::Fma) => self.multiply_add(ty, [a, regs[1], b], None),
            Intrinsic::Math(function) => self.builtin(Builtin::Math(function, scalar), a, b, None),
            PopCount | LeadingZeros | ReverseBits | Min | Max | Abs => {
                if matches!(which, Min | Max) {
                    self.watch_for_wrap(args[0].ty, [a, b]);
                }
                self.builtin(Builtin::Integer(which, scalar), a, b, None)
            }
            Intrinsic::Bitcast => {
                let op = if ty.scalar()?.is_signed() { Op::WrapS } else { Op::WrapU };
                self.produce(op, None, a, ZERO, scalar.size() as u32 * 8)
            }
            _ => return None,
        })
    }

    fn intrinsic_sites(&mut self, which: Intrinsic, ty: TypeId) -> u16 {
        match which {
            Intrinsic::Atomic(atomic) => {
                let site = self.site(AccessKind::Atomic, self.shape(ty));
                self.code.sites[usize::from(site)].compares = atomic == Atomic::Cas;

                site
            }
            Intrinsic::Memcpy | Intrinsic::Memset => {
                let site = self.site(AccessKind::Write, Shape::Aggregate);
                self.site(AccessKind::Read, Shape::Aggregate);
                site
            }
            _ => 0,
        }
    }
}
