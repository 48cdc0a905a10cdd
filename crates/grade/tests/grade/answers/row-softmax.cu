// == passed: a warp for each row, with the weights kept in the output
__global__ void softmax(const float* in, float* out, int w, int h) {
    int row = blockIdx.x * 4 + threadIdx.y;
    if (row >= h) return;
    in += row * w, out += row * w;
    float top = -INFINITY, sum = 0;
    for (int c = threadIdx.x; c < w; c += 32) top = max(top, in[c]);
    for (int m = 16; m; m /= 2) top = max(top, __shfl_xor_sync(~0u, top, m));
    for (int c = threadIdx.x; c < w; c += 32) sum += out[c] = __expf(in[c] - top);
    for (int m = 16; m; m /= 2) sum += __shfl_xor_sync(~0u, sum, m);
    for (int c = threadIdx.x; c < w; c += 32) out[c] /= sum;
}
void solve(const float* in, float* out, int width, int height) {
    softmax<<<(height + 3) / 4, dim3(32, 4)>>>(in, out, width, height);
}

// == over-budget: a thread for each row
// says: touches 32 sectors for each request
__global__ void softmax(const float* in, float* out, int w, int h) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= h) return;
    float top = -INFINITY, sum = 0;
    for (int c = 0; c < w; c++) top = fmaxf(top, in[r * w + c]);
    for (int c = 0; c < w; c++) sum += expf(in[r * w + c] - top);
    for (int c = 0; c < w; c++) out[r * w + c] = expf(in[r * w + c] - top) / sum;
}
void solve(const float* in, float* out, int width, int height) {
    softmax<<<(height + 63) / 64, 64>>>(in, out, width, height);
}

// == wrong-values: no maximum is taken off
__global__ void softmax(const float* in, float* out, int w) {
    in += blockIdx.x * w, out += blockIdx.x * w;
    float sum = 0;
    for (int c = threadIdx.x; c < w; c += 32) sum += expf(in[c]);
    for (int m = 16; m; m /= 2) sum += __shfl_xor_sync(~0u, sum, m);
    for (int c = threadIdx.x; c < w; c += 32) out[c] = expf(in[c]) / sum;
}
void solve(const float* in, float* out, int width, int height) {
    softmax<<<height, 32>>>(in, out, width);
}

// == over-budget: thread 0 reduces the row in shared memory
// says: one thread touches memory 2165 times, most often at line 9 and line 10
__global__ void softmax(const float* in, float* out, int w) {
    extern __shared__ float row[];
    __shared__ float top, sum;
    for (int c = threadIdx.x; c < w; c += 64) row[c] = in[blockIdx.x * w + c];
    __syncthreads();
    if (threadIdx.x == 0) {
        float most = row[0], all = 0;
        for (int c = 0; c < w; c++) most = fmaxf(most, row[c]);
        for (int c = 0; c < w; c++) all += expf(row[c] - most);
        top = most, sum = all;
    }
    __syncthreads();
    for (int c = threadIdx.x; c < w; c += 64) out[blockIdx.x * w + c] = expf(row[c] - top) / sum;
}
void solve(const float* in, float* out, int width, int height) {
    softmax<<<height, 64, width * sizeof(float)>>>(in, out, width);
}

// == passed: one warp takes every row, and rescales its sum as it goes
__global__ void softmax(const float* in, float* out, int w, int h) {
    for (int r = 0; r < h; r++, in += w, out += w) {
        float top = -1e30f, sum = 0;
        for (int c = threadIdx.x; c < w; c += 32) {
            float x = in[c], next = fmaxf(top, x);
            sum = sum * expf(top - next) + expf(x - next), top = next;
        }
        for (int m = 16; m; m /= 2) {
            float other = __shfl_xor_sync(~0u, top, m), next = fmaxf(top, other);
            sum = sum * expf(top - next) + __shfl_xor_sync(~0u, sum, m) * expf(other - next), top = next;
        }
        for (int c = threadIdx.x; c < w; c += 32) out[c] = expf(in[c] - top) / sum;
    }
}
void solve(const float* in, float* out, int width, int height) { softmax<<<1, 32>>>(in, out, width, height); }
