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

// == over-budget: plain, with a line for each operand
// says: Right, but each element is loaded 64 times on average, equally often at line 7 and line 8, and the budget is 8
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int j = 0; j < k; j++) {
        float left = a[row * k + j];
        sum += left * b[j * n + col];
    }
    c[row * n + col] = sum;
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, k, n);
}

// == over-budget: only `a` goes through a tile
// says: Right, but each element is loaded 34 times on average, most often at line 10
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    __shared__ float tile[16][16];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int p = 0; p < k; p += 16) {
        tile[y][x] = row < m && p + x < k ? a[row * k + p + x] : 0;
        __syncthreads();
        for (int j = 0; j < 16 && p + j < k && col < n; j++)
            sum += tile[y][j] * b[(p + j) * n + col];
        __syncthreads();
    }
    if (row < m && col < n) c[row * n + col] = sum;
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, k, n);
}

// == passed: no shared memory, but 8 x 8 results in each thread's registers
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    int left = 8 * (blockIdx.x * 4 + threadIdx.x), top = 8 * (blockIdx.y * 8 + threadIdx.y);
    if (top >= m || left >= n) return;
    float sums[8][8] = {}, row[8];
    for (int j = 0; j < k; j++) {
        for (int x = 0; x < 8; x++) row[x] = left + x < n ? b[j * n + left + x] : 0;
        for (int y = 0; y < 8 && top + y < m; y++) {
            float factor = a[(top + y) * k + j];
            for (int x = 0; x < 8; x++) sums[y][x] += factor * row[x];
        }
    }
    for (int y = 0; y < 8 && top + y < m; y++)
        for (int x = 0; x < 8 && left + x < n; x++) c[(top + y) * n + left + x] = sums[y][x];
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<dim3((n + 31) / 32, (m + 63) / 64), dim3(4, 8)>>>(a, b, c, m, k, n);
}

// == passed: tiles of 16, with each phase added to `c` by an atomic
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    __shared__ float left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y, p = blockIdx.z * 16;
    left[y][x] = row < m && p + x < k ? a[row * k + p + x] : 0;
    right[y][x] = col < n && p + y < k ? b[(p + y) * n + col] : 0;
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < 16; j++) sum += left[y][j] * right[j][x];
    if (row < m && col < n) atomicAdd(&c[row * n + col], sum);
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    cudaMemset(c, 0, m * n * 4);
    product<<<dim3((n + 15) / 16, (m + 15) / 16, (k + 15) / 16), dim3(16, 16)>>>(a, b, c, m, k, n);
}
