// Open Values to see a warp add up 32 numbers by shuffling.
// Then start `d` at 8, and see which never arrive.
#include <cstdio>

__global__ void sum(const int* in, int* out) {
    int v = in[blockIdx.x * 32 + threadIdx.x];
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(0xffffffff, v, d);
    if (threadIdx.x == 0) out[blockIdx.x] = v;
}

int main() {
    int *in, *out;
    cudaMallocManaged(&in, 64 * sizeof(int));
    cudaMallocManaged(&out, 2 * sizeof(int));
    for (int i = 0; i < 64; i++) in[i] = i * 7 % 5;

    sum<<<2, 32>>>(in, out);
    cudaDeviceSynchronize();
    printf("%d and %d\n", out[0], out[1]);
    cudaFree(in);
    cudaFree(out);
}
