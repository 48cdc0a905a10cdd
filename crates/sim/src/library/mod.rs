//! The host's library: the part of C's and of the CUDA runtime that cannot be written in CUDA.

mod console;
mod copy;
mod libc;
mod printf;
mod rand;
mod runtime;

pub(crate) use console::{Console, Stream};
pub(crate) use printf::{Arguments, assertion, format, print_steps};
pub(crate) use rand::Rand;
pub(crate) use runtime::{Runtime, error};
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
    (Intrinsic::Free, libc::free),
    (Intrinsic::Memcpy, libc::memcpy),
    (Intrinsic::Memset, libc::memset),
    (Intrinsic::Printf, libc::printf),
    (Intrinsic::Fprintf, libc::fprintf),
    (Intrinsic::Snprintf, |world, args| libc::print_to(world, args[0], args[1].bits, &args[2..])),
    (Intrinsic::Sprintf, |world, args| libc::print_to(world, args[0], u64::MAX, &args[1..])),
    (Intrinsic::AssertFail, libc::assert_fail),
    (Intrinsic::Exit, libc::exit),
    (Intrinsic::Clock, libc::clock),
    (Intrinsic::CudaMalloc, |world, args| runtime::allocate(world, args, Space::Global)),
    (Intrinsic::CudaMallocManaged, |world, args| runtime::allocate(world, args, Space::Managed)),
    (Intrinsic::CudaMallocHost, |world, args| runtime::allocate(world, args, Space::Pinned)),
    (Intrinsic::CudaFree, |world, args| {
        runtime::free(world, args, &[Space::Global, Space::Managed])
    }),
    (Intrinsic::CudaFreeHost, |world, args| runtime::free(world, args, &[Space::Pinned])),
    (Intrinsic::CudaMemcpy, copy::memcpy),
    (Intrinsic::CudaMemset, copy::memset),
    (Intrinsic::CudaSynchronize, runtime::synchronize),
    (Intrinsic::CudaGetLastError, |world, _| Ok(std::mem::take(&mut world.runtime.last) as u64)),
    (Intrinsic::CudaPeekAtLastError, |world, _| Ok(world.runtime.last as u64)),
    (Intrinsic::CudaFail, |world, args| world.runtime.answer(args[0].bits as i32)),
    (Intrinsic::CudaIsSymbol, runtime::is_symbol),
    (Intrinsic::CudaDescribeDevice, runtime::describe_device),
];

pub(crate) fn call(world: &mut World, which: Intrinsic, args: &[Arg]) -> Answer {
    match FUNCTIONS.iter().find(|(known, _)| *known == which) {
        Some((_, function)) => function(world, args),
        None => Err(Stop::Unsupported("a device function in host code")),
    }
}
