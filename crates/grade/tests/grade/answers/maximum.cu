// == passed: shuffles, and a compare-and-swap for each warp
__global__ void seed(const float* in, float* out) { *out = in[0]; }
__global__ void top(const float* in, float* out, int n) {
    float v = in[min((int)(blockIdx.x * blockDim.x + threadIdx.x), n - 1)];
    for (int d = 16; d > 0; d /= 2) v = fmaxf(v, __shfl_down_sync(0xffffffff, v, d));
    if (threadIdx.x % 32 != 0) return;
    int seen = atomicAdd((int*)out, 0);
    while (__int_as_float(seen) < v) {
        int before = atomicCAS((int*)out, seen, __float_as_int(v));
        if (before == seen) break;
        seen = before;
    }
}
void solve(const float* in, float* out, int n) {
    seed<<<1, 1>>>(in, out);
    top<<<(n + 127) / 128, 128>>>(in, out, n);
}

// == over-budget: two threads scan half each
// says: the busiest threads of its launches touch memory
__global__ void halves(const float* in, float* both, int n) {
    float best = in[0];
    for (int i = threadIdx.x; i < n; i += 2) best = fmaxf(best, in[i]);
    both[threadIdx.x] = best;
}
__global__ void pick(const float* both, float* out) { *out = fmaxf(both[0], both[1]); }
void solve(const float* in, float* out, int n) {
    float* both;
    cudaMalloc(&both, 8);
    halves<<<1, 2>>>(in, both, n);
    pick<<<1, 1>>>(both, out);
    cudaFree(both);
}

// == over-budget: every thread raises one shared word
// says: wait for another lane at the same address
__device__ int ordered(int bits) { return bits < 0 ? bits ^ 0x7fffffff : bits; }
__global__ void top(const float* in, float* out, int n) {
    __shared__ int best;
    if (threadIdx.x == 0) best = INT_MIN;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(&best, ordered(__float_as_int(in[i])));
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = __int_as_float(ordered(best));
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 255) / 256;
    float* tops = out;
    if (blocks > 1) cudaMalloc(&tops, blocks * sizeof(float));
    top<<<blocks, 256>>>(in, tops, n);
    if (blocks == 1) return;
    solve(tops, out, blocks);
    cudaFree(tops);
}

// == passed: one block of 1024, and a tree of fours
__global__ void top(const float* in, float* out, int n) {
    __shared__ float s[1024];
    int t = threadIdx.x;
    float best = in[0];
    for (int i = t; i < n; i += 1024) best = in[i] > best ? in[i] : best;
    s[t] = best;
    for (int d = 256; d; d /= 4) {
        __syncthreads();
        if (t < d) s[t] = max(max(s[t], s[t + d]), max(s[t + 2 * d], s[t + 3 * d]));
    }
    if (!t) *out = *s;
}
void solve(const float* in, float* out, int n) { top<<<1, 1024>>>(in, out, n); }
