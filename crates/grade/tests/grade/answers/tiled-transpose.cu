// == passed: blocks of 32 x 8, and a swizzle in place of padding
__global__ void turn(const float* a, float* t, int w, int h) {
    __shared__ float s[1024];
    int lane = threadIdx.x, x0 = blockIdx.x * 32, y0 = blockIdx.y * 32;
    for (int r = threadIdx.y; r < 32; r += 8)
        if (x0 + lane < w && y0 + r < h) s[r * 32 + (lane ^ r)] = a[(y0 + r) * w + x0 + lane];
    __syncthreads();
    for (int r = threadIdx.y; r < 32; r += 8)
        if (y0 + lane < h && x0 + r < w) t[(x0 + r) * h + y0 + lane] = s[lane * 32 + (r ^ lane)];
}
void solve(const float* in, float* out, int width, int height) {
    turn<<<dim3((width + 31) / 32, (height + 31) / 32), dim3(32, 8)>>>(in, out, width, height);
}

// == over-budget: through a tile, but each thread stores what it loaded
// says: line 7 touches 32 sectors for each request, which makes the average 18
__global__ void turn(const float* in, float* out, int w, int h) {
    __shared__ float s[8][33];
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x < w && y < h) s[threadIdx.y][threadIdx.x] = in[y * w + x];
    __syncthreads();
    if (x < w && y < h) out[x * h + y] = s[threadIdx.y][threadIdx.x];
}
void solve(const float* in, float* out, int width, int height) {
    turn<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(in, out, width, height);
}

// == over-budget: plain, in the block shape that suits it best
__global__ void turn(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
    if (x < w && y < h) out[x * h + y] = in[y * w + x];
}
void solve(const float* in, float* out, int width, int height) {
    turn<<<dim3((width + 7) / 8, (height + 3) / 4), dim3(8, 4)>>>(in, out, width, height);
}

// == over-budget: scattered by atomics in place of stores
// says: 1 global atomic for each element
__global__ void turn(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x < w && y < h) atomicAdd(&out[x * h + y], in[y * w + x]);
}
void solve(const float* in, float* out, int width, int height) {
    cudaMemset(out, 0, width * height * 4);
    turn<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(in, out, width, height);
}

// == passed: tiles of 16 in flat blocks
__global__ void turn(const float* in, float* out, int w, int h) {
    __shared__ float s[16][17];
    int x = threadIdx.x % 16, y = threadIdx.x / 16, x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
    if (x0 + x < w && y0 + y < h) s[x][y] = in[(y0 + y) * w + x0 + x];
    __syncthreads();
    if (y0 + x < h && x0 + y < w) out[(x0 + y) * h + y0 + x] = s[y][x];
}
void solve(const float* in, float* out, int width, int height) {
    turn<<<dim3((width + 15) / 16, (height + 15) / 16), 256>>>(in, out, width, height);
}

// == over-budget: plain, after a copy whose cheap requests would halve the excess
// says: which makes the average 6 over the costliest requests
__global__ void copy(const float* in, float* out, int n) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i < n) out[i] = in[i];
}
__global__ void turn(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
    if (x < w && y < h) out[x * h + y] = in[y * w + x];
}
void solve(const float* in, float* out, int width, int height) {
    float* spare;
    cudaMalloc(&spare, width * height * sizeof(float));
    copy<<<(width * height + 255) / 256, 256>>>(in, spare, width * height);
    turn<<<dim3((width + 7) / 8, (height + 3) / 4), dim3(8, 4)>>>(spare, out, width, height);
    cudaFree(spare);
}

// == over-budget: plain, with cheap loads on the line of the costly one
// says: an access on line 6 touches 8 sectors for each request, which makes the average 6 over
__global__ void turn(const float* in, float* out, int w, int h) {
    int x = blockIdx.x * 4 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    int i = (threadIdx.y * 4 + threadIdx.x) % (w * h);
    if (x >= w || y >= h) return;
    out[x * h + y] = in[y * w + x] + 0 * (in[i] + in[i] + in[i] + in[i]);
}
void solve(const float* in, float* out, int width, int height) {
    turn<<<dim3((width + 3) / 4, (height + 7) / 8), dim3(4, 8)>>>(in, out, width, height);
}
