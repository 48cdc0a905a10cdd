//! Carries out a check's plan on the card.

use cudarc::driver::sys::CUresult;
use cudarc::driver::{CudaSlice, DriverError, PushKernelArg};
use whichthread_checks::{Check, Dispatch, Observed, Plan, ReadBack};
use whichthread_geometry::Launch;
use whichthread_shaders::Kernel;

use crate::device::config;
use crate::{Cuda, CudaError};

/// How much of a sweep's array is in host memory at a time.
const SWEEP_CHUNK: usize = 1 << 26;

impl Cuda {
    /// Carries out a check's plan, for [`Check::judge`].
    pub fn observe(&self, check: &Check) -> Observed {
        let observed = match check.plan() {
            Plan::Skip(reason) => Ok(Observed::Skipped(reason)),
            Plan::Dispatch(dispatch) => self.dispatch(&dispatch),
            Plan::Sweep { kernel, launch, n } => self.sweep(kernel, launch, n),
        };
        observed.unwrap_or_else(|error| match error {
            CudaError::OutOfMemory => Observed::Skipped(error.to_string()),
            _ => Observed::Broken(error.to_string()),
        })
    }

    fn dispatch(&self, dispatch: &Dispatch) -> Result<Observed, CudaError> {
        let function = self.function(dispatch.kernel)?;
        let uploads = dispatch.buffers.iter().map(|buffer| self.stream.clone_htod(&buffer.words));
        let mut buffers = uploads.collect::<Result<Vec<_>, _>>()?;

        let mut arguments = self.stream.launch_builder(&function);
        for buffer in &mut buffers {
            arguments.arg(buffer);
        }
        for scalar in &dispatch.scalars {
            arguments.arg(scalar);
        }
        // SAFETY: a plan lists its kernel's arguments in order, and sizes each buffer so that no
        // thread leaves it, guard or no guard.
        match unsafe { arguments.launch(config(dispatch.launch)) } {
            Err(error @ DriverError(CUresult::CUDA_ERROR_INVALID_VALUE)) => {
                return Ok(Observed::Refused(CudaError::from(error).to_string()));
            }
            launched => launched?,
        };

        let mut words = Vec::new();
        for (buffer, _) in
            buffers.iter().zip(&dispatch.buffers).filter(|(_, planned)| planned.output)
        {
            words.append(&mut self.stream.clone_dtoh(buffer)?);
        }
        self.stream.synchronize()?;
        Ok(Observed::ReadBack(ReadBack { words, folded: false }))
    }

    fn sweep(&self, kernel: Kernel, launch: Launch, n: u64) -> Result<Observed, CudaError> {
        let (free, _) = self.stream.context().mem_get_info()?;
        let Some(length) = usize::try_from(n).ok().filter(|&length| length <= free) else {
            let (needed, free) = (n.div_ceil(1 << 20), free >> 20);
            return Ok(Observed::Skipped(format!(
                "needs {needed} MiB, and the card has {free} MiB free"
            )));
        };
        let function = self.function(kernel)?;
        let mut bytes = self.stream.alloc_zeros::<u8>(length)?;
        // SAFETY: a sweep's kernel takes a pointer and a `size_t`, and guards its one write by it.
        unsafe {
            self.stream.launch_builder(&function).arg(&mut bytes).arg(&n).launch(config(launch))
        }?;
        self.find_zeros(&bytes)
    }

    fn find_zeros(&self, bytes: &CudaSlice<u8>) -> Result<Observed, CudaError> {
        let (mut unwritten, mut first_unwritten) = (0, None);
        for start in (0..bytes.len()).step_by(SWEEP_CHUNK) {
            let chunk = self
                .stream
                .clone_dtoh(&bytes.slice(start..bytes.len().min(start + SWEEP_CHUNK)))?;
            self.stream.synchronize()?;
            if chunk.contains(&0) {
                for (index, _) in (start as u64..).zip(chunk).filter(|&(_, byte)| byte == 0) {
                    unwritten += 1;
                    first_unwritten.get_or_insert(index);
                }
            }
        }
        Ok(Observed::Swept { unwritten, first_unwritten })
    }
}
