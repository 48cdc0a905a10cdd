// Multiplies two matrices. Each thread loads its own row and column.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/matmul_plain.cu"

#include "parts/digits.cuh"

#include "parts/multiplied.cuh"

int main() {
    int m = 40, k = 50, n = 70;
    float *a = digit_array<float>(m * k);
    float *b = digit_array<float>(k * n);
    float *c;
    CHECK(cudaMallocManaged(&c, m * n * sizeof(float)));
    dim3 block(16, 16);
    dim3 grid((n + 15) / 16, (m + 15) / 16);
    matmul_plain<<<grid, block>>>(a, b, c, m, k, n);
    finish_launch();

    int wrong = wrongly_multiplied(a, b, c, m, k, n);
    CHECK(cudaFree(a));
    CHECK(cudaFree(b));
    CHECK(cudaFree(c));
    return report(wrong, m * n);
}
