// Every thread of a small launch says who it is.
#include "parts/check.cuh"

#include "parts/report.cuh"

__global__ void roll_call(int *present) {
    printf("block %u of %u, thread %u of %u\n",
           blockIdx.x, gridDim.x, threadIdx.x, blockDim.x);
    atomicAdd(present, 1);  // a safe way for many threads to count
}

void take_the_register(int *present) {
    roll_call<<<3, 4>>>(present);  // 3 blocks of 4 threads
}

int main() {
    int *present;
    CHECK(cudaMallocManaged(&present, sizeof(int)));
    *present = 0;
    take_the_register(present);
    finish_launch();

    printf("%d threads answered\n", *present);
    int wrong = *present != 12;
    CHECK(cudaFree(present));
    return report(wrong, 1);
}
