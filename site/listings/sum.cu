// Sums a whole array: by launching again, then with one atomic for each block.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/reduce_sequential.cu"

float sum_by_launches(const float *in, int n) {
    int blocks = (n + 255) / 256;
    float *sums;
    CHECK(cudaMallocManaged(&sums, blocks * sizeof(float)));
    reduce_sequential<<<blocks, 256>>>(in, sums, n);
    finish_launch();
    float total = blocks == 1 ? sums[0] : sum_by_launches(sums, blocks);
    CHECK(cudaFree(sums));
    return total;
}

// The host sets *total to 0 before the launch.
__global__ void add_to_total(const float *in, float *total, int n) {
    __shared__ float s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0.0f;
    __syncthreads();
    for (int d = blockDim.x / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) atomicAdd(total, s[0]);
}

#include "parts/digits.cuh"

int main() {
    int n = 70000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *in = digit_array<float>(n);
    float *total;
    CHECK(cudaMallocManaged(&total, sizeof(float)));
    *total = 0.0f;
    add_to_total<<<blocks, threads>>>(in, total, n);
    finish_launch();
    float by_launches = sum_by_launches(in, n);
    printf("%.0f by launches, %.0f by atomics\n", by_launches, *total);

    // Sums of digits never round at this size, so the order of adding does not matter.
    float expected = 0.0f;
    for (int i = 0; i < n; i++) expected += in[i];
    int wrong = (by_launches != expected) + (*total != expected);
    CHECK(cudaFree(in));
    CHECK(cudaFree(total));
    return report(wrong, 2);
}
