const int TILE = 16;

__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int k, int n) {
    __shared__ float As[TILE][TILE], Bs[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int col = blockIdx.x * TILE + x;
    int row = blockIdx.y * TILE + y;
    float sum = 0.0f;
    for (int start = 0; start < k; start += TILE) {
        As[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
        Bs[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
        __syncthreads();
        for (int j = 0; j < TILE; j++) sum += As[y][j] * Bs[j][x];
        __syncthreads();
    }
    if (row < m && col < n) c[row * n + col] = sum;
}
