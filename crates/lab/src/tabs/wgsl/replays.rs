//! Repeats the recorded launches on the reader's GPU.
//!
//! The device stays on the page's thread, since Stop ends a worker. The worker judges its bytes.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use whichthread_checks::replay::Comparison;
use whichthread_checks::{Device, Verdict};
use whichthread_protocol::{OrReason, ask};
use whichthread_webgpu::{Gpu, GpuError};

use crate::workbench::Workbench;
use crate::workers::{Worker, spawn_for_effect};

/// The replays of the run on show.
#[derive(Clone, Copy)]
pub(crate) struct Replays {
    /// A long run is replayed only when the reader asks.
    pub(super) is_wanted: RwSignal<bool>,
    /// One for each of the results' launches, so far.
    pub(super) comparisons: RwSignal<Vec<Comparison>>,
    pub(super) device: RwSignal<Option<Device>>,
}

thread_local! {
    static GPU: RefCell<Option<Rc<Gpu>>> = const { RefCell::new(None) };
}

impl Replays {
    pub(crate) fn new(workbench: Workbench) -> Self {
        let (is_wanted, comparisons, device) = Default::default();
        let replays = Self { is_wanted, comparisons, device };
        Effect::new(move || {
            replays.is_wanted.set(workbench.results.get().is_some_and(|results| results.is_quick));
        });
        Effect::new(move || {
            replays.comparisons.set(Vec::new());
            let is_wanted = replays.is_wanted.get();
            if let Some(results) = workbench.results.get_untracked().filter(|_| is_wanted) {
                let launches = results.launches.iter().map(|launch| launch.number).collect();
                spawn_for_effect(replays.replay_all(launches));
            }
        });
        replays
    }

    /// Whether a GPU has disagreed with the simulator.
    pub(crate) fn has_difference(self) -> bool {
        self.comparisons.read().iter().any(|it| it.verdict == Verdict::Fail)
    }

    async fn replay_all(self, launches: Vec<usize>) {
        let gpu = gpu().await;
        self.device.set(gpu.as_ref().ok().map(|gpu| gpu.device().clone()));
        for launch in launches {
            let comparison = match &gpu {
                Ok(gpu) => replay(gpu, launch).await.unwrap_or_else(Comparison::skipped),
                Err(GpuError::NoAdapter) => Comparison::skipped("this browser offers no WebGPU"),
                Err(error) => Comparison::skipped(error),
            };
            self.comparisons.write().push(comparison);
        }
    }
}

async fn gpu() -> Result<Rc<Gpu>, GpuError> {
    if let Some(gpu) = GPU.with_borrow(Clone::clone).filter(|gpu| !gpu.is_lost()) {
        return Ok(gpu);
    }
    let gpu = Rc::new(Gpu::open().await?);
    GPU.set(Some(gpu.clone()));
    Ok(gpu)
}

async fn replay(gpu: &Gpu, launch: usize) -> OrReason<Comparison> {
    let job = Worker::Runner.ask(ask::Replay { launch }).await?;
    let read_back = gpu.repeat(&job).await.map_err(|error| error.to_string())?;
    Worker::Runner.ask(ask::Judge { launch, read_back }).await
}
