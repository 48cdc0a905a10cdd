// Faulty on purpose: reverses a tile with no barrier between the stores and the reads.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/reverse_no_barrier.cu"

#include "parts/digits.cuh"

#include "parts/reversed.cuh"

int main() {
    int n = 128;
    int threads = 128;
    int blocks = (n + threads - 1) / threads;
    int *in = digit_array<int>(n);
    int *out;
    CHECK(cudaMallocManaged(&out, n * sizeof(int)));
    reverse_no_barrier<<<blocks, threads>>>(in, out, n);
    finish_launch();

    // A race promises nothing, so any count is possible, and 0 proves nothing.
    printf("%d of %d came out wrong this time\n", wrongly_reversed(in, out, n, threads), n);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return 0;
}
