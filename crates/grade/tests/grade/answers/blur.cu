// == passed: the edge threads load the halo, into dynamic shared memory
__global__ void smooth(const float* x, float* y, int n) {
    extern __shared__ float window[];
    int g = blockIdx.x * blockDim.x + threadIdx.x, l = threadIdx.x + 3;
    window[l] = g < n ? x[g] : 0;
    if (threadIdx.x < 3) {
        int after = g + blockDim.x;
        window[l - 3] = g >= 3 && g - 3 < n ? x[g - 3] : 0;
        window[l + blockDim.x] = after < n ? x[after] : 0;
    }
    __syncthreads();
    if (g >= n) return;
    float total = 0;
    for (int o = -3; o <= 3; o++) total += window[l + o];
    y[g] = total * (1.0f / 7);
}
void solve(const float* in, float* out, int n) {
    if (n) smooth<<<(n + 63) / 64, 64, 70 * sizeof(float)>>>(in, out, n);
}

// == over-budget: a token tile
// says: Right, but line 7 loads each element 7 times, and the budget is 2
__global__ void blur(const float* in, float* out, int n) {
    __shared__ float tile[256];
    int i = blockIdx.x * 256 + threadIdx.x;
    tile[threadIdx.x] = 0;
    __syncthreads();
    for (int j = max(i - 3, 0); j <= min(i + 3, n - 1); j++) tile[threadIdx.x] += in[j];
    if (i < n) out[i] = tile[threadIdx.x] / 7;
}
void solve(const float* in, float* out, int n) {
    if (n) blur<<<(n + 255) / 256, 256>>>(in, out, n);
}
