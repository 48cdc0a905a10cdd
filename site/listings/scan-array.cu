// Running totals over a whole array.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/scan_block.cu"

// Stage 2 needs each whole block's last running total.
__global__ void gather_sums(const float *out, float *sums, int count) {
    int block = blockIdx.x * blockDim.x + threadIdx.x;
    if (block < count) sums[block] = out[block * 256 + 255];
}

__global__ void add_earlier_blocks(float *out, const float *scanned, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float earlier = blockIdx.x > 0 ? scanned[blockIdx.x - 1] : 0.0f;
    if (i < n) out[i] += earlier;
}

void scan(const float *in, float *out, int n) {
    int blocks = (n + 255) / 256;
    scan_block<<<blocks, 256>>>(in, out, n);  // stage 1
    finish_launch();
    if (blocks == 1) return;

    int count = blocks - 1;  // no block comes after the last, so its sum is not needed
    float *sums, *scanned;
    CHECK(cudaMalloc(&sums, count * sizeof(float)));
    CHECK(cudaMalloc(&scanned, count * sizeof(float)));
    gather_sums<<<(count + 255) / 256, 256>>>(out, sums, count);
    scan(sums, scanned, count);  // stage 2

    add_earlier_blocks<<<blocks, 256>>>(out, scanned, n);  // stage 3
    finish_launch();
    CHECK(cudaFree(sums));
    CHECK(cudaFree(scanned));
}

#include "parts/digits.cuh"

int main() {
    int n = 70000;
    float *in = digit_array<float>(n);
    float *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(float)));
    scan(in, out, n);

    int wrong = 0;
    float total = 0.0f;
    for (int i = 0; i < n; i++) {
        total += in[i];
        wrong += out[i] != total;
    }
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return report(wrong, n);
}
