//! The headers and names that are real, but outside the subset.

use crate::Loc;
use crate::fault::{Fault, error, unsupported};

/// Including one of these is harmless; anything in it that the library lacks is refused where used.
const HEADERS: &str = "algorithm array assert.h atomic bits/stdc++.h bitset cassert cctype cerrno \
    cfloat chrono cinttypes climits cmath complex cooperative_groups.h \
    cooperative_groups/reduce.h cuda_device_runtime_api.h cstdarg cstdbool cstddef \
    cstdint cstdio cstdlib cstring ctime ctype.h cuComplex.h cuda.h cuda_fp16.h \
    cuda_profiler_api.h cuda_runtime.h cuda_runtime_api.h curand.h curand_kernel.h deque \
    device_atomic_functions.h device_functions.h device_launch_parameters.h driver_types.h errno.h \
    exception float.h fstream functional initializer_list inttypes.h iomanip ios iostream istream \
    iterator limits limits.h list malloc.h map math.h math_constants.h math_functions.h memory \
    memory.h mutex new numeric ostream queue random ratio set sstream stack stdarg.h stdbool.h \
    stddef.h stdexcept stdint.h stdio.h stdlib.h string string.h strings.h sys/time.h sys/types.h \
    thread time.h tuple type_traits typeinfo unistd.h unordered_map unordered_set utility vector \
    vector_functions.h vector_types.h";

/// Those of which the library has next to nothing, and the starts of the names of more.
const FOREIGN_HEADERS: &str = "alloca.h any cfenv charconv clocale complex.h condition_variable conio.h \
    csetjmp csignal cwchar dirent.h dlfcn.h execution fcntl.h fenv.h filesystem forward_list future \
    getopt.h iosfwd libgen.h locale locale.h mma.h mpi.h nccl.h nvml.h nvrtc.h omp.h optional png.h \
    pthread.h regex sched.h semaphore.h setjmp.h signal.h streambuf string_view system_error \
    termios.h valarray variant wchar.h windows.h";
const FOREIGN_FAMILIES: &str = "sys/ cuda/ cuda_bf16 cuda_fp8 cuda_gl_ cuda_pipeline cuda_texture_ \
    cooperative_groups/ sm_ texture_types texture_fetch thrust/ cub/ cublas \
    cudnn cufft cusolver cusparse npp nvToolsExt nvtx3/ GL/ opencv";

/// Names, and what they are for.
const NAMES: [(&str, &str); 7] = [
    ("remove rename unlink mkdir popen", "a program here can only read and write files"),
    ("gets", "use `fgets`"),
    ("__nv_bfloat16 __nv_bfloat162", "use `float`"),
    (
        "map unordered_map set unordered_set list deque priority_queue tuple bitset",
        "the containers here are `vector`, `array`, `string`, `pair`, `queue` and `stack`",
    ),
    ("thrust cub nvcuda torch cv", "write the kernel yourself, or use the runtime's own calls"),
    (
        "system fork signal setjmp longjmp atexit alloca access getpid getcwd isatty fileno sysconf \
        fgetpos fsetpos vfscanf vscanf vsscanf asprintf strtok_r strsep putenv unsetenv",
        "",
    ),
    (
        "strftime localtime gmtime ctime mktime asctime wchar_t char16_t \
        char32_t erfinv erfinvf erfcinv erfcinvf normcdfinv normcdfinvf j0 j1 tex1D tex2D tex3D \
        tex1Dfetch cudaFuncAttributes texture complex shared_ptr make_shared optional string_view",
        "",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Header {
    Known,
    /// Any name that is not declared may be one of its.
    Foreign,
}

/// `None` if it is not one of the system's or the toolkit's.
pub(crate) fn standard_header(header: &str) -> Option<Header> {
    let is_among = |list: &str| list.split(' ').any(|known| known == header);
    if is_among(HEADERS) {
        return Some(Header::Known);
    }
    let is_of_a_family = FOREIGN_FAMILIES.split(' ').any(|it| header.starts_with(it));
    (is_among(FOREIGN_HEADERS) || is_of_a_family).then_some(Header::Foreign)
}

/// Refuses a name that the program has not declared, if it is a known part of some library.
pub(crate) fn refusal(name: &str, loc: Loc) -> Option<Fault> {
    if matches!(
        name,
        "__shfl" | "__shfl_up" | "__shfl_down" | "__shfl_xor" | "__ballot" | "__any" | "__all"
    ) {
        return Some(
            error(loc, format!("today's GPUs have no `{name}`"))
                .help(format!("write `{name}_sync(0xffffffff, …)`")),
        );
    }
    let libraries =
        ["cublas", "curand", "cufft", "cudnn", "cusparse", "cusolver", "omp_", "pthread_"];
    let help = match NAMES.iter().find(|(names, _)| names.split(' ').any(|known| known == name)) {
        Some((_, help)) => help,
        None if libraries.iter().any(|prefix| name.starts_with(prefix)) => "",
        None => return None,
    };
    let fault = unsupported(loc, &format!("`{name}`"));
    Some(if help.is_empty() { fault } else { fault.help(help) })
}

/// Whether an unknown name is more likely CUDA's than a slip of the user's.
pub(crate) fn is_reserved(name: &str) -> bool {
    let prefixes = ["cuda", "__", "atomic", "make_", "CUDA_", "CUDART_", "CU_", "nvtx"];
    let follows = |prefix, is_next: fn(char) -> bool| {
        name.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(is_next))
    };
    // The driver's `CUresult` and `cuInit`.
    prefixes.iter().any(|prefix| name.starts_with(prefix))
        || follows("CU", char::is_lowercase)
        || follows("cu", char::is_uppercase)
}
