// == passed: a fixed grid, and bins for each warp
__global__ void tally(const int* in, unsigned* bins, int n) {
    __shared__ unsigned warps[4][16];
    int w = threadIdx.x / 32, lane = threadIdx.x % 32;
    if (lane < 16) warps[w][lane] = 0;
    __syncwarp();
    for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += 128 * gridDim.x) atomicAdd(&warps[w][in[i]], 1);
    __syncwarp();
    if (lane < 16 && warps[w][lane]) atomicAdd(bins + lane, warps[w][lane]);
}
void solve(const int* in, unsigned* bins, int n) { tally<<<40, 128>>>(in, bins, n); }

// == over-budget: a thread for each bin reads everything
__global__ void tally(const int* in, unsigned* bins, int n) {
    unsigned count = 0;
    for (int i = 0; i < n; i++) count += in[i] == threadIdx.x;
    bins[threadIdx.x] = count;
}
void solve(const int* in, unsigned* bins, int n) { tally<<<1, 16>>>(in, bins, n); }
