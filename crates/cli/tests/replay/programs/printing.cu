// `printf` with each kind of number, with a string, and with nothing.
#include <cstdio>

__global__ void report(int* seen, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) printf("starting\n");
    if (i < n) {
        printf("%s %lu: %d, %.2f, %c\n", "thread", i, seen[i]++ - 2, 0.25f * i, 'a' + threadIdx.x);
    }
}

int main() {
    int* seen;
    cudaMalloc(&seen, 7 * sizeof(int));
    cudaMemset(seen, 0, 7 * sizeof(int));
    report<<<2, 4>>>(seen, 7);
    cudaDeviceSynchronize();
}
