// Blurs a row through a tile whose size is chosen at launch.
#include "parts/check.cuh"

#include "parts/report.cuh"

__global__ void blur_any_radius(const int *in, int *out, int n, int radius) {
    extern __shared__ int tile[];
    int t = threadIdx.x;
    int start = blockIdx.x * blockDim.x;
    for (int k = t; k < blockDim.x + 2 * radius; k += blockDim.x) {
        int j = start - radius + k;
        tile[k] = j >= 0 && j < n ? in[j] : 0;
    }
    __syncthreads();
    if (start + t < n) {
        int sum = 0;
        for (int k = t; k <= t + 2 * radius; k++) sum += tile[k];
        out[start + t] = sum / (2 * radius + 1);
    }
}

void launch_blur(const int *in, int *out, int n, int radius) {
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    size_t bytes = (threads + 2 * radius) * sizeof(int);
    blur_any_radius<<<blocks, threads, bytes>>>(in, out, n, radius);
}

#include "parts/digits.cuh"

#include "parts/blurred.cuh"

int main() {
    int n = 1000;
    int radius = 7;
    int *in = digit_array<int>(n);
    int *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(int)));
    launch_blur(in, out, n, radius);
    finish_launch();

    int wrong = wrongly_blurred(in, out, n, radius);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, n);
}
