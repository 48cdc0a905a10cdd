// Transposes a matrix through a tile whose rows are padded.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/transpose_padded.cu"

#include "parts/digits.cuh"

#include "parts/transposed.cuh"

int main() {
    int width = 128, height = 128;
    float *in = digit_array<float>(width * height);
    float *out;
    CHECK(cudaMallocManaged(&out, width * height * sizeof(float)));
    dim3 block(32, 8);
    dim3 tiles((width + 31) / 32, (height + 31) / 32);
    transpose_padded<<<tiles, block>>>(in, out, width, height);
    finish_launch();

    int wrong = wrongly_transposed(in, out, width, height);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, width * height);
}
