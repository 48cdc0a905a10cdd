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
