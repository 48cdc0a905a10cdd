//! Turns a check into buffers and a launch.

use crate::dispatch::{Buffer, Dispatch, MARGIN, NO_OWNER};
use crate::inputs::{self, Operation};
use crate::{Check, Claim, picture};
use whichthread_geometry::{Axis, Dim3, Launch, Mapping, Rule, Size};
use whichthread_shaders::Kernel;

/// The most slots that a check watches: two words each fill WebGPU's 128 MiB binding.
const MAX_WATCHED: u64 = 1 << 24;
/// The most threads that a check launches, so that the CPU can still enumerate them.
const MAX_THREADS: u128 = 1 << 26;
/// The most trips round a loop. Longer ones meet a watchdog, or a software adapter's loop cap.
const MAX_PASSES: u64 = 10_000;
/// The array of the wrap checks.
pub(crate) const WRAP_ELEMENTS: u64 = (1 << 32) + 1024;

/// What a back end does for a check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Dispatch(Dispatch),
    /// Launch `kernel(unsigned char *out, size_t n)` on `n` zero bytes, and find those left zero.
    Sweep {
        kernel: Kernel,
        launch: Launch,
        n: u64,
    },
    /// Nothing, for this reason.
    Skip(String),
}

impl Check {
    /// Whether the plan is to skip it for its size. Unlike [`Self::plan`], this allocates nothing.
    pub fn is_too_large(&self) -> bool {
        matches!(self.claim, Claim::Owners { mapping, .. } if watched(&mapping).is_err())
    }

    pub fn plan(&self) -> Plan {
        let dispatch = match self.claim {
            Claim::Owners { mapping, .. } => watched(&mapping).map(|slots| owners(&mapping, slots)),
            Claim::Values { mapping, operation } => {
                watched(&mapping).map(|slots| values(&mapping, operation, slots))
            }
            Claim::Pixels { launch, ref input } => Ok(picture::dispatch(launch, input)),
            Claim::Solves(ref problem) => Ok(problem.dispatch.clone()),
            Claim::Lanes { block } => Ok(Dispatch {
                kernel: Kernel::named("lanes"),
                launch: Launch { block, ..Launch::line(1, 1) },
                buffers: vec![Buffer {
                    words: vec![u32::MAX; block.volume() as usize],
                    output: true,
                }],
                scalars: Vec::new(),
            }),
            // With n = 0 the guard would keep the launch harmless if a driver did accept it.
            Claim::Rejected { launch } => Ok(Dispatch {
                kernel: Kernel::named(Rule::ThreadIdxOnly.kernel()),
                launch,
                buffers: vec![unclaimed(1)],
                scalars: vec![0],
            }),
            Claim::Wrap { cast } => {
                let kernel = Kernel::named(if cast { "wide_index" } else { "wrapped_index" });
                let launch = Launch::covering(Size::line(WRAP_ELEMENTS), Dim3::line(1024));
                return Plan::Sweep { kernel, launch, n: WRAP_ELEMENTS };
            }
        };
        dispatch.map_or_else(Plan::Skip, Plan::Dispatch)
    }
}

/// How many slots to allocate so that even a kernel with no guard stays inside its buffer.
pub(crate) fn watched(mapping: &Mapping) -> Result<u64, String> {
    let (span, size) = (mapping.launch().span(), mapping.size());
    let [x, y, z] = Axis::ALL.map(|axis| span.along(axis).max(size.along(axis)));
    let last_row = (z - 1).saturating_mul(size.y).saturating_add(y - 1);
    let slots = last_row.saturating_mul(size.x).saturating_add(x).saturating_add(MARGIN);
    if slots > MAX_WATCHED || x.max(y).max(z) > MAX_WATCHED {
        Err(format!(
            "too large to watch: a check holds at most {MAX_WATCHED} slots, margin included"
        ))
    } else if mapping.launch().thread_count() > MAX_THREADS {
        Err(format!("too large to watch: a check launches at most {MAX_THREADS} threads"))
    } else if mapping.passes() > MAX_PASSES {
        Err(format!("too long to watch: a check loops at most {MAX_PASSES} times in one thread"))
    } else {
        Ok(slots)
    }
}

/// A write count and an owner for each slot.
fn unclaimed(slots: u64) -> Buffer {
    Buffer { words: [0, NO_OWNER].repeat(slots as usize), output: true }
}

fn extents(mapping: &Mapping) -> Vec<u32> {
    let axes = Axis::ALL.into_iter().take(mapping.rule().rank());
    axes.map(|axis| mapping.size().along(axis) as u32).collect()
}

fn owners(mapping: &Mapping, slots: u64) -> Dispatch {
    Dispatch {
        kernel: Kernel::named(mapping.rule().kernel()),
        launch: mapping.launch(),
        buffers: vec![unclaimed(slots)],
        scalars: extents(mapping),
    }
}

fn values(mapping: &Mapping, operation: Operation, slots: u64) -> Dispatch {
    let input = |value: fn(u64) -> f32| Buffer {
        words: (0..slots).map(|index| value(index).to_bits()).collect(),
        output: false,
    };
    let (mut buffers, mut scalars) = (Vec::new(), extents(mapping));
    match operation {
        Operation::VectorAdd => buffers.extend([input(inputs::first), input(inputs::second)]),
        Operation::MatrixScale => scalars.push(inputs::FACTOR.to_bits()),
    }
    let words = (0..slots).map(|index| operation.before(index)).collect();
    buffers.push(Buffer { words, output: true });
    Dispatch {
        kernel: Kernel::named(operation.kernel()),
        launch: mapping.launch(),
        buffers,
        scalars,
    }
}
