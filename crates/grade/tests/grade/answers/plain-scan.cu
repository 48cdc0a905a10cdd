// solve: void solve(const float* in, float* out, int n)
// shape: n
// arrays: in[n], out[n]
// result: out[i] = sum(k <= i, in[k])

// == passed: blocks, then their sums in the same way
__global__ void within_blocks(const float* in, float* out, float* sums, int n) {
    __shared__ float tile[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    tile[t] = i < n ? in[i] : 0;
    for (int by = 1; by < 256; by *= 2) {
        __syncthreads();
        float earlier = t >= by ? tile[t - by] : 0;
        __syncthreads();
        tile[t] += earlier;
    }
    if (i < n) out[i] = tile[t];
    if (t == 255) sums[blockIdx.x] = tile[t];
}
__global__ void carry(float* out, const float* sums, int n) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (blockIdx.x > 0 && i < n) out[i] += sums[blockIdx.x - 1];
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 255) / 256;
    if (blocks == 0) return;
    float *sums, *scanned;
    cudaMalloc(&sums, blocks * sizeof(float));
    cudaMalloc(&scanned, blocks * sizeof(float));
    within_blocks<<<blocks, 256>>>(in, out, sums, n);
    if (blocks > 1) {
        solve(sums, scanned, blocks);
        carry<<<blocks, 256>>>(out, scanned, n);
    }
    cudaFree(sums);
    cudaFree(scanned);
}

// == wrong-values at 611: carries only the last block
__global__ void within_blocks(const float* in, float* out, float* sums, int n) {
    __shared__ float tile[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    tile[t] = i < n ? in[i] : 0;
    for (int by = 1; by < 256; by *= 2) {
        __syncthreads();
        float earlier = t >= by ? tile[t - by] : 0;
        __syncthreads();
        tile[t] += earlier;
    }
    if (i < n) out[i] = tile[t];
    if (t == 255) sums[blockIdx.x] = tile[t];
}
__global__ void carry(float* out, const float* sums, int n) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (blockIdx.x > 0 && i < n) out[i] += sums[blockIdx.x - 1];
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 255) / 256;
    if (blocks == 0) return;
    float *sums, *scanned;
    cudaMalloc(&sums, blocks * sizeof(float));
    cudaMalloc(&scanned, blocks * sizeof(float));
    within_blocks<<<blocks, 256>>>(in, out, sums, n);
    if (blocks > 1) {
        solve(sums, scanned, blocks);
        carry<<<blocks, 256>>>(out, sums, n);
    }
    cudaFree(sums);
    cudaFree(scanned);
}
