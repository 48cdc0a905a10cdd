// == passed: a flat launch
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= m * n) return;
    c[e] = 0;
    for (int j = 0; j < k; j++) c[e] += a[e / n * k + j] * b[j * n + e % n];
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<(m * n + 127) / 128, 128>>>(a, b, c, m, k, n);
}

// == mixed-extents: the rows of b are taken to be k long
__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= m * n) return;
    float sum = 0;
    for (int j = 0; j < k; j++) sum += a[e / n * k + j] * b[j * k + e % n];
    c[e] = sum;
}
void solve(const float* a, const float* b, float* c, int m, int k, int n) {
    product<<<(m * n + 127) / 128, 128>>>(a, b, c, m, k, n);
}
