// == passed: a strided loop, shuffles, and an atomic for each warp
__global__ void total(const float* in, float* out, int n) {
    float v = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v += in[i];
    for (int m = 16; m; m >>= 1) v += __shfl_xor_sync(~0u, v, m);
    if ((threadIdx.x & 31) == 0) atomicAdd(out, v);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<128, 256>>>(in, out, n);
}

// == passed: launch after launch, with the modulo indexing
__global__ void fold(const float* in, float* out, int n) {
    extern __shared__ float s[];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    for (unsigned d = 1; d < blockDim.x; d *= 2) {
        __syncthreads();
        if (t % (2 * d) == 0) s[t] += s[t + d];
    }
    if (t == 0) out[blockIdx.x] = s[0];
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 1023) / 1024;
    float* sums = out;
    if (blocks > 1) cudaMalloc(&sums, blocks * sizeof(float));
    fold<<<blocks, 1024, 4096>>>(in, sums, n);
    if (blocks == 1) return;
    solve(sums, out, blocks);
    cudaFree(sums);
}

// == over-budget: an atomic for each element
// says: it makes 1 global atomic for each element, most of all at line 4, and the budget is 0.1
__global__ void total(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(out, in[i]);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == over-budget: thread 0 adds up its block's tile
// says: one thread touches memory 259 times, most often at line 9, and the budget is 100
__global__ void total(const float* in, float* out, int n) {
    __shared__ float s[256];
    int i = blockIdx.x * 256 + threadIdx.x;
    s[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (threadIdx.x > 0) return;
    float sum = 0;
    for (int k = 0; k < 256; k++) sum += s[k];
    atomicAdd(out, sum);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == one-thread: a serial sum
__global__ void total(const float* in, float* out, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += in[i];
    *out = sum;
}
void solve(const float* in, float* out, int n) { total<<<1, 1>>>(in, out, n); }
