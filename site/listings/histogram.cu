// Counts digits: straight into global memory, then in each block first.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/histogram_plain.cu"

#include "../../shaders/histogram_shared.cu"

#include "parts/digits.cuh"

int main() {
    int n = 2000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *in = digit_array<float>(n);
    unsigned *plain, *by_block;
    CHECK(cudaMallocManaged(&plain, BINS * sizeof(unsigned)));
    CHECK(cudaMallocManaged(&by_block, BINS * sizeof(unsigned)));
    for (int bin = 0; bin < BINS; bin++) plain[bin] = by_block[bin] = 0;
    histogram_plain<<<blocks, threads>>>(in, plain, n);
    finish_launch();
    histogram_shared<<<blocks, threads>>>(in, by_block, n);
    finish_launch();

    unsigned expected[BINS] = {0};
    for (int i = 0; i < n; i++) expected[(int)in[i]]++;
    int wrong = 0;
    for (int bin = 0; bin < BINS; bin++) {
        wrong += (plain[bin] != expected[bin]) + (by_block[bin] != expected[bin]);
    }
    CHECK(cudaFree(in));
    CHECK(cudaFree(plain));
    CHECK(cudaFree(by_block));
    return report(wrong, 2 * BINS);
}
