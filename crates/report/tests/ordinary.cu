// Correct kernels that leave gaps. Each section is run with `in` filled and `out` zeroed, and
// the host then reads all of `out`.

// == padded-rows
__global__ void kernel(const int* in, int* out) {
    int x = threadIdx.x, y = blockIdx.x * blockDim.y + threadIdx.y;
    if (x < 27 && y < 32) out[y * 32 + x] = in[y * 32 + x] + 1;
}
void launch(int* in, int* out) { kernel<<<4, dim3(32, 8)>>>(in, out); }

// == border
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0 || i >= n - 1) return;
    out[i] = in[i - 1] + in[i + 1];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == differences
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - 1) out[i] = in[i + 1] - in[i];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == valid-window
__global__ void kernel(const int* in, int* out, int n, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n - width) return;
    int sum = 0;
    for (int k = 0; k < width; k++) sum += in[i + k];
    out[i] = sum;
}
void launch(int* in, int* out) { kernel<<<32, 32>>>(in, out, N, 50); }

// == halo
__global__ void kernel(const int* in, int* out) {
    __shared__ int tile[128 + 6];
    int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x + 3;
    tile[t] = in[i];
    if (threadIdx.x < 3) { tile[t - 3] = in[i - 3]; tile[t + 128] = in[i + 128]; }
    __syncthreads();
    out[i] = tile[t - 3] + tile[t] + tile[t + 3];
}
void launch(int* in, int* out) { kernel<<<7, 128>>>(in + 3, out + 3); }

// == partial-sums
__global__ void kernel(const int* in, int* out, int n) {
    __shared__ int part[128];
    int t = threadIdx.x, i = blockIdx.x * 2 * blockDim.x + t;
    part[t] = (i < n ? in[i] : 0) + (i + 128 < n ? in[i + 128] : 0);
    for (int half = 64; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) part[t] += part[t + half];
    }
    if (t == 0) out[blockIdx.x] = part[0];
}
void launch(int* in, int* out) {
    kernel<<<4, 128>>>(in, out, N);
    kernel<<<1, 128>>>(out, out, 4);
}

// == tree-in-place
__global__ void kernel(int* v, int half) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < half) v[i] += v[i + half];
}
void launch(int* in, int* out) {
    cudaMemcpy(out, in, N * sizeof(int), cudaMemcpyDeviceToDevice);
    for (int half = N / 2; half > 0; half /= 2) kernel<<<4, 256>>>(out, half);
}

// == every-other
__global__ void kernel(const int* in, int* out, int n) {
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) out[i] = in[i];
}
void launch(int* in, int* out) { kernel<<<2, 256>>>(in, out, N); }

// == triangle
__global__ void kernel(const int* in, int* out, int side) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row < side && col <= row) out[row * side + col] = in[row * side + col];
}
void launch(int* in, int* out) { kernel<<<dim3(2, 2), dim3(16, 16)>>>(in, out, 32); }

// == diagonal
__global__ void kernel(const int* in, int* out, int side) {
    int i = threadIdx.x;
    if (i < side) out[i * side + i] = in[i * side + 5];
}
void launch(int* in, int* out) { kernel<<<1, 32>>>(in, out, 32); }

// == threshold
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > 5) out[i] = 1;
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == empty-bins
__global__ void kernel(const int* in, int* out, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(out + 3 * in[i], 1);
}
void launch(int* in, int* out) { kernel<<<2, 64>>>(in, out, N); }

// == compaction
__device__ int kept;
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] % 2) out[atomicAdd(&kept, 1)] = in[i];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == chunks
__global__ void kernel(const int* in, int* out, int first, int n) {
    int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
}
void launch(int* in, int* out) {
    for (int first = 0; first < 1000; first += 128) kernel<<<2, 64>>>(in, out, first, 1000);
}

// == body-and-tail
__global__ void body(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i];
}
__global__ void tail(const int* in, int* out) { out[960 + threadIdx.x] = -in[960 + threadIdx.x]; }
void launch(int* in, int* out) {
    body<<<10, 96>>>(in, out, N);
    tail<<<1, 64>>>(in, out);
}

// == spare-room
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i];
}
void launch(int* in, int* out) { kernel<<<(600 + 255) / 256, 256>>>(in, out, 600); }

// == crop
__global__ void kernel(const int* in, int* out, int left, int top, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) out[y * w + x] = in[(top + y) * 32 + left + x];
}
void launch(int* in, int* out) { kernel<<<dim3(2, 2), dim3(8, 8)>>>(in, out, 4, 6, 12, 10); }

// == upsample
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i / 4] + in[0];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == lookup
__global__ void kernel(const int* in, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[in[i]];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out); }

// == reverse-in-place
__global__ void kernel(int* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) { int kept = v[i]; v[i] = v[n - 1 - i]; v[n - 1 - i] = kept; }
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(out, N - 1); }

// == skip-alpha
__global__ void kernel(const int* in, int* out, int pixels) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p < pixels)
        for (int c = 0; c < 3; c++) out[4 * p + c] = in[4 * p + c];
}
void launch(int* in, int* out) { kernel<<<2, 128>>>(in, out, N / 4); }

// == one-row
__global__ void kernel(const int* in, int* out, int row, int width) {
    out[row * width + threadIdx.x] = in[row * width + threadIdx.x];
}
void launch(int* in, int* out) {
    kernel<<<1, 32>>>(in, out, 0, 32);
    kernel<<<1, 32>>>(in, out, 5, 32);
}

// == row-a-block
__global__ void kernel(const int* in, int* out, int pitch) {
    out[blockIdx.x * pitch + threadIdx.x] = in[blockIdx.x * pitch + threadIdx.x];
}
void launch(int* in, int* out) { kernel<<<32, 30>>>(in, out, 32); }

// == warp-sums
__global__ void kernel(const int* in, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = in[i];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (threadIdx.x % 32 == 0) out[i / 32] = v;
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out); }

// == one-thread
__global__ void kernel(const int* in, int* out) { *out = in[0] + in[1]; }
void launch(int* in, int* out) { kernel<<<1, 1>>>(in, out); }

// == first-few
__global__ void kernel(const int* in, int* out, int n, int few) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i < few) out[i] = in[i];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N, 100); }

// == halve-size
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) out[i] = in[2 * i] + in[2 * i + 1];
}
void launch(int* in, int* out) { kernel<<<4, 256>>>(in, out, N); }

// == broadcast-from-lane-0
__global__ void kernel(const int* in, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, value;
    if (i % 32 == 0) value = in[i];
    out[i] = in[i] + __shfl_sync(0xffffffff, value, 0);
}
void launch(int* in, int* out) { kernel<<<N / 64, 64>>>(in, out); }

// == all-later-pairs
__global__ void kernel(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = i; j < n; j++) atomicAdd(&out[i], in[j]);
}
void launch(int* in, int* out) { kernel<<<N / 64, 64>>>(in, out, N); }

// == tree-of-atomics
__global__ void kernel(const int* in, int* out) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 128 + t];
    for (int d = 64; d > 0; d /= 2) {
        __syncthreads();
        if (t >= d && t < 2 * d) atomicAdd(&s[t - d], s[t]);
    }
    __syncthreads();
    if (t == 0) out[blockIdx.x] = s[0];
}
void launch(int* in, int* out) { kernel<<<N / 128, 128>>>(in, out); }

// == tree-that-ends-in-a-shared-atomic
__global__ void kernel(const int* in, int* out) {
    __shared__ int s[128], total;
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 128 + t];
    if (t == 0) total = 0;
    __syncthreads();
    for (int d = 64; d >= 8; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t < 8) atomicAdd(&total, s[t]);
    __syncthreads();
    if (t == 0) out[blockIdx.x] = total;
}
void launch(int* in, int* out) { kernel<<<N / 128, 128>>>(in, out); }
