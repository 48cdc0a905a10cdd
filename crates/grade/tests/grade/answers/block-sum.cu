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
// says: it makes 1 global atomic for each element, all at line 4, and the budget is 0.1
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

// == passed: shuffles, and each warp adds its sum to one shared word
__global__ void total(const float* in, float* out, int n) {
    __shared__ float sum;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    float v = i < n ? in[i] : 0;
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x % 32 == 0) atomicAdd(&sum, v);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(out, sum);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 511) / 512, 512>>>(in, out, n);
}

// == passed: a tree in global memory, with a launch for each round
__global__ void halve(float* s, int n, int half) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + half < n) s[i] += s[i + half];
}
void solve(const float* in, float* out, int n) {
    float* s;
    cudaMalloc(&s, n * sizeof(float));
    cudaMemcpy(s, in, n * sizeof(float), cudaMemcpyDeviceToDevice);
    for (; n > 1; n = (n + 1) / 2) halve<<<(n / 2 + 255) / 256, 256>>>(s, n, (n + 1) / 2);
    cudaMemcpy(out, s, sizeof(float), cudaMemcpyDeviceToDevice);
    cudaFree(s);
}

// == passed: float4, blocks of 24 x 4, and the last block adds up the others
__device__ unsigned finished;
__device__ float across(float v) {
    __shared__ float s[96];
    int t = threadIdx.y * 24 + threadIdx.x;
    s[t] = v;
    for (int left = 96; left > 1; left = (left + 1) / 2) {
        __syncthreads();
        if (t < left / 2) s[t] += s[left - 1 - t];
    }
    return t == 0 ? s[0] : 0;
}
__global__ void total(const float* in, volatile float* sums, float* out, int n) {
    __shared__ bool last;
    int t = threadIdx.y * 24 + threadIdx.x, i = blockIdx.x * 96 + t;
    float v = 0;
    if (i < n / 4) {
        float4 four = reinterpret_cast<const float4*>(in)[i];
        v = four.x + four.y + four.z + four.w;
    }
    if (i < n % 4) v += in[n - 1 - i];
    v = across(v);
    if (t == 0) {
        sums[blockIdx.x] = v;
        __threadfence();
        last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (!last) return;
    v = 0;
    for (int k = t; k < gridDim.x; k += 96) v += sums[k];
    v = across(v);
    if (t == 0) *out = v;
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 383) / 384;
    float* sums;
    cudaMalloc(&sums, blocks * sizeof(float));
    total<<<blocks, dim3(24, 4)>>>(in, sums, out, n);
    cudaFree(sums);
}

// == passed: cooperative groups
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void total(const float* in, float* out, int n) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = cg::reduce(warp, i < n ? in[i] : 0.0f, cg::plus<float>());
    if (warp.thread_rank() == 0) atomicAdd(out, v);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == over-budget: every thread adds to one shared word
// says: Right, but it makes 0.97 atomics for each element wait for another lane at the same address, all at line 8, and the budget is 0.1
__global__ void total(const float* in, float* out, int n) {
    __shared__ float sum;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    if (i < n)
        atomicAdd(&sum, in[i]);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(out, sum);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == over-budget: the threads take turns at one shared word
// says: but a block waits at a barrier 256 times, all at line 8, and the budget is 100
__global__ void total(const float* in, float* out, int n) {
    __shared__ float sum;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) sum = 0;
    for (int turn = 0; turn < blockDim.x; turn++) {
        if (turn == threadIdx.x && i < n) sum += in[i];
        __syncthreads();
    }
    if (threadIdx.x == 0) atomicAdd(out, sum);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == host-work: a kernel adds pairs, and the host the rest
#include <vector>
__global__ void pairs(const float* in, float* sums, int n) {
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) sums[i / 2] = in[i] + (i + 1 < n ? in[i + 1] : 0);
}
void solve(const float* in, float* out, int n) {
    std::vector<float> host((n + 1) / 2);
    float *sums, total = 0;
    cudaMalloc(&sums, host.size() * 4);
    pairs<<<(n + 511) / 512, 256>>>(in, sums, n);
    cudaMemcpy(host.data(), sums, host.size() * 4, cudaMemcpyDeviceToHost);
    for (float sum : host) total += sum;
    cudaMemcpy(out, &total, 4, cudaMemcpyHostToDevice);
    cudaFree(sums);
}

// == host-work: a kernel copies to managed memory, and the host adds it up
__global__ void copy(const float* in, float* both, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) both[i] = in[i];
}
void solve(const float* in, float* out, int n) {
    float *both, total = 0;
    cudaMallocManaged(&both, n * 4);
    copy<<<(n + 255) / 256, 256>>>(in, both, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) total += both[i];
    cudaMemcpy(out, &total, 4, cudaMemcpyHostToDevice);
    cudaFree(both);
}

// == host-work: the host adds up, and a kernel stores its total
// says: the host works out `out`, and a kernel only stores it
#include <vector>
__global__ void touch(const float* in, float* copy, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) copy[i] = in[i];
}
__global__ void put(float* out, float total) { *out = total; }
void solve(const float* in, float* out, int n) {
    std::vector<float> host(n);
    float *copy, total = 0;
    cudaMalloc(&copy, n * 4);
    touch<<<(n + 255) / 256, 256>>>(in, copy, n);
    cudaMemcpy(host.data(), copy, n * 4, cudaMemcpyDeviceToHost);
    for (float value : host) total += value;
    put<<<1, 1>>>(out, total);
    cudaFree(copy);
}

// == passed: the host adds up the blocks, in managed memory
__global__ void warps(const float* in, float* sums, int n) {
    int i = blockIdx.x * 32 + threadIdx.x;
    float v = i < n ? in[i] : 0;
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x == 0) sums[blockIdx.x] = v;
}
void solve(const float* in, float* out, int n) {
    int blocks = (n + 31) / 32;
    float *sums, total = 0;
    cudaMallocManaged(&sums, n * 4);
    warps<<<blocks, 32>>>(in, sums, n);
    cudaDeviceSynchronize();
    for (int k = 0; k < blocks; k++) total += sums[k];
    cudaMemcpy(out, &total, 4, cudaMemcpyHostToDevice);
    cudaFree(sums);
}

// == over-budget: a launch for each warp's worth
// says: the busiest threads of its launches touch memory 189 times in a row
__global__ void some(const float* in, float* out, int n) {
    float v = threadIdx.x < n ? in[threadIdx.x] : 0;
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x == 0) *out += v;
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    for (int at = 0; at < n; at += 32) some<<<1, 32>>>(in + at, out, n - at);
}

// == race: the last warp goes on in lockstep
__global__ void total(const float* in, float* out, int n) {
    __shared__ volatile float s[64];
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    if (t < 32)
        for (int d = 32; d; d /= 2) s[t] += s[t + d];
    if (t == 0) atomicAdd(out, s[0]);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, 4);
    total<<<(n + 63) / 64, 64>>>(in, out, n);
}

// == race: block 0 clears the total
__global__ void total(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) *out = 0;
    __syncthreads();
    float v = i < n ? in[i] : 0;
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x % 32 == 0) atomicAdd(out, v);
}
void solve(const float* in, float* out, int n) { total<<<(n + 255) / 256, 256>>>(in, out, n); }
