#include <stdio.h>
#include <stdlib.h>
#define N 1000
#define STEPS 20

__device__ double at(const double* grid, int x, int y, int n) { return grid[y * n + x]; }

__global__ void relax(const double* in, double* out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        double across = at(in, x - 1, y, n) + at(in, x + 1, y, n);
        out[y * n + x] = (across + at(in, x, y - 1, n) + at(in, x, y + 1, n)) / 4;
    }
}

int main() {
    size_t bytes = N * N * sizeof(double);
    double* a = (double*)malloc(bytes);
    for (int i = 0; i < N * N; i++) a[i] = i % 7;
    double *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(out, a, bytes, cudaMemcpyHostToDevice);
    for (int step = 0; step < STEPS; step++) {
        relax<<<dim3((N + 15) / 16, (N + 15) / 16), dim3(16, 16)>>>(in, out, N);
        double* newest = out;
        out = in;
        in = newest;
    }
    cudaMemcpy(a, in, bytes, cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < N * N; i++) total += a[i];
    printf("%.3f\n", total);
}
