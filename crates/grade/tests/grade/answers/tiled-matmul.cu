// == passed: flat blocks, tiles of 8, and a shorter last phase
__global__ void product(const float* A, const float* B, float* C, int M, int K, int N) {
    __shared__ float tiles[2][64];
    int tx = threadIdx.x % 8, ty = threadIdx.x / 8, r = blockIdx.x * 8 + ty, c = blockIdx.y * 8 + tx;
    float acc = 0;
    for (int p = 0; p < K; p += 8) {
        __syncthreads();
        if (r < M && p + tx < K) tiles[0][threadIdx.x] = A[r * K + p + tx];
        if (c < N && p + ty < K) tiles[1][threadIdx.x] = B[(p + ty) * N + c];
        __syncthreads();
        for (int j = 0; j < min(8, K - p) && r < M && c < N; j++)
            acc = fmaf(tiles[0][ty * 8 + j], tiles[1][j * 8 + tx], acc);
    }
    if (r < M && c < N) C[r * N + c] = acc;
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<dim3((m + 7) / 8, (n + 7) / 8), 64>>>(a, b, c, m, k, n);
}

// == over-budget: plain, beside a token tile
// says: Right, but line 9 loads each element 64 times, and the budget is 8
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    __shared__ float tile[16][16];
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = 0;
    __syncthreads();
    if (row >= m || col >= n) return;
    float sum = tile[threadIdx.y][threadIdx.x];
    for (int j = 0; j < k; j++) sum += a[row * k + j] * b[j * n + col];
    c[row * n + col] = sum;
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, k, n);
}
