// == passed: up the tree and down again
__global__ void tree(const int* in, int* out, int* totals, int n) {
    __shared__ int s[512];
    int t = threadIdx.x, base = blockIdx.x * 512;
    for (int k = t; k < 512; k += 256) s[k] = base + k < n ? in[base + k] : 0;
    for (int d = 1; d < 512; d *= 2) {
        __syncthreads();
        int k = (t + 1) * 2 * d - 1;
        if (k < 512) s[k] += s[k - d];
    }
    for (int d = 128; d > 0; d /= 2) {
        __syncthreads();
        int k = (t + 1) * 2 * d - 1;
        if (k + d < 512) s[k + d] += s[k];
    }
    __syncthreads();
    for (int k = t; k < 512 && base + k < n; k += 256) out[base + k] = s[k];
    if (t == 0) totals[blockIdx.x] = s[511];
}
__global__ void carry(int* out, const int* totals, int n) {
    int i = (blockIdx.x + 1) * 512 + threadIdx.x;
    if (i < n) out[i] += totals[blockIdx.x];
}
void solve(const int* in, int* out, int n) {
    if (n < 1) return;
    int blocks = (n + 511) / 512, *totals;
    cudaMalloc(&totals, 2 * blocks * sizeof(int));
    tree<<<blocks, 256>>>(in, out, totals, n);
    if (blocks > 1) {
        solve(totals, totals + blocks, blocks);
        carry<<<blocks - 1, 512>>>(out, totals + blocks, n);
    }
    cudaFree(totals);
}

// == over-budget: each thread adds up all before it
// says: Right as far as it could be run, but one thread touches memory 2004 times
__global__ void prefix(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n) return;
    for (int k = 0; k <= i; k++) sum += in[k];
    out[i] = sum;
}
void solve(const int* in, int* out, int n) {
    if (n) prefix<<<(n + 255) / 256, 256>>>(in, out, n);
}

// == passed: doubling steps in global memory, a launch for each
#include <utility>
__global__ void step(const int* from, int* to, int d, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = from[i] + (i >= d ? from[i - d] : 0);
}
void solve(const int* in, int* out, int n) {
    if (!n) return;
    int *a, *b;
    cudaMalloc(&a, n * 4);
    cudaMalloc(&b, n * 4);
    cudaMemcpy(a, in, n * 4, cudaMemcpyDeviceToDevice);
    for (int d = 1; d == 1 || d < n; d *= 2) {
        step<<<(n + 255) / 256, 256>>>(a, b, d, n);
        std::swap(a, b);
    }
    cudaMemcpy(out, a, n * 4, cudaMemcpyDeviceToDevice);
    cudaFree(a);
    cudaFree(b);
}

// == passed: shuffles, and the host scans the warps' totals
#include <vector>
__global__ void warps(const int* in, int* out, int* totals, int n) {
    int i = blockIdx.x * 32 + threadIdx.x, v = i < n ? in[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int left = __shfl_up_sync(~0u, v, d);
        if (threadIdx.x >= d) v += left;
    }
    if (i < n) out[i] = v;
    if (threadIdx.x == 31) totals[blockIdx.x] = v;
}
__global__ void carry(int* out, const int* totals, int n) {
    int i = blockIdx.x * 32 + threadIdx.x;
    if (blockIdx.x && i < n) out[i] += totals[blockIdx.x - 1];
}
void solve(const int* in, int* out, int n) {
    if (!n) return;
    int blocks = (n + 31) / 32, *totals;
    std::vector<int> host(blocks);
    cudaMalloc(&totals, blocks * 4);
    warps<<<blocks, 32>>>(in, out, totals, n);
    cudaMemcpy(host.data(), totals, blocks * 4, cudaMemcpyDeviceToHost);
    for (int k = 1; k < blocks; k++) host[k] += host[k - 1];
    cudaMemcpy(totals, host.data(), blocks * 4, cudaMemcpyHostToDevice);
    carry<<<blocks, 32>>>(out, totals, n);
    cudaFree(totals);
}

// == race: an atomic's old value, as if the threads came in order
// says: counts on threads reaching an atomic in the order of their indices
__global__ void prefix(const int* in, int* out, int* total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = atomicAdd(total, in[i]) + in[i];
}
void solve(const int* in, int* out, int n) {
    int* total;
    cudaMalloc(&total, 4);
    cudaMemset(total, 0, 4);
    prefix<<<n / 256 + 1, 256>>>(in, out, total, n);
    cudaFree(total);
}

// == race: each block takes its offset from an atomic, as if the blocks came in order
__global__ void prefix(const int* in, int* out, int* total, int n) {
    int i = blockIdx.x * 32 + threadIdx.x, v = i < n ? in[i] : 0, before = 0;
    for (int d = 1; d < 32; d *= 2) {
        int left = __shfl_up_sync(~0u, v, d);
        if (threadIdx.x >= d) v += left;
    }
    if (threadIdx.x == 31) before = atomicAdd(total, v);
    before = __shfl_sync(~0u, before, 31);
    if (i < n) out[i] = before + v;
}
void solve(const int* in, int* out, int n) {
    int* total;
    cudaMalloc(&total, 4);
    cudaMemset(total, 0, 4);
    prefix<<<n / 32 + 1, 32>>>(in, out, total, n);
    cudaFree(total);
}

// == over-budget: the threads take turns
// says: wait at a barrier 510 times in a row
__global__ void turns(const int* in, int* out, int* totals, int n) {
    __shared__ int s[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    s[t] = i < n ? in[i] : 0;
    for (int turn = 1; turn < 256; turn++) {
        __syncthreads();
        if (t == turn) s[t] += s[t - 1];
    }
    if (i < n) out[i] = s[t];
    if (t == 255) totals[blockIdx.x] = s[t];
}
__global__ void carry(int* out, const int* totals, int n) {
    int i = (blockIdx.x + 1) * 256 + threadIdx.x;
    if (i < n) out[i] += totals[blockIdx.x];
}
void solve(const int* in, int* out, int n) {
    if (!n) return;
    int blocks = (n + 255) / 256, *totals;
    cudaMalloc(&totals, blocks * 4);
    turns<<<blocks, 256>>>(in, out, totals, n);
    if (blocks > 1) {
        solve(totals, totals, blocks);
        carry<<<blocks - 1, 256>>>(out, totals, n);
    }
    cudaFree(totals);
}

// == passed: blocks draw tickets, and each waits for the one before
__global__ void prefix(const int* in, int* out, int* tickets, int* totals, int n) {
    int lane = threadIdx.x, ticket = 0, own[16], sum = 0, before = 0;
    if (lane == 0) ticket = atomicAdd(tickets, 1);
    ticket = __shfl_sync(~0u, ticket, 0);
    int first = (ticket * 32 + lane) * 16;
    for (int k = 0; k < 16; k++) own[k] = sum += first + k < n ? in[first + k] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int left = __shfl_up_sync(~0u, sum, d);
        if (lane >= d) sum += left;
    }
    if (lane == 31) {
        while (atomicAdd(tickets + 1, 0) != ticket) {}
        __threadfence();
        before = totals[ticket];
        totals[ticket + 1] = before + sum;
        __threadfence();
        atomicAdd(tickets + 1, 1);
    }
    before = __shfl_sync(~0u, before, 31) + sum - own[15];
    for (int k = 0; k < 16 && first + k < n; k++) out[first + k] = before + own[k];
}
void solve(const int* in, int* out, int n) {
    int blocks = n / 512 + 1, *scratch;
    cudaMalloc(&scratch, (blocks + 3) * 4);
    cudaMemset(scratch, 0, (blocks + 3) * 4);
    prefix<<<blocks, 32>>>(in, out, scratch, scratch + 2, n);
    cudaFree(scratch);
}

// == host-work: the host scans in managed memory, between two copying kernels
// says: the host works on `both` between two launches
__global__ void copy(const int* from, int* to, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = from[i];
}
void solve(const int* in, int* out, int n) {
    if (!n) return;
    int* both;
    cudaMallocManaged(&both, n * 4);
    copy<<<(n + 255) / 256, 256>>>(in, both, n);
    cudaDeviceSynchronize();
    for (int i = 1; i < n; i++) both[i] += both[i - 1];
    copy<<<(n + 255) / 256, 256>>>(both, out, n);
    cudaFree(both);
}
