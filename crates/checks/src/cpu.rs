//! The `cpu` back end: plays every thread in turn, forwards, as the kernels do.

use crate::inputs::Operation;
use crate::{Check, Claim, Dispatch, Observed, Plan, ReadBack, picture};
use whichthread_geometry::Mapping;

impl Check {
    /// Carries out the plan on the CPU.
    pub fn observe_on_cpu(&self) -> Observed {
        let words = match (&self.claim, self.plan()) {
            (_, Plan::Skip(reason)) => return Observed::Skipped(reason),
            (Claim::Owners { mapping, .. }, Plan::Dispatch(dispatch)) => claim(mapping, dispatch),
            (Claim::Values { mapping, operation }, Plan::Dispatch(dispatch)) => {
                compute(mapping, *operation, dispatch)
            }
            (Claim::Pixels { launch, input }, _) => picture::play(*launch, input),
            (Claim::Solves(_), _) => {
                return Observed::Skipped("its threads cannot be played in turn".to_owned());
            }
            _ => return Observed::needs_cuda(),
        };
        Observed::ReadBack(ReadBack { words, folded: false })
    }
}

/// Calls `write(thread id, index)` for every write of the launch.
fn each_write(mapping: &Mapping, mut write: impl FnMut(u32, usize)) {
    for (id, thread) in (0..).zip(mapping.launch().threads()) {
        mapping.elements_of(thread).for_each(|index| write(id, index as usize));
    }
}

fn claim(mapping: &Mapping, mut dispatch: Dispatch) -> Vec<u32> {
    let mut words = dispatch.buffers.swap_remove(0).words;
    each_write(mapping, |id, index| {
        words[2 * index] += 1;
        words[2 * index + 1] = words[2 * index + 1].min(id);
    });
    words
}

fn compute(mapping: &Mapping, operation: Operation, mut dispatch: Dispatch) -> Vec<u32> {
    let mut out = dispatch.buffers.pop().map(|buffer| buffer.words).unwrap_or_default();
    let input = |buffer: usize, index: usize| f32::from_bits(dispatch.buffers[buffer].words[index]);
    each_write(mapping, |_, index| {
        let value = match operation {
            Operation::VectorAdd => input(0, index) + input(1, index),
            Operation::MatrixScale => {
                f32::from_bits(out[index]) * f32::from_bits(dispatch.scalars[2])
            }
        };
        out[index] = value.to_bits();
    });
    out
}
