//! The headers and names that are real, but outside the subset.

use crate::Loc;
use crate::fault::{Fault, Result, error, unsupported};

/// Including one of these is harmless; anything in it that the library lacks is refused where used.
const HEADERS: &str = "algorithm array assert.h atomic bits/stdc++.h bitset cassert cctype cerrno \
    cfloat chrono cinttypes climits cmath complex cooperative_groups.h cstdarg cstdbool cstddef \
    cstdint cstdio cstdlib cstring ctime ctype.h cuComplex.h cuda.h cuda_fp16.h \
    cuda_profiler_api.h cuda_runtime.h cuda_runtime_api.h curand.h curand_kernel.h deque \
    device_atomic_functions.h device_functions.h device_launch_parameters.h driver_types.h errno.h \
    exception float.h fstream functional initializer_list inttypes.h iomanip ios iostream istream \
    iterator limits limits.h list malloc.h map math.h math_constants.h math_functions.h memory \
    memory.h mutex new numeric ostream queue random ratio set sstream stack stdarg.h stdbool.h \
    stddef.h stdexcept stdint.h stdio.h stdlib.h string string.h strings.h sys/time.h sys/types.h \
    thread time.h tuple type_traits typeinfo unistd.h unordered_map unordered_set utility vector \
    vector_functions.h vector_types.h";

/// Those of the system and the toolkit of which the library has nothing.
const FOREIGN_HEADERS: &str = "any cfenv condition_variable csetjmp csignal cuda_bf16.h dirent.h \
    dlfcn.h fcntl.h fenv.h filesystem future getopt.h libgen.h locale locale.h nvToolsExt.h omp.h \
    optional pthread.h regex sched.h semaphore.h setjmp.h signal.h string_view valarray variant wchar.h";

/// Names, and what they are for.
const NAMES: [(&str, &str); 7] = [
    ("remove rename fstream ifstream ofstream cin", ""),
    ("gets", "use `fgets`"),
    ("__nv_bfloat16 __nv_bfloat162", "use `float`"),
    (
        "map unordered_map set unordered_set list deque queue priority_queue stack tuple bitset",
        "the containers here are `vector`, `array`, `string` and `pair`",
    ),
    ("thrust cub nvcuda torch cv", "write the kernel yourself, or use the runtime's own calls"),
    ("system fork signal setjmp longjmp atexit alloca", ""),
    (
        "nanosleep strftime localtime gmtime ctime mktime asctime wchar_t char16_t \
        char32_t erfinv erfinvf erfcinv erfcinvf normcdfinv normcdfinvf j0 j1 tex1D tex2D tex3D \
        tex1Dfetch texture complex function shared_ptr make_shared optional string_view",
        "",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Header {
    Known,
    /// Any name that is not declared may be one of its.
    Foreign,
}

pub(crate) fn check_header(header: &str, loc: Loc) -> Result<Header> {
    let is_among = |list: &str| list.split(' ').any(|known| known == header);
    if is_among(HEADERS) {
        return Ok(Header::Known);
    }
    if is_among(FOREIGN_HEADERS) || header.starts_with("sys/") {
        return Ok(Header::Foreign);
    }
    Err(unsupported(loc, &format!("the header `{header}`"))
        .help("a program here is one file: remove the line if it is not needed, or paste in your own header's code"))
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
    let prefixes = ["cuda", "__", "atomic", "make_", "CUDA_", "CUDART_", "CU_"];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}
