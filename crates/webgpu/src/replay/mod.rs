//! Repeats a launch that the simulator recorded.

mod loop_cap;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use whichthread_checks::replay::{Comparison, DeviceJob, Job, LaunchOutput, Shader};
use whichthread_geometry::{Dim3, Launch};

use crate::compute::Binding;
use crate::{Gpu, GpuError, fold};

/// The retries grow as the square of this. Millions keep a GPU busy for minutes.
const MOST_FLOAT_ATOMICS: u64 = 1 << 16;

impl Gpu {
    /// Runs the job and judges the result. What this adapter cannot do is skipped, with the reason.
    pub async fn replay(&self, job: &Job<Shader>) -> Comparison {
        match self.repeat(&job.work).await {
            Ok(read_back) => job.judge(&read_back),
            Err(error) => Comparison::skipped(error),
        }
    }

    /// Runs the work, for [`Job::judge`].
    pub async fn repeat(&self, work: &DeviceJob<Shader>) -> Result<LaunchOutput, GpuError> {
        if loop_cap::applies_to(self.device()) {
            return loop_cap::check(self.dispatch_replay(&loop_cap::watched(work)).await?);
        }
        self.dispatch_replay(work).await
    }

    async fn dispatch_replay(&self, work: &DeviceJob<Shader>) -> Result<LaunchOutput, GpuError> {
        let DeviceJob { launch, code: shader, buffers } = work;
        // The shader unflattens its own threads, so only a block's volume matters.
        let flat = Launch { block: Dim3::line(launch.block.volume() as u32), ..*launch };
        let real = fold::fit(flat, &self.limits);
        self.admit_replay(work, flat, real)?;

        let dimensions = [launch.grid, launch.block].map(|shape| <[u32; 3]>::from(shape).to_vec());
        let uniforms = dimensions.into_iter().chain([shader.arguments.clone()]);
        let storage = shader.storage.iter().map(|storage| {
            let mut words = bytemuck::pod_collect_to_vec(&buffers[storage.buffer]);
            // An empty buffer cannot be bound.
            words.resize(words.len().max(1), 0);
            (words, if storage.writable { Binding::Output } else { Binding::Input })
        });
        let inputs = uniforms.map(|words| (words, Binding::Uniform)).chain(storage);
        let key = (shader.source.as_str(), real.block);
        let submit = || {
            let (bound, kinds): (Vec<_>, Vec<_>) =
                inputs.map(|(words, kind)| (self.upload(&words, kind), kind)).unzip();
            let size = [("invocations", real.block.x.into())];
            let cached = self.pipelines.borrow_mut().take(key);
            let pipeline = cached.unwrap_or_else(|| self.pipeline(&shader.source, &size, &kinds));
            let plain: Vec<_> = bound.iter().map(|buffer| &**buffer).collect();
            self.submit(&pipeline, &plain, real.grid);
            (bound, pipeline)
        };
        let (bound, pipeline) = self.checked(submit).await?;
        self.pipelines.borrow_mut().put(key, pipeline);

        let mut results = vec![None; buffers.len()];
        let storage = shader.storage.iter().rev().zip(bound.iter().rev());
        for (storage, buffer) in storage.filter(|(storage, _)| storage.writable) {
            let mut bytes: Vec<u8> = bytemuck::pod_collect_to_vec(&self.read(buffer).await?);
            bytes.truncate(buffers[storage.buffer].len());
            results[storage.buffer] = Some(bytes);
        }
        Ok(LaunchOutput { buffers: results, printed: None, folded: real != flat })
    }

    fn admit_replay(
        &self,
        work: &DeviceJob<Shader>,
        flat: Launch,
        real: Launch,
    ) -> Result<(), GpuError> {
        let (shader, limits) = (&work.code, &self.limits);
        let sizes = shader.storage.iter().map(|storage| work.buffers[storage.buffer].len() as u64);
        let most_threads =
            limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x);
        let together =
            if shader.has_barriers && real.block != flat.block { flat.block.x } else { 0 };
        let needs = [
            (together.into(), most_threads.into(), "threads to meet at a barrier"),
            (
                shader.workgroup_bytes,
                limits.max_compute_workgroup_storage_size.into(),
                "bytes of shared memory",
            ),
            (
                shader.storage.len() as u64,
                limits.max_storage_buffers_per_shader_stage.into(),
                "buffers",
            ),
            (sizes.max().unwrap_or(0), self.largest_binding(), "bytes in one buffer"),
            (shader.float_atomics_each, MOST_FLOAT_ATOMICS, "atomic additions to one float"),
        ];
        match needs.into_iter().find(|(needed, most, _)| needed > most) {
            Some((needed, most, what)) => Err(GpuError::Unable(format!(
                "it needs {needed} {what}, and this adapter allows {most}"
            ))),
            None => Ok(()),
        }
    }
}
