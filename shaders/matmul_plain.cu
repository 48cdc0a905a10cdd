__global__ void matmul_plain(const float *a, const float *b, float *c, int m, int k, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < m && col < n) {
        float sum = 0.0f;
        for (int j = 0; j < k; j++) sum += a[row * k + j] * b[j * n + col];
        c[row * n + col] = sum;
    }
}
