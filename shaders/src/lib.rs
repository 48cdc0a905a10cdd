//! The lessons' kernels: each is `NAME.cu`, usually with `NAME.wgsl` beside it, and the PTX that
//! `cargo xtask ptx` generates from the former.
//!
//! A WGSL file holds a function `kernel`, which `launch.wgsl` calls once for each CUDA thread. Its
//! scalar arguments are at binding 1 and its buffers from binding 2, in the CUDA kernel's order.
//!
//! The files are what a learner would write, and what the lesson shows. A check runs them with
//! the store to `out` watched: see [`Watch`].

mod watch;

pub use watch::Watch;

const DUSK_WGSL: &str = include_str!("../parts/dusk.wgsl");

/// One kernel in both languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub name: &'static str,
    /// The text of `NAME.wgsl`, unless only CUDA can express the kernel.
    pub wgsl: Option<&'static str>,
    /// The text of `NAME.cu`. Like the PTX, it is left out of the page, which cannot run it.
    #[cfg(not(target_arch = "wasm32"))]
    pub cuda: &'static str,
    #[cfg(not(target_arch = "wasm32"))]
    pub ptx: &'static str,
    /// What a check keeps of each store to `out`, unless it just reads the values.
    pub watch: Option<Watch>,
    /// Whether one invocation may play several threads, which a barrier rules out.
    pub folds: bool,
    /// A constant that differs from the file's: see [`Self::with`].
    pub constant: Option<(&'static str, u32)>,
}

macro_rules! kernel {
    ($name:literal) => {
        Kernel {
            wgsl: Some(include_str!(concat!("../", $name, ".wgsl"))),
            ..kernel!($name, cuda_only)
        }
    };
    ($name:literal, watch $watch:ident) => {
        Kernel { watch: Some(Watch::$watch), ..kernel!($name) }
    };
    ($name:literal, cuda_only) => {
        Kernel {
            name: $name,
            wgsl: None,
            #[cfg(not(target_arch = "wasm32"))]
            cuda: include_str!(concat!("../", $name, ".cu")),
            #[cfg(not(target_arch = "wasm32"))]
            ptx: include_str!(concat!("../ptx/", $name, ".ptx")),
            watch: None,
            folds: true,
            constant: None,
        }
    };
}

/// The second lesson's kernels. A page holds only those that it names.
pub mod shared_memory {
    use super::Kernel;

    macro_rules! kernels {
        ($($constant:ident = $name:literal,)*) => {
            $(pub const $constant: Kernel = Kernel { folds: false, ..kernel!($name) };)*
            pub const KERNELS: &[Kernel] = &[$($constant),*];
        };
    }

    kernels! {
        BLUR_PLAIN = "blur_plain",
        BLUR_TILED = "blur_tiled",
        REVERSE_TILE = "reverse_tile",
        REVERSE_NO_BARRIER = "reverse_no_barrier",
        TRANSPOSE_PLAIN = "transpose_plain",
        TRANSPOSE_TILED = "transpose_tiled",
        TRANSPOSE_PADDED = "transpose_padded",
        REDUCE_MODULO = "reduce_modulo",
        REDUCE_INTERLEAVED = "reduce_interleaved",
        REDUCE_SEQUENTIAL = "reduce_sequential",
        REDUCE_SHUFFLE = "reduce_shuffle",
        HISTOGRAM_PLAIN = "histogram_plain",
        HISTOGRAM_SHARED = "histogram_shared",
        SCAN_BLOCK = "scan_block",
        MATMUL_PLAIN = "matmul_plain",
        MATMUL_TILED = "matmul_tiled",
    }
}

/// The kernels of both lessons.
pub fn kernels() -> impl Iterator<Item = Kernel> {
    INDEXING.iter().chain(shared_memory::KERNELS).copied()
}

/// The first lesson's kernels. A new one is one line here.
pub const INDEXING: &[Kernel] = &[
    kernel!("global_index", watch Owners),
    kernel!("thread_idx_only", watch Owners),
    kernel!("no_guard", watch Owners),
    kernel!("grid_stride", watch Owners),
    kernel!("image", watch Owners),
    kernel!("volume", watch Owners),
    kernel!("picture", watch Colours),
    kernel!("picture_swapped", watch Colours),
    kernel!("picture_idx_guard", watch Colours),
    kernel!("picture_thread_idx", watch Colours),
    kernel!("picture_no_stride", watch Colours),
    kernel!("vector_add"),
    kernel!("vector_add_strided"),
    kernel!("vector_add_float4"),
    kernel!("copy_float4"),
    kernel!("matrix_scale"),
    kernel!("matrix_scale_by_rows"),
    kernel!("block_order"),
    kernel!("racing_counter"),
    kernel!("atomic_counter"),
    kernel!("lanes", cuda_only),
    kernel!("wrapped_index", cuda_only),
    kernel!("wide_index", cuda_only),
];

impl Kernel {
    /// Whether the WGSL uses shared memory where the CUDA shuffles. It then gives the same values,
    /// but its time says nothing about a shuffle's.
    pub fn imitates_shuffles(self) -> bool {
        self.name == shared_memory::REDUCE_SHUFFLE.name
    }

    /// One of the first lesson's kernels, which `geometry` knows by name.
    ///
    /// # Panics
    /// If there is none of that name.
    pub fn named(name: &str) -> Self {
        *INDEXING.iter().find(|kernel| kernel.name == name).expect("the names in use are tested")
    }

    /// The same source with another value for a constant, as in `const int TILE = 16;`. The PTX
    /// has the file's value, so CUDA does not run such a kernel.
    pub fn with(self, constant: &'static str, value: u32) -> Self {
        let changed = Self { constant: Some((constant, value)), ..self };
        if self.wgsl.is_some_and(|text| changed.adjusted(text) != text) { changed } else { self }
    }

    fn adjusted(&self, text: &str) -> String {
        let replaced = || {
            let (name, value) = self.constant?;
            let (before, rest) = text.split_once(&format!(" {name} = "))?;
            Some(format!("{before} {name} = {value};{}", rest.split_once(';')?.1))
        };
        replaced().unwrap_or_else(|| text.to_owned())
    }

    /// The CUDA that a check runs, with its header pasted in so that it compiles by itself.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn cuda_source(&self) -> String {
        let source =
            self.watch.map_or_else(|| self.adjusted(self.cuda), |watch| watch.cuda(self.cuda));
        source.replace("#include \"parts/dusk.cuh\"\n", include_str!("../parts/dusk.cuh"))
    }

    /// The shader module that a check runs if the kernel [folds](Self::folds). Its entry point is
    /// `main`.
    pub fn wgsl_source(&self) -> Option<String> {
        let plain = self.wgsl?;
        let kernel = self.watch.map_or_else(|| plain.to_owned(), |watch| watch.wgsl(plain));
        let dusk = if plain.contains("dusk(") { DUSK_WGSL } else { "" };
        Some([&kernel, dusk, include_str!("../launch.wgsl")].join("\n"))
    }

    /// The module in which each invocation is one thread of a block of this shape. Only for kernels
    /// that compute values.
    pub fn unfolded_wgsl_source(&self, [x, y, z]: [u32; 3]) -> Option<String> {
        let (kernel, entry) = (self.adjusted(self.wgsl?), include_str!("../unfolded_launch.wgsl"));
        Some(format!("{kernel}\n{entry}\nconst size = vec3u({x}, {y}, {z});\n"))
    }
}
