#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

__device__ int warp_sum(int value) {
    for (int d = 16; d > 0; d /= 2) value += __shfl_down_sync(0xffffffff, value, d);
    return value;
}

__global__ void reduce(const int* in, int* out) {
    __shared__ int sums[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int sum = warp_sum(in[blockIdx.x * blockDim.x + threadIdx.x]);
    if (lane == 0) sums[warp] = sum;
    __syncthreads();
    if (warp == 0) {
        sum = warp_sum(lane < 8 ? sums[lane] : 0);
        if (lane == 0) out[blockIdx.x] = sum;
    }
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
