#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

__global__ void add(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + in[n + i];
}

int main() {
    float* a = (float*)malloc(2 * N * sizeof(float));
    float* c = (float*)malloc(N * sizeof(float));
    for (int i = 0; i < 2 * N; i++) a[i] = i % 7;
    float *in, *out;
    cudaMalloc(&in, 2 * N * sizeof(float));
    cudaMalloc(&out, N * sizeof(float));
    cudaMemcpy(in, a, 2 * N * sizeof(float), cudaMemcpyHostToDevice);
    add<<<N / 256, 256>>>(in, out, N);
    cudaMemcpy(c, out, N * sizeof(float), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N; i++) total += c[i];
    printf("%.0f\n", total);
}
