// Sums each block's elements, and finishes with shuffles in the last warp.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/reduce_shuffle.cu"

#include "parts/digits.cuh"

#include "parts/summed.cuh"

int main() {
    int n = 2000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *in = digit_array<float>(n);
    float *sums;
    CHECK(cudaMallocManaged(&sums, blocks * sizeof(float)));
    reduce_shuffle<<<blocks, threads>>>(in, sums, n);
    finish_launch();

    int wrong = wrongly_summed(in, sums, n, threads);
    CHECK(cudaFree(in));
    CHECK(cudaFree(sums));
    return report(wrong, blocks);
}
