// == passed: a tree in each block, and the host adds up the blocks
__global__ void dot(const float* a, const float* b, float* partial, int n) {
    __shared__ float cache[128];
    float mine = 0;
    for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += 128 * gridDim.x) mine += a[i] * b[i];
    cache[threadIdx.x] = mine;
    for (int half = 64; half != 0; half >>= 1) {
        __syncthreads();
        if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
    }
    if (threadIdx.x == 0) partial[blockIdx.x] = cache[0];
}
void solve(const float* a, const float* b, float* out, int n) {
    float *partial, sums[32], total = 0;
    cudaMalloc(&partial, sizeof sums);
    dot<<<32, 128>>>(a, b, partial, n);
    cudaMemcpy(sums, partial, sizeof sums, cudaMemcpyDeviceToHost);
    for (float sum : sums) total += sum;
    cudaMemcpy(out, &total, sizeof total, cudaMemcpyHostToDevice);
    cudaFree(partial);
}

// == over-budget: an atomic for each product
// says: 1 global atomic for each element
__global__ void dot(const float* a, const float* b, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(out, a[i] * b[i]);
}
void solve(const float* a, const float* b, float* out, int n) {
    cudaMemset(out, 0, 4);
    dot<<<(n + 255) / 256, 256>>>(a, b, out, n);
}
