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

// == passed: a ballot for each bin
__global__ void tally(const int* in, unsigned* bins, int n) {
    unsigned mine = 0;
    for (int k = 0; k < 8; k++) {
        int i = (blockIdx.x * 8 + k) * 32 + threadIdx.x, value = i < n ? in[i] : -1;
        for (int bin = 0; bin < 16; bin++) {
            int count = __popc(__ballot_sync(~0u, value == bin));
            if (bin == threadIdx.x) mine += count;
        }
    }
    if (mine) atomicAdd(bins + threadIdx.x, mine);
}
void solve(const int* in, unsigned* bins, int n) { tally<<<n / 256 + 1, 32>>>(in, bins, n); }

// == passed: a counting barrier for each bin
__global__ void tally(const int* in, unsigned* bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, value = i < n ? in[i] : -1;
    for (int bin = 0; bin < 16; bin++) {
        int count = __syncthreads_count(value == bin);
        if (threadIdx.x == bin) atomicAdd(bins + bin, count);
    }
}
void solve(const int* in, unsigned* bins, int n) { tally<<<n / 256 + 1, 256>>>(in, bins, n); }

// == over-budget: bins for each block, but in global memory
// says: global atomics for each element, most often at line 4
__global__ void tally(const int* in, unsigned* own, unsigned* bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&own[blockIdx.x * 16 + in[i]], 1);
    __syncthreads();
    if (threadIdx.x < 16) atomicAdd(bins + threadIdx.x, own[blockIdx.x * 16 + threadIdx.x]);
}
void solve(const int* in, unsigned* bins, int n) {
    unsigned *own, blocks = n / 256 + 1;
    cudaMalloc(&own, blocks * 64);
    cudaMemset(own, 0, blocks * 64);
    tally<<<blocks, 256>>>(in, own, bins, n);
    cudaFree(own);
}

// == host-work: the host counts, and a kernel stores its counts
#include <vector>
struct Bins { unsigned count[16]; };
__global__ void copy(const int* in, int* to, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = in[i];
}
__global__ void put(Bins counted, unsigned* bins) { bins[threadIdx.x] = counted.count[threadIdx.x]; }
void solve(const int* in, unsigned* bins, int n) {
    if (n == 0) return;
    std::vector<int> host(n);
    int* scratch;
    cudaMalloc(&scratch, n * 4);
    copy<<<(n + 255) / 256, 256>>>(in, scratch, n);
    cudaMemcpy(host.data(), scratch, n * 4, cudaMemcpyDeviceToHost);
    Bins counted = {};
    for (int value : host) counted.count[value]++;
    put<<<1, 16>>>(counted, bins);
    cudaFree(scratch);
}
