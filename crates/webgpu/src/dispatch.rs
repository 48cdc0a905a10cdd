//! Runs one of the lessons' kernels under a CUDA launch.

use whichthread_checks::{Check, Dispatch, Observed, Plan, ReadBack};
use whichthread_geometry::{Dim3, Launch};

use crate::compute::Binding;
use crate::{Gpu, GpuError, fold};

/// Each source and workgroup size needs a pipeline of its own, and a dragged slider asks for many.
#[derive(Default)]
pub(crate) struct PipelineCache {
    oldest_first: Vec<((String, Dim3), wgpu::ComputePipeline)>,
}

impl PipelineCache {
    const CAPACITY: usize = 32;

    pub(crate) fn take(&mut self, (source, size): (&str, Dim3)) -> Option<wgpu::ComputePipeline> {
        let place =
            self.oldest_first.iter().position(|(key, _)| key.0 == source && key.1 == size)?;
        Some(self.oldest_first.remove(place).1)
    }

    pub(crate) fn put(&mut self, (source, size): (&str, Dim3), pipeline: wgpu::ComputePipeline) {
        if self.oldest_first.len() == Self::CAPACITY {
            self.oldest_first.remove(0);
        }
        self.oldest_first.push(((source.to_owned(), size), pipeline));
    }
}

impl Gpu {
    /// Carries out a check's plan, for [`Check::judge`]. A lost device gives `Skipped`.
    pub async fn observe(&self, check: &Check) -> Observed {
        match check.plan() {
            Plan::Skip(reason) => Observed::Skipped(reason),
            Plan::Sweep { .. } => Observed::needs_cuda(),
            Plan::Dispatch(dispatch) => match self.run(&dispatch).await {
                Ok(read_back) => Observed::ReadBack(read_back),
                Err(error @ GpuError::Reported(_)) => Observed::Broken(error.to_string()),
                Err(error) => Observed::Skipped(error.to_string()),
            },
        }
    }

    /// Dispatches a kernel from `shaders/` and reads its output buffers back.
    pub async fn run(&self, dispatch: &Dispatch) -> Result<ReadBack, GpuError> {
        let Dispatch { kernel, launch, .. } = dispatch;
        let source = match kernel.folds {
            true => kernel.wgsl_source(),
            false => kernel.unfolded_wgsl_source(launch.block.into()),
        };
        self.run_source(&source.ok_or_else(|| GpuError::no_wgsl(kernel.name))?, dispatch).await
    }

    pub(crate) async fn run_source(
        &self,
        source: &str,
        dispatch: &Dispatch,
    ) -> Result<ReadBack, GpuError> {
        self.admit(dispatch)?;
        let folds = dispatch.kernel.folds;
        let mut real = fold::fit(dispatch.launch, &self.limits);
        if !folds {
            real.grid = fold::unfolded(dispatch.launch, &self.limits).map_err(GpuError::Unable)?;
        }
        let overrides = if folds { &overrides(real.block)[..] } else { &[] };
        let Launch { grid, block } = dispatch.launch;
        let launch = [grid.x, grid.y, grid.z, 0, block.x, block.y, block.z, 0];
        let storage = dispatch.buffers.iter().map(|buffer| {
            (buffer.words.as_slice(), if buffer.output { Binding::Output } else { Binding::Input })
        });
        let uniforms =
            [&launch, dispatch.scalars.as_slice()].map(|words| (words, Binding::Uniform));
        let (contents, bindings): (Vec<_>, Vec<_>) = uniforms.into_iter().chain(storage).unzip();

        let key = (source, real.block);
        let work = || {
            let cached = self.pipelines.borrow_mut().take(key);
            let pipeline = cached.unwrap_or_else(|| self.pipeline(source, overrides, &bindings));
            let buffers: Vec<_> = contents
                .iter()
                .zip(&bindings)
                .map(|(words, &kind)| self.upload(words, kind))
                .collect();
            self.submit(
                &pipeline,
                &buffers.iter().map(|buffer| &**buffer).collect::<Vec<_>>(),
                real.grid,
            );
            (pipeline, buffers)
        };
        let (pipeline, buffers) = self.checked(work).await?;
        // Only now is it known to be sound.
        self.pipelines.borrow_mut().put(key, pipeline);

        let mut words = Vec::new();
        for (buffer, _) in buffers.iter().zip(bindings).filter(|(_, kind)| *kind == Binding::Output)
        {
            words.append(&mut self.read(buffer).await?);
        }
        Ok(ReadBack { words, folded: folds && real != dispatch.launch })
    }

    fn admit(&self, dispatch: &Dispatch) -> Result<(), GpuError> {
        if let Err(rejection) = dispatch.launch.validate() {
            return Err(GpuError::Unable(format!("CUDA rejects this launch: {rejection}")));
        }
        let most = self.largest_binding();
        if dispatch.buffers.iter().any(|buffer| size_of_val(buffer.words.as_slice()) as u64 > most)
        {
            return Err(GpuError::Unable(format!(
                "this adapter's buffers hold at most {most} bytes"
            )));
        }
        Ok(())
    }
}

fn overrides(size: Dim3) -> [(&'static str, f64); 3] {
    [("real_size_x", size.x.into()), ("real_size_y", size.y.into()), ("real_size_z", size.z.into())]
}
