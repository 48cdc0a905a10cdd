#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

__global__ void reduce(const int* in, int* out) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (int d = blockDim.x / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

int main() {
    int* a = (int*)malloc(N * sizeof(int));
    int* c = (int*)malloc((N / 256) * sizeof(int));
    for (int i = 0; i < N; i++) a[i] = i % 7;
    int *in, *out;
    cudaMalloc(&in, N * sizeof(int));
    cudaMalloc(&out, (N / 256) * sizeof(int));
    cudaMemcpy(in, a, N * sizeof(int), cudaMemcpyHostToDevice);
    reduce<<<N / 256, 256>>>(in, out);
    cudaMemcpy(c, out, (N / 256) * sizeof(int), cudaMemcpyDeviceToHost);
    double total = 0;
    for (int i = 0; i < (N / 256); i++) total += c[i];
    printf("%.0f\n", total);
}
