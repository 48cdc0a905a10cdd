//! What the inspector tells of whole programs.

mod arrays;
mod lesson_listings;
mod lesson_models;
mod maps;
mod stepping;
mod stories;

use whichthread_diagnose::{Analysis, Options};
use whichthread_geometry::Launch;
use whichthread_geometry::inspection::Element;
use whichthread_inspect::Inspector;

const STRIDE: &str = "for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) a[i] = i;";

fn inspect_with(source: &str, options: &Options) -> Inspector {
    Inspector::new(Analysis::of(source, options, &mut |_| {}).unwrap(), options)
}

/// Launches a kernel `k(int* a, int n)` on `n` zeros.
fn inspect(body: &str, launch: Launch, n: u64) -> Inspector {
    let source = format!(
        "#define HALF(x) ((x) / 2)
         __global__ void k(int* a, int n) {{ {body} }}
         int main() {{ int* a; cudaMalloc(&a, {n} * 4); cudaMemset(a, 0, {n} * 4); k{launch}(a, {n}); }}"
    );
    inspect_with(&source, &Options::default())
}

/// Launches `k(in, out)` on `n` elements each, where `in[i]` is `i + 1`. The body starts on line 3.
fn inspect_in_out(ty: &str, body: &str, shape: &str, n: u64) -> Inspector {
    let source = format!(
        "__global__ void k(const {ty}* in, {ty}* out) {{
             int t = threadIdx.x;
             {body}
         }}
         int main() {{
             {ty} *in, *out;
             cudaMallocManaged(&in, {n} * sizeof({ty}));
             cudaMalloc(&out, {n} * sizeof({ty}));
             for (int i = 0; i < {n}; i++) in[i] = i + 1;
             k<<<{shape}>>>(in, out);
         }}"
    );
    inspect_with(&source, &Options::default())
}

/// An element of the first launch.
fn element(inspector: &Inspector, name: &str, index: i64) -> Element {
    let buffers = inspector.launch(0).unwrap().buffers;
    Element { buffer: buffers.iter().find(|it| it.name == name).unwrap().id, index }
}

/// The product of the 8 × 8 matrix `in` with itself, in tiles of 4 × 4.
const TILED: &str = "__shared__ float As[4][4], Bs[4][4];
    int ty = threadIdx.y, row = blockIdx.y * 4 + ty, col = blockIdx.x * 4 + t;
    float sum = 0;
    for (int phase = 0; phase < 2; phase++) {
        As[ty][t] = in[row * 8 + phase * 4 + t];
        Bs[ty][t] = in[(phase * 4 + ty) * 8 + col];
        __syncthreads(); // first
        for (int k = 0; k < 4; k++)
            sum += As[ty][k] * Bs[k][t];
        __syncthreads(); // second
    }
    out[row * 8 + col] = sum;";
const TILED_SHAPE: &str = "dim3(2, 2), dim3(4, 4)";
