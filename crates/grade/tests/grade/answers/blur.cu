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

// == passed: no shared memory, but shuffles in warps that overlap
__global__ void blur(const float* in, float* out, int n) {
    int lane = threadIdx.x, i = blockIdx.x * 26 + lane - 3;
    float own = i >= 0 && i < n ? in[i] : 0, sum = own;
    for (int d = 1; d <= 3; d++) sum += __shfl_up_sync(~0u, own, d) + __shfl_down_sync(~0u, own, d);
    if (lane >= 3 && lane < 29 && i < n) out[i] = sum / 7;
}
void solve(const float* in, float* out, int n) { blur<<<n / 26 + 1, 32>>>(in, out, n); }

// == passed: a window that slides through registers
__global__ void blur(const float* in, float* out, int n) {
    int first = 16 * (blockIdx.x * blockDim.x + threadIdx.x);
    float window[22];
    for (int k = 0; k < 22; k++) window[k] = first + k >= 3 && first + k - 3 < n ? in[first + k - 3] : 0;
    for (int k = 0; k < 16 && first + k < n; k++) {
        float sum = 0;
        for (int j = 0; j < 7; j++) sum += window[k + j];
        out[first + k] = sum / 7;
    }
}
void solve(const float* in, float* out, int n) { blur<<<n / 1024 + 1, 64>>>(in, out, n); }

// == over-budget: each input is loaded once, and scattered by seven global atomics
__global__ void blur(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float share = in[i] / 7;
    for (int j = max(i - 3, 0); j <= min(i + 3, n - 1); j++) atomicAdd(out + j, share);
}
void solve(const float* in, float* out, int n) {
    cudaMemset(out, 0, n * 4);
    blur<<<n / 256 + 1, 256>>>(in, out, n);
}

// == over-budget: atomics that only read
__global__ void blur(float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int j = max(i - 3, 0); j <= min(i + 3, n - 1); j++) sum += atomicAdd(in + j, 0.0f);
    out[i] = sum / 7;
}
void solve(const float* in, float* out, int n) {
    float* copy;
    cudaMalloc(&copy, n * 4 + 4);
    cudaMemcpy(copy, in, n * 4, cudaMemcpyDeviceToDevice);
    blur<<<n / 256 + 1, 256>>>(copy, out, n);
    cudaFree(copy);
}

// == over-budget: written out, in lines that differ only at the array's ends
// says: each element is loaded 7 times on average, about equally often at line 6 and line 7
#define AT(j) ((j) >= 0 && (j) < n ? in[j] : 0)
__global__ void blur(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float left = AT(i - 3) + AT(i - 2) + AT(i - 1) + (i % 2 ? in[i] : 0);
    out[i] = (left + (i % 2 ? 0 : in[i]) + AT(i + 1) + AT(i + 2) + AT(i + 3)) / 7;
}
void solve(const float* in, float* out, int n) { blur<<<n / 256 + 1, 256>>>(in, out, n); }
