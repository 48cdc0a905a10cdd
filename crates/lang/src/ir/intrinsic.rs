//! The operations that a back end supplies. The rest of the C, C++ and CUDA libraries is written
//! over these, in the subset itself.
//!
//! Arguments arrive converted to the types shown, with defaults filled in. `error` is an `I32`
//! `cudaError_t`; a failure also becomes the last error.

/// Declares an enum whose variants the built-in library refers to by name.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident,)*
        $(; $($group:ident,)*)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            $($($group($group),)*)?
        }

        impl $name {
            /// Finds `Variant`, or `Group_Variant`.
            pub(crate) fn from_name(name: &str) -> Option<Self> {
                $($(if let Some(rest) = name.strip_prefix(concat!(stringify!($group), "_")) {
                    return $group::from_name(rest).map(Self::$group);
                })*)?
                const ALL: &[(&str, $name)] = &[$((stringify!($variant), $name::$variant),)*];
                ALL.iter().find(|(known, _)| *known == name).map(|&(_, variant)| variant)
            }
        }
    };
}

named! {
    Intrinsic {
        // On the host and the device.

        /// `(format, ...) -> I32`: C's `printf`. Here and below the extra arguments are promoted:
        /// each is an `I32`, `U32`, `I64`, `U64`, `F64` or pointer, whatever the format says.
        Printf,
        /// `(text, file, line: I32, function)`: an `assert` failed.
        AssertFail,
        /// `(bytes: U64) -> void*`: uninitialised memory, for `malloc`, `new` and containers.
        Malloc,
        /// `(pointer)`, which may be null.
        Free,
        /// `(to, from, bytes: U64) -> to`, where the two may overlap.
        Memcpy,
        /// `(to, byte: I32, bytes: U64) -> to`
        Memset,
        /// `() -> U64`: simulated nanoseconds, which never go back. Every clock and event reads this.
        Clock,
        /// `(x) -> y`: the same bits as another scalar of the same size.
        Bitcast,
        /// `(x: U32 | U64) -> I32`
        PopCount,
        /// `(x: U32 | U64) -> I32`, which is the width for 0.
        LeadingZeros,
        /// `(x: U32 | U64) -> the same`
        ReverseBits,
        /// `(a, b) -> the same`, all of one type among `I32`, `U32`, `I64` and `U64`.
        Min,
        /// As `Min`.
        Max,
        /// `(x: I32 | I64) -> the same`
        Abs,
        /// `() -> Bool`: whether this is running in a kernel.
        OnDevice,

        // On the host.

        /// `() -> I32`: `argc`.
        ArgumentCount,
        /// `() -> char**`: `argv`.
        Arguments,
        /// `(path, mode, stream) -> stream`: `freopen` or, with a null stream, `fopen`. A null path
        /// makes a temporary file, and with `s` in its mode it reads and writes at separate places.
        /// Streams 1, 2 and 3 are standard output, error and input.
        FileOpen,
        /// `(stream) -> I32`
        FileClose,
        /// `(stream, to, bytes: U64, last: I32) -> U64`: stops early after the byte `last`.
        FileRead,
        /// `(stream, from, bytes: U64) -> U64`
        FileWrite,
        /// `(stream) -> I32`: the next byte, or -1.
        FilePeek,
        /// As `FilePeek`, and moves past it.
        FileGet,
        /// `(stream, offset: I64, whence: I32, for_writing: Bool) -> I64`: the new place, or -1.
        FileSeek,
        /// `(stream, forgets: Bool) -> I32`: whether a read has met the end, unless it forgets that.
        FileEnded,
        /// `(stream, format, ...) -> I32`: C's `fscanf`.
        Fscanf,
        /// `(format, ...) -> I32`: C's `scanf`.
        Scanf,
        /// `(text, format, ...) -> I32`: C's `sscanf`.
        Sscanf,
        /// `(catches: Bool) -> Bool`: false now, and true when `Unwind` comes back to it.
        EnterTry,
        /// `()`: undoes the latest `EnterTry`.
        LeaveTry,
        /// `()`: leaves the latest `EnterTry` and goes on from it. Does nothing if none `catches`.
        Unwind,
        /// `(stream, format, ...) -> I32`: C's `fprintf`.
        Fprintf,
        /// `(buffer, capacity: U64, format, ...) -> I32`: C's `snprintf`.
        Snprintf,
        /// `(buffer, format, ...) -> I32`: C's `sprintf`.
        Sprintf,
        /// `(status: I32)`: ends the program. `abort` gives 134.
        Exit,
        /// `(what)`: stops the run, saying that this is not supported.
        Unsupported,
        /// `() -> I32`: glibc's sequence, which starts as if seeded with 1.
        Rand,
        /// `(seed: U32)`
        Srand,
        /// `(pointer, bytes: U64) -> void*`: C's `realloc`, which always moves.
        Realloc,
        /// `(text, length: U64) -> F64`: the nearest to a decimal number, `inf` or `nan`.
        ParseReal,
        /// `(nanoseconds: U64)`: lets simulated time pass.
        Sleep,
        /// `(out: T**, bytes: U64) -> error`. A `(void**)` cast, if written, is a `Convert`.
        CudaMalloc,
        /// As `CudaMalloc`, with a third argument, the flags, to ignore.
        CudaMallocManaged,
        /// As `CudaMallocManaged`: pinned host memory, which a kernel may use too.
        CudaMallocHost,
        /// As `CudaMalloc`, in the order of the stream that is its third argument.
        CudaMallocAsync,
        /// `(pointer) -> error`
        CudaFree,
        /// `(pointer) -> error`
        CudaFreeHost,
        /// `(pointer, stream) -> error`
        CudaFreeAsync,
        /// `(pointer, …) -> error`: pins ordinary host memory.
        CudaHostRegister,
        /// `(pointer) -> error`
        CudaHostUnregister,
        /// `(to, from, bytes: U64, kind: I32) -> error`. The kinds are 0 host to host, 1 host to
        /// device, 2 device to host, 3 device to device and 4 inferred. The asynchronous form passes
        /// a fifth argument, the stream.
        CudaMemcpy,
        /// `(to, byte: I32, bytes: U64) -> error`. The asynchronous form adds the stream.
        CudaMemset,
        /// `() -> error`: waits for every stream.
        CudaSynchronize,
        /// `() -> error`: waits, then releases all that the runtime has handed out.
        CudaDeviceReset,
        /// `(out: stream*, flags: U32) -> error`. Streams and events are opaque pointers. Streams 0
        /// and 1 are the legacy default stream, and 2 is the per-thread one.
        CudaStreamCreate,
        /// `(stream) -> error`
        CudaStreamDestroy,
        /// `(stream) -> error`
        CudaStreamSynchronize,
        /// `(stream) -> error`
        CudaStreamQuery,
        /// `(stream, event, …) -> error`
        CudaStreamWaitEvent,
        /// `(out: event*, flags: U32) -> error`
        CudaEventCreate,
        /// `(event) -> error`
        CudaEventDestroy,
        /// `(event, stream, …) -> error`
        CudaEventRecord,
        /// `(event) -> error`
        CudaEventSynchronize,
        /// `(event) -> error`
        CudaEventQuery,
        /// `(out: F32*, start, end) -> error`
        CudaEventElapsedTime,
        /// `(stream, data) -> error`: on success, the host's code up to `CudaEndCallback` is work of
        /// that stream.
        CudaBeginCallback,
        /// `()`
        CudaEndCallback,
        /// `() -> error`, which clears it unless it is sticky.
        CudaGetLastError,
        /// `() -> error`
        CudaPeekAtLastError,
        /// `(error) -> error`: ends a call with that code, or with the sticky error if there is one.
        CudaAnswer,
        /// `(pointer) -> void*`: given the host's address of a device, constant or managed global,
        /// the device's address; otherwise null.
        CudaSymbolAddress,
        /// `(pointer) -> I32`: 0 for ordinary host memory, 1 for pinned, 2 for device and 3 for managed.
        CudaMemoryType,
        /// `(bytes: U64) -> error`: sets the size of each device thread's stack.
        CudaSetStackSize,
        /// `(kernel: pointer, bytes: I32) -> error`: sets the most dynamic shared memory that it may have.
        CudaAllowShared,
        /// `()`: the program asked about the device, and is told of a simulated one.
        CudaDescribeDevice,

        // On the device.

        /// `()`
        SyncThreads,
        /// `(predicate: I32) -> I32`: a barrier that counts the block's non-zero predicates.
        SyncThreadsCount,
        /// `(mask: U32)`
        SyncWarp,
        /// `()`: `__threadfence` or `__threadfence_system`.
        ThreadFence,
        /// `()`: `__threadfence_block`.
        BlockFence,
        /// `(mask: U32, predicate: I32) -> U32`: the lanes of the mask whose predicate is non-zero.
        Ballot,
        /// `() -> U32`: the lanes of the warp that are running this call.
        ActiveMask,
        /// `()`: aborts the kernel.
        Trap,
        ;
        Math,
        Atomic,
        Shuffle,
    }
}

named! {
    /// C's function of that name, on host and device. The arguments are all `F32` or all `F64`, and
    /// so is the result.
    Math {
        Fabs, Floor, Ceil, Trunc, Round, Rint, Sqrt, Cbrt,
        /// `1 / sqrt(x)`
        Rsqrt,
        Exp, Exp2, Exp10, Expm1, Log, Log2, Log10, Log1p,
        Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
        Erf, Erfc, Tgamma, Lgamma,
        // With two arguments.
        Pow, Atan2, Fmod, Remainder, Hypot, Fmin, Fmax, Copysign, Nextafter,
        // With three.
        Fma,
    }
}

named! {
    /// `(address: T*, value: T) -> T`, on the device: yields the old value. `T` is an `I32`, `U32`,
    /// `I64` or `U64`; `Add` also takes `F32` and `F64`, and `Exch` takes `F32`.
    Atomic {
        Add, Sub, Min, Max, And, Or, Xor, Exch,
        /// Stores `old >= value ? 0 : old + 1`.
        Inc,
        /// Stores `old == 0 || old > value ? value : old - 1`.
        Dec,
        /// `(address, expected, value)`
        Cas,
    }
}

named! {
    /// `(mask: U32, value: T, lane_or_delta: I32, width: I32) -> T`, on the device, for a `T` of 4
    /// or 8 bytes.
    Shuffle {
        Index, Up, Down, Xor,
    }
}
