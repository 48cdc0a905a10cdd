// This program has a fault. The lab finds it, draws it and
// offers a fix. Change anything, or paste your own program.
#include <cstdio>

__global__ void square(int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = i * i;
    }
}

int main() {
    const int n = 19;
    int* d_out;
    cudaMalloc(&d_out, n * sizeof(int));

    int threads = 4;
    int blocks = n / threads;
    square<<<blocks, threads>>>(d_out, n);

    int out[n];
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) printf("%d ", out[i]);
    printf("\n");
    cudaFree(d_out);
}
