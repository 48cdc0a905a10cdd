#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

__global__ void count(const unsigned* in, int* bins, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[in[i] >> 24], 1);
}

int main() {
    unsigned* a = (unsigned*)malloc(N * sizeof(unsigned));
    for (int i = 0; i < N; i++) a[i] = i * 2654435761u;
    unsigned* in;
    int *bins, c[256];
    cudaMalloc(&in, N * sizeof(unsigned));
    cudaMalloc(&bins, sizeof c);
    cudaMemcpy(in, a, N * sizeof(unsigned), cudaMemcpyHostToDevice);
    cudaMemset(bins, 0, sizeof c);
    count<<<120, 256>>>(in, bins, N);
    cudaMemcpy(c, bins, sizeof c, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < 256; i++) total += (double)i * c[i];
    printf("%.0f\n", total);
}
