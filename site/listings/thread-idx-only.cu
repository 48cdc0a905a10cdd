// A fault on purpose: indexing by threadIdx.x alone. It passes if it goes wrong as predicted.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/thread_idx_only.cu"

#include "parts/claims.cuh"

int main() {
    int n = 12;
    Claim *out = unclaimed(n);
    thread_idx_only<<<3, 4>>>(out, n);
    finish_launch();

    int wrong = 0;
    for (int i = 0; i < n; i++) {
        printf("element %2d has %u writers\n", i, out[i].writes);
        wrong += i < 4 ? differs(out[i], 3, i) : differs(out[i], 0, NOBODY);
    }
    CHECK(cudaFree(out));
    return report(wrong, n);
}
