// Kernels as courses write them.

#include <cooperative_groups.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y

struct Particle {
    float x, y, vx, vy;
    __device__ float energy() const { return vx * vx + vy * vy; }
};

struct Taps { float weights[5]; };

__global__ void stencil(const float* in, float* out, int n) {
    XY;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
        out[y * n + x] = in[y * n + x - 1] + in[y * n + x + 1] + in[(y - 1) * n + x] + in[(y + 1) * n + x];
}

__global__ void halo(const int* in, int* out) {
    __shared__ int tile[64 + 6];
    INDEX + 3;
    int at = threadIdx.x + 3, sum = 0;
    tile[at] = in[i];
    if (threadIdx.x < 3) {
        tile[at - 3] = in[i - 3];
        tile[at + 64] = in[i + 64];
    }
    __syncthreads();
    for (int k = -3; k <= 3; k++) sum += tile[at + k];
    out[i] = sum;
}

__global__ void blur(const unsigned char* in, unsigned char* out, int width, int height) {
    XY;
    if (x >= width || y >= height) return;
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (int row = max(y - 1, 0); row <= min(y + 1, height - 1); row++)
            for (int col = max(x - 1, 0); col <= min(x + 1, width - 1); col++)
                sum += in[(row * width + col) * 3 + channel];
        out[(y * width + x) * 3 + channel] = sum / 9;
    }
}

__global__ void rowsByVector(const float* in, float* out, int n) {
    INDEX;
    out[i] = 0;
    for (int k = 0; k < n; k++) out[i] += in[i * n + k] * in[k];
}

__global__ void chunks(const float* in, float* out) { INDEX; for (int k = 4 * i; k < 4 * i + 4; k++) out[k] = in[k]; }
__global__ void move(Particle* all) { INDEX; all[i].x += all[i].vx; all[i].y += all[i].vy; }
__global__ void byReference(Particle* all) { INDEX; Particle& it = all[i]; it.x = it.energy(); }
__global__ void taps(const float* in, float* out, Taps taps) { INDEX; out[i] = in[i] * taps.weights[i % 5]; }

template <class T> __device__ void exchange(T& a, T& b) { T old = a; a = b; b = old; }

__global__ void bitonic(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t * 37 % 64;
    for (int k = 2; k <= 64; k *= 2)
        for (int j = k / 2; j > 0; j /= 2) {
            __syncthreads();
            int other = t ^ j;
            if (other > t && (s[t] > s[other]) == ((t & k) == 0)) exchange(s[t], s[other]);
        }
    __syncthreads();
    out[t] = s[t];
}

__global__ void reduceInPlace(float* data) {
    float* own = data + blockIdx.x * blockDim.x;
    for (int d = 1; d < blockDim.x; d *= 2) {
        if (threadIdx.x % (2 * d) == 0) own[threadIdx.x] += own[threadIdx.x + d];
        __syncthreads();
    }
}

__global__ void reduceDoubles(const double* in, double* out) {
    extern __shared__ double partial[];
    int t = threadIdx.x;
    partial[t] = in[t] + in[t + blockDim.x];
    for (int d = blockDim.x / 2; d > 0; d /= 2) {
        __syncthreads();
        if (t < d) partial[t] += partial[t + d];
    }
    if (t == 0) *out = partial[0];
}

__global__ void lastWarp(const float* in, float* out) {
    __shared__ float s[64];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    if (t >= 32) return;
    volatile float* v = s;
    for (int d = 32; d > 0; d /= 2) {
        float sum = v[t] + v[t + d];
        __syncwarp();
        v[t] = sum;
        __syncwarp();
    }
    if (t == 0) *out = v[0];
}

__global__ void groups(const float* in, float* out) {
    auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    float sum = in[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) sum += tile.shfl_down(sum, d);
    if (tile.thread_rank() == 0) out[threadIdx.x / 32] = sum;
}

__global__ void bodies(const float4* in, float* out) {
    __shared__ float4 tile[32];
    float sum = 0;
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    for (int k = 0; k < 32; k++) {
        float4 other = tile[k];
        sum += other.x + other.y + other.z + other.w;
    }
    out[threadIdx.x] = sum;
}

__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
    __shared__ unsigned own[64];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int k = threadIdx.x; k < n; k += blockDim.x) atomicAdd(&own[(in[k] + k * k / 7) % 64], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void addHalves(const __half2* in, __half2* out) { INDEX; out[i] = __hadd2(in[i], in[i + 1]); }
__global__ void narrowed(const float* in, __half* out) { INDEX; out[i] = in[i]; }
__global__ void widened(const __half* in, float* out) { INDEX; out[i] = in[i]; }
__global__ void grey(const uchar4* in, unsigned char* out) { INDEX; uchar4 it = in[i]; out[i] = (it.x + it.y + it.z) / 3; }

__global__ void addFours(const float4* in, float4* out) {
    INDEX;
    float4 a = in[i], b = in[i + 128], sum;
    sum.x = a.x + b.x, sum.y = a.y + b.y, sum.z = a.z + b.z, sum.w = a.w + b.w;
    out[i] = sum;
}

int main() {
    const size_t bytes = 1 << 17;
    float *in, *out, *pinned;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMallocHost(&pinned, 4096);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);

    stencil<<<dim3(4, 4), dim3(16, 16)>>>(in, out, 50);
    halo<<<3, 64>>>((int*)in, (int*)out);
    blur<<<dim3(2, 2), dim3(16, 8)>>>((unsigned char*)in, (unsigned char*)out, 27, 13);
    rowsByVector<<<2, 32>>>(in, out, 50);
    chunks<<<2, 64>>>(in, out);
    chunks<<<2, 64>>>(in, pinned);
    move<<<2, 64>>>((Particle*)out);
    byReference<<<2, 64>>>((Particle*)out);
    taps<<<2, 64>>>(in, out, Taps{{1, 2, 3, 2, 1}});
    bitonic<<<1, 64>>>((int*)out);
    reduceInPlace<<<2, 128>>>(out);
    reduceDoubles<<<1, 128, 128 * sizeof(double)>>>((double*)in, (double*)out);
    lastWarp<<<1, 64>>>(in, out);
    groups<<<1, 64>>>(in, out);
    bodies<<<1, 32>>>((float4*)in, out);
    histogram<<<1, 64>>>((unsigned char*)in, (unsigned*)out, 1000);
    addHalves<<<2, 64>>>((__half2*)in, (__half2*)out);
    narrowed<<<2, 64>>>(in, (__half*)out);
    widened<<<2, 64>>>((__half*)in, out);
    grey<<<2, 64>>>((uchar4*)in, (unsigned char*)out);
    addFours<<<2, 64>>>((float4*)in, (float4*)out);
    return cudaDeviceSynchronize();
}
