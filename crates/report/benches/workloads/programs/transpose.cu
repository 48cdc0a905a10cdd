#include <stdio.h>
#include <stdlib.h>
#define N 4096

__global__ void transpose(const float* in, float* out, int n) {
    __shared__ float tile[32][33];
    int tx = threadIdx.x, ty = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int j = ty; j < 32; j += 8) tile[j][tx] = in[(top + j) * n + left + tx];
    __syncthreads();
    for (int j = ty; j < 32; j += 8) out[(left + j) * n + top + tx] = tile[tx][j];
}

int main() {
    size_t bytes = N * N * sizeof(float);
    float *a = (float*)malloc(bytes), *c = (float*)malloc(bytes);
    for (int i = 0; i < N * N; i++) a[i] = i % 7;
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, a, bytes, cudaMemcpyHostToDevice);
    transpose<<<dim3(N / 32, N / 32), dim3(32, 8)>>>(in, out, N);
    cudaMemcpy(c, out, bytes, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N * N; i++) total += c[i] * (i % 5);
    printf("%.0f\n", total);
}
