//! Jobs in the learner's own CUDA.

use whichthread_checks::replay::{CudaKernel, Job, Pointer};
use whichthread_lang::ir::{ExprKind, Intrinsic};

use crate::device_code::device_code;
use crate::{NotReplayed, Recording, image_of};

impl Recording<'_> {
    /// A launch, counted from 0, for NVRTC to compile and an NVIDIA card to repeat.
    pub fn cuda_job(&self, launch: usize) -> Result<Job<CudaKernel>, NotReplayed> {
        let (launch, snapshot) = self.admit(launch)?;
        if self.exprs(launch).any(|e| matches!(e.kind, ExprKind::Intrinsic(Intrinsic::Clock, _))) {
            return Err("it reads a clock, whose simulated times are made up".into());
        }
        // A pointer to memory that the launch could not reach was never followed, and stays as it is.
        let pointers = snapshot.pointers.iter().filter_map(|&(parameter, at, to)| {
            let buffer = image_of(snapshot, to.buffer).ok()?;
            Some(Pointer { parameter, at: at as usize, buffer, offset: to.offset })
        });
        let variables = snapshot.images.iter().enumerate().filter_map(|(position, image)| {
            Some((position, self.program[self.variable(image.buffer)?].qualified_name.clone()))
        });
        let name = self.program[launch.kernel].qualified_name.clone();
        let callees = self.exprs(launch).filter_map(|expr| match expr.kind {
            ExprKind::Call(callee, _) => Some(callee),
            _ => None,
        });
        let functions = callees.chain([launch.kernel]).map(|id| &self.program[id]);
        let files = functions.filter(|it| !it.loc.is_library()).map(|it| it.compiled_file);
        let code = CudaKernel {
            source: device_code(self.program, &name, &files.collect()),
            name,
            shared_bytes: launch.shared_bytes as u32,
            arguments: snapshot.arguments.clone(),
            pointers: pointers.collect(),
            variables: variables.collect(),
        };
        Ok(self.job(launch, snapshot, code))
    }
}
