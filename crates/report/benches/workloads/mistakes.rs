//! Mistakes that strike most threads of a workload, or that send the search for a fix far.

/// For each workload, pieces of its text, each with what replaces the first of its occurrences.
pub(crate) const MISTAKES: [(&str, &[(&str, &str)]); 8] = [
    (
        "matmul-naive",
        &[
            ("cudaMemcpy(in, a, 2 * N * N * sizeof(float), cudaMemcpyHostToDevice);", ""),
            ("a, 2 * N * N * sizeof(float)", "a, 2 * N * N"),
            ("&in, 2 * N * N * sizeof(float)", "&in, 2 * N * N"),
            ("float sum = 0;", "float sum;"),
            ("k < n", "k <= n"),
            ("c[y * n + x]", "c[y + x]"),
            ("N, out, N", "N, in, N"),
        ],
    ),
    (
        "matmul-tiled",
        &[
            ("x];\n        __syncthreads();", "x];"),
            ("[tx];\n        __syncthreads();", "[tx];"),
            ("k < 16", "k <= 16"),
            ("as[ty][tx] =", "as[ty][ty] ="),
            ("as[16][16], bs[16][16]", "as[8][8], bs[8][8]"),
        ],
    ),
    (
        "reduction",
        &[
            ("t];\n    __syncthreads();", "t];"),
            ("d];\n        __syncthreads();", "d];"),
            (
                "s[t] += s[t + d];\n        __syncthreads();",
                "{ s[t] += s[t + d]; __syncthreads(); }",
            ),
            ("if (t < d) s", "s"),
            ("if (t == 0) out", "out"),
            ("out[blockIdx.x] =", "out[0] +="),
        ],
    ),
    (
        "vector-add",
        &[
            ("blockIdx.x * blockDim.x + threadIdx.x", "threadIdx.x"),
            ("blockIdx.x * blockDim.x", "blockIdx.x + blockDim.x"),
            ("cudaMemcpy(in, a, 2 * N * sizeof(float), cudaMemcpyHostToDevice);", ""),
            ("in[n + i]", "in[n + i + 1]"),
            ("N / 256, 256", "N / 256 - 1, 256"),
        ],
    ),
    (
        "stencil",
        &[
            ("(in, out, N)", "(in, in, N)"),
            ("x > 0 && x < n - 1 && y > 0 && y < n - 1", "x < n && y < n"),
            ("cudaMemcpy(out, a, bytes, cudaMemcpyHostToDevice);", ""),
        ],
    ),
    ("transpose", &[("__syncthreads();", ""), ("j += 8) tile", "j += 4) tile")]),
    (
        "histogram",
        &[
            ("atomicAdd(&bins[in[i] >> 24], 1)", "bins[in[i] >> 24]++"),
            ("cudaMemset(bins, 0, sizeof c);", ""),
            (">> 24", ">> 23"),
        ],
    ),
    (
        "shuffle-sum",
        &[
            ("__syncthreads();", ""),
            ("if (lane == 0) sums", "sums"),
            ("a[i] = i % 7", "a[i] = 2000000000 + i % 7"),
        ],
    ),
];
