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
