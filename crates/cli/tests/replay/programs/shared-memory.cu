// A fixed tile, a dynamic one and a single shared number, between barriers.
#define TILE 8

__global__ void transpose(const float* matrix, float* result, int side) {
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = matrix[y * side + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    result[y * side + x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void subtract_mean(float* values) {
    extern __shared__ float sums[];
    __shared__ float mean;
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    sums[t] = values[i];
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) sums[t] += sums[t + half];
    }
    if (t == 0) mean = sums[0] / blockDim.x;
    __syncthreads();
    values[i] -= mean;
}

int main() {
    float *matrix, *result;
    cudaMallocManaged(&matrix, 256 * sizeof(float));
    cudaMallocManaged(&result, 256 * sizeof(float));
    for (int i = 0; i < 256; i++) matrix[i] = i * i % 37;
    transpose<<<dim3(2, 2), dim3(TILE, TILE)>>>(matrix, result, 16);
    subtract_mean<<<4, 64, 64 * sizeof(float)>>>(result);
}
