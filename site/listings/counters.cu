// Every thread adds 1 to a counter: with a racing +=, then with atomicAdd.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/racing_counter.cu"

#include "../../shaders/atomic_counter.cu"

int main() {
    unsigned blocks = 1000;
    unsigned threads = 256;
    unsigned total = blocks * threads;
    unsigned *racing, *atomic;
    CHECK(cudaMallocManaged(&racing, sizeof(unsigned)));
    CHECK(cudaMallocManaged(&atomic, sizeof(unsigned)));
    *racing = 0;
    *atomic = 0;
    racing_counter<<<blocks, threads>>>(racing);
    finish_launch();
    atomic_counter<<<blocks, threads>>>(atomic);
    finish_launch();
    printf("%u threads: += counted %u, atomicAdd counted %u\n", total, *racing, *atomic);

    // A race promises only a count from 1 to the total.
    int wrong = *racing < 1 || *racing > total;
    wrong += *atomic != total;
    CHECK(cudaFree(racing));
    CHECK(cudaFree(atomic));
    return report(wrong, 2);
}
