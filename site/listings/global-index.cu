// The global index gives every element exactly one thread.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/global_index.cu"

#include "parts/claims.cuh"

int main() {
    int n = 2000;
    int threads = 256;
    int blocks = (n + threads - 1) / threads;
    Claim *out = unclaimed(n);
    global_index<<<blocks, threads>>>(out, n);
    finish_launch();

    unsigned owner = out[1337].owner;
    printf("element 1337: block %u, thread %u\n", owner / threads, owner % threads);
    int wrong = 0;
    for (int i = 0; i < n; i++) {
        wrong += differs(out[i], 1, i);
    }
    CHECK(cudaFree(out));
    return report(wrong, n);
}
