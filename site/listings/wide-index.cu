// The 32-bit wrap, and the cast that prevents it. Needs 4 GiB on the device and on the host.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/wrapped_index.cu"

#include "../../shaders/wide_index.cu"

// Counts the elements that break this rule: written below `written`, and untouched from there on.
size_t count_wrong(const unsigned char *d_out, size_t n, size_t written) {
    unsigned char *out = (unsigned char *)malloc(n);
    CHECK(cudaMemcpy(out, d_out, n, cudaMemcpyDeviceToHost));
    size_t wrong = 0;
    for (size_t i = 0; i < n; i++) {
        wrong += out[i] != (i < written ? 1 : 0);
    }
    free(out);
    return wrong;
}

int main() {
    size_t wrap = (size_t)1 << 32;
    size_t n = wrap + 1024;
    unsigned threads = 1024;
    unsigned blocks = (n + threads - 1) / threads;
    unsigned char *d_out;
    CHECK(cudaMalloc(&d_out, n));

    CHECK(cudaMemset(d_out, 0, n));
    wrapped_index<<<blocks, threads>>>(d_out, n);
    finish_launch();
    size_t wrong = count_wrong(d_out, n, wrap);  // the last 1024 are missed

    CHECK(cudaMemset(d_out, 0, n));
    wide_index<<<blocks, threads>>>(d_out, n);
    finish_launch();
    wrong += count_wrong(d_out, n, n);

    CHECK(cudaFree(d_out));
    return report(wrong, 2 * n);
}
