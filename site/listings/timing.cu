// Times a kernel with CUDA events, after a warm-up.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/vector_add.cu"

float time_add(const float *a, const float *b, float *c, int n) {
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));

    // The first launch pays for setting up, so it is not timed.
    vector_add<<<blocks, threads>>>(a, b, c, n);
    finish_launch();

    // Events queue up with the launch, and the GPU notes their times.
    CHECK(cudaEventRecord(start));
    vector_add<<<blocks, threads>>>(a, b, c, n);
    CHECK(cudaEventRecord(stop));
    finish_launch();

    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    return milliseconds;
}

int main() {
    int n = 1000000;
    float *a, *b, *c;
    CHECK(cudaMallocManaged(&a, n * sizeof(float)));
    CHECK(cudaMallocManaged(&b, n * sizeof(float)));
    CHECK(cudaMallocManaged(&c, n * sizeof(float)));
    for (int i = 0; i < n; i++) {
        a[i] = i;
        b[i] = 0.5f * (i % 7) + 1;
    }
    printf("%d elements in %.3f ms\n", n, time_add(a, b, c, n));

    int wrong = 0;
    for (int i = 0; i < n; i++) {
        wrong += c[i] != a[i] + b[i];
    }
    CHECK(cudaFree(a));
    CHECK(cudaFree(b));
    CHECK(cudaFree(c));
    return report(wrong, n);
}
