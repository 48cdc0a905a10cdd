//! Faults that the simulator's own account describes.

use whichthread_sim::{ArithmeticFault, CopyFault, FaultKind, PointerFault, Side};

use super::{Telling, Text, runtime};
use crate::{Cause, words};

pub(super) fn tell(it: &Telling) -> Text {
    let fault = it.fault();
    let who = it.who(fault.thread);
    let when = match fault.count {
        1 => format!("in {who}"),
        times => format!("{}, first in {who}", it.counted(times, "time")),
    };
    match &fault.kind {
        FaultKind::InvalidPointer(kind) => pointer(it, *kind),
        FaultKind::BadCopy(kind) => copy(it, *kind),
        FaultKind::BarrierDivergence { elsewhere } => {
            let absent = it.diagnosis.count().unwrap_or_default();
            let (threads, reach) = (it.counted(absent, "thread"), words::plural(absent, "reaches", "reach"));
            let message = format!("{threads} never {reach} a barrier at which the rest of the block waits");
            let text = Text::new(message, format!("{who} does not get here")).help(
                "A GPU may hang, or go on with the wrong values. Move `__syncthreads()` out of any \
                 `if` or loop that only some of the block's threads enter.",
            );
            elsewhere.iter().fold(text, |text, &span| text.related(span, "it waits at this other barrier"))
        }
        FaultKind::UninitializedVariable { name, declared } => {
            Text::new(format!("`{name}` is read before it is given a value"), format!("{who} reads it"))
                .related(*declared, "declared with no value")
                .help("A variable does not start at zero. Give it a value before this.")
        }
        FaultKind::Arithmetic(ArithmeticFault::DivisionByZero) => {
            Text::new("an integer is divided by zero", when)
                .help("That ends a host program, and gives a meaningless value in a kernel.")
        }
        FaultKind::Arithmetic(ArithmeticFault::Overflow) => Text::new("a signed integer overflows", when)
            .help("The result does not fit its type. An `int` holds at most 2147483647: for more, cast an operand to `long long` first."),
        FaultKind::Arithmetic(ArithmeticFault::Shift) => {
            Text::new("a shift's count is negative, or as wide as its type", when)
                .help("C leaves the result undefined: a 32-bit value shifts by 0 to 31 places.")
        }
        FaultKind::Assertion => Text::new("an assertion fails", when),
        FaultKind::WarpDivergence => Text::new("the mask names lanes that never make this call", format!("{who} waits elsewhere"))
            .help("The others wait for them, so a GPU may hang. Move the call out of the branch, or name only the lanes that take it."),
        FaultKind::Trap => Text::new("the kernel stops itself with `__trap`", when)
            .help("The launch is abandoned, and later calls fail with \"unspecified launch failure\"."),
        FaultKind::StackOverflow { depth, bytes } => {
            Text::new(format!("recursion overflows a thread's stack of {bytes} bytes"), format!("{who} gets {depth} calls deep"))
                .help("Use a loop, or ask for more with `cudaDeviceSetLimit(cudaLimitStackSize, bytes)`.")
        }
        FaultKind::FailedCall(kind) => runtime::failed_call(*kind),
        &FaultKind::AbsentLane { lane, absence, vote } => runtime::absent_lane(it, lane, absence, vote),
        other => unreachable!("{other:?} has evidence of its own"),
    }
}

fn copy(it: &Telling, kind: CopyFault) -> Text {
    let side = |side| if side == Side::Host { "the host" } else { "the device" };
    let way = |(from, to)| format!("from {} to {}", side(from), side(to));
    let text = match kind {
        CopyFault::Direction { stated, actual, .. } => Text::new(
            format!("this copy says that it goes {}, but its pointers do not", way(stated)),
            format!("the pointers go {}", way(actual)),
        ),
        CopyFault::TooLong { bytes, available } => Text::new(
            format!("this call runs past the end of {}", it.name()),
            format!("it asks for {bytes} bytes, and there are {available}"),
        )
        .related(it.buffer().span, format!("{} bytes", it.buffer().bytes)),
    };
    let text = text.help(match it.diagnosis.cause {
        Some(Cause::ReversedCopy) => {
            "The order is `cudaMemcpy(destination, source, bytes, direction)`."
        }
        Some(Cause::MissingSizeof) => {
            "An allocation and its copies take the same size: the elements times `sizeof`."
        }
        _ => "",
    });
    it.diagnosis.faults.iter().fold(text, |text, other| text.related(other.span, "so does this"))
}

fn pointer(it: &Telling, kind: PointerFault) -> Text {
    let (fault, name) = (it.fault(), it.name());
    let user = if fault.launch.is_some() { "a kernel" } else { "the host" };
    let (message, help) = match kind {
        PointerFault::HostInKernel => (
            format!("a kernel uses {name}, which is in host memory"),
            "The GPU has memory of its own. Every pointer that a kernel follows, even inside a struct, \
             must come from `cudaMalloc`.",
        ),
        PointerFault::DeviceOnHost => (
            format!("the host uses {name}, which is in device memory"),
            "The CPU cannot reach the GPU's memory. Copy it to a host array with `cudaMemcpy`, \
             and use that.",
        ),
        PointerFault::DeviceVariable => (
            format!("the host's address of {name} is used as a device pointer"),
            "In host code, a device variable's name is not its place on the GPU. A kernel can use it by name; \
             the host needs `cudaMemcpyToSymbol`, `cudaMemcpyFromSymbol` or `cudaGetSymbolAddress`.",
        ),
        PointerFault::Reset => (
            format!("{user} uses {name} after the device was reset"),
            "`cudaDeviceReset` frees all that CUDA allocated. Call it last; to wait, call `cudaDeviceSynchronize`.",
        ),
        PointerFault::Null => (
            format!("{user} uses a pointer that is null or was never set"),
            "Check that it was allocated first, and that `cudaMalloc` was given its address.",
        ),
        PointerFault::Wild => (format!("{user} uses a pointer to nothing that was allocated"), ""),
        PointerFault::Freed => {
            (format!("{user} uses {name} after it was freed"), "Free it after its last use.")
        }
        PointerFault::Misaligned => (
            format!("{user} uses {name} at a misaligned address"),
            "On a GPU, a value's address must be a multiple of its size: 16 bytes for a `float4`.",
        ),
        PointerFault::ReadOnly => (
            format!("{user} writes to {name}, which is read-only"),
            "String literals never change, and only the host can fill `__constant__` memory.",
        ),
        PointerFault::DoubleFree => (format!("{name} is freed twice"), "Free each array once."),
        PointerFault::WrongFree => (
            format!("{name} is freed in the wrong way"),
            "Pair `malloc` with `free`, `cudaMalloc` with `cudaFree` and `cudaMallocHost` with \
             `cudaFreeHost`, and pass the pointer that they gave.",
        ),
    };
    let mut text = Text::new(message, "").help(help);
    if fault.launch.is_some() {
        text.label = format!("{} is the first", it.who(fault.thread));
        text = text.related(it.launch().span, "launched here");
    }
    match (kind, fault.buffer.map(|id| it.record.buffer(id))) {
        (PointerFault::Freed | PointerFault::Reset | PointerFault::DoubleFree, Some(buffer)) => {
            buffer.freed.iter().fold(text, |text, &span| text.related(span, "freed here"))
        }
        (_, Some(buffer)) => text.related(buffer.span, format!("{name} comes from here")),
        (_, None) => text,
    }
}
