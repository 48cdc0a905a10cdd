// Adds two arrays: the whole life cycle of a CUDA program.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/vector_add.cu"

void add_on_gpu(const float *a, const float *b, float *c, int n) {
    // 1. Allocate on the device.
    size_t bytes = n * sizeof(float);
    float *d_a, *d_b, *d_c;
    CHECK(cudaMalloc(&d_a, bytes));
    CHECK(cudaMalloc(&d_b, bytes));
    CHECK(cudaMalloc(&d_c, bytes));

    // 2. Copy in.
    CHECK(cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_b, b, bytes, cudaMemcpyHostToDevice));

    // 3. Launch: block size, then block count.
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    vector_add<<<blocks, threads>>>(d_a, d_b, d_c, n);
    finish_launch();  // did it start, and did it finish?

    // 4. Copy out.
    CHECK(cudaMemcpy(c, d_c, bytes, cudaMemcpyDeviceToHost));

    // 5. Free.
    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
}

int main() {
    const int n = 2000;
    float a[n], b[n], c[n];
    for (int i = 0; i < n; i++) {
        a[i] = i;
        b[i] = 0.5f * (i % 7) + 1;
    }
    add_on_gpu(a, b, c, n);

    int wrong = 0;
    for (int i = 0; i < n; i++) {
        wrong += c[i] != a[i] + b[i];
    }
    return report(wrong, n);
}
