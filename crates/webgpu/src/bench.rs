//! The adapter as a benchmark [`Rig`], timed by timestamps where it has ones that work.

use whichthread_checks::timing::{Array, Clock, Job, Rig};
use whichthread_geometry::Dim3;

use crate::compute::{Binding, OwnedBuffer};
use crate::{Gpu, GpuError, fold};

const WORD: u64 = 4;
/// This many launches outlast a tick of the coarsest timestamps that a browser gives.
const LAUNCHES_OVER_A_TICK: u32 = 256;

impl Gpu {
    /// `now` gives milliseconds since any fixed moment, for an adapter with no usable timestamps.
    pub fn rig(&self, now: impl Fn() -> f64) -> impl Rig<Error = GpuError> {
        let timestamps = self.wgpu.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let clock = if timestamps { Clock::Timestamps } else { Clock::Wall };
        GpuRig { gpu: self, clock, now, arrays: Vec::new(), compiled: None }
    }
}

struct GpuRig<'a, Now> {
    gpu: &'a Gpu,
    clock: Clock,
    now: Now,
    arrays: Vec<OwnedBuffer>,
    /// The last job, which is timed many times over.
    compiled: Option<(Job, wgpu::ComputePipeline)>,
}

impl<Now: Fn() -> f64> Rig for GpuRig<'_, Now> {
    type Error = GpuError;

    fn clock(&self) -> Clock {
        self.clock
    }

    fn capacity(&self) -> u64 {
        self.gpu.largest_binding() / WORD
    }

    fn objection(&self, job: &Job) -> Option<String> {
        if job.kernel.imitates_shuffles() {
            return Some("the WGSL only imitates the shuffles".to_owned());
        }
        fold::unfolded(job.launch, &self.gpu.limits).err()
    }

    async fn allocate(&mut self, elements: u64) -> Result<(), GpuError> {
        use wgpu::BufferUsages as Usage;
        self.arrays.clear();
        let array = |_| {
            self.gpu.buffer(elements * WORD, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)
        };
        self.arrays = self.gpu.checked(|| [Array::A, Array::B, Array::C].map(array).into()).await?;
        Ok(())
    }

    async fn write(&mut self, array: Array, start: u64, words: &[u32]) -> Result<(), GpuError> {
        let (queue, array) = (&self.gpu.queue, &self.arrays[array as usize]);
        let write = || {
            queue.write_buffer(array, start * WORD, bytemuck::cast_slice(words));
            // Submitting lets go of the staging copy.
            queue.submit([]);
        };
        self.gpu.checked(write).await
    }

    async fn read(&mut self, start: u64, length: usize) -> Result<Vec<u32>, GpuError> {
        self.gpu
            .read_part(&self.arrays[Array::C as usize], start * WORD, length as u64 * WORD)
            .await
    }

    async fn time(&mut self, job: &Job, launches: u32) -> Result<f64, GpuError> {
        let pipeline = self.compile(job).await?;
        let workgroups = fold::unfolded(job.launch, &self.gpu.limits).map_err(GpuError::Unable)?;
        let started = (self.now)();
        let ticks = self.gpu.checked(|| self.submit(job, &pipeline, workgroups, launches)).await?;
        let ticks = self.gpu.read(&ticks).await?;
        let wall_ms = (self.now)() - started;
        let [begin, end] = [0, 2].map(|at| u64::from(ticks[at]) | u64::from(ticks[at + 1]) << 32);
        match elapsed_ticks(begin, end, launches).filter(|_| self.clock == Clock::Timestamps) {
            Some(ticks) => {
                Ok(ticks as f64 * f64::from(self.gpu.queue.get_timestamp_period()) / 1e6)
            }
            None => {
                self.clock = Clock::Wall;
                Ok(wall_ms)
            }
        }
    }
}

/// `None` if the timestamps cannot be believed: Metal may leave either at zero, or both standing.
fn elapsed_ticks(begin: u64, end: u64, launches: u32) -> Option<u64> {
    // A browser coarsens timestamps, so a short pass can take none, or less.
    let ticks = end.saturating_sub(begin);
    (begin != 0 && end != 0 && (ticks > 0 || launches < LAUNCHES_OVER_A_TICK)).then_some(ticks)
}

impl<Now: Fn() -> f64> GpuRig<'_, Now> {
    async fn compile(&mut self, job: &Job) -> Result<wgpu::ComputePipeline, GpuError> {
        if let Some((_, pipeline)) = self.compiled.as_ref().filter(|(last, _)| last == job) {
            return Ok(pipeline.clone());
        }
        let source = job.kernel.unfolded_wgsl_source(job.launch.block.into());
        let source = source.ok_or_else(|| GpuError::no_wgsl(job.kernel.name))?;
        let inputs = job.inputs.iter().map(|_| Binding::Input);
        let bindings: Vec<_> =
            [Binding::Uniform; 2].into_iter().chain(inputs).chain([Binding::Output]).collect();
        let pipeline = self.gpu.checked(|| self.gpu.pipeline(&source, &[], &bindings)).await?;
        self.compiled = Some((job.clone(), pipeline.clone()));
        Ok(pipeline)
    }

    /// Submits the launches as one pass, and gives the buffer that will hold its two timestamps.
    fn submit(
        &self,
        job: &Job,
        pipeline: &wgpu::ComputePipeline,
        workgroups: Dim3,
        launches: u32,
    ) -> OwnedBuffer {
        let gpu = self.gpu;
        let grid = <[u32; 3]>::from(job.launch.grid);
        let uniforms =
            [&grid, job.scalars.as_slice()].map(|words| gpu.upload(words, Binding::Uniform));
        let arrays =
            job.inputs.iter().chain(&[Array::C]).map(|&array| &self.arrays[array as usize]);
        let buffers: Vec<_> = uniforms.iter().chain(arrays).map(|buffer| &**buffer).collect();

        let queries = (self.clock == Clock::Timestamps).then(|| {
            gpu.wgpu.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            })
        });
        let writes = queries.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        let mut encoder = gpu.encode(pipeline, &buffers, workgroups, launches, writes);

        let ticks =
            gpu.buffer(16, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        if let Some(queries) = &queries {
            encoder.resolve_query_set(queries, 0..2, &ticks, 0);
        }
        gpu.queue.submit([encoder.finish()]);
        queries.inspect(wgpu::QuerySet::destroy);
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::elapsed_ticks;

    #[test]
    fn zero_or_standing_timestamps_are_not_believed_but_coarse_ones_are() {
        assert_eq!(elapsed_ticks(700, 900, 1), Some(200));
        assert_eq!(elapsed_ticks(700, 700, 1), Some(0));
        for (begin, end, launches) in [(0, 0, 1), (0, 900, 1), (700, 0, 1), (700, 700, 256)] {
            assert_eq!(elapsed_ticks(begin, end, launches), None);
        }
    }
}
