#include <stdio.h>
#include <stdlib.h>
#define N 512

__global__ void multiply(const float* a, const float* b, float* c, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

int main() {
    float* a = (float*)malloc(2 * N * N * sizeof(float));
    float* c = (float*)malloc(N * N * sizeof(float));
    for (int i = 0; i < 2 * N * N; i++) a[i] = i % 7;
    float *in, *out;
    cudaMalloc(&in, 2 * N * N * sizeof(float));
    cudaMalloc(&out, N * N * sizeof(float));
    cudaMemcpy(in, a, 2 * N * N * sizeof(float), cudaMemcpyHostToDevice);
    multiply<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(in, in + N * N, out, N);
    cudaMemcpy(c, out, N * N * sizeof(float), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N * N; i++) total += c[i];
    printf("%.0f\n", total);
}
