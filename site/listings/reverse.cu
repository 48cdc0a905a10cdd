// Reverses each block's part of an array, through a tile.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/reverse_tile.cu"

#include "parts/digits.cuh"

#include "parts/reversed.cuh"

int main() {
    int n = 1000;
    int threads = 128;
    int blocks = (n + threads - 1) / threads;
    int *in = digit_array<int>(n);
    int *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(int)));
    reverse_tile<<<blocks, threads>>>(in, out, n);
    finish_launch();

    int wrong = wrongly_reversed(in, out, n, threads);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, n);
}
