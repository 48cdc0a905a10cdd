// Sums each block's elements, with three ways of handing out the additions.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/reduce_modulo.cu"

#include "../../shaders/reduce_interleaved.cu"

#include "../../shaders/reduce_sequential.cu"

#include "parts/digits.cuh"

#include "parts/summed.cuh"

int main() {
    int n = 2048;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *in = digit_array<float>(n);
    float *sums;
    CHECK(cudaMallocManaged(&sums, blocks * sizeof(float)));
    int wrong = 0;

    reduce_modulo<<<blocks, threads>>>(in, sums, n);
    finish_launch();
    wrong += wrongly_summed(in, sums, n, threads);

    reduce_interleaved<<<blocks, threads>>>(in, sums, n);
    finish_launch();
    wrong += wrongly_summed(in, sums, n, threads);

    reduce_sequential<<<blocks, threads>>>(in, sums, n);
    finish_launch();
    wrong += wrongly_summed(in, sums, n, threads);

    CHECK(cudaFree(in));
    CHECK(cudaFree(sums));
    return report(wrong, 3 * blocks);
}
