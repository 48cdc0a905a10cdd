//! Lets the simulator stand in for a GPU, on one launch of a lesson's kernel.

use whichthread_checks::{Dispatch, Observed, ReadBack};
use whichthread_lang::ir::{Program, Scalar, TypeId};

use crate::{Element, Entry, Input, LaunchOutcome, Record, Value};

impl Entry {
    /// The launch that a back end would make. `program` is the kernel's source, compiled.
    pub fn of_dispatch(dispatch: &Dispatch, program: &Program) -> Self {
        let kernel = program.function_named(dispatch.kernel.name);
        let params = kernel.map_or(&[][..], |kernel| program[kernel].params());
        let buffers = params.iter().zip(&dispatch.buffers).map(|(param, buffer)| Input::Buffer {
            name: param.name.clone(),
            element: Element {
                size: 4,
                scalar: program.types.pointee(param.ty).and_then(TypeId::scalar),
            },
            bytes: buffer.words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            initialized: true,
        });
        let scalars = params.iter().skip(dispatch.buffers.len()).zip(&dispatch.scalars);
        let scalars = scalars.map(|(param, &bits)| match param.ty == Scalar::F32.id() {
            true => Input::Number(Value::Float(f32::from_bits(bits))),
            false => Input::Number(Value::Uint(bits.into())),
        });
        Self::Kernel {
            name: dispatch.kernel.name.to_owned(),
            grid: dispatch.launch.grid,
            block: dispatch.launch.block,
            shared_bytes: 0,
            inputs: buffers.chain(scalars).collect(),
        }
    }
}

impl Record {
    /// What a back end would have seen, for a run that began at [`Entry::of_dispatch`].
    pub fn observed(&self, dispatch: &Dispatch) -> Observed {
        if let Some(LaunchOutcome::Rejected(refusal)) = self.launches.first().map(|it| &it.outcome)
        {
            return Observed::Refused(format!("{refusal:?}"));
        }
        let outputs =
            dispatch.buffers.iter().zip(&self.outputs).filter(|(buffer, _)| buffer.output);
        let words = outputs.flat_map(|(_, (_, bytes))| bytes.as_chunks().0);
        let words = words.map(|word| u32::from_le_bytes(*word)).collect();
        Observed::ReadBack(ReadBack { words, folded: false })
    }
}
