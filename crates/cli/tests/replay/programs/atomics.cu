// Integer and float sums, in shared and global memory, and the atomics that WGSL lacks.
__managed__ unsigned wrapped;
__device__ unsigned long long visits;

__global__ void tally(const int* samples, int* bins, float* total, int* largest) {
    __shared__ int local[8];
    if (threadIdx.x < 8) local[threadIdx.x] = 0;
    __syncthreads();
    int sample = samples[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(&local[sample & 7], 1);
    atomicAdd(total, sample * 0.1f);
    atomicMax(largest, sample);
    atomicInc(&wrapped, 99);
    atomicAdd(&visits, 1ull);
    __syncthreads();
    if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

int main() {
    int *samples, *bins, *largest;
    float* total;
    cudaMallocManaged(&samples, 512 * sizeof(int));
    cudaMallocManaged(&bins, 8 * sizeof(int));
    cudaMallocManaged(&largest, sizeof(int));
    cudaMallocManaged(&total, sizeof(float));
    for (int i = 0; i < 512; i++) samples[i] = i * i % 101 - 20;
    cudaMemset(bins, 0, 8 * sizeof(int));
    *total = *largest = 0;
    tally<<<8, 64>>>(samples, bins, total, largest);
}
