// Multiplies two matrices, phase by phase through two tiles.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/matmul_tiled.cu"

#include "parts/digits.cuh"

#include "parts/multiplied.cuh"

int main() {
    int m = 40, k = 50, n = 70;
    float *a = digit_array<float>(m * k);
    float *b = digit_array<float>(k * n);
    float *c;
    CHECK(cudaMallocManaged(&c, m * n * sizeof(float)));
    dim3 block(TILE, TILE);
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_tiled<<<grid, block>>>(a, b, c, m, k, n);
    finish_launch();

    int wrong = wrongly_multiplied(a, b, c, m, k, n);
    CHECK(cudaFree(a));
    CHECK(cudaFree(b));
    CHECK(cudaFree(c));
    return report(wrong, m * n);
}
