//! The host's library: the part of C's and of the CUDA runtime that cannot be written in CUDA.

mod allocation;
mod console;
mod copy;
mod files;
mod libc;
mod printf;
mod rand;
mod runtime;
mod scanf;
mod stdio;
mod streams;

pub(crate) use console::{Console, Stream};
pub(crate) use files::Files;
pub(crate) use printf::{Arguments, assertion, format, print_steps};
pub(crate) use rand::Rand;
pub(crate) use runtime::{KernelSettings, Runtime, error};
use whichthread_lang::ir::Intrinsic;

use crate::Space;
use crate::code::Shape;
use crate::world::{Stop, World};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arg {
    pub bits: u64,
    pub shape: Shape,
}

/// What a function yields.
type Answer = Result<u64, Stop>;

type Function = fn(&mut World, &[Arg]) -> Answer;

/// [`Intrinsic`] states each one's arguments.
const FUNCTIONS: &[(Intrinsic, Function)] = &[
    (Intrinsic::Rand, |world, _| Ok(world.rand.next().into())),
    (Intrinsic::Srand, libc::srand),
    (Intrinsic::Malloc, libc::malloc),
    (Intrinsic::Realloc, libc::realloc),
    (Intrinsic::Free, libc::free),
    (Intrinsic::ParseReal, libc::parse_real),
    (Intrinsic::Memcpy, libc::memcpy),
    (Intrinsic::Memset, libc::memset),
    (Intrinsic::Printf, libc::printf),
    (Intrinsic::Fprintf, libc::fprintf),
    (Intrinsic::Snprintf, |world, args| libc::print_to(world, args[0], args[1].bits, &args[2..])),
    (Intrinsic::Sprintf, |world, args| libc::print_to(world, args[0], u64::MAX, &args[1..])),
    (Intrinsic::Fscanf, scanf::from_stream),
    (Intrinsic::Scanf, scanf::from_input),
    (Intrinsic::Sscanf, scanf::from_text),
    (Intrinsic::FileOpen, stdio::open),
    (Intrinsic::FileClose, stdio::close),
    (Intrinsic::FileRead, stdio::read),
    (Intrinsic::FileWrite, stdio::write),
    (Intrinsic::FilePeek, stdio::peek),
    (Intrinsic::FileGet, stdio::get),
    (Intrinsic::FileSeek, stdio::seek),
    (Intrinsic::FileEnded, stdio::has_ended),
    (Intrinsic::ArgumentCount, stdio::argument_count),
    (Intrinsic::Arguments, stdio::arguments),
    (Intrinsic::AssertFail, libc::assert_fail),
    (Intrinsic::Unsupported, libc::unsupported),
    (Intrinsic::Exit, libc::exit),
    (Intrinsic::Clock, libc::clock),
    (Intrinsic::Sleep, libc::sleep),
    (Intrinsic::CudaMalloc, |world, args| allocation::allocate(world, args, Space::Global)),
    (Intrinsic::CudaMallocManaged, |world, args| allocation::allocate(world, args, Space::Managed)),
    (Intrinsic::CudaMallocHost, |world, args| allocation::allocate(world, args, Space::Pinned)),
    (Intrinsic::CudaMallocAsync, allocation::allocate_async),
    (Intrinsic::CudaFree, |world, args| {
        allocation::free(world, args, &[Space::Global, Space::Managed])
    }),
    (Intrinsic::CudaFreeHost, |world, args| allocation::free(world, args, &[Space::Pinned])),
    (Intrinsic::CudaFreeAsync, allocation::free_async),
    (Intrinsic::CudaHostRegister, allocation::register),
    (Intrinsic::CudaHostUnregister, allocation::unregister),
    (Intrinsic::CudaMemoryType, allocation::memory_type),
    (Intrinsic::CudaMemcpy, copy::memcpy),
    (Intrinsic::CudaMemset, copy::memset),
    (Intrinsic::CudaSynchronize, runtime::synchronize),
    (Intrinsic::CudaDeviceReset, runtime::reset),
    (Intrinsic::CudaStreamCreate, streams::create_stream),
    (Intrinsic::CudaStreamDestroy, streams::destroy_stream),
    (Intrinsic::CudaStreamSynchronize, streams::synchronize_stream),
    (Intrinsic::CudaStreamQuery, streams::query_stream),
    (Intrinsic::CudaStreamWaitEvent, streams::wait_for_event),
    (Intrinsic::CudaEventCreate, streams::create_event),
    (Intrinsic::CudaEventDestroy, streams::destroy_event),
    (Intrinsic::CudaEventRecord, streams::record_event),
    (Intrinsic::CudaEventSynchronize, streams::synchronize_event),
    (Intrinsic::CudaEventQuery, streams::query_event),
    (Intrinsic::CudaEventElapsedTime, streams::elapsed_time),
    (Intrinsic::CudaBeginCallback, streams::begin_callback),
    (Intrinsic::CudaEndCallback, |world, _| world.end_callback().map(|()| 0)),
    (Intrinsic::CudaGetLastError, |world, _| Ok(std::mem::take(&mut world.runtime.last) as u64)),
    (Intrinsic::CudaPeekAtLastError, |world, _| Ok(world.runtime.last as u64)),
    (Intrinsic::CudaAnswer, runtime::answer),
    (Intrinsic::CudaSymbolAddress, runtime::symbol_address),
    (Intrinsic::CudaSetStackSize, runtime::set_stack_size),
    (Intrinsic::CudaAllowShared, runtime::allow_shared),
    (Intrinsic::CudaDescribeDevice, runtime::describe_device),
];

pub(crate) fn call(world: &mut World, which: Intrinsic, args: &[Arg]) -> Answer {
    match FUNCTIONS.iter().find(|(known, _)| *known == which) {
        Some((_, function)) => function(world, args),
        None => Err(Stop::Unsupported("a device function in host code")),
    }
}
