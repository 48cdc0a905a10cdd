// Barriers that WGSL would reject as written: after a return, and under conditions read from memory.
__global__ void shift_left(int* values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    bool is_last = threadIdx.x == blockDim.x - 1 || i == n - 1;
    int next = is_last ? 0 : values[i + 1];
    __syncthreads();
    values[i] = next;
}

__device__ int neighbour(int* tile, int value) {
    tile[threadIdx.x] = value;
    __syncthreads();
    value = tile[(threadIdx.x + 1) % blockDim.x];
    __syncthreads();
    return value;
}

__global__ void rotate(int* values, const int* turns, int* odd) {
    __shared__ int tile[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = values[i];
    for (int turn = 0; turn < turns[blockIdx.x]; turn++) {
        value = neighbour(tile, value);
    }
    if (blockIdx.x > 0) {
        int count = __syncthreads_count(value % 2);
        if (threadIdx.x == 0) odd[blockIdx.x] = count;
    }
    values[i] = value;
}

int main() {
    int *values, *turns, *odd;
    cudaMallocManaged(&values, 96 * sizeof(int));
    cudaMallocManaged(&turns, 3 * sizeof(int));
    cudaMallocManaged(&odd, 3 * sizeof(int));
    for (int i = 0; i < 96; i++) values[i] = i * i / 3;
    for (int block = 0; block < 3; block++) turns[block] = 2 * block;
    shift_left<<<3, 32>>>(values, 70);
    rotate<<<3, 32>>>(values, turns, odd);
}
