//! Jobs in WGSL.

use std::collections::BTreeMap;

use crate::wgsl::{self, Argument, Pointer, Resource, Setup};
use whichthread_checks::replay::{ExpectedBuffer, Job, Layout, PrintfLog, Shader, Storage};
use whichthread_lang::fold;
use whichthread_lang::ir::{
    Atomic, Expr, ExprKind, Intrinsic, Scalar, StringId, Type, TypeId, Types,
};
use whichthread_sim::{AccessKind, BufferId, BufferUse, Launch, Place, Snapshot, Value};

use crate::expected::number_of;
use crate::{NotReplayed, Recording, image_of};

const TOO_WIDE: &str = "one of its 64-bit integers does not fit in 32 bits, and WGSL has no wider";
const WAITS: &str = "its threads may wait for each other in a loop, which can hang a WebGPU device";

impl Recording<'_> {
    /// The kernel of a launch as WGSL, to be read. The launch may have faults.
    pub fn wgsl(&self, launch: usize) -> Result<String, NotReplayed> {
        Ok(self.translate(self.launch(launch)?)?.text)
    }

    /// A launch, counted from 0, for a WebGPU device to repeat.
    pub fn webgpu_job(&self, launch: usize) -> Result<Job<Shader>, NotReplayed> {
        let (launch, snapshot) = self.admit(launch)?;
        let shader = self.translate(launch)?;
        if !snapshot.fits_32_bits {
            return Err(TOO_WIDE.into());
        }
        if snapshot.order_dependent && self.may_wait(launch) {
            return Err(WAITS.into());
        }
        let words = shader.arguments.iter().map(|argument| word(snapshot, argument));
        let code = Shader {
            source: shader.text,
            arguments: words.collect(),
            storage: Vec::new(),
            workgroup_bytes: shader.workgroup_bytes,
            has_barriers: shader.has_barriers,
            float_atomics_each: self.float_atomics_each(launch),
        };
        let mut job = self.job(launch, snapshot, code);
        job.expected.floats.allow_for_wgsl();
        for (resource, writable) in shader.storage {
            let mut images = snapshot.images.iter();
            let recorded = images.position(|image| self.resource(image.buffer) == resource);
            let buffer = match (recorded, resource) {
                (Some(position), _) => position,
                (None, Resource::Buffer(id)) => image_of(snapshot, BufferId(id as u32))?,
                (None, Resource::Variable(id)) => {
                    let variable = &self.program[id];
                    add_untouched(&mut job, &variable.name, self.program.types.size(variable.ty))
                }
            };
            job.work.code.storage.push(Storage { buffer, writable });
        }
        if !shader.formats.is_empty() {
            self.add_log(&mut job, &shader.formats, &snapshot.printf_calls);
        }
        Ok(job)
    }

    /// WGSL cannot print, so the calls are compared and not their text.
    fn add_log(
        &self,
        job: &mut Job<Shader>,
        formats: &BTreeMap<StringId, Vec<Scalar>>,
        calls: &[u32],
    ) {
        let formats = formats.iter().map(|(&id, scalars)| {
            let text = String::from_utf8_lossy(&self.program[id]).trim_end_matches('\0').to_owned();
            (id.0, text, scalars.iter().copied().map(number_of).collect())
        });
        let log = PrintfLog { buffer: job.work.buffers.len(), formats: formats.collect() };
        job.work.buffers.push(vec![0; 4 * (calls.len() + 2)]);
        job.work.code.storage.push(Storage { buffer: log.buffer, writable: true });
        job.expected.printed = log.lines(calls);
        job.expected.log = Some(log);
    }

    fn float_atomics_each(&self, launch: &Launch) -> u64 {
        let each = |used: &BufferUse| {
            self.record.buffer(used.buffer).element.scalar.filter(|scalar| scalar.is_float())?;
            let atomics = used.sites.iter().filter(|site| site.kind == AccessKind::Atomic);
            atomics.map(|site| site.count).sum::<u64>().checked_div(used.updated.len())
        };
        let is_global = |used: &&BufferUse| !self.record.buffer(used.buffer).is_shared();
        launch.uses.iter().filter(is_global).filter_map(each).max().unwrap_or(0)
    }

    /// Whether a loop polls a lock or a flag. WebGPU need never let the other thread run.
    fn may_wait(&self, launch: &Launch) -> bool {
        self.looped_exprs(launch).any(|expr| self.polls(expr))
    }

    fn polls(&self, expr: &Expr) -> bool {
        let ExprKind::Intrinsic(Intrinsic::Atomic(atomic), arguments) = &expr.kind else {
            return false;
        };
        let mut operands = arguments[1..].iter().map(|operand| self.program.evaluate(operand));
        match atomic {
            Atomic::Cas | Atomic::Exch => operands.all(|operand| operand.is_some()),
            _ => operands.all(|operand| operand.is_some_and(|it| !fold::is_true(it))),
        }
    }

    fn translate(&self, launch: &Launch) -> Result<wgsl::Shader, NotReplayed> {
        let pointers = match &launch.snapshot {
            Some(snapshot) => {
                snapshot.pointers.iter().map(|&(n, at, to)| self.pointer(n, at, to)).collect()
            }
            None => self.likely_pointers(launch),
        };
        let setup = Setup { pointers, dynamic_shared_bytes: launch.shared_bytes };
        wgsl::translate(self.program, launch.kernel, &setup)
            .map_err(|reason| NotReplayed(reason.to_string()))
    }

    fn pointer(&self, parameter: usize, at: u64, to: Place) -> Pointer {
        Pointer { parameter, at, target: self.resource(to.buffer), offset: to.offset }
    }

    fn resource(&self, buffer: BufferId) -> Resource {
        self.variable(buffer).map_or(Resource::Buffer(buffer.0 as usize), Resource::Variable)
    }

    /// With no snapshot, a pointer of which nothing is known is shown with a buffer of its own.
    fn likely_pointers(&self, launch: &Launch) -> Vec<Pointer> {
        let mut pointers = Vec::new();
        let parameters = self.program[launch.kernel].params().iter().zip(&launch.arguments);
        for (parameter, (local, argument)) in parameters.enumerate() {
            for at in pointer_offsets(&self.program.types, local.ty) {
                let own = Resource::Buffer(self.record.buffers.len() + pointers.len());
                pointers.push(match argument.value {
                    Value::Pointer(Some(to)) => self.pointer(parameter, at, to),
                    _ => Pointer { parameter, at, target: own, offset: 0 },
                });
            }
        }
        pointers
    }
}

fn pointer_offsets(types: &Types, ty: TypeId) -> Vec<u64> {
    let within = |ty, start| pointer_offsets(types, ty).into_iter().map(move |at| start + at);
    match &types[ty] {
        Type::Pointer(_) => vec![0],
        Type::Struct(record) => record.fields.iter().flat_map(|f| within(f.ty, f.offset)).collect(),
        _ => Vec::new(),
    }
}

fn word(snapshot: &Snapshot, argument: &Argument) -> u32 {
    let size = argument.scalar.size().min(4) as usize;
    let bytes = &snapshot.arguments[argument.parameter][argument.at as usize..][..size];
    let is_negative = argument.scalar.is_signed() && bytes[size - 1] >= 0x80;
    let mut word = [if is_negative { 0xff } else { 0 }; 4];
    word[..size].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}

/// Stands in for a variable that the kernel names but that this launch never touched.
fn add_untouched(job: &mut Job<Shader>, name: &str, bytes: u64) -> usize {
    job.work.buffers.push(vec![0; bytes as usize]);
    job.expected.buffers.push(ExpectedBuffer {
        name: name.to_owned(),
        layout: Layout::bytes(1),
        after: None,
        written: 0,
        writers: Default::default(),
    });
    job.work.buffers.len() - 1
}
