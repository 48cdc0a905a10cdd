// Running totals, which start again in each block.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/scan_block.cu"

#include "parts/digits.cuh"

int main() {
    int n = 1000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    float *in = digit_array<float>(n);
    float *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(float)));
    scan_block<<<blocks, threads>>>(in, out, n);
    finish_launch();

    int wrong = 0;
    float total = 0.0f;
    for (int i = 0; i < n; i++) {
        if (i % threads == 0) total = 0.0f;
        total += in[i];
        wrong += out[i] != total;
    }
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, n);
}
