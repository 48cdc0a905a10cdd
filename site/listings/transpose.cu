// Transposes a matrix: plainly, then through a tile.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/transpose_plain.cu"

#include "../../shaders/transpose_tiled.cu"

#include "parts/digits.cuh"

#include "parts/transposed.cuh"

int main() {
    int width = 128, height = 128;
    float *in = digit_array<float>(width * height);
    float *out;
    CHECK(cudaMallocManaged(&out, width * height * sizeof(float)));
    dim3 block(32, 8);

    dim3 grid((width + 31) / 32, (height + 7) / 8);
    transpose_plain<<<grid, block>>>(in, out, width, height);
    finish_launch();
    int wrong = wrongly_transposed(in, out, width, height);

    // Each block now covers 32 x 32 elements.
    dim3 tiles((width + 31) / 32, (height + 31) / 32);
    transpose_tiled<<<tiles, block>>>(in, out, width, height);
    finish_launch();
    wrong += wrongly_transposed(in, out, width, height);

    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, 2 * width * height);
}
