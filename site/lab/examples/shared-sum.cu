// Each block adds up its part in shared memory. Choose the array
// `part` on the map to see the threads pass values to each other.
#include <cstdio>

constexpr int THREADS = 8;

__global__ void sum(const int* in, int* total, int n) {
    __shared__ int part[THREADS];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    part[t] = i < n ? in[i] : 0;
    __syncthreads();

    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0) atomicAdd(total, part[0]);
}

int main() {
    const int n = 20;
    int *in, *total;
    cudaMallocManaged(&in, n * sizeof(int));
    cudaMallocManaged(&total, sizeof(int));
    for (int i = 0; i < n; i++) in[i] = i + 1;
    *total = 0;

    sum<<<(n + THREADS - 1) / THREADS, THREADS>>>(in, total, n);
    cudaDeviceSynchronize();
    printf("1 + 2 + ... + %d = %d\n", n, *total);
    cudaFree(in);
    cudaFree(total);
}
