// Two faults on purpose, to show which call reports each. It passes if both are reported.
#include "parts/check.cuh"

#include "parts/report.cuh"

__global__ void store(int *out, size_t offset) {
    out[offset + threadIdx.x] = 1;
}

// Never starts, because a block holds at most 1024 threads.
cudaError_t rejected_launch(int *out) {
    store<<<1, 1025>>>(out, 0);
    return cudaGetLastError();
}

// Starts well, then writes far outside the array.
cudaError_t wild_write(int *out) {
    store<<<1, 32>>>(out, (size_t)1 << 40);
    CHECK(cudaGetLastError());  // nothing is wrong yet
    return cudaDeviceSynchronize();
}

int main() {
    int *out;
    CHECK(cudaMalloc(&out, 1025 * sizeof(int)));
    cudaError_t rejected = rejected_launch(out);
    printf("1025 threads: %s\n", cudaGetErrorString(rejected));
    cudaError_t wild = wild_write(out);
    printf("a wild write: %s\n", cudaGetErrorString(wild));

    // After an illegal access every CUDA call fails, cudaFree included.
    int wrong = rejected != cudaErrorInvalidValue && rejected != cudaErrorInvalidConfiguration;
    wrong += wild != cudaErrorIllegalAddress;
    return report(wrong, 2);
}
