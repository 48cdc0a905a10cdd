// Blurs a row. Each block loads a tile and its halo once.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/blur_tiled.cu"

#include "parts/digits.cuh"

#include "parts/blurred.cuh"

int main() {
    int n = 1000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    int *in = digit_array<int>(n);
    int *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(int)));
    blur_tiled<<<blocks, threads>>>(in, out, n);
    finish_launch();

    int wrong = wrongly_blurred(in, out, n, RADIUS);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, n);
}
