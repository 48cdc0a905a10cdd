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

// == over-budget: the products queue at four shared words
// says: 0.89 atomics for each element wait
__global__ void dot(const float* a, const float* b, float* out, int n) {
    __shared__ float sums[4];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (t < 4) sums[t] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&sums[t % 4], a[i] * b[i]);
    __syncthreads();
    if (t < 4) atomicAdd(out, sums[t]);
}
void solve(const float* a, const float* b, float* out, int n) {
    cudaMemset(out, 0, 4);
    dot<<<(n + 255) / 256, 256>>>(a, b, out, n);
}

// == passed: a tree of atomics, no two of which meet
__global__ void dot(const float* a, const float* b, float* out, int n) {
    __shared__ double s[128];
    int t = threadIdx.x, i = blockIdx.x * 128 + t;
    s[t] = i < n ? (double)a[i] * b[i] : 0;
    for (int d = 64; d; d /= 2) {
        __syncthreads();
        if (t >= d && t < 2 * d) atomicAdd(&s[t - d], s[t]);
    }
    __syncthreads();
    if (t == 0) atomicAdd(out, (float)s[0]);
}
void solve(const float* a, const float* b, float* out, int n) {
    cudaMemset(out, 0, 4);
    dot<<<(n + 127) / 128, 128>>>(a, b, out, n);
}

// == passed: the host looks over the products between two launches, and changes none
#include <cstdio>
__global__ void multiply(const float* a, const float* b, float* products, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) products[i] = a[i] * b[i];
}
__global__ void total(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = i < n ? in[i] : 0;
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x % 32 == 0) atomicAdd(out, v);
}
void solve(const float* a, const float* b, float* out, int n) {
    float *products, check = 0;
    cudaMallocManaged(&products, n * 4);
    multiply<<<(n + 255) / 256, 256>>>(a, b, products, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) check += products[i];
    printf("expecting %f\n", check);
    cudaMemset(out, 0, 4);
    total<<<(n + 255) / 256, 256>>>(products, out, n);
    cudaFree(products);
}
