// Times the kernels that courses compare. Each line is a name, a size and microseconds: the median
// of ROUNDS timings of one launch.

#include <algorithm>
#include <stdio.h>

#ifndef SIDE
#define SIDE 256
#endif
#ifndef ROUNDS
#define ROUNDS 1
#endif

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y

__global__ void nothing() {}
__global__ void copy(const float* in, float* out, int n) { INDEX; if (i < n) out[i] = in[i]; }
__global__ void strided(const float* in, float* out, int n, int stride) { INDEX; out[i] = in[i * stride % n + i * stride / n]; }
__global__ void byRows(const float* in, float* out, int n) { XY; out[y * n + x] = 2 * in[y * n + x]; }
__global__ void byColumns(const float* in, float* out, int n) { XY; out[x * n + y] = 2 * in[x * n + y]; }
__global__ void transpose(const float* in, float* out, int n) { XY; out[x * n + y] = in[y * n + x]; }
__global__ void transposeByReads(const float* in, float* out, int n) { XY; out[y * n + x] = in[x * n + y]; }

template <int SIZE, int PADDING>
__global__ void transposeTiled(const float* in, float* out, int n) {
    __shared__ float tile[SIZE][SIZE + PADDING];
    int x = threadIdx.x, left = blockIdx.x * SIZE, top = blockIdx.y * SIZE;
    for (int y = threadIdx.y; y < SIZE; y += blockDim.y) tile[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < SIZE; y += blockDim.y) out[(left + y) * n + top + x] = tile[x][y];
}

__global__ void product(const float* in, float* out, int n) {
    XY;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += in[y * n + k] * in[n * n + k * n + x];
    out[y * n + x] = sum;
}

__global__ void productByColumns(const float* in, float* out, int n) {
    XY;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += in[x * n + k] * in[n * n + k * n + y];
    out[x * n + y] = sum;
}

template <int SIZE>
__global__ void productTiled(const float* in, float* out, int n) {
    __shared__ float a[SIZE][SIZE], b[SIZE][SIZE];
    XY;
    float sum = 0;
    for (int at = 0; at < n; at += SIZE) {
        a[threadIdx.y][threadIdx.x] = in[y * n + at + threadIdx.x];
        b[threadIdx.y][threadIdx.x] = in[n * n + (at + threadIdx.y) * n + x];
        __syncthreads();
        for (int k = 0; k < SIZE; k++) sum += a[threadIdx.y][k] * b[k][threadIdx.x];
        __syncthreads();
    }
    out[y * n + x] = sum;
}

__global__ void reduceModulo(const float* in, float* out) {
    __shared__ float s[1024];
    unsigned t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned d = 1; d < blockDim.x; d *= 2) {
        if (t % (2 * d) == 0) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void reduceInterleaved(const float* in, float* out) {
    __shared__ float s[1024];
    unsigned t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned d = 1; d < blockDim.x; d *= 2) {
        unsigned at = 2 * d * t;
        if (at < blockDim.x) s[at] += s[at + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void reduceSequential(const float* in, float* out) {
    __shared__ float s[1024];
    unsigned t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned d = blockDim.x / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void reduceShuffled(const float* in, float* out) {
    __shared__ float sums[32];
    INDEX;
    float sum = in[i];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    sum = threadIdx.x < blockDim.x / 32 ? sums[threadIdx.x] : 0;
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

__global__ void reduceAtomically(const float* in, float* out) { INDEX; atomicAdd(out, in[i]); }

__global__ void histogram(int* bins, int n) {
    INDEX;
    for (; i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[i * 2654435761u >> 24], 1);
}

__global__ void histogramByBlock(int* bins, int n) {
    __shared__ int own[256];
    INDEX;
    own[threadIdx.x] = 0;
    __syncthreads();
    for (; i < n; i += gridDim.x * blockDim.x) atomicAdd(&own[i * 2654435761u >> 24], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void copyInLoop(const float* in, float* out, int n) {
    INDEX;
    for (; i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}

__global__ void polynomial(const float* in, float* out) {
    INDEX;
    float x = in[i], sum = 0;
    for (int k = 0; k < 64; k++) sum = sum * x + k;
    out[i] = sum;
}

#define TIME(name, ...)                                               \
    {                                                                 \
        float times[ROUNDS];                                          \
        for (float& time : times) {                                   \
            cudaEventRecord(start);                                   \
            __VA_ARGS__;                                              \
            cudaEventRecord(stop);                                    \
            cudaEventSynchronize(stop);                               \
            cudaEventElapsedTime(&time, start, stop);                 \
        }                                                             \
        std::sort(times, times + ROUNDS);                             \
        printf("%s\t%d\t%.2f\n", name, n, 1000 * times[ROUNDS / 2]);  \
    }

int main() {
    const int n = SIDE, count = n * n;
    float *in, *out;
    cudaMalloc(&in, 2 * count * sizeof(float));
    cudaMalloc(&out, count * sizeof(float));
    cudaMemset(in, 0, 2 * count * sizeof(float));
    cudaMemset(out, 0, count * sizeof(float));
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    dim3 by16(n / 16, n / 16), by32(n / 32, n / 32), flat(n / 32, n / 8);

    TIME("nothing", nothing<<<1, 32>>>());
    TIME("copy", copy<<<count / 256, 256>>>(in, out, count));
    TIME("copy-blocks-of-32", copy<<<count / 32, 32>>>(in, out, count));
    TIME("copy-blocks-of-4", copy<<<count / 4, 4>>>(in, out, count));
    TIME("copy-one-block", copyInLoop<<<1, 256>>>(in, out, count));
    TIME("copy-32-blocks", copyInLoop<<<32, 256>>>(in, out, count));
    TIME("stride-1", strided<<<count / 256, 256>>>(in, out, count, 1));
    TIME("stride-4", strided<<<count / 256, 256>>>(in, out, count, 4));
    TIME("stride-32", strided<<<count / 256, 256>>>(in, out, count, 32));
    TIME("by-rows", byRows<<<flat, dim3(32, 8)>>>(in, out, n));
    TIME("by-columns", byColumns<<<flat, dim3(32, 8)>>>(in, out, n));
    TIME("transpose-32x8", transpose<<<flat, dim3(32, 8)>>>(in, out, n));
    TIME("transpose-32x8-by-reads", transposeByReads<<<flat, dim3(32, 8)>>>(in, out, n));
    TIME("transpose-32x8-tiled", transposeTiled<32, 0><<<by32, dim3(32, 8)>>>(in, out, n));
    TIME("transpose-32x8-padded", transposeTiled<32, 1><<<by32, dim3(32, 8)>>>(in, out, n));
    TIME("transpose-32", transpose<<<by32, dim3(32, 32)>>>(in, out, n));
    TIME("transpose-32-tiled", transposeTiled<32, 0><<<by32, dim3(32, 32)>>>(in, out, n));
    TIME("transpose-32-padded", transposeTiled<32, 1><<<by32, dim3(32, 32)>>>(in, out, n));
    TIME("transpose-16", transpose<<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("transpose-16-tiled", transposeTiled<16, 0><<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("transpose-16-padded", transposeTiled<16, 1><<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("reduce-256-modulo", reduceModulo<<<count / 256, 256>>>(in, out));
    TIME("reduce-256-interleaved", reduceInterleaved<<<count / 256, 256>>>(in, out));
    TIME("reduce-256-sequential", reduceSequential<<<count / 256, 256>>>(in, out));
    TIME("reduce-256-shuffled", reduceShuffled<<<count / 256, 256>>>(in, out));
    TIME("reduce-1024-modulo", reduceModulo<<<count / 1024, 1024>>>(in, out));
    TIME("reduce-1024-interleaved", reduceInterleaved<<<count / 1024, 1024>>>(in, out));
    TIME("reduce-1024-sequential", reduceSequential<<<count / 1024, 1024>>>(in, out));
    TIME("reduce-atomically", reduceAtomically<<<count / 256, 256>>>(in, out));
    TIME("histogram", histogram<<<count / 4096, 256>>>((int*)out, count));
    TIME("histogram-by-block", histogramByBlock<<<count / 4096, 256>>>((int*)out, count));
    TIME("polynomial", polynomial<<<count / 256, 256>>>(in, out));
#ifndef NO_PRODUCTS
    TIME("product-16", product<<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("product-16-by-columns", productByColumns<<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("product-16-tiled", productTiled<16><<<by16, dim3(16, 16)>>>(in, out, n));
    TIME("product-32", product<<<by32, dim3(32, 32)>>>(in, out, n));
    TIME("product-32-tiled", productTiled<32><<<by32, dim3(32, 32)>>>(in, out, n));
#endif
    return cudaDeviceSynchronize();
}
